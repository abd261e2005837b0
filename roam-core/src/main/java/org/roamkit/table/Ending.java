package org.roamkit.table;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;

/** Tells whether a table's current row is no data, but only how the file ends: cut short, in zeros, or in totals. */
public final class Ending {
    private static final Set<String> TOTALS = Set.of("total", "totals", "grand total");

    private final Table table;
    private final RowQueue rows;
    private final Header header;
    private final Numbers numbers;
    private boolean mayBeZeros;
    private boolean mayBeTotals = true;
    private boolean followsWholeRow;

    Ending(Table table, RowQueue rows, Header header, Numbers numbers, boolean isArray) {
        this.table = table;
        this.rows = rows;
        this.header = header;
        this.numbers = numbers;
        mayBeZeros = isArray || header.isAbsent();
    }

    /** To be called before the table moves on from a row. */
    void leave(Row row) {
        followsWholeRow = row.size() >= table.width() || row.size() == 0 || row.line == header.row().line;
    }

    /** Whether this row is the last, and alone stops short of the table's width, as when a program dies while it writes. */
    public boolean isCutShort() {
        return table.row().size() < table.width() && followsWholeRow && rows.isAtEnd();
    }

    /**
     * Whether this row and all after it are zeros, though some column has no zero above them. That is what a script leaves
     * that made room for every trial and was then stopped.
     */
    public boolean isZeros() {
        if (!mayBeZeros || !isZeros(table.row())) {
            return false;
        }
        mayBeZeros = false;
        List<Row> trials =
                header.below().stream().filter(each -> !isZeros(each)).toList();
        return IntStream.range(0, table.width())
                        .anyMatch(cell -> trials.stream().noneMatch(each -> numbers.isZero(each, cell)))
                && rows.restAre(this::isZeros);
    }

    private boolean isZeros(Row row) {
        for (int cell = 0; cell < row.size(); cell++) {
            if (!numbers.isZero(row, cell)) {
                return false;
            }
        }
        return row.size() > 1;
    }

    /** Whether this row is the last, and alone begins with a word such as Total. It must be asked of every row. */
    public boolean isTotals() {
        Row row = table.row();
        // A look at the last letter spares nearly every row the making of a string.
        int last = row.isBlank(0) ? 0 : row.chars[row.end(0) - 1] | 0x20;
        if (!mayBeTotals || (last != 'l' && last != 's') || !meansTotals(row.text(0))) {
            return false;
        }
        mayBeTotals = false;
        return rows.isAtEnd();
    }

    public static boolean meansTotals(String label) {
        return TOTALS.contains(label.toLowerCase(Locale.ROOT));
    }
}
