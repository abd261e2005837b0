package org.roamkit.stimulus;

import java.awt.image.WritableRaster;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.function.DoubleFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.roamkit.InputException;
import org.roamkit.Message;
import org.roamkit.Prose;
import org.roamkit.Setting;

/**
 * A sine grating that fades into mid-grey. With x to the right and y upward from the centre, in sides of the picture,
 * a pixel is 128 + 127 contrast sin(2 pi frequency (x cos o - y sin o)) exp(-(x^2 + y^2) / (2 SPREAD^2)).
 */
record Gabor(double frequency, double orientation, double contrast) {
    private static final Feature FREQUENCY = new Feature("frequency", 10, 0, 64, "cycles across the picture");
    private static final Feature ORIENTATION =
            new Feature("orientation", 0, -360, 360, "degrees clockwise from vertical stripes");
    private static final Feature CONTRAST = new Feature("contrast", 1, 0, 1, "1 runs from black to white");

    static final List<Feature> PARAMETERS = List.of(FREQUENCY, ORIENTATION, CONTRAST);
    static final String GREY = "#808080";

    /** It leaves half a grey level at the picture's edge, so that no edge shows. */
    private static final double SPREAD = 0.15;

    /** Straight pieces between so many stops stay within a grey level of either curve. */
    private static final int STOPS = 32;

    private static final String FADE = gradient(
            "radialGradient",
            "id=\"gabor-fade\"",
            at -> "stop-color=\"" + GREY + "\" stop-opacity=\"" + Svg.number(at == 1 ? 1 : 1 - envelope(at / 2))
                    + "\"");

    static Gabor of(ToDoubleFunction<Feature> value) {
        return new Gabor(
                value.applyAsDouble(FREQUENCY), value.applyAsDouble(ORIENTATION), value.applyAsDouble(CONTRAST));
    }

    private static double envelope(double radius) {
        return StrictMath.exp(-radius * radius / (2 * SPREAD * SPREAD));
    }

    private int level(double wave) {
        return (int) Math.round(128 + 127 * contrast * wave);
    }

    void paint(WritableRaster grey) {
        int size = grey.getWidth();
        if (size <= 2 * frequency) {
            throw new InputException(
                    Message.of(Prose.plain(frequency) + " cycles need more than 2 pixels each; raise ", Setting.SIZE));
        }
        double across = 2 * Math.PI * frequency * Math.cos(Math.toRadians(orientation));
        double down = 2 * Math.PI * frequency * Math.sin(Math.toRadians(orientation));
        double[] place = IntStream.range(0, size)
                .mapToDouble(i -> (i + 0.5) / size - 0.5)
                .toArray();
        double[] fade = Arrays.stream(place).map(Gabor::envelope).toArray();
        int[] row = new int[size];
        for (int y = 0; y < size; y++) {
            for (int x = 0; x < size; x++) {
                row[x] = level(Math.sin(across * place[x] + down * place[y]) * fade[x] * fade[y]);
            }
            grey.setSamples(0, y, size, 1, 0, row);
        }
    }

    /**
     * Stripes under a grey veil that is clear in the middle. That is the same picture as {@link #paint} makes, but sharp
     * at any size, and so cheap that a server can make one for every trial.
     */
    void draw(Svg svg, double x, double y, double size) {
        // A gradient needs a length, so no stripes at all are one stripe that is too wide to see.
        double period = 1 / Math.max(frequency, 1e-4);
        String id = "gabor_" + frequency + "_" + orientation + "_" + contrast;
        svg.define(gradient(
                "linearGradient",
                "id=\"" + id + "\" spreadMethod=\"repeat\" x1=\"0.5\" y1=\"0.5\" x2=\""
                        + (float) (0.5 + period * StrictMath.cos(Math.toRadians(orientation))) + "\" y2=\""
                        + (float) (0.5 + period * StrictMath.sin(Math.toRadians(orientation))) + "\"",
                at -> "stop-color=\"#"
                        + HexFormat.of()
                                .toHexDigits((byte) level(StrictMath.sin(2 * Math.PI * at)))
                                .repeat(3) + "\""));
        svg.define(FADE);
        // The stripes stop short of the edge, where the two layers would each be smoothed, and let them show.
        svg.square(x, y, size, GREY).disc(x, y, size, "url(#" + id + ")").square(x, y, size, "url(#gabor-fade)");
    }

    private static String gradient(String element, String attributes, DoubleFunction<String> colour) {
        var xml = new StringBuilder("<" + element + " " + attributes + ">");
        for (int stop = 0; stop <= STOPS; stop++) {
            double at = (double) stop / STOPS;
            xml.append("<stop offset=\"" + at + "\" " + colour.apply(at) + "/>");
        }
        return xml + "</" + element + ">";
    }
}
