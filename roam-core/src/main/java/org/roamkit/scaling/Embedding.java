package org.roamkit.scaling;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.roamkit.model.Flag;
import org.roamkit.numeric.Kernels;

/**
 * A configuration fitted to judgements.
 *
 * @param points stimuli by dimensions, centred and, unless they are weighted, on their principal axes; in the units of
 *     the dissimilarities or, for the likelihood of triads, in standard deviations of the observer's noise
 * @param shepard for the likelihood of triads, which has no stress or disparities, those are NaN, and the
 *     dissimilarities are the shares of {@link Triads#dissimilarities}
 * @param choices for triads and odd-one-out trials, how well it accounts for those that it was fitted to
 * @param starts how many the search made
 */
public record Embedding(
        List<String> stimuli,
        double[][] points,
        Shepard shepard,
        Optional<Prediction> choices,
        int starts,
        List<Flag> flags) {
    // Scripts read these names in summary.csv, so they keep their underscores, although a fit's flags have hyphens.
    public static final Flag NO_CONTRADICTION = new Flag(
            "no_contradiction",
            "the space predicts every choice, so its size is arbitrary and the choices fix it only loosely");
    public static final Flag TETHERED = new Flag(
            "tethered",
            "a stimulus that was seldom an option strayed beyond all the others, so a prior holds such stimuli in");
    public static final Flag UNDERDETERMINED =
            new Flag("underdetermined", "too few pairs were compared to fix every stimulus in this many dimensions");
    public static final Flag DEGENERATE =
            new Flag("degenerate", "the transform gives most pairs the same distance, so the low stress means little");
    public static final Flag NOT_CONVERGED =
            new Flag("not_converged", "the search was still improving when it stopped");

    public static final Flag SAME_WEIGHTS = new Flag(
            "same_weights",
            "no clear difference was found in the subjects' weights, so the direction of the axes may be arbitrary");

    /** Every reason to doubt a configuration, in the order in which they are listed. */
    public static final List<Flag> FLAGS =
            List.of(NO_CONTRADICTION, TETHERED, UNDERDETERMINED, DEGENERATE, NOT_CONVERGED, SAME_WEIGHTS);

    public int dims() {
        return points[0].length;
    }

    /** The share of some points' variance that lies along each axis. */
    public static double[] shares(double[][] points) {
        double[] centre = Kernels.mean(points);
        double[] squares = new double[centre.length];
        for (double[] point : points) {
            Arrays.setAll(squares, axis -> squares[axis] + Math.pow(point[axis] - centre[axis], 2));
        }
        double total = Arrays.stream(squares).sum();
        return Arrays.stream(squares).map(each -> each / total).toArray();
    }
}
