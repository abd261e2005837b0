package org.roamkit.stimulus;

import java.awt.geom.Path2D;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;

/** An outline of four clamped cubic B-splines, in each of which one control point slides along a line. */
final class Fish {
    /**
     * Coordinates are x and y in turn.
     *
     * @param before the control points before the one that slides
     * @param slide where that one is at -1, and at +1
     */
    private record Part(Feature parameter, double[] before, double[] slide, double[] after) {
        double[] controlPoints(double value) {
            double share = (value + 1) / 2;
            double[] slid = {slide[0] + share * (slide[2] - slide[0]), slide[1] + share * (slide[3] - slide[1])};
            return List.of(before, slid, after).stream()
                    .flatMapToDouble(DoubleStream::of)
                    .toArray();
        }
    }

    private static final List<Part> PARTS = List.of(
            new Part(
                    new Feature("DF", 0, -1, 1, "dorsal fin"),
                    new double[] {-.286, .292, -.214, .287, -.218, .286, -.074, .467, .017, .391},
                    new double[] {.238, .342, -.024, .271},
                    new double[] {.305, .105, .095, .180, .160, .154}),
            new Part(
                    new Feature("TF", 0, -1, 1, "tail fin"),
                    new double[] {.160, .154, .299, .102, .286, .104, .784, .159},
                    new double[] {.651, -.031, .243, .052},
                    new double[] {.636, -.320, .338, -.071, .314, .005, .157, -.040}),
            new Part(
                    new Feature("VF", 0, -1, 1, "ventral fin"),
                    new double[] {.157, -.040, .249, -.029, .182, -.088, -.021, -.324, -.063, -.341},
                    new double[] {-.212, .008, -.119, -.293},
                    new double[] {-.126, -.417, -.324, -.182, -.284, -.184}),
            new Part(
                    new Feature("MA", 0, -1, 1, "mouth area"),
                    new double[] {-.284, -.184, -.349, -.183, -.455, -.149, -.614, -.041},
                    new double[] {-.702, .158, -.702, -.105},
                    new double[] {-.569, .115, -.451, .223, -.339, .274, -.286, .292}));

    static final List<Feature> PARAMETERS = PARTS.stream().map(Part::parameter).toList();
    static final Viewport FRAME = new Viewport(0.02, 0.04, 1.5);

    /** Nine control points make six spans, with knots at 0, 1 ... 6. */
    private static final int SPANS = 6;

    private Fish() {}

    static List<Mark> draw(ToDoubleFunction<Feature> value) {
        var outline = new Path2D.Double();
        for (Part part : PARTS) {
            double[] points = part.controlPoints(value.applyAsDouble(part.parameter()));
            for (int span = 0; span < SPANS; span++) {
                double[] bezier = new double[8];
                for (int i = 0; i < bezier.length; i++) {
                    bezier[i] = bezierCoordinate(points, span, i / 2, i % 2);
                }
                outline.append(Mark.curve(bezier), true);
            }
        }
        outline.closePath();
        return List.of(Mark.line(outline));
    }

    /** De Boor's recurrence gives a span's k-th Bezier point when k of its three steps are taken at the span's end. */
    private static double bezierCoordinate(double[] points, int span, int k, int axis) {
        double[] near = new double[4];
        for (int j = 0; j < near.length; j++) {
            near[j] = points[2 * (span + j) + axis];
        }
        for (int step = 1; step <= 3; step++) {
            double at = step <= k ? span + 1 : span;
            for (int j = 3; j >= step; j--) {
                int from = Math.max(span + j - 3, 0);
                int to = Math.min(span + j + 1 - step, SPANS);
                near[j] = near[j - 1] + (at - from) / (to - from) * (near[j] - near[j - 1]);
            }
        }
        return near[3];
    }
}
