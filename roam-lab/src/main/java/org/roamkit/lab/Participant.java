package org.roamkit.lab;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.roamkit.study.NaturalOrder;

/**
 * How far one subject has come in one task on one set. Times are milliseconds since 1970.
 *
 * @param missedCriterion whether they went on, or finished, without having met it
 * @param training a digit for each trial of the phases with feedback, in order: 1 if it was right, 0 if not
 * @param blocks the blocks of those phases
 */
record Participant(
        long session,
        String subject,
        String task,
        String set,
        String condition,
        List<String> keys,
        long started,
        long lastSeen,
        boolean finished,
        boolean hasCriterion,
        boolean metCriterion,
        boolean missedCriterion,
        String training,
        List<Block> blocks,
        int trials,
        int mostTrials,
        int missed,
        int focusLost) {
    record Block(int trials, int right) {}

    private static final String ALL = """
            SELECT id, subject, task, set_name, condition, keys, started, coalesce(max(stored), started),
              finished IS NOT NULL, has_criterion, met_criterion,
              has_criterion AND NOT met_criterion AND (finished IS NOT NULL
                OR max(number) FILTER (WHERE category < 0) > max(number) FILTER (WHERE category >= 0)),
              coalesce(group_concat(response = category, '' ORDER BY number) FILTER (WHERE category >= 0), ''),
              count(number), most_trials, sum(response = -1), sum(focus_lost)
            FROM session LEFT JOIN trial ON session = id GROUP BY id""";

    private static final String BLOCKS = """
            SELECT session, count(*), sum(response = category) FROM trial WHERE category >= 0
            GROUP BY session, phase, block ORDER BY session, min(number)""";

    /** To be called within a snapshot. */
    static List<Participant> all(Database database) {
        Map<Long, List<Block>> blocks = new HashMap<>();
        database.forEach(
                BLOCKS,
                row -> blocks.computeIfAbsent(row.getLong(1), _ -> new ArrayList<>())
                        .add(new Block(row.getInt(2), row.getInt(3))));
        return database.list(ALL, row -> read(row, blocks.getOrDefault(row.getLong(1), List.of()))).stream()
                .sorted(Comparator.comparing(Participant::subject, NaturalOrder.IDS)
                        .thenComparing(Participant::set, NaturalOrder.IDS)
                        .thenComparing(Participant::task))
                .toList();
    }

    private static Participant read(ResultSet row, List<Block> blocks) throws SQLException {
        return new Participant(
                row.getLong(1),
                ParticipantId.shown(row.getString(2)),
                row.getString(3),
                row.getString(4),
                row.getString(5),
                JsonText.strings(row.getString(6)),
                row.getLong(7),
                row.getLong(8),
                row.getBoolean(9),
                row.getBoolean(10),
                row.getBoolean(11),
                row.getBoolean(12),
                row.getString(13),
                blocks,
                row.getInt(14),
                row.getInt(15),
                row.getInt(16),
                row.getInt(17));
    }
}
