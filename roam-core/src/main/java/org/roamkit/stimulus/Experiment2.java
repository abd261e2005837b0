package org.roamkit.stimulus;

import static org.roamkit.stimulus.DrawingKind.BRUNSWIK;
import static org.roamkit.stimulus.LevelMapping.axis;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.hipparchus.util.MathArrays;
import org.roamkit.study.Stimulus;

/**
 * Experiment 2 of Peters, Gabbiani and Koch (2003): eighty points of a 7 x 7 x 7 x 7 grid, turned to twelve angles in
 * the plane of the eyes. The training faces are the study's. Its transfer faces are not on record, so these are Roam's.
 */
final class Experiment2 {
    private static final double[][] A = {
        {0, 1, -3, -3}, {0, 2, -1, -2}, {-1, 0, -1, 0}, {-2, -3, 2, -3}, {-2, 2, 0, -3},
        {-2, 0, -3, 1}, {-3, 2, -1, -3}, {-1, -2, 1, -3}, {-3, -2, 0, 0}, {-1, 0, -3, 3}
    };
    private static final double[][] B = {
        {2, 3, -2, -1}, {2, 1, -1, 3}, {0, -2, 3, 1}, {0, -1, 3, -1}, {3, 2, -3, 3},
        {3, 2, 3, -3}, {2, -1, -1, 1}, {2, 3, -2, -3}, {3, 0, 0, 3}, {3, -3, 0, 2}
    };

    /** The plane NORMAL . levels = OFFSET divides A from B with the widest margin. */
    private static final double[] NORMAL = {24, -2, 8, 0};

    private static final double OFFSET = 7;

    /** The golden section of the 2,401 points: steps of this length spread evenly over the grid. */
    private static final int STRIDE = 1483;

    private static final int PER_ZONE = 15;

    /** In the set named for theta degrees, the grid is turned by theta less this. */
    private static final int UNTURNED = 68;

    private Experiment2() {}

    static Design design() {
        var grid = new LevelMapping(
                BRUNSWIK,
                List.of(
                        axis(BRUNSWIK, "EH", .30, .35, .40, .45, .50, .55, .60),
                        axis(BRUNSWIK, "ES", .40, .45, .50, .55, .60, .65, .70),
                        axis(BRUNSWIK, "NL", .30, .35, .40, .45, .50, .55, .60),
                        axis(BRUNSWIK, "MH", -.80, -.75, -.70, -.65, -.60, -.55, -.50)));
        List<Stimulus> levels = new ArrayList<>();
        LevelMapping.add(levels, "A", A);
        LevelMapping.add(levels, "B", B);
        addTransferFaces(levels, grid);
        List<DrawnSet> sets = new ArrayList<>();
        for (int theta = 0; theta < 180; theta += 15) {
            sets.add(new DrawnSet(grid.place("rot" + theta, levels, theta - UNTURNED), BRUNSWIK, Map.of()));
        }
        return new Design(sets);
    }

    /** Strides through the grid, and takes the first new points of four zones: either side of the plane, near or far. */
    private static void addTransferFaces(List<Stimulus> faces, LevelMapping grid) {
        int[] taken = new int[4];
        for (int step = 1; step <= grid.size(); step++) {
            double[] point = grid.levels(step * STRIDE % (int) grid.size());
            double distance = (MathArrays.linearCombination(NORMAL, point) - OFFSET) / MathArrays.safeNorm(NORMAL);
            int zone = (distance > 0 ? 1 : 0) + (Math.abs(distance) > 1 ? 2 : 0);
            if (taken[zone] < PER_ZONE && faces.stream().noneMatch(face -> Arrays.equals(face.features(), point))) {
                taken[zone]++;
                LevelMapping.add(faces, "", point);
            }
        }
    }
}
