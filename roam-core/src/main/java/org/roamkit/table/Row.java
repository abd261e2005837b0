package org.roamkit.table;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The cells of one row, stripped of padding, in a buffer that the next row reuses. Cells past its end are blank. */
final class Row {
    static final int MOST_CELLS = 100_000;
    static final int MOST_CHARS = 1 << 23;

    /** Thrown by a row that outgrows the limits; the table adds which file it is. */
    static final class TooLong extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    char[] chars = new char[64];
    long line;
    boolean startsQuoted;
    private int[] bounds = new int[16];
    private int size;

    void begin(long number) {
        line = number;
        size = 0;
    }

    void add(String cell) {
        add(cell.toCharArray(), 0, cell.length());
    }

    void add(char[] source, int offset, int length) {
        int from = offset;
        int to = offset + length;
        while (from < to && isPadding(source[from])) {
            from++;
        }
        while (from < to && isPadding(source[to - 1])) {
            to--;
        }
        int at = bounds[size];
        int end = at + to - from;
        if (end > chars.length || size + 2 > bounds.length) {
            grow(end);
        }
        System.arraycopy(source, from, chars, at, to - from);
        bounds[++size] = end;
    }

    /** Spaces and controls, and the invisible characters that pasting and joining files leave. */
    private static boolean isPadding(char c) {
        return c <= ' ' || (c >= 0xa0 && (Character.isSpaceChar(c) || c == 0xfeff || c == 0x200b));
    }

    private void grow(int end) {
        if (end > MOST_CHARS || size > MOST_CELLS) {
            throw new TooLong();
        }
        chars = Arrays.copyOf(chars, Math.max(chars.length, 2 * end));
        bounds = Arrays.copyOf(bounds, Math.max(bounds.length, 2 * size + 2));
    }

    int size() {
        return size;
    }

    int start(int cell) {
        return bounds[Math.min(cell, size)];
    }

    int end(int cell) {
        return bounds[Math.min(cell + 1, size)];
    }

    boolean isBlank(int cell) {
        return start(cell) == end(cell);
    }

    boolean isBlankFrom(int cell) {
        return start(cell) == bounds[size];
    }

    /** Blank, or the fence around a table that was copied from a chat or a README. */
    boolean isEmpty() {
        return isBlankFrom(0) || (size == 1 && text(0).startsWith("```"));
    }

    /** An accent is the same whether it was stored with its letter or, as macOS does, after it. */
    String text(int cell) {
        String text = new String(chars, start(cell), end(cell) - start(cell));
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) >= 0x300) {
                return Normalizer.normalize(text, Normalizer.Form.NFC);
            }
        }
        return text;
    }

    List<String> texts() {
        List<String> texts = new ArrayList<>(size);
        for (int cell = 0; cell < size; cell++) {
            texts.add(text(cell));
        }
        return texts;
    }

    boolean hasCellsOf(Row other) {
        return size == other.size
                && bounds[size] == other.bounds[size]
                && Arrays.equals(chars, 0, bounds[size], other.chars, 0, bounds[size]);
    }
}
