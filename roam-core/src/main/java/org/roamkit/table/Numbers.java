package org.roamkit.table;

import java.util.regex.Pattern;

/**
 * Reads one table's cells as numbers, with a decimal point or a decimal comma. Only a cell such as 1,234 can mean two
 * things. It is read with the mark that the table's other cells use, and is an error where they do not say.
 */
final class Numbers {
    /** Thrown for a cell that can be a decimal or thousands; the table adds where it is. */
    static final class Ambiguous extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    private static final Pattern POINT_GROUPS =
            Pattern.compile("[-+]?[1-9]\\d{0,2}([, '\\u00a0\\u202f]\\d{3})++(\\.\\d*)?");
    private static final Pattern COMMA_GROUPS =
            Pattern.compile("[-+]?[1-9]\\d{0,2}([. '\\u00a0\\u202f]\\d{3})++(,\\d*)?");
    private static final Pattern PLAIN = Pattern.compile("[-+]?(\\d++([.,]\\d*+)?|[.,]\\d++)([eE][-+]?\\d++)?");

    /** Up to this many digits, a whole number and a power of ten are exact, and so their quotient is rounded rightly. */
    private static final int EXACT_DIGITS = 15;

    private static final double[] TENS = {
        1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15
    };

    private final char given;
    private final boolean pointIsUsual;
    private boolean seenPoint;
    private boolean seenComma;

    /** Workbooks and JSON, which have no separator, always store points. Semicolons are usual where commas are. */
    Numbers(String decimal, String separator) {
        given = decimal.isEmpty() || separator.isEmpty() ? 0 : decimal.charAt(0);
        pointIsUsual = !separator.equals(";");
        seenPoint = separator.isEmpty();
    }

    /** Takes note of the marks that a row uses. */
    void learn(Row row) {
        for (int cell = 0; cell < row.size(); cell++) {
            var _ = parse(row, cell, true);
        }
    }

    /** Whether text is written as a number, with either mark. */
    static boolean looksLikeOne(String text) {
        return PLAIN.matcher(text.strip()).matches();
    }

    boolean hasDecimalCommas() {
        return given == ',' || (given == 0 && seenComma && !seenPoint);
    }

    /** A cell's finite number, or NaN. */
    double parse(Row row, int cell) {
        return parse(row, cell, false);
    }

    /** The same for a counter, which is never ambiguous: a mark that is not the decimal one parts thousands. */
    double parseOrdinal(Row row, int cell) {
        double number = parse(row, cell, true);
        int mark = row.end(cell) - 4;
        boolean isGrouped = mark > row.start(cell) && row.chars[mark] == (hasDecimalCommas() ? '.' : ',');
        return isGrouped ? Math.rint(1000 * number) : number;
    }

    boolean isNumber(Row row, int cell) {
        return !Double.isNaN(parse(row, cell, true));
    }

    boolean isZero(Row row, int cell) {
        return parse(row, cell, true) == 0;
    }

    private double parse(Row row, int cell, boolean eitherWay) {
        char[] chars = row.chars;
        int from = row.start(cell);
        int to = row.end(cell);
        boolean negative = from < to && (chars[from] == '-' || chars[from] == '\u2212');
        int first = negative || (from < to && chars[from] == '+') ? from + 1 : from;
        int mark = -1;
        long digits = 0;
        for (int i = first; i < to; i++) {
            char c = chars[i];
            if (c >= '0' && c <= '9') {
                digits = 10 * digits + (c - '0');
            } else if ((c == '.' || c == ',') && mark < 0) {
                mark = i;
            } else {
                return i == first ? Double.NaN : parseUnusual(row.text(cell).replace('\u2212', '-'));
            }
        }
        int count = to - first - (mark < 0 ? 0 : 1);
        if (count == 0) {
            return Double.NaN;
        }
        int decimals = mark < 0 ? 0 : to - mark - 1;
        if (decimals == 3 && count > 3 && count <= 6 && chars[first] != '0') {
            decimals = eitherWay || isDecimalMark(chars[mark]) ? decimals : 0;
        } else if (decimals > 0) {
            note(chars[mark]);
        }
        double size = count <= EXACT_DIGITS ? digits / TENS[decimals] : finite(new String(chars, first, to - first));
        return negative ? -size : size;
    }

    private boolean isDecimalMark(char mark) {
        if (given != 0) {
            return mark == given;
        }
        if (mark == '.' ? seenPoint || (pointIsUsual && !seenComma) : seenComma && !seenPoint) {
            return true;
        }
        throw new Ambiguous();
    }

    /** An exponent, or groups of thousands. */
    private double parseUnusual(String text) {
        if (PLAIN.matcher(text).matches()) {
            return finite(text);
        }
        if (POINT_GROUPS.matcher(text).matches()) {
            seenPoint |= text.contains(".");
            return finite(text.replaceAll("[^-\\d.]", ""));
        }
        if (COMMA_GROUPS.matcher(text).matches()) {
            seenComma |= text.contains(",");
            return finite(text.replaceAll("[^-\\d,]", ""));
        }
        return Double.NaN;
    }

    private void note(char mark) {
        seenPoint |= mark == '.';
        seenComma |= mark == ',';
    }

    private static double finite(String text) {
        double number = Double.parseDouble(text.replace(',', '.'));
        return Double.isFinite(number) ? number : Double.NaN;
    }
}
