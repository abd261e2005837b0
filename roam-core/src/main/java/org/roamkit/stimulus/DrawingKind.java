package org.roamkit.stimulus;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.ToDoubleFunction;

/** The families of line drawings. Their measurements are those of the stimuli of R. J. Peters's original study. */
public enum DrawingKind {
    BRUNSWIK,
    CARTOON,
    FISH;

    public List<Feature> parameters() {
        return switch (this) {
            case BRUNSWIK -> BrunswikFace.PARAMETERS;
            case CARTOON -> CartoonFace.PARAMETERS;
            case FISH -> Fish.PARAMETERS;
        };
    }

    /** The parameter of this name, whatever its letter case. */
    public Optional<Feature> parameter(String name) {
        return parameters().stream()
                .filter(each -> each.name().equalsIgnoreCase(name))
                .findFirst();
    }

    List<Mark> draw(ToDoubleFunction<Feature> value) {
        return switch (this) {
            case BRUNSWIK -> BrunswikFace.draw(value);
            case CARTOON -> CartoonFace.draw(value);
            case FISH -> Fish.draw(value);
        };
    }

    /** What a picture shows, unless a set's drawings need more room. */
    Viewport viewport() {
        return switch (this) {
            case BRUNSWIK -> BrunswikFace.FRAME;
            case CARTOON -> CartoonFace.FRAME;
            case FISH -> Fish.FRAME;
        };
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
