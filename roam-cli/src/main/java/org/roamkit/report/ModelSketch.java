package org.roamkit.report;

import static org.roamkit.report.Plot.PANEL;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.hipparchus.util.MathArrays;
import org.roamkit.model.Model;
import org.roamkit.model.Parameter;
import org.roamkit.model.Parameters;
import org.roamkit.numeric.Kernels;
import org.roamkit.stimulus.LevelMapping;
import org.roamkit.study.Stimulus;
import org.roamkit.study.StimulusSet;
import org.roamkit.study.Trials;
import org.roamkit.study.Unit;

/** The paper's Figure 4: how each model classifies a point in a plane, on made-up categories. */
final class ModelSketch {
    private static final List<String> FEATURES = List.of("feature 1", "feature 2");
    private static final List<String> CATEGORIES = List.of("A", "B");
    private static final double[][][] TRAINING = {
        {{1, 4}, {1.5, 8}, {5, 9}, {4.2, 6.4}, {2.6, 3}}, {{5, 1}, {9, 1.5}, {9, 7}, {7.4, 6}, {6.4, 3}}
    };

    /** Within the hulls, as fitted exemplars must be. */
    private static final double[][][] ROAMING = {{{2.2, 4}, {4.2, 8.2}}, {{6.4, 1.8}, {8.2, 5.8}}};

    private static final double[] PROBE = {4.3, 4.7};

    /** A spec with its parameters fixed, and the points of a category that it compares a stimulus with. */
    private record Sketch(String spec, String title, IntFunction<List<double[]>> compared) {}

    private static final List<Sketch> SKETCHES = List.of(
            new Sketch("gcm:c=0.6:sigma=0.5:t=0", "every exemplar", k -> List.of(TRAINING[k])),
            new Sketch("wpsm:c=0.3:sigma=0.2:t=0", "the means", k -> List.of(Kernels.mean(TRAINING[k]))),
            new Sketch("pbi:b.feature 1=-0.8:b.feature 2=0.45:t=-1.8", "a boundary", _ -> List.of()),
            new Sketch("rxm1:sigma=1.2:t=0", "one roaming exemplar", k -> List.of(ROAMING[k][0])),
            new Sketch("rxm2:sigma=1.2:t=0", "two, averaged", k -> List.of(ROAMING[k])),
            new Sketch(
                    "spc2:sigma=1.2:t=0",
                    "the nearer of two",
                    k -> List.of(Collections.min(
                            List.of(ROAMING[k]),
                            Comparator.comparingDouble(point -> MathArrays.distance(point, PROBE))))));

    private ModelSketch() {}

    static Figure figure() {
        return Figure.ofSvg(
                "figure4",
                "Figure 4",
                "How each model classifies a point (the cross), on made-up categories with parameters chosen for the"
                        + " picture. Dashed lines join the point to what it is compared with; pbi uses only its distance"
                        + " from the boundary. Dots are training exemplars, shading is their hull, and diamonds are roaming"
                        + " exemplars. The black line is the decision boundary, and thin lines are where a category's"
                        + " probability is 0.75 and 0.9.",
                () -> plot().svg("figure4", false));
    }

    private static Plot plot() {
        List<Stimulus> stimuli = new ArrayList<>();
        IntStream.range(0, 2).forEach(k -> LevelMapping.add(stimuli, CATEGORIES.get(k), TRAINING[k]));
        StimulusSet set = StimulusSet.of("", FEATURES, stimuli);
        Trials labels = Trials.ofCounts(stimuli.stream()
                .map(each -> each.categories().contains("A") ? new int[] {1, 0} : new int[] {0, 1})
                .toArray(int[][]::new));
        var links = new Layer("segment", "x", "y", "xend", "yend", PANEL, "color")
                .with("linetype", "dashed")
                .with("size", 0.7)
                .with("show_legend", false);
        var probe = new Layer("point", "x", "y", PANEL)
                .with("shape", 4)
                .with("color", Palette.INK)
                .with("size", 5)
                .with("stroke", 2);
        List<View> views = new ArrayList<>();
        for (Sketch each : SKETCHES) {
            Model model = Model.parse(each.spec);
            for (int k = 0; k < CATEGORIES.size(); k++) {
                for (double[] point : each.compared.apply(k)) {
                    links.row(PROBE[0], PROBE[1], point[0], point[1], views.size(), k);
                }
            }
            probe.row(PROBE[0], PROBE[1], views.size());
            views.add(new View(
                    new Unit(each.title, List.of(), set, labels),
                    Model.parse(each.spec.split(":", 2)[0]),
                    parameters(model)));
        }
        return new BoundarySheet(views).plot().add(links, probe).scale("fill", "guide", "none");
    }

    /** Those that the spec fixes, with even attention and the exemplars above. */
    private static Parameters parameters(Model model) {
        Map<String, Double> values = new HashMap<>(model.fixed());
        for (int j = 0; j < FEATURES.size(); j++) {
            for (Parameter declared : model.family().parameters()) {
                if (declared.kind() == Parameter.Kind.ATTENTION) {
                    values.put(declared.of(FEATURES.get(j)), 0.5);
                }
            }
            for (int k = 0; k < CATEGORIES.size(); k++) {
                for (int m = 0; m < model.stored(); m++) {
                    values.put(Parameters.exemplar(CATEGORIES.get(k), m + 1, FEATURES.get(j)), ROAMING[k][m][j]);
                }
            }
        }
        return new Parameters(values);
    }
}
