package org.roamkit.study;

import java.io.Serializable;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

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
        this(
                id,
                categories,
                categories.isEmpty() ? List.of() : Collections.nCopies(categories.size(), 1.0),
                features,
                image);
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
        List<String> own = List.of();
        List<Double> ownTimes = List.of();
        for (int k = 0; k < times.length; k++) {
            if (times[k] > 0) {
                own = and(own, labels.get(k));
                ownTimes = and(ownTimes, times[k]);
            }
        }
        return new Stimulus(id, own, ownTimes, features, image);
    }

    /** Nearly every stimulus has one label, for which this copies nothing. */
    private static <T> List<T> and(List<T> list, T last) {
        return list.isEmpty()
                ? List.of(last)
                : Stream.concat(list.stream(), Stream.of(last)).toList();
    }
}
