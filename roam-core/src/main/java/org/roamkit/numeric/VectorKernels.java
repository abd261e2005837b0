package org.roamkit.numeric;

import static org.roamkit.numeric.Kernels.EXP_REACH;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorSpecies;

/**
 * The twin of {@link Kernels#addSimilarities}, which makes one pass where the plain loops make five. It does the same
 * operations in the same order, lane by lane.
 */
final class VectorKernels {
    private static final VectorSpecies<Double> LANES = DoubleVector.SPECIES_PREFERRED;

    private VectorKernels() {}

    /** Where the processor has no vectors that Java can use, the API imitates them, slowly. */
    static boolean areWide() {
        return LANES.length() >= 4;
    }

    static boolean fill(double[] values) {
        return values.length % LANES.length() == 0;
    }

    /** For arrays that {@link #fill} whole vectors. */
    static void addSimilarities(double count, double[] squares, double[] sum) {
        for (int i = 0; i < squares.length; i += LANES.length()) {
            DoubleVector distance =
                    DoubleVector.fromArray(LANES, squares, i).add(Kernels.TINY).sqrt();
            DoubleVector x = distance.mul(-1.0 / 1024);
            x = x.blend(-EXP_REACH / 1024, x.lt(-EXP_REACH / 1024));
            DoubleVector square = x.mul(x);
            DoubleVector odd = x.mul(square.mul(square.add(420)).add(15120));
            DoubleVector e = odd.mul(2)
                    .div(square.mul(square.mul(30).add(3360)).add(30240).sub(odd));
            e = e.mul(e.add(2));
            e = e.mul(e.add(2));
            e = e.mul(e.add(2));
            e = e.mul(e.add(2));
            e = e.mul(e.add(2)).add(1);
            e = e.mul(e);
            e = e.mul(e);
            e = e.mul(e);
            e = e.mul(e);
            e = e.mul(e).mul(count);
            e.add(DoubleVector.fromArray(LANES, sum, i)).intoArray(sum, i);
            e.div(distance).intoArray(squares, i);
        }
    }
}
