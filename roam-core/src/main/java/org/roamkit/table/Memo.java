package org.roamkit.table;

import java.nio.CharBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;

/** A hash table from the characters of some of a row's cells to what they mean, looked up without allocating. */
final class Memo<T> implements Supplier<T> {
    /** Where cells never repeat, remembering them is of no use; it starts afresh when it holds this much. */
    private static final int MOST_ENTRIES = 1 << 16;

    private static final int MOST_CHARS = 1 << 22;
    private static final char BETWEEN_CELLS = '\uffff';

    private record Entry<T>(int hash, char[] key, T meaning) {}

    private final Supplier<Row> current;
    private final int[] columns;
    /** The table's own, which it changes at a later header. */
    private final int[] cellOfColumn;

    private final Supplier<T> meaning;
    private final List<Entry<T>> entries = new ArrayList<>();
    /** Positions in the entries, counting from 1. */
    private int[] slots = new int[64];

    private int held;

    Memo(Supplier<Row> current, int[] columns, int[] cellOfColumn, Supplier<T> meaning) {
        this.current = current;
        this.columns = columns;
        this.cellOfColumn = cellOfColumn;
        this.meaning = meaning;
    }

    @Override
    public T get() {
        Row row = current.get();
        int hash = 0;
        for (int column : columns) {
            int cell = cellOfColumn[column];
            for (int i = row.start(cell), to = row.end(cell); i < to; i++) {
                hash = (hash ^ row.chars[i]) * 0x01000193;
            }
            hash = Integer.rotateLeft(hash * 0x9e3779b9, 16);
        }
        for (int slot = hash & (slots.length - 1); slots[slot] != 0; slot = (slot + 1) & (slots.length - 1)) {
            Entry<T> entry = entries.get(slots[slot] - 1);
            if (entry.hash == hash && isKeyOf(row, entry.key)) {
                return entry.meaning;
            }
        }
        return remember(new Entry<>(hash, keyOf(row), meaning.get()));
    }

    /** Cells are so short that a plain loop beats the library's comparison. */
    private boolean isKeyOf(Row row, char[] key) {
        int at = 0;
        for (int column : columns) {
            int cell = cellOfColumn[column];
            int from = row.start(cell);
            int to = row.end(cell);
            if (at + to - from >= key.length || key[at + to - from] != BETWEEN_CELLS) {
                return false;
            }
            for (int i = from; i < to; i++) {
                if (key[at++] != row.chars[i]) {
                    return false;
                }
            }
            at++;
        }
        return at == key.length;
    }

    private char[] keyOf(Row row) {
        int length = 0;
        for (int column : columns) {
            length += row.end(cellOfColumn[column]) - row.start(cellOfColumn[column]) + 1;
        }
        var key = CharBuffer.allocate(length);
        for (int column : columns) {
            int cell = cellOfColumn[column];
            key.put(row.chars, row.start(cell), row.end(cell) - row.start(cell)).put(BETWEEN_CELLS);
        }
        return key.array();
    }

    private T remember(Entry<T> entry) {
        if (entries.size() == MOST_ENTRIES || held > MOST_CHARS) {
            entries.clear();
            Arrays.fill(slots, 0);
            held = 0;
        }
        entries.add(entry);
        held += entry.key.length;
        int firstUnplaced = entries.size() - 1;
        if (2 * entries.size() > slots.length) {
            slots = new int[2 * slots.length];
            firstUnplaced = 0;
        }
        for (int i = firstUnplaced; i < entries.size(); i++) {
            int slot = entries.get(i).hash & (slots.length - 1);
            while (slots[slot] != 0) {
                slot = (slot + 1) & (slots.length - 1);
            }
            slots[slot] = i + 1;
        }
        return entry.meaning;
    }
}
