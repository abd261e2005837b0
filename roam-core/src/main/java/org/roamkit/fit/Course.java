package org.roamkit.fit;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.roamkit.model.Cohort;
import org.roamkit.model.Inputs;
import org.roamkit.model.Model;
import org.roamkit.model.Parameter;
import org.roamkit.study.StimulusSet;
import org.roamkit.study.Timeline;
import org.roamkit.study.Trials;
import org.roamkit.study.Unit;

/** One unit's trials as a model goes through them, ready for a whole cohort to do so. */
final class Course {
    private final Model model;
    private final StimulusSet set;
    private final double[][] points;
    private final Trials trials;
    private final BitSet answered = new BitSet();

    /** A model that does not learn need judge each stimulus only once for each response that it had. */
    Course(Model model, Unit unit) {
        model.requireSequence(unit);
        this.model = model;
        set = new Inputs(model, model.learns() ? unit.curriculum() : unit.set()).set();
        points = set.points();
        trials = model.learns()
                ? unit.trials()
                : Trials.ofCounts(Arrays.stream(unit.counts())
                        .map(row -> Arrays.stream(row)
                                .mapToInt(count -> (int) count)
                                .toArray())
                        .toArray(int[][]::new));
        IntStream.of(trials.answeredRows()).forEach(answered::set);
    }

    /** With the features that the model uses. */
    StimulusSet set() {
        return set;
    }

    long pairs() {
        return (long) trials.rows() * set.size();
    }

    /** How many trials each of the rows that {@link #run} adds stands for. */
    DoubleStream counts() {
        return answered.stream().mapToDouble(row -> trials.count()[row]);
    }

    /** Adds a row to the odds for each scored response. */
    void run(Map<String, double[]> values, Odds odds) {
        double[][] scores = new double[set.categories().size()][odds.cohortSize()];
        double[] lapse = values.get(Parameter.LAPSE.name());
        for (Timeline.Person person : trials.timeline().people()) {
            Cohort cohort = model.family().cohort(model, set, values);
            int last = answered.previousSetBit(person.to() - 1);
            for (int row = person.from(); row <= last; row++) {
                double[] stimulus = points[trials.stimulus()[row]];
                int taught = trials.taught(row);
                if (answered.get(row) || taught != Trials.NONE) {
                    cohort.score(stimulus, scores);
                }
                if (answered.get(row)) {
                    odds.add(scores, lapse, trials.response()[row]);
                }
                if (taught != Trials.NONE) {
                    cohort.learn(stimulus, taught);
                }
            }
        }
    }
}
