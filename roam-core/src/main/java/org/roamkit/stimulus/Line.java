package org.roamkit.stimulus;

import java.awt.geom.Line2D;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** One straight line through the middle of the picture. */
final class Line {
    private static final Feature LENGTH = new Feature("length", 150, 0, 2000, "from end to end");
    private static final Feature ANGLE = new Feature("angle", 45, -360, 360, "degrees anticlockwise from horizontal");

    static final List<Feature> PARAMETERS = List.of(LENGTH, ANGLE);

    /** A unit is a pixel at the size that an experiment uses unless it is told another. */
    static final Viewport FRAME = new Viewport(0, 0, 280);

    private Line() {}

    static List<Mark> draw(ToDoubleFunction<Feature> value) {
        double angle = Math.toRadians(value.applyAsDouble(ANGLE));
        double x = value.applyAsDouble(LENGTH) / 2 * StrictMath.cos(angle);
        double y = value.applyAsDouble(LENGTH) / 2 * StrictMath.sin(angle);
        return List.of(Mark.line(new Line2D.Double(-x, -y, x, y)));
    }
}
