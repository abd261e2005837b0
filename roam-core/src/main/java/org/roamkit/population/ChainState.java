package org.roamkit.population;

import java.io.Serializable;
import java.util.Arrays;

/**
 * Where a chain is, on the free scale: {@code point = mean(condition) + offset(subject) + Normal(0, sd)}. The arrays
 * change as it moves.
 *
 * @param mean conditions by parameters
 * @param sdSubject zeros, as the offsets are, where nobody has two units
 * @param offset subjects by parameters
 * @param point units by parameters
 * @param loss each unit's at its point
 */
record ChainState(double[][] mean, double[] sd, double[] sdSubject, double[][] offset, double[][] point, double[] loss)
        implements Serializable {
    static ChainState zeros(Participants people, int parameters) {
        return new ChainState(
                new double[people.conditions().size()][parameters],
                new double[parameters],
                new double[parameters],
                new double[people.subjects().size()][parameters],
                new double[people.units().size()][parameters],
                new double[people.units().size()]);
    }

    ChainState copy() {
        return new ChainState(copy(mean), sd.clone(), sdSubject.clone(), copy(offset), copy(point), loss.clone());
    }

    /** Moves its means, sds and points this share of the way to another's, as a running average does. */
    void moveToward(ChainState other, double share) {
        moveToward(mean, other.mean, share);
        moveToward(point, other.point, share);
        moveToward(new double[][] {sd, sdSubject}, new double[][] {other.sd, other.sdSubject}, share);
    }

    private static void moveToward(double[][] rows, double[][] others, double share) {
        for (int i = 0; i < rows.length; i++) {
            for (int j = 0; j < rows[i].length; j++) {
                rows[i][j] += share * (others[i][j] - rows[i][j]);
            }
        }
    }

    private static double[][] copy(double[][] rows) {
        return Arrays.stream(rows).map(double[]::clone).toArray(double[][]::new);
    }
}
