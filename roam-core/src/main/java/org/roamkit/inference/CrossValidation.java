package org.roamkit.inference;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.roamkit.InputException;
import org.roamkit.Prose;
import org.roamkit.fit.Fitter;
import org.roamkit.fit.Search;
import org.roamkit.model.Model;
import org.roamkit.study.Trials;
import org.roamkit.study.Unit;

/**
 * Scores each model on responses that it was not fitted to, which needs no count of parameters. Counts are held out by
 * stimulus, and a sequence by trial. Only the responses are hidden: the model still remembers what those trials taught.
 */
public record CrossValidation(int folds, Search search) implements Serializable {
    /** The share of guessing that is mixed into predictions. Without it, one confident error would outweigh all else. */
    private static final double GUESSING = 0.02;

    /** Refuses folds that these units cannot fill. */
    public void check(List<Unit> units) {
        if (folds < 2) {
            throw new InputException("cross-validation needs 2 or more folds, not " + folds);
        }
        for (Unit unit : units) {
            int cells = unit.cells().stimulus().length;
            if (cells < folds) {
                String things = unit.trials().isSequence() ? "trials" : "stimuli";
                throw new InputException("cross-validation cannot have more folds than " + things + ": there are "
                        + folds + " folds, and subject " + Prose.quote(unit.subject()) + " answered " + cells + " "
                        + things);
            }
        }
    }

    /**
     * Each model's held-out nll, summed over the folds. Every model meets the same folds, whichever others there are.
     * With fewer stimuli than folds, each is held out alone; a lone stimulus cannot be, and scores 0 for every model.
     */
    public double[] heldOutNll(List<Unit> units, List<Model> models) {
        List<int[]> foldOf = units.stream().map(this::deal).toList();
        int most = units.stream()
                .mapToInt(unit -> unit.cells().stimulus().length)
                .max()
                .orElseThrow();
        List<double[]> byFold = IntStream.range(0, most < 2 ? 0 : Math.min(folds, most))
                .parallel()
                .mapToObj(fold -> {
                    var fitter =
                            new Fitter(keep(units, foldOf, each -> each != fold), search.with(Search.Purpose.FOLD));
                    List<Unit> hidden = keep(units, foldOf, each -> each == fold);
                    return models.stream()
                            .mapToDouble(model -> fitter.fit(model).nllOf(hidden, GUESSING))
                            .toArray();
                })
                .toList();
        return IntStream.range(0, models.size())
                .mapToDouble(m -> byFold.stream().mapToDouble(nll -> nll[m]).sum())
                .toArray();
    }

    /** Each row's fold. */
    private int[] deal(Unit unit) {
        RandomGenerator random =
                search.seed().with("folds").with(unit.subject()).random();
        return unit.trials().isSequence() ? dealTrials(unit.trials(), random) : dealStimuli(unit, random);
    }

    /** Each run of trials gives one to every fold, so that every fold has its share of early and late ones. */
    private int[] dealTrials(Trials trials, RandomGenerator random) {
        List<Integer> order = new ArrayList<>(IntStream.range(0, folds).boxed().toList());
        int[] rows = trials.answeredRows();
        int[] foldOf = new int[trials.rows()];
        for (int dealt = 0; dealt < rows.length; dealt++) {
            if (dealt % folds == 0 && rows.length >= folds) {
                Collections.shuffle(order, random);
            }
            foldOf[rows[dealt]] = order.get(dealt % folds);
        }
        return foldOf;
    }

    /** Stimuli are dealt category by category, so that every fold has its share of each. */
    private int[] dealStimuli(Unit unit, RandomGenerator random) {
        List<Integer> stimuli =
                new ArrayList<>(Arrays.stream(unit.answered()).boxed().toList());
        Collections.shuffle(stimuli, random);
        stimuli.sort(Comparator.comparing(
                i -> unit.set().stimuli().get(i).categories().toString()));
        int[] foldOf = new int[unit.set().size()];
        for (int dealt = 0; dealt < stimuli.size(); dealt++) {
            foldOf[stimuli.get(dealt)] = dealt % folds;
        }
        return Arrays.stream(unit.trials().stimulus())
                .map(stimulus -> foldOf[stimulus])
                .toArray();
    }

    private static List<Unit> keep(List<Unit> units, List<int[]> foldOf, IntPredicate folds) {
        List<Unit> kept = new ArrayList<>();
        for (int u = 0; u < units.size(); u++) {
            Trials all = units.get(u).trials();
            int[] fold = foldOf.get(u);
            kept.add(units.get(u).with(all.scoringOnly(row -> folds.test(fold[row]))));
        }
        return kept;
    }
}
