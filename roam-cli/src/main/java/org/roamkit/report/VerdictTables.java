package org.roamkit.report;

import static org.roamkit.report.Words.when;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.roamkit.Prose;
import org.roamkit.inference.Comparison;
import org.roamkit.inference.Condition;
import org.roamkit.inference.HeadToHead;
import org.roamkit.inference.Lineup;
import org.roamkit.inference.Measure;
import org.roamkit.inference.Verdict;
import org.roamkit.inference.Verdict.Standing;
import org.roamkit.numeric.Quantile;
import org.roamkit.report.Grid.Cell;

/** The tables that show a verdict, in the report and in the terminal alike. Models are rows, named in words. */
public final class VerdictTables {
    /** So many conditions are shown side by side; the CSV tables have all. */
    public static final int MOST_CONDITIONS = 60;

    private static final int MOST_PAIRS = 1000;

    private VerdictTables() {}

    /** The table of {@link #standings} as rows of plain text, the header first, with the specs to type. */
    public static List<List<String>> standingsAsText(Comparison comparison, List<Measure> measures) {
        return standings(Scope.alone(comparison), measures, true).asText();
    }

    /** The table of {@link #conditions} in the same form: what is bold is in brackets. */
    public static List<List<String>> conditionsAsText(List<Verdict> parts) {
        return conditions("", "", parts).asText();
    }

    static Grid standings(Scope scope, List<Measure> measures, boolean hasSpecs) {
        Verdict verdict = scope.verdict();
        boolean isOfMany = scope.subjects() > 1;
        boolean hasStandings = verdict.canTest() && verdict.lineup().rivals().size() > 1;
        List<double[][]> values = measures.stream().map(verdict::values).toList();
        List<Cell> header = new ArrayList<>();
        if (hasStandings) {
            header.add(Cell.text("standing"));
        }
        if (isOfMany) {
            header.addAll(List.of(Cell.number("best for"), Cell.number("share")));
        }
        int k = header.size();
        header.add(Cell.number("k"));
        measures.forEach(measure -> header.add(Cell.number(Words.title(measure))));
        // With one subject the criterion decides, and on a narrow screen only the first columns are in view.
        int deciding = isOfMany || hasSpecs
                ? k
                : k + 1 + measures.indexOf(verdict.criterion().measure());
        header.add(k, header.remove(deciding));
        if (hasSpecs) {
            header.add(Cell.text("spec"));
        }
        var grid = new Grid(
                        scope.name("comparison"),
                        Words.join("The models compared", scope.label()),
                        caption(scope, hasStandings, measures))
                .row("model", header);
        for (int model : Scope.inOrder(verdict)) {
            List<Cell> cells = new ArrayList<>();
            if (hasStandings) {
                cells.add(Cell.text(
                        verdict.standing(model).map(Standing::toString).orElse("")));
            }
            if (isOfMany) {
                cells.addAll(List.of(
                        Cell.number(wins(verdict, model)),
                        Cell.number(scope.comparison().frequency(model), 2)));
            }
            cells.add(Cell.number(Words.span(scope.of(model).stream().mapToLong(result -> result.k()))));
            values.forEach(own -> cells.add(Cell.number(median(own, model), 2)));
            cells.add(k, cells.remove(deciding));
            if (hasSpecs) {
                cells.add(Cell.text(verdict.lineup().spec(model)));
            }
            grid.row(verdict.lineup().title(model), cells);
        }
        return grid;
    }

    private static String caption(Scope scope, boolean hasStandings, List<Measure> measures) {
        Verdict verdict = scope.verdict();
        String criterion = verdict.criterion().title();
        boolean lacksAicc = measures.contains(Measure.AICC)
                && Arrays.stream(verdict.values(Measure.AICC))
                        .flatMapToDouble(Arrays::stream)
                        .anyMatch(Double::isInfinite);
        return when(
                        hasStandings,
                        "A model is beaten if another is significantly better by " + criterion
                                + ", head to head (Wilcoxon signed-rank test, p < 0.05). ")
                + (scope.subjects() == 1
                        ? "In order of " + criterion + "; k is the number of free parameters."
                        : "“Best for” counts the " + scope.subject() + "s for whom it has the lowest "
                                + Words.title(verdict.criterion().measure())
                                + ". The share is a random-effects estimate for the population; unlike the count, it weighs how strong"
                                + " the evidence of each is. k is the"
                                + " number of free parameters, and the columns after it are medians over all "
                                + scope.subjects()
                                + " " + scope.subject() + "s, which need not follow the order of paired tests.")
                + when(
                        scope.units().size() > scope.subjects(),
                        " The fits of one " + scope.subject() + " are summed, and their variance is averaged.")
                + when(lacksAicc, " AICc does not exist where there are hardly more trials than parameters.");
    }

