package org.roamkit.report;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.LongSummaryStatistics;
import java.util.stream.LongStream;

/** Numbers and lists as a reader wants them. */
final class Words {
    /** Stands where there is no number. */
    static final String NONE = "–";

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
        return signed(isPlain ? rounded.toPlainString() : String.format(Locale.ROOT, "%.1e", value));
    }

    private static String signed(String number) {
        return number.replace('-', '−');
    }

    static String p(double p) {
        return p < 0.001 ? "< 0.001" : number(p, 3);
    }

    static String whole(long count) {
        var digits = new StringBuilder(Long.toString(count));
        for (int at = digits.length() - 3; at > 0; at -= 3) {
            digits.insert(at, ',');
        }
        return digits.toString();
    }

    /** "1 subject" or "12 subjects". */
    static String count(long count, String noun) {
        return whole(count) + " " + noun + (count == 1 ? "" : "s");
    }

    /** "20", or "20–34" where the counts differ. */
    static String span(LongStream counts) {
        LongSummaryStatistics all = counts.summaryStatistics();
        return whole(all.getMin()) + (all.getMin() == all.getMax() ? "" : "–" + whole(all.getMax()));
    }

    /** "A, B and C", in full. */
    static String list(Collection<String> names) {
        List<String> all = List.copyOf(names);
        return all.size() < 2
                ? String.join("", all)
                : String.join(", ", all.subList(0, all.size() - 1)) + " and " + all.getLast();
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
}
