package org.roamkit.inference;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.roamkit.fit.TrialGroup;
import org.roamkit.model.Categorizer;
import org.roamkit.model.FeatureUse;
import org.roamkit.model.Parameters;
import org.roamkit.model.Replay;
import org.roamkit.model.State;
import org.roamkit.study.Timeline;
import org.roamkit.study.Trials;
import org.roamkit.study.Unit;

/**
 * What a fitted model did on its way through one unit's trials. It is replayed once, for the tables and the report alike.
 *
 * @param blockOfRow for all of the unit's rows
 * @param people one, unless subjects were pooled
 */
public record History(CheckedFit fit, Unit unit, Parameters parameters, int[] blockOfRow, List<Person> people) {
    /** More places than this are kept for the last block only. A trace for every trial, at every block, would be quadratic. */
    public static final int MOST_PLACES = 50;

    /** What is predicted is the P of each category, for each of the person's scored rows in turn. */
    public record Person(String name, double[] predicted, List<Block> blocks) {}

    /**
     * One block, and what the model held at its end.
     *
     * @param lastTrial the number of the trial with which it ended
     * @param trials how many of its trials were scored, were answered and have a correct category
     * @param observed the share of those that the person got right; NaN if there are none
     * @param predicted the model's mean probability of the correct category on them
     * @param stored the number of clusters or traces in each category, whether or not the state lists them
     */
    public record Block(
            int number, int lastTrial, int trials, double observed, double predicted, int[] stored, State state) {}

    /** One for each of the fit's units. */
    static List<History> of(CheckedFit fit, List<int[]> blocksOfUnits) {
        List<Parameters> parameters = fit.fit().parametersByUnit();
        return IntStream.range(0, parameters.size())
                .mapToObj(u -> {
                    Unit unit = fit.fit().units().get(u);
                    var recorder = new Recorder(unit, blocksOfUnits.get(u));
                    new Replay(fit.fit().model(), unit, parameters.get(u)).run(recorder);
                    return new History(fit, unit, parameters.get(u), recorder.block, recorder.people);
                })
                .toList();
    }

    /** The features that its states refer to. */
    public List<String> features() {
        return new FeatureUse(fit.fit().model()).among(List.of(unit.set()), _ -> false);
    }

    /** The groups of trials over which its variance explained was found. */
    public List<TrialGroup> groups() {
        int categories = unit.set().categories().size();
        double[] predicted = people.stream()
                .flatMapToDouble(person -> Arrays.stream(person.predicted))
                .toArray();
        int[] scored = unit.trials().scored().stream().toArray();
        return TrialGroup.of(
                unit,
                IntStream.range(0, scored.length)
                        .filter(at -> unit.trials().response()[scored[at]] != Trials.NONE)
                        .mapToObj(at -> Arrays.copyOfRange(predicted, at * categories, (at + 1) * categories))
                        .toArray(double[][]::new));
    }

    private static final class Recorder implements Replay.Listener {
        final int[] block;
        final List<Person> people = new ArrayList<>();

        private final Unit unit;
        private final Trials trials;
        private final double[] predicted;
        private List<Block> blocks = new ArrayList<>();
        private int filled;
        private boolean isScored;
        private int marked;
        private int right;
        private double expected;

        Recorder(Unit unit, int[] block) {
            this.unit = unit;
            this.block = block;
            trials = unit.trials();
            predicted = new double
                    [trials.scored().cardinality() * unit.set().categories().size()];
        }

        @Override
        public void after(int row, double[] logP, Categorizer observer) {
            if (trials.scored().get(row)) {
                score(row, logP);
            }
            Timeline.Person person = trials.timeline().people().get(people.size());
            boolean isLast = row + 1 == person.to();
            if (isLast || block[row + 1] != block[row]) {
                // A fit to one part of a split study says nothing of the other parts, which have fits of their own.
                if (isScored || unit.group().isEmpty()) {
                    endBlock(row, observer.state(), isLast || !hasScoredAfter(row, person));
                }
                isScored = false;
                marked = 0;
                right = 0;
                expected = 0;
            }
            if (isLast) {
                people.add(new Person(person.name(), Arrays.copyOf(predicted, filled), blocks));
                filled = 0;
                blocks = new ArrayList<>();
            }
        }

        /** True too where every block is kept, since the last is then the person's last. */
        private boolean hasScoredAfter(int row, Timeline.Person person) {
            return unit.group().isEmpty() || trials.scored().previousSetBit(person.to() - 1) > row;
        }

        private void score(int row, double[] logP) {
            isScored = true;
            for (double each : logP) {
                predicted[filled++] = Math.exp(each);
            }
            int correct = unit.correct(row);
            if (correct != Trials.NONE && trials.response()[row] != Trials.NONE) {
                marked++;
                right += trials.response()[row] == correct ? 1 : 0;
                expected += predicted[filled - logP.length + correct];
            }
        }

        private void endBlock(int row, State state, boolean isLast) {
            int[] stored = new int
                    [state.places().isEmpty() ? 0 : unit.set().categories().size()];
            state.places().forEach(place -> stored[place.category()]++);
            blocks.add(new Block(
                    block[row],
                    trials.timeline().trial()[row],
                    marked,
                    (double) right / marked,
                    expected / marked,
                    stored,
                    isLast || state.places().size() <= MOST_PLACES ? state : new State(state.attention(), List.of())));
        }
    }
}
