package org.roamkit.lab;

import static org.roamkit.Prose.quote;

import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Optional;
import org.roamkit.InputException;

/**
 * The deletion of a participant who asks for it. It works while the server runs.
 *
 * @param trials how many they had
 * @param remnant empty, or a sentence on where traces of them are left for now, and why
 */
public record Erasure(long trials, String remnant) {
    /** Removes a subject's id and trials, in every task, from the file's bytes too. */
    public static Erasure erase(Path file, String subject) {
        // No "did you mean": a near miss is another person, and deleting cannot be undone.
        return attempt(file, subject)
                .orElseThrow(() -> new InputException(
                        file + ": no participant " + quote(subject) + "; roam export lists them in participants.csv"));
    }

    /** Likewise, but empty if there is no such subject. */
    static Optional<Erasure> attempt(Path file, String subject) {
        try (Database database = Database.open(file)) {
            return database.change(() -> database.list("SELECT subject FROM session", row -> row.getString(1)).stream()
                            .filter(stored -> ParticipantId.shown(stored).equals(subject))
                            .findFirst()
                            .map(stored -> delete(database, stored)))
                    .map(trials -> new Erasure(trials, scrub(database)));
        }
    }

    private static long delete(Database database, String subject) {
        long trials =
                database.count("SELECT count(*) FROM trial JOIN session ON session = id WHERE subject = ?", subject);
        database.update("DELETE FROM session WHERE subject = ?", subject);
        return trials;
    }

    /** Copies of the rows may linger in the unused parts of pages and in the log, so both are written afresh. */
    private static String scrub(Database database) {
        try {
            database.execute("VACUUM");
            // While this waits for readers to finish, no trial can be stored.
            database.execute("PRAGMA busy_timeout = 2000");
            return database.count("PRAGMA wal_checkpoint(TRUNCATE)") == 0
                    ? ""
                    : "Another program is reading the database, so traces of them stay in its files until that"
                            + " program and the server have closed it.";
        } catch (UncheckedIOException e) {
            return "Traces of them may stay in the database's files, which could not be written afresh ("
                    + e.getMessage() + "). The next deletion removes those too.";
        }
    }
}
