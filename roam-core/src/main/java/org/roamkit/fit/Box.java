package org.roamkit.fit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.roamkit.model.Model;
import org.roamkit.model.Option;
import org.roamkit.model.Parameter;
import org.roamkit.model.Parameter.Kind;
import org.roamkit.model.Parameter.Range;
import org.roamkit.model.Parameters;

/**
 * A model's free parameters as the unit cube, with a side for each. A scale runs along its side by its logarithm. A
 * weight is the square of its side, since distances change with its root; the weights are then made to sum to 1.
 */
final class Box {
    /** Keeps a weight, and the sum of all, above zero. */
    static final double LEAST_ROOT = 1e-6;

    private static final int SHARED = -1;

    /** A free parameter, and its place among all. */
    private record Side(Parameter declared, int place, double logSpan) {
        Side(Parameter declared, int place) {
            this(
                    declared,
                    place,
                    Math.log(declared.searched().most() / declared.searched().least()));
        }

        /** The value so far along it. */
        double at(double u) {
            Range range = declared.searched();
            return switch (declared.kind()) {
                case ATTENTION, BIAS -> Math.max(u, LEAST_ROOT) * Math.max(u, LEAST_ROOT);
                case SCALE, SHARPNESS -> u == 1 ? range.most() : range.least() * Math.exp(u * logSpan);
                default -> range.least() + u * (range.most() - range.least());
            };
        }

        /** The reverse. */
        double along(double value) {
            Range range = declared.searched();
            return switch (declared.kind()) {
                case ATTENTION, BIAS -> Math.sqrt(value);
                case SCALE, SHARPNESS -> Math.log(value / range.least()) / logSpan;
                default -> (value - range.least()) / (range.most() - range.least());
            };
        }
    }

    /** The sides of some weights that sum to 1, and what any fixed ones leave them. */
    private record Simplex(int[] sides, double total) {}

    private final Model model;
    private final int sharpness;
    private final List<String> names = new ArrayList<>();

    /** For each parameter, the unit that has it for itself, or {@link #SHARED}. */
    private final List<Integer> owners = new ArrayList<>();

    private final List<Double> fixed = new ArrayList<>();
    private final List<Side> sides = new ArrayList<>();
    private final List<Simplex> simplexes = new ArrayList<>();

    Box(Model model, List<String> features, List<String> categories) {
        this(model, features, categories, 1);
    }

    /** A parameter that varies is there once for each of so many units. */
    Box(Model model, List<String> features, List<String> categories, int units) {
        this.model = model;
        List<Parameter> parameters = new ArrayList<>(model.family().parameters());
        String lapse = Parameter.LAPSE.name();
        if (model.is(Option.LAPSE, "free") || model.fixed().containsKey(lapse)) {
            parameters.add(Parameter.LAPSE);
        }
        for (Parameter declared : parameters) {
            List<String> own = declared.names(features, categories);
            switch (declared.kind()) {
                case ATTENTION ->
                    addForEach(units, own, () -> addWeights(declared, own, model.is(Option.ATTENTION, "equal")));
                case BIAS -> addForEach(units, own, () -> addWeights(declared, own, model.is(Option.BIAS, "equal")));
                default ->
                    own.forEach(name -> addForEach(
                            units,
                            List.of(name),
                            () -> add(declared, name, model.fixed().get(name))));
            }
        }
        model.requireFixedAmong(names);
        sharpness = names.contains(lapse)
                ? -1
                : IntStream.range(0, sides.size())
                        .filter(s -> sides.get(s).declared.kind() == Kind.SHARPNESS
                                && owners.get(sides.get(s).place) == SHARED)
                        .findFirst()
                        .orElse(-1);
    }

    /** Adds some parameters once or, if they vary, once for each unit. */
    private void addForEach(int units, List<String> parameters, Runnable adding) {
        boolean vary = units > 1 && parameters.stream().anyMatch(model.varying()::includes);
        for (int unit = 0; unit < (vary ? units : 1); unit++) {
            adding.run();
            owners.addAll(Collections.nCopies(parameters.size(), vary ? unit : SHARED));
        }
    }

    private boolean appliesTo(int unit, int place) {
        return owners.get(place) == SHARED || owners.get(place) == unit;
    }

    private void add(Parameter declared, String name, @Nullable Double given) {
        if (given == null) {
            sides.add(new Side(declared, names.size()));
        }
        names.add(name);
        fixed.add(given == null ? Double.NaN : given);
    }

    private void addWeights(Parameter declared, List<String> own, boolean areEqual) {
        Map<String, Double> given = new HashMap<>(model.fixed());
        given.keySet().retainAll(own);
        if (areEqual && !given.isEmpty()) {
            throw model.error("equal weights leave no " + declared.name() + " to fix; give one or the other");
        }
        double taken =
                own.stream().mapToDouble(name -> given.getOrDefault(name, 0.0)).sum();
        int free = own.size() - given.size();
        if (!given.isEmpty()) {
            model.requireSumToOne(declared.of("*"), own);
        }
        double left = Math.max(0, 1 - taken);
        boolean areSettled = areEqual || free < 2 || left == 0;
        int first = sides.size();
        for (String name : own) {
            Double value = given.get(name);
            if (value != null) {
                add(declared, name, free == 0 ? value / taken : value);
            } else {
                add(declared, name, areSettled ? Double.valueOf(left / free) : null);
            }
        }
        if (!areSettled) {
            simplexes.add(new Simplex(IntStream.range(first, sides.size()).toArray(), left));
        }
    }

