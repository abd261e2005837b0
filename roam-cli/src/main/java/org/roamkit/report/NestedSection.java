package org.roamkit.report;

import static org.roamkit.report.Words.when;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.roamkit.inference.LikelihoodRatio;
import org.roamkit.inference.NestedTests;
import org.roamkit.inference.NestedTests.Sum;
import org.roamkit.inference.StudyFits;
import org.roamkit.report.Grid.Cell;

/** The likelihood-ratio tests, summed over subjects, for the report and the terminal. */
public final class NestedSection {
    private static final int MOST_ROWS = 30;

    private final StudyFits fits;
    private final List<Sum> all;
    private final List<Sum> shown;

    /** The reasons that chi-square does not apply, which the table gives by number. */
    private final List<String> notes;

    public NestedSection(StudyFits fits) {
        this.fits = fits;
        all = NestedTests.of(fits).sums();
        shown = all.subList(0, Math.min(all.size(), MOST_ROWS));
        notes = shown.stream()
                .map(sum -> sum.total().note())
                .filter(note -> !note.isEmpty())
                .distinct()
                .toList();
    }

    public boolean isEmpty() {
        return all.isEmpty();
    }

    List<Block> blocks() {
        return isEmpty()
                ? List.of()
                : List.of(new Block.Heading("Which parameters are needed"), grid(fits.lineup()::title));
    }

    public List<List<String>> asText() {
        return grid(fits.lineup()::spec).asText();
    }

    private boolean isSummed() {
        return fits.units().size() > fits.spaces().size();
    }

    private Grid grid(IntFunction<String> nameOf) {
        var grid = new Grid("nested", "Likelihood-ratio tests", String.join(" ", key()));
        List<Cell> header = new ArrayList<>(List.of(Cell.text("general")));
        List.of("chi2", "df", "p").forEach(heading -> header.add(Cell.number(heading)));
        if (isSummed()) {
            header.add(Cell.number("p < 0.05"));
        }
        if (!notes.isEmpty()) {
            header.add(Cell.number("note"));
        }
        grid.row("restricted", header);
        for (Sum sum : shown) {
            LikelihoodRatio test = sum.total();
            List<Cell> cells = new ArrayList<>(List.of(
                    Cell.text(nameOf.apply(sum.pair().general())),
                    Cell.number(test.chi2(), 2),
                    Cell.number(test.df(), 0),
                    Cell.number(Double.isNaN(test.p()) ? "–" : Words.p(test.p()))));
            if (isSummed()) {
                cells.add(Cell.number(sum.tested() == 0 ? "–" : sum.significant() + "/" + sum.tested()));
            }
            if (!notes.isEmpty()) {
                cells.add(Cell.number(when(!test.note().isEmpty(), Integer.toString(1 + notes.indexOf(test.note())))));
            }
            grid.row(
                    nameOf.apply(sum.pair().restricted())
                            + when(
                                    fits.hasSeveralSpaces(),
                                    " in " + sum.units().getFirst().space()),
                    cells);
        }
        return grid;
    }

    /** The sentences that explain the table. */
    public List<String> key() {
        List<String> key = new ArrayList<>(
                List.of(
                        "The restricted model is the general one with parameters fixed or shared; a small p says that it fits worse."));
        if (isSummed()) {
            key.add(
                    "Each test is summed over all fits, so a few subjects can decide it; p < 0.05 counts the single fits,"
                            + " of those with a p.");
        }
        notes.forEach(note -> key.add("Note " + (1 + notes.indexOf(note)) + ": " + note + "."));
        if (shown.stream().anyMatch(sum -> sum.total().obstacle().isPresent())) {
            key.add(
                    fits.plan().bootstrap() == 0
                            ? "Where chi-square does not apply, --bootstrap 1000 gives the p."
                            : "Where chi-square does not apply, the p is from "
                                    + fits.plan().bootstrap() + " bootstrap samples, and so is at least 1/"
                                    + (fits.plan().bootstrap() + 1) + ".");
        }
        if (isSummed() || shown.size() < all.size()) {
            key.add("nested.csv has every test.");
        }
        return key;
    }

    /** For the methods. */
    String methods() {
        return when(
                !isEmpty(),
                " Nested models were compared by likelihood-ratio tests"
                        + when(isSummed(), ", for each fit and summed over fits,")
                        + " against the chi-square distribution. Where that does not apply, as with a value at a bound or"
                        + " with fitted exemplars, "
                        + when(isSummed(), "or where a significant sum would not be so with its df subtracted, ")
                        + (fits.plan().bootstrap() == 0
                                ? "no p is given."
                                : "the p came from refitting both models to samples simulated from the restricted fit."));
    }
}
