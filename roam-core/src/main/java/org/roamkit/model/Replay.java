package org.roamkit.model;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.roamkit.study.StimulusSet;
import org.roamkit.study.Timeline;
import org.roamkit.study.Trials;
import org.roamkit.study.Unit;

/** One model, with its parameters, going through a unit's trials as the subject did. Each person begins afresh. */
public record Replay(Model model, Unit unit, Parameters parameters) {
    @FunctionalInterface
    public interface Listener {
        /**
         * Called for every row in turn.
         *
         * @param logP ln P of each category, before the row's feedback; never modified
         * @param observer as it is after that feedback
         */
        void after(int row, double[] logP, Categorizer observer);
    }

    public void run(Listener listener) {
        Trials trials = unit.trials();
        double[][] points = unit.set().points();
        if (!model.learns()) {
            double[][] logP = logOf(model.predict(unit.set(), parameters, points));
            Categorizer unchanging = model.categorizer(unit.set(), parameters);
            IntStream.range(0, trials.rows())
                    .forEach(row -> listener.after(row, logP[trials.stimulus()[row]], unchanging));
            return;
        }
        model.requireSequence(unit);
        StimulusSet curriculum = unit.curriculum();
        for (Timeline.Person person : trials.timeline().people()) {
            Categorizer observer = model.categorizer(curriculum, parameters);
            observer.foresee(Sequence.of(points, trials, person.from(), person.to()));
            for (int row = person.from(); row < person.to(); row++) {
                double[] stimulus = points[trials.stimulus()[row]];
                double[] logP = observer.logProbabilities(stimulus);
                if (trials.taught(row) != Trials.NONE) {
                    observer.learn(stimulus, trials.taught(row));
                }
                listener.after(row, logP, observer);
            }
        }
    }

    /** ln P of each category in each of the unit's {@link Unit#cells cells}. */
    public double[][] logProbabilities() {
        if (!unit.trials().isSequence() && !model.learns()) {
            return logOf(model.predict(unit.set(), parameters, unit.answeredPoints()));
        }
        double[][] byRow = new double[unit.trials().rows()][];
        run((row, logP, _) -> byRow[row] = logP);
        return Arrays.stream(unit.trials().answeredRows())
                .mapToObj(row -> byRow[row])
                .toArray(double[][]::new);
    }

    private static double[][] logOf(double[][] probabilities) {
        return Arrays.stream(probabilities)
                .map(row -> Arrays.stream(row).map(Math::log).toArray())
                .toArray(double[][]::new);
    }
}
