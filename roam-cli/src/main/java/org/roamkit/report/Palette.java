package org.roamkit.report;

import java.awt.Color;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;

/** The colours of every figure. The first eight are Okabe and Ito's, which colour-blind readers can tell apart. */
final class Palette {
    static final String BLUE = "#0072b2";
    static final String VERMILION = "#d55e00";
    static final String SKY = "#56b4e9";
    static final String INK = "#222222";
    static final String GREY = "#8a8a8a";
    static final String PAPER = "#ffffff";

    private static final List<String> COLOURS = List.of(
            BLUE, VERMILION, "#009e73", "#cc79a7", "#e69f00", SKY, "#000000", "#f0e442", "#6a3d9a", "#8c510a",
            "#99cc33", "#999999");

    /** Successive hues this far apart, as a share of the circle, never come back to an earlier one. */
    private static final float HUE_STEP = 0.381966f;

    /** Circle, square, triangle, diamond and inverted triangle. They repeat out of step with the colours. */
    private static final List<Integer> SHAPES = List.of(21, 22, 24, 23, 25);

    static final int CIRCLE = 21;
    static final int DIAMOND = 23;

    private Palette() {}

    /** No two are the same. */
    static List<String> colours(int count) {
        return IntStream.range(0, count).mapToObj(Palette::colour).toList();
    }

    static String colour(int position) {
        if (position < COLOURS.size()) {
            return COLOURS.get(position);
        }
        int rgb = Color.HSBtoRGB(
                position * HUE_STEP, position % 2 == 0 ? 0.45f : 0.9f, position % 2 == 0 ? 0.95f : 0.55f);
        return "#" + HexFormat.of().toHexDigits(rgb, 6);
    }

    static int shape(int position) {
        return SHAPES.get(position % SHAPES.size());
    }

    /** The same colours, mixed with white so that this share of each is left. */
    static List<String> tints(int count, double strength) {
        return colours(count).stream()
                .map(colour -> {
                    byte[] rgb = HexFormat.of().parseHex(colour.substring(1));
                    for (int i = 0; i < rgb.length; i++) {
                        rgb[i] = (byte) Math.round(255 - strength * (255 - Byte.toUnsignedInt(rgb[i])));
                    }
                    return "#" + HexFormat.of().formatHex(rgb);
                })
                .toList();
    }
}
