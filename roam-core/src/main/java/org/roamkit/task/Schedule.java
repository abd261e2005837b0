package org.roamkit.task;

import static org.roamkit.Prose.quote;

import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.roamkit.InputException;
import org.roamkit.numeric.Seed;
import org.roamkit.stimulus.Distributions;
import org.roamkit.study.Stimulus;
import org.roamkit.study.StimulusSet;

/** What one task shows of one set. It is immutable, and all subjects share it; each has a {@link Session}. */
public final class Schedule {
    private static final int MOST_FOR_PAIRS = 10_000;
    private static final int MOST_FOR_TRIADS = 600;

    /** What the test can show, by number. */
    private record Displays(int count, IntFunction<int[]> stimuli) {}

    private record Showing(int stimulus, int category, double[] drawn) {}

    private final StimulusSet set;
    private final Protocol protocol;
    private final boolean isWeighted;

    /** Empty unless blocks are made of new stimuli. */
    private final Optional<Distributions> distributions;

    /** Each is the position of a stimulus and that of its category. */
    private final List<int[]> exemplars = new ArrayList<>();

    private final Displays displays;

    public Schedule(StimulusSet set, Protocol protocol, Seed seed) {
        this(set, Optional.empty(), protocol, seed);
    }

    /**
     * @param distributions those of the set's categories, if it is a sample of any
     * @param seed it chooses among triads that tie, and so is the experiment's, not a subject's
     */
    public Schedule(StimulusSet set, Optional<Distributions> distributions, Protocol protocol, Seed seed) {
        this.set = set;
        this.distributions = distributions.filter(_ -> protocol.newStimuli()
                && protocol.phases().stream()
                        .anyMatch(phase -> phase.length() instanceof Phase.Blocks && !phase.isSkipped()));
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
        if (protocol.phases().stream().anyMatch(phase -> mostTrials(phase) > Phase.MOST_TRIALS)) {
            throw error("the " + protocol.task() + " task would pass the limit of " + Phase.MOST_TRIALS
                    + " trials a subject; use fewer repeats, or a sample");
        }
        if (mostTrials() == 0) {
            throw error("the " + protocol.task() + " task would have no trials; give it some blocks or repeats");
        }
    }

