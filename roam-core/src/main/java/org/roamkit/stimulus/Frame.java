package org.roamkit.stimulus;

import java.awt.geom.AffineTransform;
import java.awt.geom.Rectangle2D;
import java.util.List;

/** The square of the drawing plane that a picture shows: its centre and its side. */
record Frame(double x, double y, double side) {
    /** The share of the side that a drawing may span, leaving room for the thickness of its lines. */
    private static final double FILLED = 0.96;

    /** How far from the centre a frame must reach to show these marks. */
    double reach(List<Mark> marks) {
        double reach = 0;
        for (Mark mark : marks) {
            Rectangle2D box = mark.shape().getBounds2D();
            reach = Math.max(reach, Math.abs(box.getCenterX() - x) + box.getWidth() / 2);
            reach = Math.max(reach, Math.abs(box.getCenterY() - y) + box.getHeight() / 2);
        }
        return reach;
    }

    Frame reaching(double reach) {
        return new Frame(x, y, Math.max(side, 2 * reach / FILLED));
    }

    List<Mark> toPixels(List<Mark> marks, int size) {
        double scale = size / side;
        var transform = new AffineTransform(scale, 0, 0, -scale, size / 2.0 - scale * x, size / 2.0 + scale * y);
        return marks.stream().map(mark -> mark.transformed(transform)).toList();
    }
}
