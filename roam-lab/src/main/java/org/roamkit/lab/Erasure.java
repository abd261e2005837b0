package org.roamkit.lab;

import static org.roamkit.Prose.quote;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import org.roamkit.InputException;

/** Deletes a participant who asks for it. It works while the server runs. */
public final class Erasure {
    private Erasure() {}

    /** Removes a subject's id and trials, in every task, from the file's bytes too. Returns how many trials they had. */
    public static long erase(Path file, String subject) {
        try (Database database = Database.open(file)) {
            long trials = database.change(() -> {
                long count = database.count(
                        "SELECT count(*) FROM trial JOIN session ON session = id WHERE subject = ?", subject);
                if (database.update("DELETE FROM session WHERE subject = ?", subject) == 0) {
                    // No "did you mean": a near miss is another person, and deleting cannot be undone.
                    throw new InputException(file + ": no participant " + quote(subject)
                            + "; roam export lists them in participants.csv");
                }
                return count;
            });
            // Copies of the rows may linger in the unused parts of pages and in the log, so both are written afresh.
            database.execute("VACUUM");
            if (database.count("PRAGMA wal_checkpoint(TRUNCATE)") != 0) {
                String message = file + ": " + quote(subject)
                        + " is deleted, but stays in the -wal file until the other program that is reading the database closes it";
                throw new UncheckedIOException(message, new IOException(message));
            }
            return trials;
        }
    }
}
