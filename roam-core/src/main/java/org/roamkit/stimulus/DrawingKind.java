package org.roamkit.stimulus;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.ToDoubleFunction;

/** The families of pictures. The faces and the fish have the measurements of the stimuli of R. J. Peters's original study. */
public enum DrawingKind {
    BRUNSWIK,
    CARTOON,
    FISH,
    GABOR,
    LINE,
    SHAPE;

    /** Their names, for a message. */
    public static String choices() {
        List<String> names = Arrays.stream(values()).map(DrawingKind::toString).toList();
        return String.join(", ", names.subList(0, names.size() - 1)) + " or " + names.getLast();
    }

    public List<Feature> parameters() {
        return switch (this) {
            case BRUNSWIK -> BrunswikFace.PARAMETERS;
            case CARTOON -> CartoonFace.PARAMETERS;
            case FISH -> Fish.PARAMETERS;
            case GABOR -> Gabor.PARAMETERS;
            case LINE -> Line.PARAMETERS;
            case SHAPE -> PlainShape.PARAMETERS;
        };
    }

    /** The parameter of this name, whatever its letter case. */
    public Optional<Feature> parameter(String name) {
        return parameters().stream()
                .filter(each -> each.name().equalsIgnoreCase(name))
                .findFirst();
    }

    /** Whether its pictures lie on mid-grey, whatever the style. */
    public boolean isOnGrey() {
        return this == GABOR;
    }

    /** Its lines and areas, of which a grating has none. */
    List<Mark> draw(ToDoubleFunction<Feature> value) {
        return switch (this) {
            case BRUNSWIK -> BrunswikFace.draw(value);
            case CARTOON -> CartoonFace.draw(value);
            case FISH -> Fish.draw(value);
            case GABOR -> List.of();
            case LINE -> Line.draw(value);
            case SHAPE -> PlainShape.draw(value);
        };
    }

    /** What a picture shows, unless a set's drawings need more room. */
    Viewport viewport() {
        return switch (this) {
            case BRUNSWIK -> BrunswikFace.FRAME;
            case CARTOON -> CartoonFace.FRAME;
            case FISH -> Fish.FRAME;
            case GABOR -> new Viewport(0, 0, 1);
            case LINE -> Line.FRAME;
            case SHAPE -> PlainShape.FRAME;
        };
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
