package org.roamkit.scaling;

import static org.roamkit.Prose.plain;

import java.util.List;
import org.roamkit.InputException;
import org.roamkit.Message;
import org.roamkit.Setting;

/** Ratings of pairs, one element of each array a trial. */
public record Ratings(List<String> stimuli, int[] a, int[] b, double[] rating, Scale scale) implements Judgements {
    /** The ratings given to the least and to the most alike of pairs. Either may be the higher number. */
    public record Scale(double unlike, double identical) {
        public static final Scale ONE_TO_NINE = new Scale(1, 9);

        public Scale {
            if (unlike == identical || !Double.isFinite(unlike - identical)) {
                throw new InputException(
                        Message.of(Setting.SCALE, " needs two different numbers, as in ", Setting.SCALE.to("1", "7")));
            }
        }

        public boolean holds(double rating) {
            return rating >= Math.min(unlike, identical) && rating <= Math.max(unlike, identical);
        }

        double dissimilarity(double rating) {
            return Math.abs(identical - rating);
        }

        double range() {
            return dissimilarity(unlike);
        }

        @Override
        public String toString() {
            return plain(unlike) + " to " + plain(identical);
        }
    }

    public Ratings {
        stimuli = List.copyOf(stimuli);
    }

    @Override
    public String task() {
        return "pairs";
    }

    @Override
    public long trials() {
        return rating.length;
    }

    /** The same trials, numbered by another list that holds all of these stimuli. */
    public Ratings among(List<String> all) {
        int[] moved = Positions.of(stimuli, all);
        return new Ratings(all, Positions.map(a, moved), Positions.map(b, moved), rating, scale);
    }

    /** How far each pair's mean rating, over both orders, falls short of "identical". */
    @Override
    public Dissimilarities dissimilarities() {
        return PairMeans.of(
                stimuli,
                rating.length,
                trial -> a[trial],
                trial -> b[trial],
                trial -> scale.dissimilarity(rating[trial]),
                scale.range());
    }
}
