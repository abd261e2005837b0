package org.roamkit.fit;

import static org.roamkit.Prose.quote;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.roamkit.InputException;
import org.roamkit.model.Families;
import org.roamkit.model.Model;
import org.roamkit.model.Option;
import org.roamkit.model.Parameter;
import org.roamkit.model.Parameters;
import org.roamkit.numeric.Categorical;
import org.roamkit.study.Unit;

/** Refuses a search's best point unless the model, run once more by itself, gives the responses that likelihood. */
record OptimumCheck(Model model, List<Unit> units) {
    /** The search's exp stops short of overflow, so below this ln P the two may honestly differ. */
    private static final double LEAST_EXACT = -600;

    private static final double SAME = 0.01;

    /** For each unit, ln P is cells by categories. */
    void requireLoss(double searchedLoss, List<double[][]> logP) {
        double loss = 0;
        boolean isExact = true;
        for (int u = 0; u < units.size(); u++) {
            Unit unit = units.get(u);
            var cells = unit.cells();
            for (int cell = 0; cell < cells.counts().length; cell++) {
                for (int k = 0; k < cells.counts()[cell].length; k++) {
                    double count = cells.counts()[cell][k];
                    double own = count > 0 ? logP.get(u)[cell][k] : 0;
                    if (own == Double.NEGATIVE_INFINITY) {
                        throw impossible(unit, cells.stimulus()[cell], k);
                    }
                    loss -= count * own;
                    isExact &= own > LEAST_EXACT;
                }
            }
        }
        if (!Double.isFinite(searchedLoss + loss)) {
            throw model.error("it gives subject " + quote(units.getFirst().subject())
                    + " no finite likelihood; check any values that it fixes, and the size of the features");
        }
        if (isExact && !Families.isBuiltIn(model.family()) && Math.abs(loss - searchedLoss) > SAME + 1e-6 * loss) {
            throw model.error("the same parameters gave two different likelihoods.\nIt must draw no random numbers and"
                    + " change only in learn, and any cohort must match its categorizer.");
        }
    }

    /** The search takes a sharpness at its word, and would miss the optimum if it did anything else. */
    void requireTrueSharpness(Parameters best, Function<Parameters, double[][]> logProbabilities) {
        if (Families.isBuiltIn(model.family()) || best.has(Parameter.LAPSE.name())) {
            return;
        }
        for (String name : best.values().keySet()) {
            if (model.hasKind(name, Parameter.Kind.SHARPNESS) && !model.fixed().containsKey(name)) {
                double[][] whole = logProbabilities.apply(best);
                double[][] half = logProbabilities.apply(best.with(Map.of(name, best.get(name) / 2)));
                if (IntStream.range(0, whole.length).anyMatch(cell -> !isHalf(half[cell], whole[cell]))) {
                    throw model.error("a sharpness must multiply every ln P and do nothing else, so declare " + name
                            + " with Parameter.positive");
                }
            }
        }
    }

    private static boolean isHalf(double[] half, double[] whole) {
        double[] expected = Categorical.normalised(
                Arrays.stream(whole).map(each -> each / 2).toArray());
        return IntStream.range(0, half.length)
                .allMatch(k -> Math.abs(Math.exp(half[k]) - Math.exp(expected[k])) < 1e-6);
    }

    private InputException impossible(Unit unit, int stimulus, int response) {
        return model.error("it gives probability 0 to subject " + quote(unit.subject()) + " answering "
                + quote(unit.set().categories().get(response)) + " to stimulus "
                + quote(unit.set().stimuli().get(stimulus).id())
                + (model.family().options().contains(Option.LAPSE) ? "; allow for slips with :lapse=free" : ""));
    }
}
