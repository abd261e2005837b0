package org.roamkit.report;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.hipparchus.geometry.euclidean.twod.Vector2D;
import org.hipparchus.geometry.euclidean.twod.hull.MonotoneChain;
import org.roamkit.numeric.Kernels;

/**
 * The outlines of regions of the unit square, by marching squares. Each crossing is found by bisection and not by
 * interpolation, since a sure observer's probability jumps from 0 to 1 within a cell and would be drawn as a staircase.
 */
final class Contours {
    static final int CELLS = 20;
    private static final int SIDE = CELLS + 1;
    private static final int BISECTIONS = 6;

    /** Where an outline cuts an edge of the grid, and its neighbours along the outline. */
    private static final class Crossing {
        final List<Crossing> neighbours = new ArrayList<>(2);
        final Predicate<double[]> region;
        double[] inside;
        double[] outside;
        boolean isDrawn;

        Crossing(Predicate<double[]> region, double[] inside, double[] outside) {
            this.region = region;
            this.inside = inside;
            this.outside = outside;
        }

        double[] middle() {
            return new double[] {(inside[0] + outside[0]) / 2, (inside[1] + outside[1]) / 2};
        }
    }

    private final double[][] nodes = new double[SIDE * SIDE][];
    private final double[][] values;
    private final UnaryOperator<double[][]> field;

    /** The field gives the values at many points at once. */
    Contours(UnaryOperator<double[][]> field) {
        this.field = field;
        Arrays.setAll(nodes, n -> new double[] {(double) (n % SIDE) / CELLS, Math.floorDiv(n, SIDE) / (double) CELLS});
        values = field.apply(nodes);
    }

    /** The node in a region that is nearest to its middle, if it covers at least this share of the square. */
    Optional<double[]> centre(Predicate<double[]> region, double leastShare) {
        List<double[]> inside = IntStream.range(0, nodes.length)
                .filter(n -> region.test(values[n]))
                .mapToObj(n -> nodes[n])
                .toList();
        double[] middle = new double[2];
        inside.forEach(node -> Kernels.addScaled(middle, 1.0 / inside.size(), node));
        return inside.stream()
                .min(Comparator.comparingDouble(node -> Math.hypot(node[0] - middle[0], node[1] - middle[1])))
                .filter(_ -> inside.size() >= leastShare * nodes.length);
    }

    /** For each region, which tells from a point's values whether it lies inside, its outlines as runs of points. */
    List<List<List<double[]>>> outlines(List<Predicate<double[]>> regions) {
        List<List<Crossing>> byRegion = regions.stream().map(this::crossings).toList();
        List<Crossing> all = byRegion.stream().flatMap(List::stream).toList();
        for (int step = 0; step < BISECTIONS && !all.isEmpty(); step++) {
            double[][] middles = all.stream().map(Crossing::middle).toArray(double[][]::new);
            double[][] found = field.apply(middles);
            for (int i = 0; i < middles.length; i++) {
                if (all.get(i).region.test(found[i])) {
                    all.get(i).inside = middles[i];
                } else {
                    all.get(i).outside = middles[i];
                }
            }
        }
        return byRegion.stream().map(Contours::lines).toList();
    }

    private List<Crossing> crossings(Predicate<double[]> region) {
        boolean[] isInside = new boolean[nodes.length];
        for (int n = 0; n < nodes.length; n++) {
            isInside[n] = region.test(values[n]);
        }
        Map<Integer, Crossing> byEdge = new LinkedHashMap<>();
        List<Crossing> around = new ArrayList<>();
        for (int cell = 0; cell < CELLS * CELLS; cell++) {
            int n = cell / CELLS * SIDE + cell % CELLS;
            int[] corners = {n, n + 1, n + 1 + SIDE, n + SIDE, n};
            around.clear();
            for (int side = 0; side < 4; side++) {
                if (isInside[corners[side]] != isInside[corners[side + 1]]) {
                    int in = corners[isInside[corners[side]] ? side : side + 1];
                    int out = corners[side] + corners[side + 1] - in;
                    around.add(byEdge.computeIfAbsent(
                            in * nodes.length + out, _ -> new Crossing(region, nodes[in], nodes[out])));
                }
            }
            for (int at = 0; at < around.size(); at++) {
                around.get(at).neighbours.add(around.get(at ^ 1));
            }
        }
        return List.copyOf(byEdge.values());
    }

    /** Lines that end at the square's edge are followed first, so that what is left is loops. */
    private static List<List<double[]>> lines(List<Crossing> crossings) {
        List<Crossing> starts = new ArrayList<>(crossings);
        starts.sort(Comparator.comparingInt(each -> each.neighbours.size()));
        List<List<double[]>> lines = new ArrayList<>();
        for (Crossing start : starts) {
            List<double[]> line = new ArrayList<>();
            for (Crossing at = start; !at.isDrawn; ) {
                at.isDrawn = true;
                line.add(at.middle());
                at = at.neighbours.getFirst().isDrawn ? at.neighbours.getLast() : at.neighbours.getFirst();
            }
            if (!line.isEmpty()) {
                if (start.neighbours.size() == 2) {
                    line.add(line.getFirst());
                }
                lines.add(line);
            }
        }
        return lines;
    }

    /** The corners of the convex hull of points in a plane, in order. */
    static List<double[]> hull(List<double[]> points) {
        // Features may be in any units, so only equal points are the same.
        return points.isEmpty()
                ? List.of()
                : new MonotoneChain(false, Double.MIN_NORMAL)
                        .findHullVertices(points.stream().map(Vector2D::new).toList()).stream()
                                .map(Vector2D::toArray)
                                .toList();
    }
}
