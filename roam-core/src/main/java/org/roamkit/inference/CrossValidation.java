package org.roamkit.inference;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.roamkit.InputException;
import org.roamkit.Prose;
import org.roamkit.fit.Fitter;
import org.roamkit.fit.Search;
import org.roamkit.model.Model;
import org.roamkit.study.Trials;
import org.roamkit.study.Unit;

/**
 * Scores each model on responses to stimuli that it was not fitted to, which needs no count of parameters. A held-out
 * training exemplar stays in the model's memory: only the responses to it are hidden.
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
            if (unit.answered().length < folds) {
                throw new InputException("cross-validation cannot have more folds than stimuli: there are " + folds
                        + " folds, and subject " + Prose.quote(unit.subject()) + " answered "
                        + unit.answered().length + " stimuli");
            }
        }
    }

    /**
     * Each model's held-out nll, summed over the folds. Every model meets the same folds, whichever others there are.
     * With fewer stimuli than folds, each is held out alone; a lone stimulus cannot be, and scores 0 for every model.
     */
    public double[] heldOutNll(List<Unit> units, List<Model> models) {
        List<int[]> foldOf = units.stream().map(this::deal).toList();
        int most = units.stream().mapToInt(unit -> unit.answered().length).max().orElseThrow();
        List<double[]> byFold = IntStream.range(0, most < 2 ? 0 : Math.min(folds, most))
                .parallel()
                .mapToObj(fold -> {
                    var fitter = new Fitter(keep(units, foldOf, each -> each != fold), search);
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

    /** Each stimulus's fold. They are dealt category by category, so that every fold has its share of each. */
    private int[] deal(Unit unit) {
        List<Integer> stimuli =
                new ArrayList<>(Arrays.stream(unit.answered()).boxed().toList());
        Collections.shuffle(
                stimuli, search.seed().with("folds").with(unit.subject()).random());
        stimuli.sort(Comparator.comparing(
                i -> unit.set().stimuli().get(i).categories().toString()));
        int[] foldOf = new int[unit.set().size()];
        for (int dealt = 0; dealt < stimuli.size(); dealt++) {
            foldOf[stimuli.get(dealt)] = dealt % folds;
        }
        return foldOf;
    }

    private static List<Unit> keep(List<Unit> units, List<int[]> foldOf, IntPredicate folds) {
        List<Unit> kept = new ArrayList<>();
        for (int u = 0; u < units.size(); u++) {
            Trials all = units.get(u).trials();
            int[] fold = foldOf.get(u);
            kept.add(units.get(u).with(all.scoringOnly(row -> folds.test(fold[all.stimulus()[row]]))));
        }
        return kept;
    }
}