    /** The same stimuli under another protocol. */
    public Schedule following(Protocol other, Seed seed) {
        return new Schedule(set, distributions, other, seed);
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

    public Protocol protocol() {
        return protocol;
    }

    /** Whether a trial in a block has a stimulus that nobody else sees. */
    public boolean drawsStimuli() {
        return distributions.isPresent();
    }

    /** The trials of a subject who meets no criterion. */
    public long mostTrials() {
        return protocol.phases().stream().mapToLong(this::mostTrials).sum();
    }

    /** The trials of a subject who meets every criterion at once. */
    public long fewestTrials() {
        return protocol.phases().stream().mapToLong(this::fewestTrials).sum();
    }

    public long mostTrials(Phase phase) {
        return switch (phase.length()) {
            case Phase.Blocks blocks -> (long) blocks.most() * phase.blockTrials();
            case Phase.Passes passes -> (long) passes.repeats() * displaysPerPass(passes);
        };
    }

    public long fewestTrials(Phase phase) {
        return phase.length() instanceof Phase.Blocks blocks && blocks.hasCriterion()
                ? Math.min(mostTrials(phase), phase.blockTrials())
                : mostTrials(phase);
    }

    private int displaysPerPass(Phase.Passes passes) {
        return passes.sample() == 0 ? displays.count() : Math.min(passes.sample(), displays.count());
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

    /**
     * The stimuli that a subject can meet, with the labels that feedback gives them. Where they are drawn, these are the
     * set's own if a phase passes through them, and then the subject's in the order of showing.
     */
    public StimulusSet stimuliOf(Seed subject) {
        if (!drawsStimuli() && !protocol.isProbabilistic()) {
            return set;
        }
        List<Stimulus> stimuli = new ArrayList<>(set.stimuli().subList(0, listedShown()));
        List<double[]> times = new ArrayList<>();
        stimuli.forEach(_ -> times.add(new double[set.categories().size()]));
        for (int place = 0; place < protocol.phases().size(); place++) {
            int blocks = protocol.phases().get(place).length() instanceof Phase.Blocks length ? length.most() : 0;
            for (int block = 0; block < blocks; block++) {
                for (Trial trial : stretch(place, block, 1, 1, subject)) {
                    if (trial.isDrawn()) {
                        // Such ids sort after the set's own, and keep their order.
                        stimuli.add(Stimulus.of("new" + stimuli.size(), "", trial.drawn()));
                        times.add(new double[set.categories().size()]);
                    }
                    if (trial.hasFeedback()) {
                        times.get(trial.stimuli()[0])[trial.category()]++;
                    }
                }
            }
        }
        return new StimulusSet(set.name(), set.features(), set.categories(), stimuli)
                .taught(times.toArray(double[][]::new));
    }

    private int listedShown() {
        return !drawsStimuli()
                        || protocol.phases().stream()
                                .anyMatch(phase -> phase.length() instanceof Phase.Passes && !phase.isSkipped())
                ? set.size()
                : 0;
    }

    /**
     * A block of the phase at this place or, if that is made of passes, all of it. What it shows depends on no response.
     *
     * @param done the blocks of this phase that came before
     * @param block the number that its first block gets
     * @param number the number that its first trial gets
     */
    List<Trial> stretch(int place, int done, int block, int number, Seed subject) {
        Phase phase = protocol.phases().get(place);
        // Stored sessions are resumed by drawing them again, so these streams must stay as they are.
        Seed own = subject.with(phase.name());
        long namesakes = protocol.phases().stream()
                .limit(place)
                .filter(other -> other.name().equals(phase.name()))
                .count();
        own = namesakes == 0 ? own : own.with("again").with(namesakes);
        if (phase.length() instanceof Phase.Passes passes) {
            int[] order = orderOfPasses(passes, own.random());
            // A long test's trials are made only as they are wanted.
            return new AbstractList<>() {
                @Override
                public Trial get(int i) {
                    return new Trial(
                            phase.name(),
                            block + i / phase.blockTrials(),
                            number + i,
                            displays.stimuli().apply(order[i]),
                            Trial.NONE);
                }

                @Override
                public int size() {
                    return order.length;
                }
            };
        }
        RandomGenerator random = own.with(done + 1).random();
        RandomGenerator luck = own.with(done + 1).with("feedback").random();
        List<Showing> showings = drawsStimuli() ? draws(place, done, random) : exemplars(phase, random);
        List<Trial> trials = new ArrayList<>(showings.size());
        for (Showing each : showings) {
            trials.add(new Trial(
                    phase.name(),
                    block,
                    number + trials.size(),
                    new int[] {each.stimulus},
                    feedback(phase, each.category, luck),
                    each.category,
                    each.drawn));
        }
        return trials;
    }

    /** The category that feedback will call right. */
    private int feedback(Phase phase, int category, RandomGenerator luck) {
        if (!phase.hasFeedback()) {
            return Trial.NONE;
        }
        int count = set.categories().size();
        return luck.nextDouble() < phase.validity() ? category : (category + 1 + luck.nextInt(count - 1)) % count;
    }

    private List<Showing> draws(int place, int done, RandomGenerator random) {
        int length = protocol.phases().get(place).blockTrials();
        int first = listedShown()
                + done * length
                + (int) protocol.phases().stream()
                        .limit(place)
                        .filter(phase -> phase.length() instanceof Phase.Blocks)
                        .mapToLong(this::mostTrials)
                        .sum();
        List<Stimulus> drawn = distributions.orElseThrow().draw(length, random);
        List<Showing> showings = new ArrayList<>(length);
        for (int i : Shuffle.of(IntStream.range(0, length).toArray(), random)) {
            Stimulus stimulus = drawn.get(i);
            showings.add(new Showing(
                    first + showings.size(),
                    set.categories().indexOf(stimulus.categories().getFirst()),
                    stimulus.features()));
        }
        return showings;
    }

    private List<Showing> exemplars(Phase phase, RandomGenerator random) {
        int length = phase.blockTrials();
        int[][] showings = isWeighted ? set.showings(length, random) : passes(length, random);
        int[] places = IntStream.range(0, length).toArray();
        // Mixing the passes keeps a subject from reaching a criterion by working out what is left of one. Training of a
        // fixed length leaves them whole, so that every exemplar is met before any is met again.
        if (isWeighted || (phase.length() instanceof Phase.Blocks blocks && blocks.hasCriterion())) {
            Shuffle.of(places, random);
        }
        return Arrays.stream(places)
                .mapToObj(i -> new Showing(showings[i][0], showings[i][1], Trial.NOT_DRAWN))
                .toList();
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
    private int[] orderOfPasses(Phase.Passes passes, RandomGenerator random) {
        int[] pass = Shuffle.sample(displaysPerPass(passes), displays.count(), random);
        int[] order = new int[pass.length * passes.repeats()];
        for (int start = 0; start < order.length; start += pass.length) {
            System.arraycopy(Shuffle.of(pass, random), 0, order, start, pass.length);
        }
        return order;
    }
}
