package org.roamkit.inference;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.roamkit.numeric.Correlation;

/**
 * How fits in one space compare with the same fits in the first space.
 *
 * @param model a spec; empty for all models together, where a subject's nll is summed over them
 * @param correlation of the fits' variance explained in the two spaces; NaN for fewer than five fits
 * @param varianceLoss the mean fall in variance explained, in points
 * @param p of the Wilcoxon test on nll, paired by subject; NaN with one subject
 * @param isWorse whether this space fits significantly worse
 */
public record SpaceContrast(
        String space,
        String reference,
        String model,
        double correlation,
        double varianceLoss,
        double p,
        boolean isWorse) {

    /** For all models together and then for each, given the same fits in the same order in the two spaces. */
    static List<SpaceContrast> of(List<CheckedFit> reference, List<CheckedFit> other) {
        List<SpaceContrast> contrasts = new ArrayList<>(List.of(of("", reference, other)));
        reference.stream()
                .map(CheckedFit::model)
                .distinct()
                .forEach(model -> contrasts.add(of(model, reference, other)));
        return contrasts;
    }

    private static SpaceContrast of(String model, List<CheckedFit> reference, List<CheckedFit> other) {
        int[] fits = IntStream.range(0, reference.size())
                .filter(i -> model.isEmpty() || reference.get(i).model().equals(model))
                .toArray();
        double[] before = Arrays.stream(fits)
                .mapToDouble(i -> Measure.VARIANCE.of(reference.get(i)))
                .toArray();
        double[] after = Arrays.stream(fits)
                .mapToDouble(i -> Measure.VARIANCE.of(other.get(i)))
                .toArray();
        Map<String, Double> rise = new LinkedHashMap<>();
        for (int i : fits) {
            rise.merge(
                    other.get(i).subject(),
                    Measure.NLL.of(other.get(i)) - Measure.NLL.of(reference.get(i)),
                    Double::sum);
        }
        Wilcoxon test = Wilcoxon.test(rise.values().stream().mapToDouble(d -> d).toArray());
        return new SpaceContrast(
                other.getFirst().space(),
                reference.getFirst().space(),
                model,
                Correlation.ifEnoughPoints(before, after),
                (Arrays.stream(before).sum() - Arrays.stream(after).sum()) / fits.length,
                rise.size() < 2 ? Double.NaN : test.p(),
                test.p() < Ranking.SIGNIFICANT && test.isPositive());
    }
}
