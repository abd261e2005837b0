package org.roamkit.stimulus;

import java.util.Comparator;
import java.util.List;
import org.roamkit.study.Stimulus;
import org.roamkit.study.StimulusSet;

/** A mapping from levels on abstract dimensions to the parameters of a drawing. */
public record LevelMapping(DrawingKind kind, List<Axis> axes) {
    /** Features are rounded to twelve decimals, so that a table says 0.34 and not 0.33999999999999997. */
    private static final double ROUNDING = 1e12;

    /**
     * One dimension of a grid.
     *
     * @param values those of the parameter at two or more levels, which are one apart and centred on 0
     */
    public record Axis(Feature parameter, double... values) {
        /** The lowest level is the negative of this. */
        public double highestLevel() {
            return (values.length - 1) / 2.0;
        }

        /** Linear between levels, and beyond the outermost. */
        double at(double level) {
            double position = level + highestLevel();
            int below = Math.clamp((long) Math.floor(position), 0, values.length - 2);
            double value = values[below] + (position - below) * (values[below + 1] - values[below]);
            return Math.rint(value * ROUNDING) / ROUNDING;
        }
    }

    /**
     * The set of stimuli at these levels, with its features in the order of the kind's parameters.
     *
     * @param degrees how far to turn the levels first, from the first dimension toward the second
     */
    public StimulusSet place(String name, List<Stimulus> levels, double degrees) {
        List<Axis> ordered = axes.stream()
                .sorted(Comparator.comparingInt(axis -> kind.parameters().indexOf(axis.parameter())))
                .toList();
        List<Stimulus> placed = levels.stream()
                .map(stimulus -> {
                    double[] turned = turn(stimulus.features(), Math.toRadians(degrees));
                    return stimulus.at(ordered.stream()
                            .mapToDouble(axis -> axis.at(turned[axes.indexOf(axis)]))
                            .toArray());
                })
                .toList();
        return StimulusSet.of(
                name, ordered.stream().map(axis -> axis.parameter().name()).toList(), placed);
    }

    /** How many points the grid has, which may be more than an int holds. */
    public double size() {
        return axes.stream().mapToDouble(axis -> axis.values().length).reduce(1, (a, b) -> a * b);
    }

    /** The levels of a point. Points are numbered from 0, with the last dimension changing fastest. */
    public double[] levels(int number) {
        double[] levels = new double[axes.size()];
        int rest = number;
        for (int dimension = levels.length - 1; dimension >= 0; dimension--) {
            Axis axis = axes.get(dimension);
            levels[dimension] = rest % axis.values().length - axis.highestLevel();
            rest /= axis.values().length;
        }
        return levels;
    }

    private static double[] turn(double[] levels, double angle) {
        double[] turned = levels.clone();
        if (angle != 0) {
            turned[0] = levels[0] * StrictMath.cos(angle) - levels[1] * StrictMath.sin(angle);
            turned[1] = levels[0] * StrictMath.sin(angle) + levels[1] * StrictMath.cos(angle);
        }
        return turned;
    }

    /** Adds stimuli of one category (empty for transfer items), named f01, f02 ... by their place in the list. */
    public static void add(List<Stimulus> stimuli, String category, double[]... levels) {
        for (double[] point : levels) {
            int number = stimuli.size() + 1;
            stimuli.add(Stimulus.of((number < 10 ? "f0" : "f") + number, category, point));
        }
    }

    static Axis axis(DrawingKind kind, String parameter, double... values) {
        return new Axis(kind.parameter(parameter).orElseThrow(), values);
    }
}
