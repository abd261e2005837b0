package org.roamkit.fit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.roamkit.model.Inputs;
import org.roamkit.model.Model;
import org.roamkit.model.Parameter;
import org.roamkit.model.Sequence;
import org.roamkit.study.StimulusSet;
import org.roamkit.study.Timeline;
import org.roamkit.study.Trials;
import org.roamkit.study.Unit;

/** One unit's trials as a model goes through them, ready for a whole cohort to do so. */
final class Course {
    private final Model model;
    private final StimulusSet set;

    private final Trials trials;
    private final BitSet answered = new BitSet();
    private final List<Sequence> people = new ArrayList<>();

    /** A model that does not learn need judge each stimulus only once for each response that it had. */
    Course(Model model, Unit unit) {
        model.requireSequence(unit);
        this.model = model;
        set = new Inputs(model, model.learns() ? unit.curriculum() : unit.set()).set();

        trials = model.learns()
                ? unit.trials()
                : Trials.ofCounts(Arrays.stream(unit.counts())
                        .map(row -> Arrays.stream(row)
                                .mapToInt(count -> (int) count)
                                .toArray())
                        .toArray(int[][]::new));
        IntStream.of(trials.answeredRows()).forEach(answered::set);
        double[][] points = set.points();
        for (Timeline.Person person : trials.timeline().people()) {
            int end = Math.max(person.from(), answered.previousSetBit(person.to() - 1) + 1);
            people.add(Sequence.of(points, trials, person.from(), end).wanting(answered.get(person.from(), end)));
        }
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
        for (int person = 0; person < people.size(); person++) {
            int from = trials.timeline().people().get(person).from();
            model.family()
                    .follow(
                            model,
                            set,
                            values,
                            people.get(person),
                            scores,
                            trial -> odds.add(scores, lapse, trials.response()[from + trial]));
        }
    }
}
