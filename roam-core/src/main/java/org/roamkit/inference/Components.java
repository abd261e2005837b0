package org.roamkit.inference;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.IntSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.roamkit.InputException;
import org.roamkit.Message;
import org.roamkit.Prose;
import org.roamkit.Setting;
import org.roamkit.numeric.PrincipalComponents;
import org.roamkit.study.Projection;
import org.roamkit.study.StimulusSet;
import org.roamkit.study.Study;
import org.roamkit.study.Unit;

/**
 * Puts the first principal components in the place of the stimuli's features. Sets with the same features share their
 * components, so that pc1 means one thing for every subject and set. Responses and categories play no part.
 *
 * @param count how many to keep; 0 leaves the features as they are
 */
public record Components(int count) {
    public Components {
        if (count < 0) {
            throw new InputException(Message.of(Setting.COMPONENTS, " must be 1 or more, not " + count));
        }
    }

    /** The study on its components, with a note that says so. */
    public Study of(Study study) {
        if (count == 0) {
            return study;
        }
        Map<StimulusSet, StimulusSet> placed =
                place(Stream.concat(study.units().stream().map(Unit::set), study.sets().stream())
                        .toList());
        List<StimulusSet> sets = study.sets().stream().map(placed::get).toList();
        return study.with(
                sets, moved(study.units(), placed), note(sets).stream().toList());
    }

    /** Units whose stimuli all lie in one space. */
    public List<Unit> of(List<Unit> units) {
        return count == 0
                ? units
                : moved(units, place(units.stream().map(Unit::set).toList()));
    }

    private static List<Unit> moved(List<Unit> units, Map<StimulusSet, StimulusSet> placed) {
        return units.stream()
                .map(unit -> unit.in(placed.getOrDefault(unit.set(), unit.set())))
                .toList();
    }

    private Map<StimulusSet, StimulusSet> place(List<StimulusSet> sets) {
        IdentityHashMap<StimulusSet, StimulusSet> placed = new IdentityHashMap<>();
        Map<List<String>, List<StimulusSet>> alike = new LinkedHashMap<>();
        for (StimulusSet set : sets) {
            if (placed.put(set, set) == null) {
                alike.computeIfAbsent(set.features(), _ -> new ArrayList<>()).add(set);
            }
        }
        for (List<StimulusSet> own : alike.values()) {
            Projection projection = projection(own);
            own.forEach(set -> placed.put(set, projection.of(set)));
        }
        return placed;
    }

    /** Each place counts once, however many subjects saw a stimulus there. */
    private Projection projection(List<StimulusSet> sets) {
        double[][] points = sets.stream()
                .flatMap(set -> Stream.of(set.points()))
                .collect(Collectors.toCollection(() -> new TreeSet<double[]>(Arrays::compare)))
                .toArray(double[][]::new);
        if (points.length < 2) {
            throw new InputException(Message.of(
                    Setting.COMPONENTS,
                    " needs features that vary, and there are none"
                            + Prose.inSet(sets.getFirst().name())));
        }
        var found = PrincipalComponents.first(points, count);
        return new Projection(sets.getFirst().features(), found.mean(), found.loadings(), found.shareOfFirst(count));
    }

    /** What became of the features of these sets, if they are on components. */
    public static Optional<Message> note(List<StimulusSet> sets) {
        return describe(sets).map(what -> Message.of("Fitted " + what + "."));
    }

    /** As in "the first 10 principal components of the 512 features, which keep 64% of their variance". */
    public static Optional<String> describe(List<StimulusSet> sets) {
        List<Projection> all = sets.stream()
                .map(StimulusSet::projection)
                .filter(each -> !each.isNone())
                .toList();
        if (all.isEmpty()) {
            return Optional.empty();
        }
        String kept = span(all, each -> each.loadings().length);
        boolean isOne = kept.equals("1");
        return Optional.of("the first " + (isOne ? "principal component" : kept + " principal components") + " of the "
                + span(all, each -> each.features().size()) + " features, which " + (isOne ? "keeps " : "keep ")
                + span(all, each -> (int) Math.floor(100 * each.share() + 1e-9)) + "% of their variance");
    }

    private static String span(List<Projection> all, ToIntFunction<Projection> number) {
        IntSummaryStatistics range = all.stream().mapToInt(number).summaryStatistics();
        return Prose.whole(range.getMin())
                + (range.getMin() == range.getMax() ? "" : " to " + Prose.whole(range.getMax()));
    }
}
