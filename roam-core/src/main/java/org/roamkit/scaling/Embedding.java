package org.roamkit.scaling;

import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * A configuration fitted to judgements.
 *
 * @param points stimuli by dimensions, centred and on their principal axes; in the units of the dissimilarities or, for
 *     the likelihood of triads, in standard deviations of the observer's noise
 * @param shepard for the likelihood of triads, which has no stress or disparities, those are NaN, and the
 *     dissimilarities are the shares of {@link Triads#dissimilarities}
 * @param choices for triads, how well it accounts for those that it was fitted to
 * @param starts how many the search made
 */
public record Embedding(
        List<String> stimuli,
        double[][] points,
        Shepard shepard,
        Optional<Prediction> choices,
        int starts,
        List<Flag> flags) {
    /** A reason to doubt a configuration. */
    public enum Flag {
        NO_CONTRADICTION(
                "the space predicts every choice, so its size is arbitrary and the choices fix it only loosely"),
        TETHERED(
                "a stimulus that was seldom an option strayed beyond all the others, so a prior holds such stimuli in"),
        UNDERDETERMINED("too few pairs were compared to fix every stimulus in this many dimensions"),
        DEGENERATE("the transform gives most pairs the same distance, so the low stress means little"),
        NOT_CONVERGED("the search was still improving when it stopped");

        private final String meaning;

        Flag(String meaning) {
            this.meaning = meaning;
        }

        public String meaning() {
            return meaning;
        }

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public int dims() {
        return points[0].length;
    }
}
