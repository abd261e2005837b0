package org.roamkit.lab;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.List;
import org.roamkit.study.NaturalOrder;

/**
 * How far one subject has come in one task on one set. Times are milliseconds since 1970.
 *
 * @param training a digit for each training trial in order: 1 if it was right, 0 if not
 */
record Participant(
        long session,
        String subject,
        String task,
        String set,
        List<String> keys,
        long started,
        long lastSeen,
        boolean finished,
        boolean metCriterion,
        String training,
        int trainingBlocks,
        int tested,
        int testTrials,
        int missed,
        int focusLost) {
    private static final String ALL = """
            SELECT id, subject, task, set_name, keys, started, coalesce(max(stored), started), finished IS NOT NULL, met_criterion,
              coalesce(group_concat(response = category, '' ORDER BY number) FILTER (WHERE phase = 'training'), ''),
              max(block) FILTER (WHERE phase = 'training'),
              sum(phase = 'test'), test_trials, sum(response = -1), sum(focus_lost)
            FROM session LEFT JOIN trial ON session = id GROUP BY id""";

    static List<Participant> all(Database database) {
        return database.list(ALL, Participant::read).stream()
                .sorted(Comparator.comparing(Participant::subject, NaturalOrder.IDS)
                        .thenComparing(Participant::set, NaturalOrder.IDS)
                        .thenComparing(Participant::task))
                .toList();
    }

    int trials() {
        return training.length() + tested;
    }

    private static Participant read(ResultSet row) throws SQLException {
        return new Participant(
                row.getLong(1),
                row.getString(2),
                row.getString(3),
                row.getString(4),
                JsonText.strings(row.getString(5)),
                row.getLong(6),
                row.getLong(7),
                row.getBoolean(8),
                row.getBoolean(9),
                row.getString(10),
                row.getInt(11),
                row.getInt(12),
                row.getInt(13),
                row.getInt(14),
                row.getInt(15));
    }
}
