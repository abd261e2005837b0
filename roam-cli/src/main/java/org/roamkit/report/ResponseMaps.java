package org.roamkit.report;

import static org.roamkit.report.Words.when;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.roamkit.inference.Verdict;
import org.roamkit.report.Predictions.Condition;
import org.roamkit.report.Predictions.Total;
import org.roamkit.study.NaturalOrder;
import org.roamkit.study.StimulusSet;
import org.roamkit.study.Unit;

/** The responses to each stimulus beside what the leading models predict, for each condition with all of its people together. */
record ResponseMaps(Predictions predictions, List<String> groupColumns) {
    private static final int MOST_CONDITIONS = 12;

    /** One fewer on a page of many sections. */
    private static final int MOST_MODELS = 3;

    private static final int ON_A_SHEET = 4;

    /** No more of a condition's stimuli are drawn. */
    static final int MOST_STIMULI = 300;

    /**
     * One condition.
     *
     * @param models the leading ones, as positions in the lineup
     * @param totals for each of those, the same stimuli in the same order
     */
    record Row(
            String label,
            List<String> categories,
            List<String> features,
            List<Integer> models,
            List<List<Total>> totals) {}

    /** One condition, as its first unit shows it. Only a plane that all of its people share can be drawn. */
    private record Part(Unit unit, boolean isPlane) {}

    List<Block> blocks() {
        Scope scope = predictions.scope;
        Map<Condition, Part> all = new LinkedHashMap<>();
        scope.of(0).stream()
                .flatMap(result -> result.fit().units().stream())
                .forEach(unit -> all.compute(
                        Condition.of(unit),
                        (_, part) -> part == null
                                ? new Part(
                                        unit,
                                        unit.set().features().size() == 2
                                                && unit.set().varyingFeatures().size() == 2)
                                : new Part(part.unit, part.isPlane && agree(part.unit.set(), unit.set()))));
        List<Part> shown = all.values().stream()
                .sorted(Comparator.comparing(part -> label(part.unit), NaturalOrder.IDS))
                .limit((long) Math.max(ON_A_SHEET, MOST_CONDITIONS * scope.share()))
                .toList();
        List<Figure> sheets = new ArrayList<>();
        for (List<Part> sheet : Charts.sheets(shown, this::form, ON_A_SHEET)) {
            sheets.add(figure(
                    sheet, scope.name("responses") + when(!sheets.isEmpty(), "-sheet" + (sheets.size() + 1))));
        }
        List<Block> blocks = Charts.firstOpen(sheets, "The other conditions, stimulus by stimulus");
        if (shown.size() < all.size()) {
            blocks.add(new Block.Paragraph("These are the first " + shown.size() + " of " + all.size()
                    + " conditions; predictions.csv has all."));
        }
        return blocks;
    }

    /** Whether the stimuli that two sets share lie at the same places, as they do not in people's own spaces. */
    private static boolean agree(StimulusSet one, StimulusSet other) {
        return Charts.sample(other.stimuli(), 3).stream().allMatch(each -> {
            int at = one.indexOf(each.id());
            return at < 0 || Arrays.equals(one.stimuli().get(at).features(), each.features());
        });
    }

    /** Conditions of one form share a figure. */
    private Object form(Part part) {
        StimulusSet set = part.unit.set();
        return part.isPlane
                ? List.of(set.categories(), set.features())
                : set.categories().size() == 2 ? set.categories() : "many";
    }

    private String label(Unit unit) {
        return Words.join(unit.set().name(), Words.group(groupColumns, unit.group()));
    }

    private Figure figure(List<Part> parts, String name) {
        Scope scope = predictions.scope;
        List<String> categories = parts.getFirst().unit.set().categories();
        boolean isPlane = parts.getFirst().isPlane;
        String caption = (isPlane ? ResponsePlanes.caption(categories) : ResponseProfiles.caption(categories))
                + when(
                        scope.subjects() > 1 && !scope.isPooled(),
                        " All people are taken together, each predicted by their own fit; people who differ can average to a pattern that none of them shows.")
                + when(scope.isSequence(), " Shares are over all scored trials.")
                + when(
                        parts.stream().anyMatch(part -> part.unit.set().size() > MOST_STIMULI),
                        " An even sample of " + MOST_STIMULI + " stimuli is drawn.");
        return new Figure(name, "Observed and predicted responses to each stimulus", caption, () -> {
            List<Row> rows = parts.stream().map(part -> row(part.unit)).toList();
            return isPlane ? ResponsePlanes.plot(rows, scope) : ResponseProfiles.plot(rows, scope);
        });
    }

    private Row row(Unit unit) {
        Scope scope = predictions.scope;
        Verdict own = scope.verdict().parts().stream()
                .filter(part -> part.condition().set().equals(unit.set().name())
                        && (part.condition().isAcrossGroups()
                                || part.condition().group().equals(unit.group())))
                .findFirst()
                .orElse(scope.verdict());
        List<Integer> models = scope.leadingIn(own).stream()
                .limit(scope.share() < 1.0 / ON_A_SHEET ? MOST_MODELS - 1 : MOST_MODELS)
                .toList();
        return new Row(
                label(unit),
                unit.set().categories(),
                unit.set().features(),
                models,
                models.stream()
                        .map(model -> Charts.sample(
                                List.copyOf(predictions
                                        .of(model)
                                        .totals()
                                        .getOrDefault(Condition.of(unit), Map.of())
                                        .values()),
                                MOST_STIMULI))
                        .toList());
    }
}
