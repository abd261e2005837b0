package org.roamkit.lab;

import io.javalin.http.HttpStatus;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.codec.digest.DigestUtils;
import org.roamkit.task.Session;
import org.roamkit.task.Trial;

/**
 * Participants' progress. The database is the truth: a session held in memory is rebuilt from the stored responses
 * whenever the two differ, as after a restart or a failed write. Only the thread of {@link GroupCommit} may call this.
 */
final class Sessions {
    private static final String BY_TOKEN = """
            SELECT id, subject, set_name, keys, (SELECT coalesce(max(number), 0) FROM trial WHERE session = id)
            FROM session WHERE token_sha256 = ? AND task = ?""";

    /**
     * All that the page needs to go on.
     *
     * @param set its position among the sets, which is how the page asks for pictures
     * @param pictures how many the set has
     * @param upcoming the trials that it can run without the server; none once the session is over
     */
    record PageState(
            String subject,
            List<String> keys,
            List<String> categories,
            int set,
            int pictures,
            int answered,
            int testTrials,
            List<Trial> upcoming,
            long lastBlockPercent,
            String completionLink) {}

    private record Stored(long id, String subject, String set, String keys, int answered) {}

    private final Database database;
    private final Experiment experiment;
    private final Map<Long, Session> underWay = new HashMap<>();
    private final Map<Long, RateLimit> limits = new HashMap<>();

    Sessions(Database database, Experiment experiment) {
        this.database = database;
        this.experiment = experiment;
    }

    PageState standing(String tokenHash) {
        Stored stored = find(tokenHash);
        Session session = resume(stored);
        var schedule = experiment.schedule(stored.set());
        long lastBlockPercent = database.count(
                "SELECT 100 * sum(response = category) / count(*) FROM trial WHERE session = ? AND number > ?",
                stored.id(),
                stored.answered() - experiment.blockTrials());
        return new PageState(
                stored.subject(),
                JsonText.strings(stored.keys()),
                schedule.set().categories(),
                experiment.sets().indexOf(schedule.set()),
                schedule.set().size(),
                stored.answered(),
                Experiment.testTrials(schedule),
                session.upcoming(),
                lastBlockPercent,
                session.isOver() ? experiment.wording().completionLinkOf(stored.subject()) : "");
    }

    /** Stores those of the trials that are new, and returns how many the session now has. The first report of a trial stands. */
    int record(String tokenHash, List<TrialReport> reports) {
        Stored stored = find(tokenHash);
        Session session = resume(stored);
        long now = System.currentTimeMillis();
        for (TrialReport report : reports) {
            if (!experiment
                    .task()
                    .allows(report.response(), experiment.schedule(stored.set()).set())) {
                throw new Refusal(
                        HttpStatus.BAD_REQUEST,
                        "Trial " + report.number() + " has a response that this task does not have.");
            }
            if (report.number() <= session.answered()) {
                continue;
            }
            if (session.isOver() || report.number() != session.answered() + 1) {
                throw new Refusal(
                        HttpStatus.CONFLICT,
                        "Trial " + report.number() + " is not the one that is due. Reload the page to go on.");
            }
            boolean hadMetCriterion = session.metCriterion();
            insert(stored.id(), session.answer(report.response()).trial(), report, now);
            if (session.isOver() || session.metCriterion() != hadMetCriterion) {
                database.update(
                        "UPDATE session SET met_criterion = ?, finished = ? WHERE id = ?",
                        session.metCriterion(),
                        session.isOver() ? now : null,
                        stored.id());
            }
        }
        return session.answered();
    }

    private void insert(long session, Trial trial, TrialReport report, long now) {
        database.update(
                "INSERT INTO trial VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                session,
                trial.number(),
                trial.phase(),
                trial.block(),
                JsonText.of(trial.stimuli()),
                trial.category(),
                report.response(),
                report.rtMs(),
                report.displayMs(),
                report.focusLost(),
                report.shown(),
                now);
    }

    /** Gives a session a new token, which ends the use of the old one. */
    String reissueToken(long session) {
        String token = Secrets.token();
        if (database.update(
                        "UPDATE session SET token_sha256 = ? WHERE id = ? AND task = ?",
                        DigestUtils.sha256Hex(token),
                        session,
                        experiment.task().toString())
                == 0) {
            throw new Refusal(HttpStatus.NOT_FOUND, "There is no such session in this task.");
        }
        return token;
    }

    private Stored find(String tokenHash) {
        Stored stored = database.first(
                        BY_TOKEN,
                        row -> new Stored(
                                row.getLong(1), row.getString(2), row.getString(3), row.getString(4), row.getInt(5)),
                        tokenHash,
                        experiment.task().toString())
                .orElseThrow(() -> new Refusal(
                        HttpStatus.UNAUTHORIZED, "This session was deleted, or has moved to another browser."));
        // A page has one request under way at a time and gathers its trials meanwhile, so it stays well within this.
        limits.computeIfAbsent(stored.id(), _ -> new RateLimit(200, 50)).admit();
        return stored;
    }

    private Session resume(Stored stored) {
        Session held = underWay.get(stored.id());
        if (held != null && held.answered() == stored.answered()) {
            return held;
        }
        Session session = experiment.begin(stored.subject(), stored.set());
        database.forEach(
                "SELECT response FROM trial WHERE session = ? ORDER BY number",
                row -> session.answer(row.getInt(1)),
                stored.id());
        underWay.put(stored.id(), session);
        return session;
    }
}
