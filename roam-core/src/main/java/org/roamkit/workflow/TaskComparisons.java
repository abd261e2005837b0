package org.roamkit.workflow;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import org.roamkit.Message;
import org.roamkit.Prose;
import org.roamkit.scaling.Agreement;
import org.roamkit.scaling.Ratings;
import org.roamkit.scaling.RsdComparison;
import org.roamkit.scaling.ScaleResult.Solution;
import org.roamkit.scaling.ScaleResult.TaskAgreement;
import org.roamkit.scaling.ScaleResult.TaskComparison;
import org.roamkit.scaling.SimilarityStudy;
import org.roamkit.scaling.SimilarityStudy.JudgedSet;
import org.roamkit.scaling.Triads;
import org.roamkit.study.NaturalOrder;
import org.roamkit.study.Space;

/** Pairs against triads, for the subjects who did both. */
final class TaskComparisons {
    private record Both(JudgedSet pairs, JudgedSet triads) {}

    private record Condition(String set, List<String> group) {}

    private final Map<Condition, List<Both>> conditions =
            new TreeMap<>(Comparator.comparing(Condition::set, NaturalOrder.IDS)
                    .thenComparing(Condition::group, SimilarityStudy.GROUP_ORDER));
    private final List<Message> notes;

    /** What is left out is added to the notes. */
    TaskComparisons(List<JudgedSet> units, List<Message> notes) {
        this.notes = notes;
        Map<List<Object>, JudgedSet> byKey = new HashMap<>();
        units.forEach(unit -> byKey.put(key(unit.task(), unit), unit));
        List<String> alone = new ArrayList<>();
        for (JudgedSet unit : units) {
            JudgedSet pairs = byKey.get(key("pairs", unit));
            JudgedSet triads = byKey.get(key("triads", unit));
            if (pairs == null ^ triads == null) {
                alone.add(unit.name());
            } else if (pairs != null && triads != null && unit.judgements() instanceof Ratings) {
                conditions
                        .computeIfAbsent(new Condition(unit.set(), unit.group()), _ -> new ArrayList<>())
                        .add(new Both(pairs, triads));
            }
        }
        if (!alone.isEmpty() && units.stream().map(JudgedSet::task).toList().containsAll(List.of("pairs", "triads"))) {
            notes.add(Message.of(
                    "Comparing the tasks needs both from one subject, so it leaves out " + Prose.list(alone) + "."));
        }
    }

    /** What tells a unit's like in some task from all others. */
    static List<Object> key(String task, JudgedSet unit) {
        return List.of(task, unit.subject(), unit.set(), unit.group());
    }

    List<TaskAgreement> agreements() {
        List<TaskAgreement> all = new ArrayList<>();
        conditions.forEach((condition, subjects) -> {
            var together = new Agreement(List.of(), 0);
            for (Both each : subjects) {
                Agreement own = Agreement.of((Ratings) each.pairs().judgements(), (Triads)
                        each.triads().judgements());
                all.add(new TaskAgreement(each.pairs().subject(), condition.set(), condition.group(), own));
                together = together.plus(own);
            }
            if (subjects.size() > 1) {
                all.add(new TaskAgreement(Space.POOLED, condition.set(), condition.group(), together));
            }
            if (together.unrated() > 0) {
                notes.add(Message.of("Triads that offer a pair with no rating" + Prose.inSet(condition.set())
                        + ", left out of the agreement of the tasks: " + together.unrated() + "."));
            }
        });
        return List.copyOf(all);
    }

    /** The t-tests of solutions that have been matched with a target. */
    List<TaskComparison> tests(List<Solution> solutions, List<Integer> tried) {
        Map<List<Object>, Double> rsd = new HashMap<>();
        solutions.forEach(each -> rsd.put(
                List.of(key(each.unit().task(), each.unit()), each.embedding().dims()),
                each.match().orElseThrow().rsd()));
        List<TaskComparison> all = new ArrayList<>();
        conditions.forEach((condition, subjects) -> {
            for (int dims : tried) {
                ToDoubleFunction<JudgedSet> own =
                        unit -> requireNonNull(rsd.get(List.of(key(unit.task(), unit), dims)));
                RsdComparison test = RsdComparison.of(
                        subjects.stream().map(Both::pairs).mapToDouble(own).toArray(),
                        subjects.stream().map(Both::triads).mapToDouble(own).toArray());
                all.add(new TaskComparison(condition.set(), condition.group(), dims, test));
            }
        });
        return List.copyOf(all);
    }
}
