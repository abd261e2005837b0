package org.roamkit.report;

import static org.roamkit.Prose.count;
import static org.roamkit.report.Words.when;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.roamkit.Prose;
import org.roamkit.fit.Flag;
import org.roamkit.inference.Comparison;
import org.roamkit.inference.Measure;
import org.roamkit.inference.Result;
import org.roamkit.inference.StudyFits;
import org.roamkit.io.OutputFolder;
import org.roamkit.report.Block.Folded;
import org.roamkit.report.Block.Heading;
import org.roamkit.report.Block.Items;
import org.roamkit.report.Block.Paragraph;
import org.roamkit.report.Block.Verdict;
import org.roamkit.study.Unit;

/** The report of {@code roam fit}: the answer and its doubts first, then the figures, and last the methods. */
public final class FitReport {
    /** So many spaces and groups get a section each; any more are in the overview alone. */
    private static final int MOST_SCOPES = 12;

    private static final int MOST_VERDICTS = 3;
    private static final int MOST_SETS_OPEN = 5;
    private static final int MOST_NOTES_OPEN = 6;

    private final StudyFits fits;
    private final List<Scope> scopes;
    private final List<Block> blocks = new ArrayList<>();

    private FitReport(StudyFits fits) {
        this.fits = fits;
        List<Comparison> all = fits.overall();
        int shown = Math.min(all.size(), MOST_SCOPES);
        scopes = IntStream.range(0, shown)
                .mapToObj(s -> new Scope(
                        all.get(s),
                        fits.resultsOf(all.get(s)),
                        fits.scope(all.get(s)),
                        when(shown > 1, "-" + (s + 1)),
                        1.0 / shown))
                .toList();
    }

    /** Writes report.html, figures/ and tables/, for the caller to commit. */
    public static void write(StudyFits fits, OutputFolder folder) {
        new FitReport(fits).page().write(folder);
    }

    private Page page() {
        if (scopes.size() == 1) {
            addAnswer(scopes.getFirst());
            addDoubts();
            addFigures(scopes.getFirst());
        } else {
            addOverview();
            for (Scope scope : scopes) {
                blocks.add(new Heading("In " + scope.label()));
                addAnswer(scope);
                addFigures(scope);
            }
        }
        List<Block> pictures = Thumbnails.of(fits.study().sets());
        if (!pictures.isEmpty()) {
            blocks.add(new Heading("The stimuli"));
            blocks.addAll(pictures);
        }
        blocks.add(new Heading("Methods"));
        blocks.add(new Paragraph(Methods.of(fits)));
        return new Page(
                Page.titled("Models of categorization", fits.study().inputs()),
                about(),
                fits.study().simulated(),
                blocks);
    }

    private String about() {
        List<Unit> units = fits.study().units();
        long sets = units.stream().map(unit -> unit.set().name()).distinct().count();
        return Words.join(
                Methods.isPooled(units)
                        ? "Subjects pooled"
                        : count(units.stream().map(Unit::subject).distinct().count(), "subject"),
                when(sets > 1, sets + " stimulus sets"),
                count(units.stream().mapToLong(unit -> unit.trials().total()).sum(), "trial"),
                count(scopes.getFirst().specs().size(), "model"));
    }

    private void addOverview() {
        if (scopes.size() <= MOST_VERDICTS) {
            scopes.forEach(scope -> blocks.add(new Verdict(
                    "In " + scope.label() + ": " + scope.comparison().verdict())));
        } else {
            Map<String, List<String>> byWinner = new LinkedHashMap<>();
            for (Comparison each : fits.overall()) {
                byWinner.computeIfAbsent(Prose.listAll(each.best(Measure.AIC)), _ -> new ArrayList<>())
                        .add(fits.scope(each).replace(", ", "/"));
            }
            List<String> clauses = new ArrayList<>();
            byWinner.forEach((winner, where) -> clauses.add(winner + " in " + Prose.list(where)));
            blocks.add(new Verdict("By AIC the best model is " + String.join("; ", clauses) + "."));
        }
        blocks.add(ComparisonTables.overview(fits));
        if (scopes.size() < fits.overall().size()) {
            blocks.add(new Paragraph("The first " + scopes.size() + " of these "
                    + fits.overall().size()
                    + " have a section below. comparison.csv has all, and --where picks one for a report of its own."));
        }
        addDoubts();
        if (fits.hasSeveralSpaces()) {
            blocks.addAll(
                    List.of(new Heading("Which space"), ComparisonFigures.spaces(fits), ComparisonTables.spaces(fits)));
        }
    }

