package org.roamkit.report;

import static org.roamkit.report.Plot.PANEL;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.roamkit.stimulus.Design;
import org.roamkit.stimulus.DrawnSet;
import org.roamkit.stimulus.Plates;
import org.roamkit.study.Stimulus;
import org.roamkit.study.StimulusSet;

/** The paper's Figures 1 to 3, which show its stimuli and designs, and so are never marked as simulated. */
final class PaperFigures {
    private static final List<String> ROLES = List.of("A", "B", "transfer");

    private PaperFigures() {}

    static List<Figure> stimuli() {
        List<DrawnSet> first = Design.builtIn("experiment1").orElseThrow().drawnSets();
        List<DrawnSet> second = Design.builtIn("experiment2").orElseThrow().drawnSets();
        List<DrawnSet> kinds = first.stream()
                .map(DrawnSet::kind)
                .distinct()
                .map(kind -> first.stream()
                        .filter(each -> each.kind() == kind)
                        .findFirst()
                        .orElseThrow())
                .toList();
        String overlay = " the training exemplars of both categories, laid over one another.";
        return List.of(
                Figure.ofSvg(
                        "figure1",
                        "Figure 1",
                        "Three samples of each kind of stimulus: Brunswik faces, cartoon faces and fish. Four features of"
                                + " each vary.",
                        () -> Plates.samples(kinds, 3, 160)),
                Figure.ofSvg(
                        "figure2a",
                        "Figure 2a",
                        "The 20 stimuli of Experiment 1 on all six pairs of dimensions, in the units of the first set:"
                                + " eye height (EH), eye separation (ES), nose length (NL) and mouth height (MH). Marks"
                                + " that would coincide are set side by side.",
                        () -> design(first.getFirst().set()).svg("figure2a", false)),
                Figure.ofSvg(
                        "figure2b",
                        "Figure 2b",
                        "The five sets of Experiment 1:" + overlay,
                        () -> Plates.overlaid(first, Palette.colours(2), first.size(), Plot.WIDE / first.size())),
                Figure.ofSvg(
                        "figure3",
                        "Figure 3",
                        "The twelve sets of Experiment 2, turned in steps of 15° in the plane of eye height and eye"
                                + " separation:" + overlay,
                        () -> Plates.overlaid(second, Palette.colours(2), 4, Plot.WIDE / 4)));
    }

    private static Plot design(StimulusSet set) {
        List<String> features = set.features();
        List<String> titles = new ArrayList<>();
        var marks = new Layer("point", "x", "y", PANEL, "fill", "shape")
                .with("color", Palette.INK)
                .with("stroke", 0.5)
                .with("size", 3);
        for (int x = 0; x < features.size(); x++) {
            for (int y = x + 1; y < features.size(); y++) {
                addPanel(marks, set, x, y, titles.size());
                titles.add("→ " + features.get(x) + "   ↑ " + features.get(y));
            }
        }
        return Charts.panels(titles, 3, "free")
                .add(marks)
                .key("stimulus", ROLES, "fill", "shape")
                .axes("the feature marked → above each panel", "the feature marked ↑");
    }

    private static void addPanel(Layer marks, StimulusSet set, int x, int y, int panel) {
        var across = Arrays.stream(set.points()).mapToDouble(point -> point[x]).summaryStatistics();
        double step = 0.045 * (across.getMax() - across.getMin());
        for (Stimulus stimulus : set.stimuli()) {
            double[] at = stimulus.features();
            List<Stimulus> coinciding = set.stimuli().stream()
                    .filter(other -> other.features()[x] == at[x] && other.features()[y] == at[y])
                    .toList();
            int role =
                    stimulus.isTrained() ? ROLES.indexOf(stimulus.categories().getFirst()) : ROLES.size() - 1;
            marks.row(
                    at[x] + step * (coinciding.indexOf(stimulus) - (coinciding.size() - 1) / 2.0),
                    at[y],
                    panel,
                    role,
                    role);
        }
    }
}
