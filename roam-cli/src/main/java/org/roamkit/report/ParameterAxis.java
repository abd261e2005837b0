package org.roamkit.report;

import static org.roamkit.report.Plot.PANEL;
import static org.roamkit.report.Words.when;

import org.roamkit.model.Model;
import org.roamkit.model.Parameter.Kind;
import org.roamkit.numeric.Quantile;

/** An axis for a parameter's values. It covers most of them, so that one that ran off toward infinity does not hide the rest. */
final class ParameterAxis {
    /** How far it reaches beyond the middle half of the values, in lengths of that half. */
    private static final double REACH = 2;

    private static final int FEWEST_TO_CUT = 4;

    private final String name;

    /** Scales may run to zero or infinity, and so are drawn by their logarithm. */
    private final boolean isScale;

    private final double least;
    private final double most;

    /** For intervals with these ends. */
    ParameterAxis(Model model, String name, double[] lower, double[] upper) {
        this.name = name;
        isScale = model.hasKind(name, Kind.SCALE) || model.hasKind(name, Kind.SHARPNESS);
        double from = scaled(Quantile.of(lower, 0.25));
        double to = scaled(Quantile.of(upper, 0.75));
        boolean cuts = lower.length >= FEWEST_TO_CUT && to > from && Double.isFinite(to - from);
        least = cuts ? from - REACH * (to - from) : Double.NEGATIVE_INFINITY;
        most = cuts ? to + REACH * (to - from) : Double.POSITIVE_INFINITY;
    }

    /** Shares say what attention weights do, without their units; a choice of form is no quantity. */
    static boolean isDrawn(Model model, String parameter) {
        boolean hasShares = model.family().parameters().stream().anyMatch(each -> each.kind() == Kind.SHARE);
        return !(hasShares && model.hasKind(parameter, Kind.ATTENTION)) && !model.hasKind(parameter, Kind.CHOICE);
    }

    /** Crosses, for what an axis does not hold. */
    static Layer beyond() {
        return new Layer("point", "x", "y", PANEL)
                .with("shape", 4)
                .with("size", 3)
                .with("color", Palette.VERMILION);
    }

    private double scaled(double value) {
        return isScale ? Math.log10(value) : value;
    }

    String title() {
        return when(isScale, "log10 ") + name;
    }

    /** Where a value is drawn: at the end, if it lies beyond. */
    double at(double value) {
        return Math.clamp(scaled(value), least, most);
    }

    boolean holds(double value) {
        return at(value) == scaled(value);
    }
}
