package org.roamkit.inference;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.roamkit.model.Model;
import org.roamkit.model.Parameter;
import org.roamkit.model.Parameters;

/**
 * One free parameter of a model over many fits, and how often it ended at either end of the range that is searched.
 * Where most fits are flagged at-bound, it is which parameter, and which end, that says something about people.
 */
public record RangeEnds(String parameter, Parameter declared, double[] values) {
    /** For a scale, as a share of the end itself. Weights are searched on their roots, so for the rest it is squared. */
    private static final double NEAR = 1e-4;

    public static List<RangeEnds> of(Model model, List<Parameters> fitted) {
        Map<String, List<Double>> values = new LinkedHashMap<>();
        fitted.forEach(own -> own.values()
                .forEach((name, value) ->
                        values.computeIfAbsent(name, _ -> new ArrayList<>()).add(value)));
        values.keySet().removeAll(model.fixed().keySet());
        List<RangeEnds> all = new ArrayList<>();
        values.forEach((name, own) -> model.declaration(name)
                .ifPresent(declared -> all.add(new RangeEnds(
                        name, declared, own.stream().mapToDouble(value -> value).toArray()))));
        return all;
    }

    public long atLowest() {
        return countAt(declared.searched().least());
    }

    /** A weight of 1 only says again that the others are 0. */
    public long atHighest() {
        return isWeight() ? 0 : countAt(declared.searched().most());
    }

    public boolean isWeight() {
        return declared.kind() == Parameter.Kind.ATTENTION || declared.kind() == Parameter.Kind.BIAS;
    }

    private long countAt(double end) {
        boolean isScale = declared.kind() == Parameter.Kind.SCALE || declared.kind() == Parameter.Kind.SHARPNESS;
        double near = NEAR
                * (isScale
                        ? end
                        : NEAR
                                * (declared.searched().most()
                                        - declared.searched().least()));
        return Arrays.stream(values)
                .filter(value -> Math.abs(value - end) <= near)
                .count();
    }
}
