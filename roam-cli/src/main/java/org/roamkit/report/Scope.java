package org.roamkit.report;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.roamkit.inference.Comparison;
import org.roamkit.inference.Measure;
import org.roamkit.inference.Result;
import org.roamkit.model.Model;

/**
 * The fits within one space and group, which get one section of the report.
 *
 * @param label as in "space physical, block 2"; empty if the report has no other
 * @param suffix what tells its files from the others'
 * @param share its part of the room that the report has for marks
 */
record Scope(Comparison comparison, List<Result> results, String label, String suffix, double share) {
    String name(String file) {
        return file + suffix;
    }

    List<String> specs() {
        return comparison.models();
    }

    List<Model> models() {
        return byFit().getFirst().stream().map(result -> result.fit().model()).toList();
    }

    int subjects() {
        return comparison.subjects().size();
    }

    /** For each unit, or each subject of a joint fit, every model's result. */
    List<List<Result>> byFit() {
        int models = specs().size();
        return IntStream.range(0, results.size() / models)
                .mapToObj(fit -> results.subList(fit * models, (fit + 1) * models))
                .toList();
    }

    /** Of one fit's results, the one with the lowest AIC. */
    static Result lowest(List<Result> results) {
        return Collections.min(results, Comparator.comparingDouble(Measure.AIC::of));
    }

    List<Result> of(int model) {
        return byFit().stream().map(fits -> fits.get(model)).toList();
    }

    /** The position of the best model by a measure; the first, if several tie. */
    int best(Measure measure) {
        return comparison.by(measure).best().getFirst();
    }
}
