package org.roamkit.report;

import static org.roamkit.report.Plot.PANEL;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.hipparchus.util.MathArrays;
import org.roamkit.model.Model;
import org.roamkit.model.Parameters;
import org.roamkit.numeric.Kernels;
import org.roamkit.stimulus.Grid;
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

    /** Each spec, and what it compares a point with. */
    private static final List<Map.Entry<String, String>> MODELS = List.of(
            Map.entry("gcm", "every exemplar"),
            Map.entry("wpsm", "the means"),
            Map.entry("pbi", "a boundary"),
            Map.entry("rxm1", "one roaming exemplar"),
            Map.entry("rxm2", "two, averaged"),
            Map.entry("spc2", "the nearer of two"));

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
        IntStream.range(0, 2).forEach(k -> Grid.add(stimuli, CATEGORIES.get(k), TRAINING[k]));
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
        for (var each : MODELS) {
            Model model = Model.parse(each.getKey());
            for (int k = 0; k < CATEGORIES.size(); k++) {
                for (double[] point : compared(model, k)) {
                    links.row(PROBE[0], PROBE[1], point[0], point[1], views.size(), k);
                }
            }
            probe.row(PROBE[0], PROBE[1], views.size());
            views.add(new View(new Unit(each.getValue(), List.of(), set, labels), model, parameters(model)));
        }
        return new Boundaries(views).plot().add(links, probe).scale("fill", "guide", "none");
    }

    private static List<double[]> compared(Model model, int category) {
        List<double[]> training = Arrays.asList(TRAINING[category]);
        List<double[]> roaming = Arrays.asList(ROAMING[category]).subList(0, model.stored());
        return switch (model.name()) {
            case "gcm" -> training;
            case "wpsm" -> List.of(Kernels.mean(TRAINING[category]));
            case "spc" ->
                List.of(Collections.min(
                        roaming, Comparator.comparingDouble(point -> MathArrays.distance(point, PROBE))));
            default -> roaming;
        };
    }

    private static Parameters parameters(Model model) {
        if (model.name().equals("pbi")) {
            return new Parameters(Map.of("b.feature 1", -0.8, "b.feature 2", 0.45, "t", -1.8));
        }
        Map<String, Double> values = new HashMap<>(Map.of("t", 0.0));
        values.putAll(
                switch (model.name()) {
                    case "gcm" -> Map.of("c", 0.6, "sigma", 0.5);
                    case "wpsm" -> Map.of("c", 0.3, "sigma", 0.2);
                    default -> Map.of("sigma", 1.2);
                });
        for (int j = 0; j < FEATURES.size(); j++) {
            values.put("alpha." + FEATURES.get(j), 0.5);
            for (int k = 0; k < CATEGORIES.size(); k++) {
                for (int m = 0; m < model.stored(); m++) {
                    values.put(Parameters.exemplar(CATEGORIES.get(k), m + 1, FEATURES.get(j)), ROAMING[k][m][j]);
                }
            }
        }
        return new Parameters(values);
    }
}
