package org.roamkit.report;

import static org.roamkit.report.Plot.PANEL;
import static org.roamkit.report.Words.when;

import java.util.List;
import java.util.stream.IntStream;
import org.roamkit.inference.CheckedFit;
import org.roamkit.inference.Measure;
import org.roamkit.inference.SpaceContrast;
import org.roamkit.inference.StudyFits;
import org.roamkit.report.Grid.Cell;

/** The comparison of each further space with the first. */
final class SpacesSection {

    private SpacesSection() {}

    static List<Block> of(StudyFits fits) {
        return List.of(new Block.Heading("Which space"), figure(fits), table(fits));
    }

    private static Grid table(StudyFits fits) {
        var grid = new Grid(
                        "spaces",
                        "Each space against " + fits.contrasts().getFirst().reference(),
                        "The mean loss in % variance explained, the correlation of the fits' variance explained in the"
                                + " two spaces (given five fits), and p of the Wilcoxon signed-rank test on −ln L. A star marks fits that"
                                + " are significantly worse.")
                .header("", List.of("variance lost", "correlation", "p"));
        for (SpaceContrast each : fits.contrasts()) {
            grid.row(
                    each.space() + ": "
                            + (each.model().isEmpty()
                                    ? "all models"
                                    : fits.lineup().title(fits.lineup().specs().indexOf(each.model()))),
                    List.of(
                            new Cell(Words.number(each.varianceLoss(), 2), true, false, each.isWorse()),
                            Cell.number(each.correlation(), 3),
                            Cell.number(Words.p(each.p()))));
        }
        return grid;
    }

    /** Each fit in every further space against the same fit in the first. */
    private static Figure figure(StudyFits fits) {
        List<String> spaces = fits.spaces();
        List<List<CheckedFit>> results =
                fits.verdicts().wholes().stream().map(StudyFits::placed).toList();
        int each = results.getFirst().size();
        List<Integer> shown =
                Charts.sample(IntStream.range(0, each).boxed().toList(), Math.max(1, Charts.MOST_DOTS / spaces.size()));
        String caption =
                "Each dot is one model's fit to the same responses in two spaces. Below the diagonal, the fit is worse than in "
                        + spaces.getFirst() + "."
                        + when(shown.size() < each, " An even sample of " + shown.size() + " fits is drawn.");
        return new Figure("spaces", "The same fits in each space", caption, () -> {
            var dots = new Layer("point", "x", "y", PANEL)
                    .with("color", Palette.BLUE)
                    .with("alpha", 0.5)
                    .with("size", 2.4);
            for (int space = 1; space < spaces.size(); space++) {
                for (int i : shown) {
                    dots.row(
                            Measure.VARIANCE.of(results.getFirst().get(i)),
                            Measure.VARIANCE.of(results.get(space).get(i)),
                            space - 1);
                }
            }
            return Charts.panels(spaces.subList(1, spaces.size()), 3, "fixed")
                    .add(dots, Charts.diagonal())
                    .axes("% variance explained in " + Labels.shorten(spaces.getFirst(), 30), "% variance explained");
        });
    }
}
