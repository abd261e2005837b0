package org.roamkit.table;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.roamkit.InputException;

/** The rows of a source that are not blank. Those still to come can be looked at without losing them. */
final class RowQueue {
    private static final int FIRST_ROWS = 100;
    private static final int FIRST_CHARS = 1 << 20;
    private static final int MOST_AHEAD = 100_000;

    private final Path file;
    private final RowSource source;
    private final Deque<Row> ahead = new ArrayDeque<>();
    private final Row buffer = new Row();
    private long rowsRead;

    /** Whether the source itself failed, and so may have left a row half filled. */
    private boolean hasFailed;

    RowQueue(Path file, RowSource source) {
        this.file = file;
        this.source = source;
    }

    /** Takes enough rows to find the header among. */
    List<Row> takeFirst(int fromLine) {
        List<Row> first = new ArrayList<>();
        boolean isEmpty = true;
        int chars = 0;
        for (Row each = new Row();
                first.size() < FIRST_ROWS && (chars < FIRST_CHARS || first.size() < 3) && fill(each); ) {
            isEmpty = false;
            if (each.line >= fromLine || source.startsWithHeader()) {
                first.add(each);
                chars += each.end(each.size()) + each.size();
                each = new Row();
            }
        }
        if (first.isEmpty()) {
            throw isEmpty
                    ? new EmptyFileException(file)
                    : new InputException(file + ": nothing from line " + fromLine + " on");
        }
        return first;
    }

    /** Gives back those of the first rows that are data. */
    void putBack(List<Row> rows) {
        ahead.addAll(rows);
    }

    /** The next row, which the one after it may overwrite; null at the end. */
    @Nullable
    Row take() {
        return !ahead.isEmpty() ? ahead.remove() : fill(buffer) ? buffer : null;
    }

    boolean isAtEnd() {
        return restAre(_ -> false);
    }

    /** Whether every row to come passes a test. Where there are too many to hold, the answer is no. */
    boolean restAre(Predicate<Row> test) {
        if (hasFailed || !ahead.stream().allMatch(test)) {
            return false;
        }
        for (var next = new Row(); fill(next); next = new Row()) {
            ahead.add(next);
            if (!test.test(next) || ahead.size() > MOST_AHEAD) {
                return false;
            }
        }
        return true;
    }

    private boolean fill(Row next) {
        hasFailed = true;
        try {
            boolean hasMore;
            do {
                hasMore = source.next(next);
                if (++rowsRead == RowLimit.WORTH_COUNTING) {
                    RowLimit.check(List.of(file));
                } else if (rowsRead > RowLimit.MOST + FIRST_ROWS) {
                    throw RowLimit.passedBy(file);
                }
            } while (hasMore && next.isEmpty());
            hasFailed = false;
            return hasMore;
        } catch (Row.TooLong e) {
            throw new InputException(
                    file + " line " + next.line + ": this row is past the limit of 8 million characters or"
                            + " 100,000 cells; is a closing quotation mark missing?",
                    e);
        } catch (IOException e) {
            throw Bytes.unreadable(file, e);
        }
    }
}
