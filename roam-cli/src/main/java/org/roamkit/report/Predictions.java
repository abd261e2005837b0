package org.roamkit.report;

import static org.roamkit.report.Words.when;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntFunction;
import org.roamkit.inference.CheckedFit;
import org.roamkit.inference.Histories;
import org.roamkit.inference.History;
import org.roamkit.inference.StudyFits;
import org.roamkit.numeric.Kernels;
import org.roamkit.study.Stimulus;
import org.roamkit.study.Trials;
import org.roamkit.study.Unit;

/**
 * What each model predicts of a scope's responses, summed up for the figures. A model is asked once, when a figure first
 * needs it, since a user's own may be slow; a learner is not asked at all, as its run was recorded.
 */
final class Predictions {
    /** The responses to one set in one group. */
    record Condition(String set, List<String> group, List<String> categories, List<String> features) {
        static Condition of(Unit unit) {
            return new Condition(
                    unit.set().name(),
                    unit.group(),
                    unit.set().categories(),
                    unit.set().features());
        }
    }

    /** Everyone's responses to one stimulus, and how many of each a model expects. */
    record Total(Stimulus stimulus, double[] observed, double[] expected) {
        double trials() {
            return Arrays.stream(observed).sum();
        }

        Total and(Total other) {
            var both = new Total(stimulus, observed.clone(), expected.clone());
            Kernels.addScaled(both.observed, 1, other.observed);
            Kernels.addScaled(both.expected, 1, other.expected);
            return both;
        }
    }

    /**
     * One model's.
     *
     * @param totals by condition and by the stimulus's id
     * @param scatter each person's observed shares against the predicted ones
     */
    record OfModel(Map<Condition, Map<String, Total>> totals, Scatter scatter) {}

    private static final int MOST_SEQUENCES = 600;

    final Scope scope;
    private final Histories histories;
    private final List<String> groupColumns;
    private final Map<Integer, OfModel> known = new ConcurrentHashMap<>();

    Predictions(Scope scope, StudyFits fits) {
        this.scope = scope;
        histories = fits.histories();
        groupColumns = fits.study().groupColumns();
    }

    /** The maps of the responses, and then every model's scatter. */
    List<Block> blocks() {
        List<Block> blocks = new ArrayList<>(new ResponseMaps(this, groupColumns).blocks());
        blocks.add(scatter());
        return blocks;
    }

    OfModel of(int model) {
        return known.computeIfAbsent(model, this::sum);
    }

    private OfModel sum(int model) {
        var sums = new OfModel(new HashMap<>(), new Scatter());
        for (CheckedFit result : scope.of(model)) {
            if (scope.isSequence()) {
                histories.of(result).forEach(history -> addTrials(history, sums));
            } else {
                List<double[][]> predicted = result.fit().predicted();
                for (int u = 0; u < predicted.size(); u++) {
                    addCounts(result.fit().units().get(u), predicted.get(u), sums);
                }
            }
        }
        Charts.sample(scope.of(model), MOST_SEQUENCES).stream()
                .flatMap(result -> histories.of(result).stream())
                .flatMap(history -> history.groups().stream())
                .forEach(group -> sums.scatter.add(group.observed(), group.expected()));
        return sums;
    }

    private static void addCounts(Unit unit, double[][] predicted, OfModel sums) {
        Unit.Cells cells = unit.cells();
        IntFunction<Total> totals = totalsOf(unit, sums);
        for (int i = 0; i < predicted.length; i++) {
            double[] expected = new double[predicted[i].length];
            Kernels.addScaled(expected, Arrays.stream(cells.counts()[i]).sum(), predicted[i]);
            Total total = totals.apply(cells.stimulus()[i]);
            Kernels.addScaled(total.observed, 1, cells.counts()[i]);
            Kernels.addScaled(total.expected, 1, expected);
            sums.scatter.add(cells.counts()[i], expected);
        }
    }

    private static void addTrials(History history, OfModel sums) {
        Trials trials = history.unit().trials();
        IntFunction<Total> totals = totalsOf(history.unit(), sums);
        int categories = history.unit().set().categories().size();
        int row = -1;
        for (History.Person person : history.people()) {
            for (int at = 0; at < person.predicted().length; at += categories) {
                row = trials.scored().nextSetBit(row + 1);
                if (trials.response()[row] != Trials.NONE) {
                    Total total = totals.apply(trials.stimulus()[row]);
                    total.observed[trials.response()[row]]++;
                    for (int k = 0; k < categories; k++) {
                        total.expected[k] += person.predicted()[at + k];
                    }
                }
            }
        }
    }

    /** By the stimulus's position in the unit's set. */
    private static IntFunction<Total> totalsOf(Unit unit, OfModel sums) {
        Map<String, Total> totals = sums.totals.computeIfAbsent(Condition.of(unit), _ -> new LinkedHashMap<>());
        int categories = unit.set().categories().size();
        return position -> {
            Stimulus stimulus = unit.set().stimuli().get(position);
            return totals.computeIfAbsent(
                    stimulus.id(), _ -> new Total(stimulus, new double[categories], new double[categories]));
        };
    }

    /** Every model's panel of observed against predicted shares. */
    private Figure scatter() {
        String caption = (scope.isSequence()
                        ? "The trials of each fit are grouped by block and correct category, and again by stimulus."
                                + when(
                                        scope.units().size() > MOST_SEQUENCES,
                                        " An even sample of " + MOST_SEQUENCES + " fits is drawn.")
                                + " This is the share of a group's trials that got a response, against the model's mean probability of it"
                        : "For each fit, the share of trials on which a stimulus got a response, against the model's probability of it")
                + "; with two categories, only the first is drawn. A model that fits lies along the diagonal, with the scatter that the number of trials allows."
                + " Where points are many, those that lie close are merged into larger dots, and a line gives the mean observed share at each predicted one.";
        return new Figure(
                scope.name("observed-predicted"),
                "Observed against predicted",
                caption,
                () -> Scatter.plot(
                        scope.titles(scope.drawn()),
                        scope.drawn().stream().map(model -> of(model).scatter).toList()));
    }
}
