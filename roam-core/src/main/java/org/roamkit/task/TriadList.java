package org.roamkit.task;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.random.RandomGenerator;
import org.hipparchus.util.MathArrays;

/** The ordered triads whose outer two are farthest apart. Every triad is next to its mirror image. */
final class TriadList {
    /** Distances this close, relative to their size, differ only by rounding. */
    private static final double TIE = 1e-9;

    private record Outer(int left, int right, double distance) {}

    private final List<Outer> outers = new ArrayList<>();
    private final int anchors;

    /** Unordered triads are numbered through the anchors of each outer pair. Those below this are beyond the cut. */
    private final int beyondCut;

    /** Those drawn from the ones that tie at the cut, counted from the first that does. */
    private final int[] drawn;

    TriadList(double[][] points, double share, RandomGenerator random) {
        for (int left = 0; left < points.length; left++) {
            for (int right = left + 1; right < points.length; right++) {
                outers.add(new Outer(left, right, MathArrays.distance(points[left], points[right])));
            }
        }
        outers.sort(Comparator.comparingDouble(Outer::distance).reversed());
        anchors = points.length - 2;
        int wanted = (int) Math.max(1, Math.round(share * outers.size() * anchors));
        double cut = outers.get((wanted - 1) / anchors).distance();
        int firstTied = (int) outers.stream()
                .filter(each -> each.distance() > cut * (1 + TIE))
                .count();
        int pastTied = (int) outers.stream()
                .filter(each -> each.distance() >= cut * (1 - TIE))
                .count();
        beyondCut = firstTied * anchors;
        drawn = Shuffle.sample(wanted - beyondCut, (pastTied - firstTied) * anchors, random);
    }

    int size() {
        return 2 * (beyondCut + drawn.length);
    }

    /** The left stimulus, the anchor and the right one. */
    int[] get(int index) {
        int unordered = index / 2;
        int number = unordered < beyondCut ? unordered : beyondCut + drawn[unordered - beyondCut];
        Outer outer = outers.get(number / anchors);
        int anchor = number % anchors;
        anchor += anchor >= outer.left() ? 1 : 0;
        anchor += anchor >= outer.right() ? 1 : 0;
        return index % 2 == 0
                ? new int[] {outer.left(), anchor, outer.right()}
                : new int[] {outer.right(), anchor, outer.left()};
    }
}