    static double median(double[][] values, int model) {
        return Quantile.median(
                Arrays.stream(values).mapToDouble(subject -> subject[model]).toArray());
    }

    private static String wins(Verdict verdict, int model) {
        return Prose.plain(Math.rint(10 * verdict.wins(model)) / 10);
    }

    /** A column for each condition that has a verdict of its own: counts of subjects or, with only one, their criterion. */
    static Grid conditions(String name, String label, List<Verdict> all) {
        List<Verdict> parts = all.stream()
                .filter(part -> !part.isDivided())
                .limit(MOST_CONDITIONS)
                .toList();
        Verdict any = all.getFirst();
        boolean isOfOne = areOfOneSubject(all);
        String caption = isOfOne
                ? "Each model's " + Words.title(any.criterion().measure()) + "; bold is the lowest."
                : "The number of subjects for whom each model is best by "
                        + any.criterion().title()
                        + ". Bold is a condition's winner, if it has one; a star marks a model that another beats there,"
                        + " head to head.";
        var grid = new Grid(
                        name,
                        Words.join("The models in each condition", label),
                        caption + when(parts.size() == MOST_CONDITIONS, " comparison.csv has any further conditions."))
                .header(
                        "model",
                        parts.stream().map(part -> heading(part.condition())).toList());
        for (int model : any.lineup().accounts()) {
            grid.row(
                    any.lineup().title(model),
                    parts.stream()
                            .map(part -> isOfOne ? ofOne(part, model) : ofMany(part, model))
                            .toList());
        }
        return grid;
    }

    /** The name of the file that sets the parts of a whole side by side. */
    static String nameOfConditions(Verdict whole) {
        return whole.condition().isAcrossGroups() ? "overview" : "sets";
    }

    public static boolean areOfOneSubject(List<Verdict> parts) {
        return parts.stream().allMatch(part -> part.subjects().size() == 1);
    }

    private static String heading(Condition condition) {
        return condition.label().substring(condition.set().isEmpty() ? 0 : "set ".length());
    }

    private static Cell ofOne(Verdict verdict, int model) {
        double value = verdict.values(verdict.criterion().measure())[0][model];
        return new Cell(Words.number(value, 2), true, verdict.wins(model) > 0, false);
    }

    private static Cell ofMany(Verdict verdict, int model) {
        return marked(wins(verdict, model), verdict.standing(model));
    }

    static Cell marked(String number, Optional<Standing> standing) {
        return new Cell(
                number,
                true,
                standing.equals(Optional.of(Standing.WINNER)),
                standing.equals(Optional.of(Standing.BEATEN)));
    }

    /** Every pair once, beginning with those of the model that leads. */
    static Grid headToHead(Scope scope) {
        Verdict verdict = scope.verdict();
        Lineup lineup = verdict.lineup();
        List<Integer> models = scope.drawn();
        List<HeadToHead> pairs = models.stream()
                .flatMap(model ->
                        models.stream().skip(models.indexOf(model) + 1L).map(rival -> verdict.pair(model, rival)))
                .toList();
        String caption =
                "Two-sided Wilcoxon signed-rank tests by " + verdict.criterion().title()
                        + ", over the subjects whom either model explains better than guessing; better and worse count"
                        + " those for whom the first model is so. The last column is the same test on held-out responses,"
                        + " where both models were cross-validated."
                        + when(pairs.size() > MOST_PAIRS, " These are the first; head-to-head.csv has all.");
        var grid = new Grid(scope.name("tests"), Words.join("The models head to head", scope.label()), caption)
                .row(
                        "model",
                        Stream.of(
                                        Stream.of("outcome", "rival").map(Cell::text),
                                        Stream.of("subjects", "better", "worse", "p")
                                                .map(Cell::number),
                                        Stream.of(Cell.text("held out")))
                                .flatMap(cells -> cells)
                                .toList());
        pairs.stream()
                .limit(MOST_PAIRS)
                .forEach(pair -> grid.row(
                        lineup.title(pair.model()),
                        List.of(
                                Cell.text(pair.outcome().toString()),
                                Cell.text(lineup.title(pair.rival())),
                                Cell.number(pair.subjects(), 0),
                                Cell.number(pair.better(), 0),
                                Cell.number(pair.worse(), 0),
                                Cell.number(Words.p(pair.p())),
                                Cell.text(verdict.heldOut(pair.model(), pair.rival())
                                        .map(test -> test.outcome() + ", " + Words.p(test.p()))
                                        .orElse(Words.NONE)))));
        return grid;
    }
}
