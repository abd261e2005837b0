package org.roamkit.stimulus;

import java.awt.geom.AffineTransform;
import java.awt.geom.Rectangle2D;
import java.util.List;

/** The square of the drawing plane that a picture shows: its centre and its side. */
record Viewport(double x, double y, double side) {
    /** Shares of the side: a margin, and what a line of standard width takes. */
    private static final double MARGIN = 0.02;

    private static final double LINE = Style.STANDARD.lineWidth() / Style.STANDARD.size();

    /** How far from the centre a viewport must reach to show these marks. */
    double reach(List<Mark> marks) {
        double reach = 0;
        for (Mark mark : marks) {
            Rectangle2D box = mark.shape().getBounds2D();
            double across = Math.abs(box.getCenterX() - x) + box.getWidth() / 2;
            double up = Math.abs(box.getCenterY() - y) + box.getHeight() / 2;
            reach = Math.max(reach, Math.max(across, up) / (1 - MARGIN - mark.weight() * LINE));
        }
        return reach;
    }

    Viewport reaching(double reach) {
        return new Viewport(x, y, Math.max(side, 2 * reach));
    }

    List<Mark> toPixels(List<Mark> marks, int size) {
        double scale = size / side;
        var transform = new AffineTransform(scale, 0, 0, -scale, size / 2.0 - scale * x, size / 2.0 + scale * y);
        return marks.stream().map(mark -> mark.transformed(transform)).toList();
    }
}