    private void addAnswer(Scope scope) {
        blocks.add(new Verdict((scope.comparison().verdict() + " " + fits.adequacy(scope.comparison())).strip()));
        blocks.add(ComparisonTables.main(scope));
    }

    private void addDoubts() {
        blocks.add(new Heading("What deserves doubt"));
        List<String> doubts =
                fits.flagCounts().keySet().stream().map(this::doubt).toList();
        blocks.add(doubts.isEmpty() ? new Paragraph("No fit was flagged.") : new Items(doubts));
        if (fits.notes().size() > MOST_NOTES_OPEN) {
            blocks.add(new Folded(
                    fits.notes().size() + " notes on the data and the models", List.of(new Items(fits.notes()))));
        } else if (!fits.notes().isEmpty()) {
            blocks.add(new Paragraph(String.join(" ", fits.notes())));
        }
    }

    /** Says whom a flag concerns: the subjects if it is about their responses, and otherwise the models. */
    private String doubt(Flag flag) {
        List<Result> flagged = fits.results().stream()
                .filter(result -> result.fit().estimate().flags().contains(flag))
                .toList();
        String meaning = flag.meaning() + " (" + flag + ").";
        if (flag == Flag.ONE_RESPONSE || flag == Flag.REVERSED_KEYS) {
            List<String> subjects =
                    flagged.stream().map(Result::subject).distinct().toList();
            return "For " + count(subjects.size(), "subject") + " (" + Prose.list(subjects) + "), " + meaning;
        }
        List<String> models = new ArrayList<>(scopes.getFirst().specs());
        boolean isOfAll =
                !models.retainAll(flagged.stream().map(Result::model).distinct().toList()) && models.size() > 2;
        return "In " + Prose.whole(flagged.size()) + " of "
                + count(fits.results().size(), "fit") + " ("
                + (isOfAll ? "across all models" : Prose.list(models)) + "), " + meaning;
    }

    private void addFigures(Scope scope) {
        var comparing = new ComparisonFigures(scope);
        var fitting = new FitFigures(scope);
        boolean hasRivals = scope.specs().size() > 1;
        if (hasRivals) {
            heading(scope, "Which model");
            blocks.add(comparing.aicDifferences());
            comparing.storedExemplars().ifPresent(blocks::add);
        }
        addTables(scope);
        heading(scope, "What the fits look like");
        blocks.add(fitting.observedAgainstPredicted());
        fitting.attention().ifPresent(blocks::add);
        blocks.addAll(Boundaries.of(scope));
        if (hasRivals || fits.plan().bootstrap() > 0) {
            heading(scope, "Whether to trust the winner");
        }
        if (hasRivals) {
            blocks.add(comparing.criteria());
            if (scope.subjects() > 1) {
                blocks.add(comparing.randomEffects());
            }
            if (fits.plan().folds() > 0) {
                blocks.add(comparing.crossValidation(fits.plan().folds()));
            }
        }
        if (fits.plan().bootstrap() > 0) {
            blocks.addAll(List.of(fitting.intervals(), fitting.testOfFit()));
        }
    }

    /** Where there are several scopes, their names are the headings. */
    private void heading(Scope scope, String text) {
        if (scope.label().isEmpty()) {
            blocks.add(new Heading(text));
        }
    }

    private void addTables(Scope scope) {
        List<Comparison> sets = fits.bySet(scope.comparison());
        if (sets.size() > 1) {
            Grid grid = ComparisonTables.bySet(scope, sets);
            blocks.add(sets.size() <= MOST_SETS_OPEN ? grid : new Folded("The models within each set", List.of(grid)));
        }
        if (scope.specs().size() > 1 && scope.subjects() > 1) {
            blocks.add(new Folded("The tests' p values", List.of(ComparisonTables.tests(scope))));
            blocks.add(
                    new Folded("Each subject's AIC differences and flags", List.of(ComparisonTables.bySubject(scope))));
        }
    }
}
