package org.roamkit.lab;

import io.javalin.http.HttpStatus;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.roamkit.lab.Experiment.Allocation;
import org.roamkit.task.Schedule;

/** Gives each new participant a session, in the condition, set and key mapping that have the fewest. */
final class Enrolment {
    /** After this long a silence, an unfinished session's place is offered to someone else. */
    private static final Duration ABANDONED = Duration.ofHours(1);

    private static final String SESSIONS_BY_ALLOCATION = """
            SELECT condition, set_name, keys, count(*), sum(finished IS NOT NULL OR ? < coalesce(
              (SELECT stored FROM trial WHERE session = id ORDER BY number DESC LIMIT 1), started))
            FROM session WHERE task = ? GROUP BY condition, set_name, keys""";

    /** What a link says. The set and the condition are empty unless it names them. */
    record Request(String subject, String set, @Nullable String condition) {
        Request {
            Objects.requireNonNull(subject);
            set = set.strip();
            condition = Objects.requireNonNullElse(condition, "").strip();
        }

        /** In a study with no conditions, a link's {@code condition} is some other program's business. */
        boolean allows(Allocation each) {
            return (set.isEmpty() || set.equals(each.set()))
                    && ("".equals(condition)
                            || each.condition().isEmpty()
                            || each.condition().equals(condition));
        }
    }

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

    /** Returns the id in a link, or refuses a link that nobody could enrol by. It does not look at who has enrolled. */
    static String subjectOf(Request link, Experiment experiment) {
        String subject = ParticipantId.of(link.subject())
                .orElseThrow(() -> new Refusal(
                        HttpStatus.BAD_REQUEST,
                        experiment
                                .wording()
                                .about(ParticipantId.shown(StringUtils.abbreviate(link.subject(), 60)), "bad_id")));
        if (experiment.allocations().stream().noneMatch(link::allows)) {
            throw new Refusal(HttpStatus.BAD_REQUEST, experiment.wording().about(subject, "bad_link"));
        }
        return subject;
    }

    /** The page makes the token before it asks, so that asking again after a lost reply enrols nobody twice. */
    void enrol(String tokenHash, Request request) {
        if (database.count("SELECT count(*) FROM session WHERE token_sha256 = ?1 OR offered_sha256 = ?1", tokenHash)
                > 0) {
            return;
        }
        limit.admit();
        String subject = subjectOf(request, experiment);
        List<Boolean> finished = database.list(
                "SELECT finished IS NOT NULL FROM session WHERE subject = ?1 AND task = ?2 AND ?3 IN ('', set_name)",
                row -> row.getBoolean(1),
                subject,
                task,
                request.set());
        if (!finished.isEmpty()) {
            throw new Refusal(
                    HttpStatus.CONFLICT,
                    experiment
                            .wording()
                            .about(subject, finished.contains(false) ? "already_begun" : "already_finished"));
        }
        Allocation given = leastUsed(asBefore(
                subject,
                experiment.allocations().stream().filter(request::allows).toList()));
        Schedule schedule = experiment.schedule(given.condition(), given.set());
        database.update(
                """
                INSERT INTO session (subject, task, condition, set_name, keys, token_sha256, most_trials, has_criterion, started)
                VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)""",
                subject,
                task,
                given.condition(),
                given.set(),
                JsonText.of(given.keys()),
                tokenHash,
                schedule.mostTrials(),
                Experiment.hasCriterion(schedule),
                System.currentTimeMillis());
    }

    /**
     * A subject keeps the set and the condition of their first session, where the link allows: their own space can be
     * used for their categorization only if both are of the same stimuli.
     */
    private List<Allocation> asBefore(String subject, List<Allocation> open) {
        return database.first(
                        "SELECT set_name, condition FROM session WHERE subject = ? ORDER BY id",
                        row -> new Allocation(row.getString(2), row.getString(1), List.of()),
                        subject)
                .map(first -> preferring(
                        each -> each.condition().equals(first.condition()),
                        preferring(each -> each.set().equals(first.set()), open)))
                .orElse(open);
    }

    private static List<Allocation> preferring(Predicate<Allocation> wish, List<Allocation> open) {
        return open.stream().anyMatch(wish) ? open.stream().filter(wish).toList() : open;
    }

    /**
     * What is balanced, in order of weight. Conditions come first, since they may differ in their number of sets. Sets
     * and keys each count by themselves too, which matters while there are few participants.
     */
    private static List<List<?>> factors(Allocation each) {
        return List.of(
                List.of("condition", each.condition()),
                List.of(each),
                List.of("set in condition", each.condition(), each.set()),
                List.of("keys in condition", each.condition(), each.keys()),
                List.of("set", each.set()),
                List.of("keys", each.keys()));
    }

    private Allocation leastUsed(List<Allocation> open) {
        Map<List<?>, Integer> live = new HashMap<>();
        Map<Allocation, Integer> ever = new HashMap<>();
        database.forEach(
                SESSIONS_BY_ALLOCATION,
                row -> {
                    var each = new Allocation(row.getString(1), row.getString(2), JsonText.strings(row.getString(3)));
                    ever.put(each, row.getInt(4));
                    for (List<?> factor : factors(each)) {
                        live.merge(factor, row.getInt(5), Integer::sum);
                    }
                },
                System.currentTimeMillis() - ABANDONED.toMillis(),
                task);
        Function<Allocation, int[]> use = each -> factors(each).stream()
                .mapToInt(factor -> live.getOrDefault(factor, 0))
                .toArray();
        return Collections.min(
                open, Comparator.comparing(use, Arrays::compare).thenComparingInt(each -> ever.getOrDefault(each, 0)));
    }
}
