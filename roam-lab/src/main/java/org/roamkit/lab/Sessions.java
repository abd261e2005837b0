package org.roamkit.lab;

import io.javalin.http.HttpStatus;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.roamkit.study.StimulusSet;
import org.roamkit.task.Answer;
import org.roamkit.task.FeedbackMode;
import org.roamkit.task.Phase;
import org.roamkit.task.Schedule;
import org.roamkit.task.Session;
import org.roamkit.task.Trial;

/**
 * Participants' progress. The database is the truth: a session held in memory is rebuilt from the stored responses
 * whenever the two differ, as after a restart or a failed write. Only the thread of {@link GroupCommit} may call this.
 */
final class Sessions {
    private static final String BY_TOKEN = """
            SELECT id, subject, condition, set_name, keys, started,
              (SELECT coalesce(max(number), 0) FROM trial WHERE session = id), offered_sha256 IS ?1
            FROM session WHERE (token_sha256 = ?1 OR offered_sha256 = ?1) AND task = ?2""";

    private static final String INSERT = """
            INSERT INTO trial (session, number, phase, block, stimuli, drawn, category, true_category, feedback,
              response, input, rt_ms, display_ms, size_px, focus_lost, shown, stored)
            VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)""";

    private record Stored(
            long id,
            String subject,
            String condition,
            String set,
            String keys,
            long started,
            int answered,
            boolean isByOffer) {}

    /** A session, and how many trials it had when its present phase began. */
    private static final class UnderWay {
        final Session session;
        int beforePhase;

        UnderWay(Session session) {
            this.session = session;
        }

        Answer answer(int response) {
            int phase = session.phaseNumber();
            Answer answer = session.answer(response);
            beforePhase = session.phaseNumber() == phase ? beforePhase : session.answered();
            return answer;
        }
    }

    private final Database database;
    private final Experiment experiment;
    private final ParticipantText wording;
    private final Map<Long, UnderWay> underWay = new HashMap<>();
    private final Map<Long, RateLimit> limits = new HashMap<>();

    Sessions(Database database, Experiment experiment, ParticipantText wording) {
        this.database = database;
        this.experiment = experiment;
        this.wording = wording;
    }

    /** Where a session stands now. Any thread may finish the result, so that drawing its pictures holds up nobody's trials. */
    Supplier<PageState> standing(String tokenHash) {
        Stored stored = find(tokenHash);
        UnderWay held = resume(stored);
        Schedule schedule = experiment.schedule(stored.condition(), stored.set());
        Phase phase = held.session.phase();
        var rules = new PageState.Rules(
                held.session.phaseNumber(),
                held.beforePhase,
                schedule.mostTrials(phase),
                phase.blockTrials(),
                Experiment.criterion(phase).orElse(null),
                phase.feedback().toString(),
                phase.timing(),
                phase.instructions());
        long lastBlockPercent = database.count(
                "SELECT 100 * sum(response = category AND response >= 0) / count(*) FROM trial WHERE session = ? AND number > ?",
                stored.id(),
                stored.answered() - phase.blockTrials());
        List<Trial> upcoming = held.session.upcoming();
        return () -> new PageState(
                ParticipantId.shown(stored.subject()),
                stored.started(),
                JsonText.strings(stored.keys()),
                schedule.set().categories(),
                experiment.sets().stream().map(StimulusSet::name).toList().indexOf(stored.set()),
                stored.set(),
                stored.answered(),
                rules,
                upcoming.stream()
                        .map(trial -> PageState.Showing.of(trial, stored.set(), experiment.pictures()))
                        .toList(),
                lastBlockPercent,
                upcoming.isEmpty() ? wording.completionLinkOf(stored.subject()) : "",
                upcoming.isEmpty() ? wording.completionCode() : "");
    }

    /** Stores those of the trials that are new, and returns how many the session now has. The first report of a trial stands. */
    int record(String tokenHash, List<TrialReport> reports) {
        Stored stored = find(tokenHash);
        UnderWay held = resume(stored);
        Session session = held.session;
        StimulusSet set = experiment.schedule(stored.condition(), stored.set()).set();
        long now = System.currentTimeMillis();
        for (TrialReport report : reports) {
            if (!experiment.task().allows(report.response(), set)) {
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
            FeedbackMode feedback = session.phase().feedback();
            insert(stored.id(), held.answer(report.response()), feedback, report, now);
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

    private void insert(long session, Answer answer, FeedbackMode feedback, TrialReport report, long now) {
        Trial trial = answer.trial();
        database.update(
                INSERT,
                session,
                trial.number(),
                trial.phase(),
                trial.block(),
                JsonText.of(trial.stimuli()),
                JsonText.of(trial.drawn()),
                trial.category(),
                trial.trueCategory(),
                (answer.isMissed() ? FeedbackMode.NONE : feedback).toString(),
                report.response(),
                report.input(),
                report.rtMs(),
                report.displayMs(),
                report.sizePx(),
                report.focusLost(),
                report.shown(),
                now);
    }

    /** Offers a session a second token, or with null withdraws the offer. The first use of that token ends the old one. */
    void offer(long session, @Nullable String tokenHash) {
        if (database.update(
                        "UPDATE session SET offered_sha256 = ? WHERE id = ? AND task = ?",
                        tokenHash,
                        session,
                        experiment.task().toString())
                == 0) {
            throw new Refusal(HttpStatus.NOT_FOUND, "There is no such session in this task.");
        }
    }

    private Stored find(String tokenHash) {
        Stored stored = database.first(
                        BY_TOKEN,
                        row -> new Stored(
                                row.getLong(1),
                                row.getString(2),
                                row.getString(3),
                                row.getString(4),
                                row.getString(5),
                                row.getLong(6),
                                row.getInt(7),
                                row.getBoolean(8)),
                        tokenHash,
                        experiment.task().toString())
                .orElseThrow(() -> new Refusal(
                        HttpStatus.UNAUTHORIZED, "This session was deleted, or has moved to another browser."));
        // A page has one request under way at a time and gathers its trials meanwhile, so it stays well within this.
        limits.computeIfAbsent(stored.id(), _ -> new RateLimit(200, 50)).admit();
        if (stored.isByOffer()) {
            database.update(
                    "UPDATE session SET token_sha256 = offered_sha256, offered_sha256 = NULL WHERE id = ?",
                    stored.id());
        }
        return stored;
    }

    private UnderWay resume(Stored stored) {
        UnderWay held = underWay.get(stored.id());
        if (held != null && held.session.answered() == stored.answered()) {
            return held;
        }
        var replay = new UnderWay(experiment.begin(stored.subject(), stored.condition(), stored.set()));
        database.forEach(
                "SELECT response FROM trial WHERE session = ? ORDER BY number",
                row -> replay.answer(row.getInt(1)),
                stored.id());
        underWay.put(stored.id(), replay);
        return replay;
    }
}
