package org.roamkit.report;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.LongSummaryStatistics;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.roamkit.Prose;
import org.roamkit.inference.Measure;

/** Numbers and labels as a reader wants them. */
final class Words {
    /** Stands where there is no number. */
    static final String NONE = "–";

    /** A space at which no line ends. */
    static final String NO_BREAK = "\u00a0";

    private Words() {}

    static String number(double value, int places) {
        return Double.isFinite(value)
                ? signed(BigDecimal.valueOf(value)
                        .setScale(places, RoundingMode.HALF_UP)
                        .toPlainString())
                : NONE;
    }

    /** To so many significant digits, for a number in the user's units. */
    static String significant(double value, int digits) {
        if (!Double.isFinite(value)) {
            return NONE;
        }
        BigDecimal rounded = BigDecimal.valueOf(value).round(new MathContext(digits));
        boolean isPlain = value == 0 || (Math.abs(value) >= 1e-4 && Math.abs(value) < 1e9);
        return signed(isPlain ? rounded.toPlainString() : String.format(Locale.ROOT, "%." + (digits - 1) + "e", value));
    }

    /** A parameter's value: three significant digits, and no more than it has. */
    static String estimate(double value) {
        return value == Math.rint(value) && Math.abs(value) < 1000 ? number(value, 0) : significant(value, 3);
    }

    private static String signed(String number) {
        return number.replace('-', '−');
    }

    static String percent(double share, int places) {
        return Double.isFinite(share) ? number(100 * share, places) + "%" : NONE;
    }

    static String title(Measure measure) {
        return measure.title().replace("-ln", "−ln");
    }

    static String p(double p) {
        return p < 0.001 ? "< 0.001" : number(p, 3);
    }

    /** "20", or "20–34" where the counts differ. */
    static String span(LongStream counts) {
        LongSummaryStatistics all = counts.summaryStatistics();
        return Prose.whole(all.getMin()) + (all.getMin() == all.getMax() ? "" : "–" + Prose.whole(all.getMax()));
    }

    /** Those of the parts that are not empty, as in "s01, set A". */
    static String join(String... parts) {
        return String.join(
                ", ", Arrays.stream(parts).filter(part -> !part.isEmpty()).toList());
    }

    /** The text if the condition holds, and otherwise nothing. */
    static String when(boolean holds, String text) {
        return holds ? text : "";
    }

    /** As in "block 2, age old", given a unit's values in the columns that split its study. */
    static String group(List<String> columns, List<String> values) {
        return join(IntStream.range(0, values.size())
                .mapToObj(c -> when(!values.get(c).isEmpty(), columns.get(c) + " " + values.get(c)))
                .toArray(String[]::new));
    }
}
