package org.roamkit.table;

import java.util.regex.Pattern;

/** The leading apostrophe that keeps a spreadsheet from running a cell as a formula. */
final class FormulaGuard {
    private static final Pattern NUMBER = Pattern.compile("[+-]?(\\d+(\\.\\d*)?|\\.\\d+)([eE][+-]?\\d+)?");

    private FormulaGuard() {}

    static String add(String text) {
        return needsGuard(text, 0) ? "'" + text : text;
    }

    static String remove(String cell) {
        return cell.startsWith("'") && needsGuard(cell, 1) ? cell.substring(1) : cell;
    }

    /** Text that only looks guarded is guarded too, so that it reads back as it was. */
    private static boolean needsGuard(String text, int from) {
        int start = from;
        while (start < text.length() && text.charAt(start) == '\'') {
            start++;
        }
        return start < text.length()
                && "=+-@\t\r".indexOf(text.charAt(start)) >= 0
                && !NUMBER.matcher(text.substring(start)).matches();
    }
}
