package org.roamkit.stimulus;

import static org.roamkit.stimulus.DrawingKind.BRUNSWIK;
import static org.roamkit.stimulus.DrawingKind.CARTOON;
import static org.roamkit.stimulus.DrawingKind.FISH;
import static org.roamkit.stimulus.LevelMapping.axis;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.roamkit.stimulus.LevelMapping.Axis;
import org.roamkit.study.Stimulus;
import org.roamkit.study.StimulusSet;

/** Experiment 1 of Peters, Gabbiani and Koch (2003): twenty points of a 3 x 3 x 3 x 3 grid, drawn in five ways. */
final class Experiment1 {
    private static final double[][] A = {{-1, 1, 0, 1}, {0, -1, 1, 0}, {-1, 0, 0, 0}, {-1, 0, 1, 0}, {-1, 0, 1, -1}};
    private static final double[][] B = {{1, -1, -1, 1}, {0, 0, -1, -1}, {1, -1, 1, 1}, {1, -1, 1, -1}, {1, -1, -1, -1}
    };
    private static final double[][] TRANSFER = {
        {1, 1, 0, 0},
        {0, 1, -1, -1},
        {1, 0, 0, 0},
        {1, 0, 1, 1},
        {0, 0, 0, -1},
        {1, 1, 0, 1},
        {-1, -1, 1, 0},
        {0, -1, 0, 0}
    };
    private static final double[][] CATEGORY_MEANS = {{-.8, 0, .6, 0}, {.8, -.8, -.2, -.2}};

    /** The first set's category means as the study showed them: EH, ES, NL and MH, each within 0.01 of the mean. */
    private static final double[][] MEANS_ON_RECORD = {{.34, .70, .53, -.77}, {.48, .62, .46, -.79}};

    private Experiment1() {}

    static Design design() {
        Axis eh = axis(BRUNSWIK, "EH", .32, .42, .50);
        Axis es = axis(BRUNSWIK, "ES", .59, .70, .81);
        Axis nl = axis(BRUNSWIK, "NL", .40, .48, .56);
        Axis mh = axis(BRUNSWIK, "MH", -.85, -.77, -.69);
        return new Design(List.of(
                asOnRecord(draw("brunswik1", BRUNSWIK, eh, es, nl, mh).set()),
                draw("brunswik2", BRUNSWIK, nl, mh, eh, es),
                draw("brunswik3", BRUNSWIK, mh, eh, nl, es),
                draw(
                        "cartoon",
                        CARTOON,
                        axis(CARTOON, "EH", .2, .4, .6),
                        axis(CARTOON, "ES", 2.0, 2.2, 2.4),
                        axis(CARTOON, "NL", .7, .9, 1.1),
                        axis(CARTOON, "MH", -2.1, -1.9, -1.7)),
                draw(
                        "fish",
                        FISH,
                        axis(FISH, "TF", 1, 0, -1),
                        axis(FISH, "VF", -1, 0, 1),
                        axis(FISH, "DF", 1, 0, -1),
                        axis(FISH, "MA", 1, 0, -1))));
    }

    private static DrawnSet draw(String name, DrawingKind kind, Axis... axes) {
        List<Stimulus> levels = new ArrayList<>();
        LevelMapping.add(levels, "A", A);
        LevelMapping.add(levels, "B", B);
        LevelMapping.add(levels, "", TRANSFER);
        LevelMapping.add(levels, "", CATEGORY_MEANS);
        return new DrawnSet(new LevelMapping(kind, List.of(axes)).place(name, levels, 0), kind, Map.of());
    }

    private static DrawnSet asOnRecord(StimulusSet set) {
        double[][] points = set.points();
        System.arraycopy(MEANS_ON_RECORD, 0, points, points.length - 2, 2);
        return new DrawnSet(set.at(set.features(), points), BRUNSWIK, Map.of());
    }
}
