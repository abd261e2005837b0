package org.roamkit.io;

import java.nio.file.Path;
import java.util.DoubleSummaryStatistics;
import java.util.stream.IntStream;
import org.roamkit.InputException;
import org.roamkit.Message;
import org.roamkit.Setting;
import org.roamkit.table.ReadOptions;
import org.roamkit.table.Table;

/** A square table of numbers whose rows have no names, as NumPy and MATLAB save one. Its rows follow its columns. */
final class BareMatrix {
    private BareMatrix() {}

    /** Its number of stimuli, or 0 if a table is none, which only counting rows can tell. Any in doubt is refused. */
    static int size(Path file, ReadOptions options) {
        try (Table table = Table.open(file, options)) {
            int size = table.columns().size();
            var diagonal = new DoubleSummaryStatistics();
            boolean startsWithCount = false;
            boolean isTriangle = false;
            boolean endsBlank = table.isNumbered();
            int rows = 0;
            for (; rows <= size + 1 && table.next(); rows++) {
                if (!table.isMissing(0)
                        && Double.isNaN(table.numberOrNaN(0))
                        && !table.text(0).matches("\\p{Pd}+")) {
                    return 0;
                }
                endsBlank &= table.text(size - 1).isEmpty();
                if (rows == 0) {
                    startsWithCount = size > 3
                            && IntStream.range(1, table.isMissing(size - 1) ? Math.max(4, size - 1) : size)
                                    .allMatch(column -> table.numberOrNaN(column) == column);
                    isTriangle = IntStream.range(1, size).allMatch(table::isMissing);
                }
                if (rows < size && !Double.isNaN(table.numberOrNaN(rows))) {
                    diagonal.accept(table.numberOrNaN(rows));
                }
            }
            // A separator at the end of each line makes a column of nothing.
            size -= endsBlank && rows == size - 1 ? 1 : 0;
            if (table.isNumbered() && startsWithCount && (rows == size || rows == size + 1)) {
                throw new InputException(Message.of(
                        file + ": its first row counts up, as the stimuli's numbers would; if they are that, add ",
                        Setting.HEADER_LINE.to("1"),
                        ", and if not, name the stimuli with ",
                        Setting.NAMES.to("a", "b", "...")));
            }
            if (rows == size && isTriangle && diagonal.getMin() < diagonal.getMax()) {
                throw new InputException(
                        file + ": the rows of this triangle end in different numbers, so it seems to lack its diagonal;"
                                + " add a first row with 0 alone, and a 0 at the end of each other row");
            }
            return rows == size ? size : 0;
        }
    }
}
