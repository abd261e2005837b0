package org.roamkit.lab;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.commons.codec.digest.DigestUtils;
import org.roamkit.folder.Origin;
import tools.jackson.core.JacksonException;

/**
 * Tells a later state of the same database, wherever it has moved, from any other. A database is known by the random
 * code of its first link. Its copies share that, so an export must also have every trial of the one that it replaces,
 * but for those of participants who were erased.
 *
 * @param code a hash of that code, which is a secret
 * @param lastSession the highest number ever given to a session; none is given twice
 */
record DatabaseOrigin(String code, long lastSession, Map<Long, Progress> sessions) implements Origin {
    record Progress(long started, int trials) {}

    DatabaseOrigin {
        Objects.requireNonNull(sessions);
    }

    static DatabaseOrigin of(Database database, List<Participant> participants) {
        Map<Long, Progress> sessions = new TreeMap<>();
        participants.forEach(each -> sessions.put(each.session(), new Progress(each.started(), each.trials())));
        return new DatabaseOrigin(
                database.first(
                                "SELECT link_code FROM task ORDER BY rowid",
                                row -> DigestUtils.sha256Hex(row.getString(1)))
                        .orElseThrow(),
                database.count("SELECT coalesce(max(seq), 0) FROM sqlite_sequence WHERE name = 'session'"),
                sessions);
    }

    @Override
    public String mark() {
        return JsonText.of(this);
    }

    @Override
    public Optional<String> objectionTo(String earlierMark) {
        DatabaseOrigin earlier;
        try {
            earlier = JsonText.MAPPER.readValue(earlierMark, DatabaseOrigin.class);
        } catch (JacksonException _) {
            return Optional.of("exported from an unknown database");
        }
        if (!code.equals(earlier.code)) {
            return Optional.of("exported from another database");
        }
        return earlier.sessions.entrySet().stream().allMatch(each -> accountsFor(each.getKey(), each.getValue()))
                ? Optional.empty()
                : Optional.of("exported from a copy of this database with trials that this copy lacks");
    }

    private boolean accountsFor(long session, Progress then) {
        Progress now = sessions.get(session);
        return now == null ? session <= lastSession : now.started == then.started && now.trials >= then.trials;
    }
}
