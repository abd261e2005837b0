package org.roamkit.report;

import java.util.List;
import java.util.stream.IntStream;

/** The colours of every figure: Okabe and Ito's, which colour-blind readers can tell apart. */
final class Palette {
    static final String BLUE = "#0072b2";
    static final String VERMILION = "#d55e00";
    static final String SKY = "#56b4e9";
    static final String INK = "#222222";
    static final String GREY = "#8a8a8a";
    static final String PAPER = "#ffffff";

    private static final List<String> COLOURS =
            List.of(BLUE, VERMILION, "#009e73", "#cc79a7", "#e69f00", SKY, "#000000", "#f0e442");

    /** Circle, square, triangle, diamond and inverted triangle. They repeat out of step with the colours. */
    private static final List<Integer> SHAPES = List.of(21, 22, 24, 23, 25);

    static final int CIRCLE = 21;
    static final int DIAMOND = 23;

    private Palette() {}

    static List<String> colours(int count) {
        return cycle(COLOURS, count);
    }

    static List<Integer> shapes(int count) {
        return cycle(SHAPES, count);
    }

    private static <T> List<T> cycle(List<T> values, int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> values.get(i % values.size()))
                .toList();
    }
}
