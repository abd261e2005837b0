package org.roamkit.table;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.roamkit.InputException;

/** The most rows that a study may have. */
public final class RowLimit {
    public static final long MOST = 50_000_000;

    /** After this many rows it is worth counting the rest, to refuse too many before they have filled the memory. */
    public static final long WORTH_COUNTING = 2_000_000;

    private RowLimit() {}

    /** Refuses text files that together have too many, in a fraction of the time to read them. */
    public static void check(List<Path> files) {
        long left = MOST;
        for (Path file : files) {
            try {
                String head = Bytes.head(file);
                if (!head.startsWith("PK") && !head.startsWith("MATLAB") && !Text.isJson(head)) {
                    left -= Bytes.countLines(file, left + 1) - 1;
                }
            } catch (IOException e) {
                throw Bytes.unreadable(file, e);
            }
            if (left < 0) {
                throw passedBy(file);
            }
        }
    }

    static InputException passedBy(Path file) {
        return new InputException(
                file + ": past the limit of 50 million rows; split the study, or sum its trials into a count column");
    }
}
