package org.roamkit.paper;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.roamkit.inference.Measure;
import org.roamkit.workflow.FitStudy;

/**
 * What Peters, Gabbiani and Koch (2003) report, in Vision Research 43, 2265-2280. These numbers are only ever set beside
 * Roam's: no simulation or fit depends on them.
 */
public final class Published {
    public static final String CITATION = "Peters, Gabbiani & Koch (2003), Vision Research 43, 2265–2280";

    /** A median over the paper's subjects, and whether it is significantly worse than its row's best. */
    public record Median(double value, boolean isWorse) {}

    /** A row of Table 3. The spec is the model that Roam ranks for it; N is the ten training exemplars. */
    public record Traits(
            String name,
            String spec,
            String stored,
            String boundary,
            String orientation,
            String contours,
            int aicRank) {}

    public static final List<String> TABLE1_MODELS = List.of("gcm", "pbi", "wpsm", "wcvm");

    /** The first column stands for spc1 too. */
    public static final List<String> TABLE2_MODELS =
            List.of("rxm1", "rxm2", "rxm3", "spc2", "spc3", "gcm", "pbi", "wpsm");

    public static final List<Traits> TABLE3 = List.of(
            new Traits("pbi", "pbi", "none", "linear", "free", "linear", 2),
            new Traits("wpsm", "wpsm", "1, fixed", "linear", "constrained", "curved", 4),
            new Traits("rxm1", "rxm1", "1, roaming", "linear", "free", "curved", 1),
            new Traits("spc1", "rxm1", "1, roaming", "piecewise linear", "free", "piecewise linear", 1),
            new Traits("gcm", "gcm", "N, fixed", "curved", "constrained", "curved", 3),
            new Traits("rxmN", "rxm10", "N, roaming", "curved", "free", "curved", 5));

    public static final double CHANCE_RSD = 0.3268;
    public static final double PAIRS_RSD = 0.1444;
    public static final double TRIADS_RSD = 0.1982;
    public static final double TASK_CORRELATION = 0.9946;
    static final double LOSS_IN_PAIRS = 2.3;
    static final double FURTHER_LOSS_IN_TRIADS = 5.5;
    static final double P_RXM1_AGAINST_PBI = 0.44;
    static final double AIC_RXM10 = 271.85;
    static final double AIC_SPC10 = 253.29;

    /** The correlation of each feature with its best C2 unit. */
    static final Map<String, Double> BEST_UNITS = Map.of("EH", .93, "ES", .91, "NL", .95, "MH", .998);

    /** By set: the rows of % variance and of nll. */
    private static final Map<String, List<String>> TABLE1 = Map.of(
            "brunswik1", List.of("98.22 98.08 96.39 88.37", "21.15 22.23 27.32* 42.50*"),
            "brunswik2", List.of("95.68 97.75 95.32 74.38", "28.08 26.53 32.81 42.58*"),
            "brunswik3", List.of("94.02 58.56 61.55 86.30", "36.83 80.57* 90.31* 52.76"),
            "cartoon", List.of("95.50 90.70 90.18 86.66", "30.68 29.95 37.07* 53.49"),
            "fish", List.of("97.23 80.98 70.30 96.03", "20.73 32.85* 74.36* 28.74"));

    /** By space: the rows of % variance, of nll and of AIC. */
    private static final Map<String, List<String>> TABLE2 = Map.of(
            FitStudy.PHYSICAL.source(),
            List.of(
                    "89.36* 90.98* 91.49 90.83* 91.64 86.84* 87.10* 84.90*",
                    "75.72* 72.06* 71.32* 71.65* 69.92 83.41* 83.66* 88.79*",
                    "173.44 178.13* 188.64* 177.30* 185.84* 178.81* 177.32 189.57*"),
            Reproduce.HMAX,
            List.of(
                    "80.96* 83.98* 85.00* 84.54* 85.99 75.62* 78.57* 72.57*",
                    "91.24* 84.38* 81.89* 82.77* 78.11 111.92* 97.70* 118.19*",
                    "204.48* 202.76* 209.78* 199.55 202.23* 235.85* 205.40* 248.37*"));

    private static final List<Measure> MEASURES = List.of(Measure.VARIANCE, Measure.NLL, Measure.AIC);

    private Published() {}

    /** In the order of {@link #TABLE1_MODELS}; empty for a set that is not the paper's. */
    static List<Median> table1(String set, Measure measure) {
        return TABLE1.containsKey(set) ? row(TABLE1.get(set), measure) : List.of();
    }

    /** In the order of {@link #TABLE2_MODELS}, with AIC as the paper counts parameters. */
    static List<Median> table2(String space, Measure measure) {
        return TABLE2.containsKey(space) ? row(TABLE2.get(space), measure) : List.of();
    }

    /** The paper does not print its counts, but AIC = 2 nll + 2 k holds of medians too. */
    static List<Integer> impliedCounts() {
        List<Median> nll = table2(FitStudy.PHYSICAL.source(), Measure.NLL);
        List<Median> aic = table2(FitStudy.PHYSICAL.source(), Measure.AIC);
        return IntStream.range(0, aic.size())
                .mapToObj(m -> (int) Math.round(aic.get(m).value / 2 - nll.get(m).value))
                .toList();
    }

    private static List<Median> row(List<String> rows, Measure measure) {
        return Arrays.stream(rows.get(MEASURES.indexOf(measure)).split(" "))
                .map(cell -> new Median(Double.parseDouble(cell.replace("*", "")), cell.endsWith("*")))
                .toList();
    }
}
