package org.roamkit.stimulus;

import java.awt.geom.Line2D;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** The schematic face of Brunswik and Reiter. */
final class BrunswikFace {
    private static final Feature EH = new Feature("EH", 0.42, -1.2, 1.1, "eye height");
    private static final Feature ES = new Feature("ES", 0.70, 0, 1.4, "eye separation");
    private static final Feature NL = new Feature("NL", 0.48, 0, 2.2, "nose length");
    private static final Feature MH = new Feature("MH", -0.77, -1.2, 1.1, "mouth height");
    static final List<Feature> PARAMETERS = List.of(EH, ES, NL, MH);

    /** 48 pixels a unit in a picture of 128. */
    static final Viewport FRAME = new Viewport(0, 0, 128 / 48.0);

    private BrunswikFace() {}

    static List<Mark> draw(ToDoubleFunction<Feature> value) {
        List<Mark> marks = new ArrayList<>();
        marks.add(Mark.line(Mark.loop(-.7, .2, -.7, 1.4, .7, 1.4, .7, .2, .6, -1.7, -.6, -1.7, -.7, .2)));
        for (int side : new int[] {-1, 1}) {
            double x = side * value.applyAsDouble(ES) / 2;
            double y = value.applyAsDouble(EH);
            marks.add(Mark.line(Mark.ellipse(x, y, .185, .1)));
            marks.add(Mark.area(Mark.ellipse(x, y, .07, .07)));
        }
        double nose = value.applyAsDouble(NL) / 2;
        marks.add(Mark.line(new Line2D.Double(0, -nose, 0, nose)));
        double mouth = value.applyAsDouble(MH);
        marks.add(Mark.line(new Line2D.Double(-.2, mouth, .2, mouth)));
        return marks;
    }
}
