package org.roamkit.task;

import static org.roamkit.Prose.quote;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.roamkit.InputException;
import org.roamkit.numeric.Seed;
import org.roamkit.study.StimulusSet;
import org.roamkit.task.Trial.Phase;

/** What one task shows of one set. It is immutable, and all subjects share it; each has a {@link Session}. */
public final class Schedule {
    private static final int MOST_FOR_PAIRS = 10_000;
    private static final int MOST_FOR_TRIADS = 600;

    /** What the test can show, by number. */
    private record Displays(int count, IntFunction<int[]> stimuli) {}

    private final StimulusSet set;
    private final Protocol protocol;
    private final boolean isWeighted;

    /** Each is the position of a stimulus and that of its category. */
    private final List<int[]> exemplars = new ArrayList<>();

    private final Displays displays;

    /** The seed chooses among triads that tie, and so is the experiment's, not a subject's. */
    public Schedule(StimulusSet set, Protocol protocol, Seed seed) {
        this.set = set;
        this.protocol = protocol;
        isWeighted = set.isWeighted();
        int size = set.size();
        displays = switch (protocol.task()) {
            case CATEGORIZATION -> {
                findExemplars();
                yield new Displays(size, index -> new int[] {index});
            }
            case PAIRS -> {
                requireSize(2, MOST_FOR_PAIRS);
                yield new Displays(size * size, index -> new int[] {index / size, index % size});
            }
            case TRIADS -> {
                requireSize(3, MOST_FOR_TRIADS);
                var triads = new TriadList(
                        set.points(),
                        protocol.triadShare(),
                        seed.with(set.name()).random());
                yield new Displays(triads.size(), triads::get);
            }
        };
        if ((long) displaysPerPass() * protocol.repeats() > Protocol.MOST_TRIALS) {
            throw error("the " + protocol.task() + " task would pass the limit of " + Protocol.MOST_TRIALS
                    + " trials a subject; use fewer repeats, or a sample");
        }
    }

    private void findExemplars() {
        if (set.categories().size() < 2) {
            throw error("categorization needs stimuli of at least 2 categories; fill in the category column");
        }
        for (int stimulus = 0; stimulus < set.size(); stimulus++) {
            for (String category : set.stimuli().get(stimulus).categories()) {
                exemplars.add(new int[] {stimulus, set.categories().indexOf(category)});
            }
        }
    }

    private void requireSize(int least, int most) {
        if (set.size() < least || set.size() > most) {
            throw error(
                    "the " + protocol.task() + " task takes " + least + " to " + most + " stimuli, not " + set.size());
        }
    }

    private InputException error(String message) {
        return new InputException(set.name().isEmpty() ? message : "set " + quote(set.name()) + ": " + message);
    }

    public StimulusSet set() {
        return set;
    }

    Protocol protocol() {
        return protocol;
    }

    /** The length of the test, which is all of a task but its training. */
    public int testTrials() {
        return displaysPerPass() * protocol.repeats();
    }

    private int displaysPerPass() {
        return protocol.sample() == 0 ? displays.count() : Math.min(protocol.sample(), displays.count());
    }

    /** A session at its first trial, in the order that this subject's seed gives. */
    public Session begin(Seed subject) {
        return new Session(this, subject);
    }

    /** Runs a simulated observer through a whole session. */
    public List<Answer> run(Observer observer, Seed subject) {
        Session session = begin(subject);
        RandomGenerator random = subject.with("responses").random();
        List<Answer> answers = new ArrayList<>();
        while (!session.isOver()) {
            answers.add(session.answer(observer.respond(session.next(), random)));
        }
        return answers;
    }

    List<Trial> trainingBlock(int block, Seed subject) {
        RandomGenerator random = subject.with("training").with(block).random();
        int length = protocol.blockTrials();
        int[][] showings = isWeighted ? set.showings(length, random) : passes(length, random);
        int[] places = IntStream.range(0, length).toArray();
        // Mixing the passes keeps a subject from reaching a criterion by working out what is left of one. Training of a
        // fixed length leaves them whole, so that every exemplar is met before any is met again.
        if (isWeighted || protocol.criterion() != Protocol.NO_CRITERION) {
            Shuffle.of(places, random);
        }
        List<Trial> trials = new ArrayList<>(length);
        for (int place : places) {
            int number = (block - 1) * length + trials.size() + 1;
            trials.add(new Trial(Phase.TRAINING, block, number, display(showings[place][0]), showings[place][1]));
        }
        return trials;
    }

    /** Shuffled passes through the exemplars, so that none is shown more than once more than another. */
    private int[][] passes(int length, RandomGenerator random) {
        int[] order = IntStream.range(0, exemplars.size()).toArray();
        int[][] showings = new int[length][];
        for (int i = 0; i < length; i++) {
            if (i % order.length == 0) {
                Shuffle.of(order, random);
            }
            showings[i] = exemplars.get(order[i % order.length]);
        }
        return showings;
    }

    /** One shuffled pass through the displays for each repeat, so that a subject who stops early has seen all evenly. */
    int[] testOrder(Seed subject) {
        RandomGenerator random = subject.with("test").random();
        int[] pass = Shuffle.sample(displaysPerPass(), displays.count(), random);
        int[] order = new int[testTrials()];
        for (int start = 0; start < order.length; start += pass.length) {
            System.arraycopy(Shuffle.of(pass, random), 0, order, start, pass.length);
        }
        return order;
    }

    int[] display(int index) {
        return displays.stimuli().apply(index);
    }
}
