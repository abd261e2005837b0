package org.roamkit.stimulus;

import org.roamkit.InputException;
import org.roamkit.Message;
import org.roamkit.Setting;

/**
 * How a drawing becomes a picture.
 *
 * @param size pixels on a side
 * @param lineWidth in pixels
 * @param onWhite dark lines on white, in place of light lines on black
 */
public record Style(int size, double lineWidth, boolean onWhite) {
    private static final int SMALLEST = 16;
    private static final int LARGEST = 4096;

    /** What HMAX expects. */
    public static final Style STANDARD = new Style(128, 1.5, false);

    public Style {
        if (size < SMALLEST || size > LARGEST) {
            throw new InputException(
                    Message.of(Setting.SIZE, " must be from " + SMALLEST + " to " + LARGEST + " pixels, not " + size));
        }
        if (!(lineWidth > 0 && lineWidth <= size / 4.0)) {
            throw new InputException(Message.of(
                    Setting.LINE_WIDTH,
                    " must be above 0 and at most a quarter of ",
                    Setting.SIZE,
                    ", not " + lineWidth));
        }
    }

    /** The standard picture at another size, with lines in proportion. */
    public static Style of(int size, boolean onWhite) {
        return new Style(size, STANDARD.lineWidth * size / STANDARD.size, onWhite);
    }

    String ink() {
        return onWhite ? "#000" : "#fff";
    }

    String paper() {
        return onWhite ? "#fff" : "#000";
    }
}
