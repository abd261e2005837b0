package org.roamkit.population;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.Locale;
import org.roamkit.numeric.Quantile;

/** The middle of some draws, and the ends of their central 95%. */
public record Interval(double middle, double lower, double upper) {
    public static final Interval NONE = new Interval(Double.NaN, Double.NaN, Double.NaN);

    /** Around the median. Sorts the draws. */
    static Interval of(double[] draws) {
        Arrays.sort(draws);
        return new Interval(
                Quantile.ofSorted(draws, 0.5), Quantile.ofSorted(draws, 0.025), Quantile.ofSorted(draws, 0.975));
    }

    public boolean contains(double value) {
        return value >= lower && value <= upper;
    }

    Interval negated() {
        return new Interval(-middle, -upper, -lower);
    }

    /** As in "0.62 (0.39 to 0.85)"; empty if there is none. */
    public String text() {
        return Double.isNaN(middle) ? "" : rounded(middle) + " (" + ends() + ")";
    }

    String ends() {
        return rounded(lower) + " to " + rounded(upper);
    }

    /** To two digits of the interval's width; but an end never shows as 0, which would hide its side of 0. */
    public String rounded(double value) {
        double size = Math.abs(value);
        double width = upper > lower ? upper - lower : size;
        if (size == 0) {
            return "0";
        } else if (!(size >= 1e-6 && size < 1e9)) {
            return String.format(Locale.ROOT, "%.1e", value);
        }
        int places = 1 - (int) Math.floor(Math.log10(width));
        if (value == lower || value == upper || !contains(0)) {
            places = Math.max(places, (size < width / 100 ? 1 : 0) - (int) Math.floor(Math.log10(size)));
        }
        return BigDecimal.valueOf(value).setScale(places, RoundingMode.HALF_UP).toPlainString();
    }
}
