package org.roamkit.study;

import java.io.Serializable;
import java.util.List;

/**
 * One thing that a subject is shown.
 *
 * @param categories those that it is a training exemplar of: none for a transfer item, and several only if it was
 *     shown under several labels
 * @param features its coordinates, in the order of its set's feature names; never modified
 * @param image the path of its picture, ready to open, or empty
 */
public record Stimulus(String id, List<String> categories, double[] features, String image) implements Serializable {
    public Stimulus {
        categories = List.copyOf(categories);
    }

    /** A stimulus with no picture; an empty category makes it a transfer item. */
    public static Stimulus of(String id, String category, double... features) {
        return new Stimulus(id, category.isEmpty() ? List.of() : List.of(category), features, "");
    }

    public boolean isTrained() {
        return !categories.isEmpty();
    }

    public Stimulus at(double[] newFeatures) {
        return new Stimulus(id, categories, newFeatures, image);
    }

    public Stimulus withImage(String newImage) {
        return new Stimulus(id, categories, features, newImage);
    }
}
