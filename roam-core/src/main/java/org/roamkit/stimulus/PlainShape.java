package org.roamkit.stimulus;

import java.awt.geom.Path2D;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** A triangle or a square, small or large, black or white. */
final class PlainShape {
    private static final Feature SHAPE = new Feature("shape", 0, 0, 1, "0 is a triangle, and 1 a square");
    private static final Feature COLOUR = new Feature("colour", 0, 0, 1, "0 is hollow, and 1 filled");
    private static final Feature SIZE = new Feature("size", 1, 0, 1, "0 is half as wide as 1");

    static final List<Feature> PARAMETERS = List.of(SHAPE, COLOUR, SIZE);
    static final Viewport FRAME = new Viewport(0, 0, 2.6);

    private PlainShape() {}

    /** Between 0 and 1, the top edge widens, and the hole in the middle closes. */
    static List<Mark> draw(ToDoubleFunction<Feature> value) {
        double half = (1 + value.applyAsDouble(SIZE)) / 2;
        Path2D outline = trapezium(half, value.applyAsDouble(SHAPE));
        Path2D hole = trapezium(half * (1 - value.applyAsDouble(COLOUR)), value.applyAsDouble(SHAPE));
        return List.of(Mark.area(outline, hole), Mark.line(outline));
    }

    private static Path2D trapezium(double half, double top) {
        var path = new Path2D.Double();
        path.moveTo(-half, -half);
        path.lineTo(half, -half);
        path.lineTo(top * half, half);
        path.lineTo(-top * half, half);
        path.closePath();
        return path;
    }
}
