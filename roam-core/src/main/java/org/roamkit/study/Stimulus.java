package org.roamkit.study;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * One thing that a subject is shown.
 *
 * @param categories those that it is a training exemplar of: none for a transfer item, and several only if it was
 *     taught under several labels
 * @param shown how often it was taught under each of those; only the ratios within a set matter
 * @param features its coordinates, in the order of its set's feature names; never modified
 * @param image the path of its picture, ready to open, or empty
 */
public record Stimulus(String id, List<String> categories, List<Double> shown, double[] features, String image)
        implements Serializable {
    public Stimulus {
        categories = List.copyOf(categories);
        shown = List.copyOf(shown);
        if (shown.size() != categories.size()) {
            throw new IllegalArgumentException("each category needs its number of showings");
        }
    }

    /** A stimulus that was taught once under each of its labels. */
    public Stimulus(String id, List<String> categories, double[] features, String image) {
        this(id, categories, Collections.nCopies(categories.size(), 1.0), features, image);
    }

    /** A stimulus with no picture; an empty category makes it a transfer item. */
    public static Stimulus of(String id, String category, double... features) {
        return new Stimulus(id, category.isEmpty() ? List.of() : List.of(category), features, "");
    }

    public boolean isTrained() {
        return !categories.isEmpty();
    }

    /** How often it was taught under this label. */
    public double shownAs(String category) {
        int at = categories.indexOf(category);
        return at < 0 ? 0 : shown.get(at);
    }

    public Stimulus at(double[] newFeatures) {
        return new Stimulus(id, categories, shown, newFeatures, image);
    }

    public Stimulus withImage(String newImage) {
        return new Stimulus(id, categories, shown, features, newImage);
    }

    /** The same stimulus, taught so many times under each of these labels; it is no exemplar of one with 0. */
    public Stimulus taught(List<String> labels, double... times) {
        List<String> own = new ArrayList<>();
        List<Double> ownTimes = new ArrayList<>();
        for (int k = 0; k < times.length; k++) {
            if (times[k] > 0) {
                own.add(labels.get(k));
                ownTimes.add(times[k]);
            }
        }
        return new Stimulus(id, own, ownTimes, features, image);
    }
}
