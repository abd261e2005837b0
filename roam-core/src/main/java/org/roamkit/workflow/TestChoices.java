package org.roamkit.workflow;

import static org.roamkit.Prose.quote;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.roamkit.InputException;
import org.roamkit.Message;
import org.roamkit.Setting;
import org.roamkit.scaling.Choices;
import org.roamkit.scaling.Pooling;
import org.roamkit.scaling.SimilarityStudy;
import org.roamkit.scaling.SimilarityStudy.JudgedSet;

/** The choices that were kept apart from a scaling, for its spaces to predict. */
final class TestChoices {
    private final Map<List<Object>, JudgedSet> tests = new HashMap<>();

    /** Refuses any that are not choices, or whose subject is not being scaled. */
    TestChoices(List<JudgedSet> kept, List<JudgedSet> scaled) {
        Set<List<Object>> known = scaled.stream().map(TestChoices::key).collect(Collectors.toSet());
        for (JudgedSet unit : kept) {
            String where = unit.locate(unit.judgements().stimuli().getFirst());
            if (!(unit.judgements() instanceof Choices)) {
                throw new InputException(Message.of(where + ": ", Setting.TEST, " takes triads or odd-one-out trials"));
            }
            if (!known.contains(key(unit))) {
                throw new InputException(Message.of(
                        where + ": no " + SimilarityStudy.noun(unit.task())
                                + " of theirs are being scaled; add them, or put everyone together with ",
                        Setting.POOL));
            }
            tests.put(key(unit), unit);
        }
    }

    private static List<Object> key(JudgedSet unit) {
        return TaskComparisons.key(unit.task(), unit);
    }

    /** Those of some subjects together, renumbered to list the stimuli of the space that is to predict them. */
    Optional<Choices> of(List<JudgedSet> subjects, List<String> placed) {
        List<JudgedSet> theirs = subjects.stream()
                .map(unit -> tests.get(key(unit)))
                .filter(Objects::nonNull)
                .toList();
        if (theirs.isEmpty()) {
            return Optional.empty();
        }
        Set<String> known = Set.copyOf(placed);
        for (JudgedSet unit : theirs) {
            unit.judgements().stimuli().stream()
                    .filter(id -> !known.contains(id))
                    .findFirst()
                    .ifPresent(id -> {
                        throw new InputException(unit.locate(id) + ": stimulus " + quote(id) + " is in none of the "
                                + SimilarityStudy.noun(unit.task())
                                + " being scaled, so has no place; leave its trials out");
                    });
        }
        return Optional.of(
                ((Choices) Pooling.of(theirs.stream().map(JudgedSet::judgements).toList())).among(placed));
    }
}