    /** The names of all its parameters, free or not. */
    List<String> names() {
        return names;
    }

    /** The value of each that is not free, and NaN for each that is. */
    double[] settled() {
        return fixed.stream().mapToDouble(value -> value).toArray();
    }

    List<String> freeNames() {
        return sides.stream().map(side -> names.get(side.place)).toList();
    }

    int sides() {
        return sides.size();
    }

    int freedom() {
        return sides.size() - simplexes.size();
    }

    /** The side of a free {@link Kind#SHARPNESS}, or -1. Lapses come after it, and so leave it nothing special. */
    int sharpness() {
        return sharpness;
    }

    /** All but the sharpness, and the largest of any weights, which stays at 1. */
    int[] sidesToNudge(double[] point) {
        var still = new BitSet();
        for (Simplex simplex : simplexes) {
            int largest = simplex.sides[0];
            for (int s : simplex.sides) {
                largest = point[s] > point[largest] ? s : largest;
            }
            still.set(largest);
        }
        return IntStream.range(0, sides())
                .filter(s -> s != sharpness && !still.get(s))
                .toArray();
    }

    /** The logarithm of the ratio between the ends of a scale's side. */
    double logSpan(int side) {
        return sides.get(side).logSpan;
    }

    /** The value of every parameter at a point of the cube. */
    double[] values(double[] point) {
        double[] values = new double[names.size()];
        Arrays.setAll(values, fixed::get);
        for (int s = 0; s < point.length; s++) {
            Side side = sides.get(s);
            values[side.place] = side.at(point[s]);
        }
        for (Simplex simplex : simplexes) {
            double sum = 0;
            for (int s : simplex.sides) {
                sum += values[sides.get(s).place];
            }
            for (int s : simplex.sides) {
                values[sides.get(s).place] *= simplex.total / sum;
            }
        }
        return values;
    }

    /** The point of the cube nearest to these parameters of each unit. One that they lack is at the bottom of its range. */
    double[] point(List<Parameters> byUnit) {
        double[] point = new double[sides()];
        Arrays.setAll(point, s -> {
            Side side = sides.get(s);
            Parameters parameters = byUnit.get(Math.max(0, owners.get(side.place)));
            return side.along(parameters.values().getOrDefault(names.get(side.place), side.at(0)));
        });
        return confine(point);
    }

    /** A point such as one might meet, with weights that are uneven but ignore nothing. */
    double[] drawTypical(RandomGenerator random) {
        double[] point = new double[sides()];
        for (int s = 0; s < point.length; s++) {
            Side side = sides.get(s);
            Range typical = side.declared.typical();
            double evenness = side.declared.kind() == Kind.BIAS ? 10 : 0;
            point[s] = isWeight(s)
                    ? side.along(evenness + random.nextExponential() + random.nextExponential())
                    : random.nextDouble(side.along(typical.least()), side.along(typical.most()));
        }
        return confine(point);
    }

    /** Brings a point into the cube, and returns it. Only the ratios of weights matter, so the largest becomes 1. */
    double[] confine(double[] point) {
        for (Simplex simplex : simplexes) {
            double largest = LEAST_ROOT;
            for (int s : simplex.sides) {
                largest = Math.max(largest, point[s]);
            }
            for (int s : simplex.sides) {
                point[s] = Math.max(point[s], LEAST_ROOT) / largest;
            }
        }
        Arrays.setAll(point, s -> Math.clamp(point[s], 0.0, 1.0));
        return point;
    }

    boolean isWeight(int side) {
        Kind kind = sides.get(side).declared.kind();
        return kind == Kind.ATTENTION || kind == Kind.BIAS;
    }

    /** Whether a weight is at zero, or any other parameter at an end of its range. */
    boolean isAtBound(double[] point) {
        return IntStream.range(0, sides())
                .anyMatch(s -> point[s] <= 10 * LEAST_ROOT || (point[s] == 1 && !isWeight(s)));
    }

    Parameters publish(double[] values) {
        return publish(values, 0);
    }

    /** The parameters that apply to one unit. */
    Parameters publish(double[] values, int unit) {
        Map<String, Double> named = new LinkedHashMap<>();
        for (int place = 0; place < values.length; place++) {
            if (appliesTo(unit, place)) {
                named.put(names.get(place), values[place]);
            }
        }
        return new Parameters(named);
    }

    /** Turns the {@link #values} of each member of a cohort into each parameter's value for every member. */
    Map<String, double[]> byName(List<double[]> members) {
        return byName(members, 0);
    }

    Map<String, double[]> byName(List<double[]> members, int unit) {
        double[][] byParameter = new double[names.size()][members.size()];
        for (int member = 0; member < members.size(); member++) {
            double[] own = members.get(member);
            for (int place = 0; place < own.length; place++) {
                byParameter[place][member] = own[place];
            }
        }
        Map<String, double[]> named = new LinkedHashMap<>();
        for (int place = 0; place < byParameter.length; place++) {
            if (appliesTo(unit, place)) {
                named.put(names.get(place), byParameter[place]);
            }
        }
        return named;
    }
}
