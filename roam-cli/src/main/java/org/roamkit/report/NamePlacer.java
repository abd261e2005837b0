package org.roamkit.report;

import java.awt.geom.Line2D;
import java.awt.geom.Point2D;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Finds room for labels beside their dots, so that none covers another label or a dot. All lengths are in pixels. */
final class NamePlacer {
    /**
     * Where a label goes.
     *
     * @param leader from the dot to the label, if a reader could otherwise doubt whose it is
     */
    record Place(Rectangle2D box, Optional<Line2D> leader) {}

    private static final double DOT = 4.5;
    private static final double[] GAPS = {6, 13, 22, 33, 46, 62, 80, 102, 130};
    private static final int DIRECTIONS = 16;

    /** What a reader's trouble is worth, as extra distance from the dot. */
    private static final double CROSSING_A_LABEL = 70;

    private static final double CROSSING_A_LINE = 25;
    private static final double NEAR_ANOTHER_DOT = 14;

    private static final int PASSES = 3;
    private static final double CROWD = 50;

    private final Rectangle2D frame;
    private final List<Point2D> dots;
    private final List<Optional<Place>> places;

    private NamePlacer(Rectangle2D frame, List<Point2D> dots) {
        this.frame = frame;
        this.dots = dots;
        places = new ArrayList<>(Collections.nCopies(dots.size(), Optional.empty()));
    }

    /** A place for each dot's label, whose width and height are given, or none where there is no room. */
    static List<Optional<Place>> place(Rectangle2D frame, List<Point2D> dots, List<double[]> sizes) {
        var placer = new NamePlacer(frame, dots);
        long[] neighbours = dots.stream()
                .mapToLong(dot -> dots.stream()
                        .filter(other -> other.distance(dot) < CROWD)
                        .count())
                .toArray();
        // Crowded dots have the least choice, so they go first. Later passes let each move, now that it sees the rest.
        List<Integer> order = IntStream.range(0, dots.size())
                .boxed()
                .sorted(Comparator.comparingLong(at -> -neighbours[at]))
                .toList();
        for (int pass = 0; pass < PASSES; pass++) {
            for (int at : order) {
                placer.places.set(at, Optional.empty());
                placer.places.set(at, placer.best(at, sizes.get(at)[0], sizes.get(at)[1]));
            }
        }
        return placer.places;
    }

    private Optional<Place> best(int at, double width, double height) {
        Point2D dot = dots.get(at);
        List<Place> others = places.stream().flatMap(Optional::stream).toList();
        Optional<Place> best = Optional.empty();
        double least = Double.POSITIVE_INFINITY;
        for (double gap : GAPS) {
            for (int direction = 0; direction < DIRECTIONS && gap < least; direction++) {
                double across = Math.cos(2 * Math.PI * direction / DIRECTIONS);
                double down = Math.sin(2 * Math.PI * direction / DIRECTIONS);
                var end = new Point2D.Double(dot.getX() + gap * across, dot.getY() + gap * down);
                double toEdge = Math.max(Math.abs(across), Math.abs(down));
                var box = new Rectangle2D.Double(
                        end.x + (across / toEdge - 1) * width / 2,
                        end.y + (down / toEdge - 1) * height / 2,
                        width,
                        height);
                if (isFree(box, others)) {
                    boolean isInDoubt = dots.stream()
                                    .filter(other -> distance(other, box) < gap + DOT)
                                    .count()
                            > 1;
                    var place =
                            new Place(box, gap > GAPS[0] ? Optional.of(new Line2D.Double(dot, end)) : Optional.empty());
                    // Straight beside or above a dot reads best.
                    double cost = gap
                            + (direction % 4 == 0 ? 0 : 2)
                            + (isInDoubt ? (gap > GAPS[0] ? 1 : 3) * NEAR_ANOTHER_DOT : 0)
                            + crossings(place, others);
                    if (cost < least) {
                        least = cost;
                        best = Optional.of(place);
                    }
                }
            }
        }
        return best;
    }

    private boolean isFree(Rectangle2D box, List<Place> others) {
        return frame.contains(box)
                && others.stream().noneMatch(other -> other.box().intersects(box))
                && dots.stream().noneMatch(dot -> distance(dot, box) < DOT);
    }

    private double crossings(Place place, List<Place> others) {
        double cost = place.leader()
                .map(line -> CROSSING_A_LABEL
                        * (dots.stream()
                                        .filter(dot -> line.ptSegDist(dot) < DOT)
                                        .count()
                                - 1))
                .orElse(0.0);
        for (Place other : others) {
            cost += crosses(place, other) ? CROSSING_A_LABEL : 0;
            cost += crosses(other, place) ? CROSSING_A_LABEL : 0;
            if (place.leader().isPresent()
                    && other.leader().isPresent()
                    && place.leader().get().intersectsLine(other.leader().get())) {
                cost += CROSSING_A_LINE;
            }
        }
        return cost;
    }

    private static boolean crosses(Place one, Place other) {
        return one.leader().isPresent() && one.leader().get().intersects(other.box());
    }

    private static double distance(Point2D dot, Rectangle2D box) {
        return dot.distance(
                Math.clamp(dot.getX(), box.getMinX(), box.getMaxX()),
                Math.clamp(dot.getY(), box.getMinY(), box.getMaxY()));
    }
}
