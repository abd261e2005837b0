package org.roamkit.stimulus;

import java.awt.Shape;
import java.awt.geom.AffineTransform;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Path2D;

/**
 * One line or filled area of a drawing. y points up until a {@link Viewport} turns it into pixels.
 *
 * @param weight the thickness of a line, in line widths; 0 for an area, which is filled by the even-odd rule
 */
record Mark(Shape shape, double weight) {
    static Mark line(Shape shape) {
        return new Mark(shape, 1);
    }

    static Mark area(Shape... outlines) {
        var path = new Path2D.Double(Path2D.WIND_EVEN_ODD);
        for (Shape outline : outlines) {
            path.append(outline, false);
        }
        return new Mark(path, 0);
    }

    static Shape ellipse(double x, double y, double width, double height) {
        return new Ellipse2D.Double(x - width / 2, y - height / 2, width, height);
    }

    /** Cubic Beziers end to end: x and y of the start, then of two control points and an end for each. */
    static Path2D curve(double... xy) {
        var path = new Path2D.Double();
        path.moveTo(xy[0], xy[1]);
        for (int i = 2; i < xy.length; i += 6) {
            path.curveTo(xy[i], xy[i + 1], xy[i + 2], xy[i + 3], xy[i + 4], xy[i + 5]);
        }
        return path;
    }

    static Path2D loop(double... xy) {
        Path2D path = curve(xy);
        path.closePath();
        return path;
    }

    boolean isArea() {
        return weight == 0;
    }

    Mark transformed(AffineTransform transform) {
        return new Mark(transform.createTransformedShape(shape), weight);
    }
}
