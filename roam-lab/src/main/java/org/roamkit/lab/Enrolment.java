package org.roamkit.lab;

import static org.roamkit.Prose.quote;

import io.javalin.http.HttpStatus;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.roamkit.lab.Experiment.Allocation;

/** Gives each new participant a session, in the condition that has the fewest. */
final class Enrolment {
    private static final Pattern ID = Pattern.compile("[^\\p{Cc}\\p{Cs}]{1,100}");

    /** After this long a silence, an unfinished session's place is offered to someone else. */
    private static final Duration ABANDONED = Duration.ofHours(1);

    private static final String SESSIONS_BY_CONDITION = """
            SELECT set_name, keys, count(*), sum(finished IS NOT NULL OR ? < coalesce(
              (SELECT stored FROM trial WHERE session = id ORDER BY number DESC LIMIT 1), started))
            FROM session WHERE task = ? GROUP BY set_name, keys""";

    /** @param set empty unless the link names one */
    record Request(String subject, String set) {
        Request {
            subject = subject.strip();
            set = set.strip();
            if (!ID.matcher(subject).matches()) {
                throw new Refusal(
                        HttpStatus.BAD_REQUEST, "The id in your link must be 1 to 100 characters on one line.");
            }
        }
    }

    private record Tally(int ever, int live) {}

    private final Database database;
    private final Experiment experiment;
    private final String task;

    /** Enough for a full lecture hall at once, but not for a script to fill the disk. */
    private final RateLimit limit = new RateLimit(1000, 2);

    Enrolment(Database database, Experiment experiment) {
        this.database = database;
        this.experiment = experiment;
        task = experiment.task().toString();
    }

    /** The page makes the token before it asks, so that asking again after a lost reply enrols nobody twice. */
    void enrol(String tokenHash, Request request) {
        if (database.count("SELECT count(*) FROM session WHERE token_sha256 = ?", tokenHash) > 0) {
            return;
        }
        limit.admit();
        String subject = request.subject();
        if (database.count(
                        "SELECT count(*) FROM session WHERE subject = ?1 AND task = ?2 AND ?3 IN ('', set_name)",
                        subject,
                        task,
                        request.set())
                > 0) {
            throw new Refusal(
                    HttpStatus.CONFLICT,
                    "Participant " + quote(subject)
                            + " has already begun in another browser. Go on there, or ask the experimenter for a link to go on here.");
        }
        Allocation condition =
                leastUsed(request.set().isEmpty() ? setInOtherTask(subject) : Optional.of(request.set()));
        database.update(
                "INSERT INTO session (subject, task, set_name, keys, token_sha256, test_trials, started) VALUES (?, ?, ?, ?, ?, ?, ?)",
                subject,
                task,
                condition.set(),
                JsonText.of(condition.keys()),
                tokenHash,
                Experiment.testTrials(experiment.schedule(condition.set())),
                System.currentTimeMillis());
    }

    /** A subject's own space can be used for their categorization only if both are of the same stimuli. */
    private Optional<String> setInOtherTask(String subject) {
        return database.first(
                "SELECT set_name FROM session WHERE subject = ? ORDER BY id", row -> row.getString(1), subject);
    }

    private Allocation leastUsed(Optional<String> onlySet) {
        Map<Allocation, Tally> tallies = new HashMap<>();
        Map<Object, Integer> liveByFactor = new HashMap<>();
        database.forEach(
                SESSIONS_BY_CONDITION,
                row -> {
                    List<String> keys = JsonText.strings(row.getString(2));
                    tallies.put(new Allocation(row.getString(1), keys), new Tally(row.getInt(3), row.getInt(4)));
                    liveByFactor.merge(row.getString(1), row.getInt(4), Integer::sum);
                    liveByFactor.merge(keys, row.getInt(4), Integer::sum);
                },
                System.currentTimeMillis() - ABANDONED.toMillis(),
                task);
        var none = new Tally(0, 0);
        // Among equals, balance sets and keys each by itself, which matters while there are few participants.
        return experiment.conditions().stream()
                .filter(each -> onlySet.map(each.set()::equals).orElse(true))
                .min(Comparator.comparingInt((Allocation each) ->
                                tallies.getOrDefault(each, none).live())
                        .thenComparingInt(each -> liveByFactor.getOrDefault(each.set(), 0))
                        .thenComparingInt(each -> liveByFactor.getOrDefault(each.keys(), 0))
                        .thenComparingInt(
                                each -> tallies.getOrDefault(each, none).ever()))
                .orElseThrow(() -> new Refusal(
                        HttpStatus.BAD_REQUEST, "Your link names a set that this experiment does not have."));
    }
}
