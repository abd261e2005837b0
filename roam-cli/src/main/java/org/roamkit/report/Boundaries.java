package org.roamkit.report;

import static org.roamkit.report.Words.when;

import java.util.ArrayList;
import java.util.List;
import org.roamkit.Prose;
import org.roamkit.inference.CheckedFit;
import org.roamkit.model.FeatureUse;
import org.roamkit.model.Parameters;
import org.roamkit.study.Unit;

/** A panel for each subject: their responses, and how their own best model divides the stimuli. */
final class Boundaries {
    private static final int ON_A_SHEET = 12;

    /** What keeps a report to a few megabytes: so many stimuli in all panels, each category's lines counting for some more. */
    private static final int MOST_MARKS = 42_000;

    private static final int MARKS_OF_A_CATEGORY = 12;

    private Boundaries() {}

    static List<Block> of(Scope scope) {
        // A plane through two of a network's features would show nothing of a boundary.
        List<CheckedFit> best = scope.units().stream()
                .map(unit -> unit.of(scope.best(unit)))
                .filter(result -> !new FeatureUse(result.fit().model())
                        .areMany(result.fit().units().getFirst().set()))
                .toList();
        if (best.isEmpty()) {
            return List.of();
        }
        long marks = best.stream()
                .flatMap(result -> result.fit().units().stream())
                .mapToLong(unit ->
                        (long) MARKS_OF_A_CATEGORY * unit.set().categories().size()
                                + Math.min(unit.set().size(), BoundarySheet.MOST_STIMULI))
                .sum();
        double share = Math.min(1, MOST_MARKS * scope.share() / marks);
        List<CheckedFit> shown = Charts.sample(best, Math.max(1, (int) (share * best.size())));
        List<Figure> sheets = sheets(scope, shown);
        List<Block> blocks =
                Charts.firstOpen(sheets, "The others' boundaries, on " + Prose.count(sheets.size() - 1, "more sheet"));
        if (shown.size() < best.size()) {
            blocks.add(new Block.Paragraph("To keep this page small, " + shown.size() + " of the "
                    + Prose.whole(best.size()) + " fits are drawn, spread evenly over the study. To see another, fit"
                    + " it alone with --where subject=NAME: its results will be the same."));
        }
        return blocks;
    }

    private static List<Figure> sheets(Scope scope, List<CheckedFit> results) {
        List<View> all = new ArrayList<>();
        for (CheckedFit result : results) {
            List<Parameters> parameters = result.fit().parametersByUnit();
            for (int u = 0; u < parameters.size(); u++) {
                Unit unit = result.fit().units().get(u);
                String group = when(!unit.group().equals(result.group()), String.join("/", unit.group()));
                var view = new View(unit, result.fit().model(), parameters.get(u), group);
                if (!view.features().isEmpty()) {
                    all.add(view);
                }
            }
        }
        List<Figure> sheets = new ArrayList<>();
        for (List<View> views : Charts.sheets(
                all,
                view -> List.of(view.unit.set().categories(), view.features().size()),
                ON_A_SHEET)) {
            var sheet = new BoundarySheet(views);
            String title = (scope.isPooled() || scope.subjects() == 1 ? "The" : "Each person's") + " best model, by "
                    + scope.verdict().criterion().title()
                    + when(
                            all.size() > views.size(),
                            ": " + views.getFirst().unit.subject() + " to "
                                    + views.getLast().unit.subject());
            sheets.add(new Figure(
                    scope.name("boundaries") + when(!sheets.isEmpty(), "-sheet" + (sheets.size() + 1)),
                    title,
                    sheet.caption(),
                    sheet::plot));
        }
        return sheets;
    }
}
