package org.roamkit.stimulus;

import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.DoubleStream;
import org.roamkit.study.StimulusSet;

/** A figure of where a set's exemplars lie on its first two features, as SVG on white. */
public final class Scatter {
    private static final int SIDE = 400;
    private static final int MARGIN = 60;
    private static final int LEGEND = 150;

    /** Round numbers that enclose some values. */
    private record Axis(double low, double high, double step) {
        static Axis over(StimulusSet set, int feature) {
            DoubleSummaryStatistics values = StimulusSet.values(
                            List.of(set), set.features().get(feature))
                    .summaryStatistics();
            double least = Math.max(values.getMax() - values.getMin(), 0.001) / 8;
            double power = Math.pow(10, Math.floor(Math.log10(least)));
            double step = power * (least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
            return new Axis(
                    step * Math.floor(values.getMin() / step), step * Math.floor(values.getMax() / step + 1), step);
        }

        double pixels(double value) {
            return SIDE * (value - low) / (high - low);
        }

        DoubleStream ticks() {
            return DoubleStream.iterate(low, tick -> tick < high + step / 2, tick -> tick + step);
        }
    }

    private Scatter() {}

    public static String of(StimulusSet set) {
        Axis across = Axis.over(set, 0);
        Axis up = Axis.over(set, 1);
        int bottom = MARGIN / 2 + SIDE;
        var svg = new Svg(MARGIN + SIDE + LEGEND, bottom + MARGIN, Sheets.PAPER)
                .square(MARGIN, bottom - SIDE, SIDE, "#f4f4f4");
        across.ticks()
                .forEach(tick -> svg.label(
                        Svg.number(tick), MARGIN + across.pixels(tick), bottom + 18, 12, Sheets.INK, "middle"));
        up.ticks()
                .forEach(tick ->
                        svg.label(Svg.number(tick), MARGIN - 6, bottom - up.pixels(tick) + 4, 12, Sheets.INK, "end"));
        svg.label(set.features().get(0), MARGIN + SIDE / 2.0, bottom + 42, 14, Sheets.INK, "middle");
        svg.uprightLabel(set.features().get(1), 18, bottom - SIDE / 2.0, 14, Sheets.INK);
        for (int k = 0; k < set.categories().size(); k++) {
            String colour = Sheets.COLOURS.get(k % Sheets.COLOURS.size());
            double[][] points = set.exemplars(set.categories().get(k));
            for (int i = 0; i < points.length; i += Math.ceilDiv(set.size(), Sheets.MOST_SHOWN)) {
                svg.disc(MARGIN + across.pixels(points[i][0]) - 3, bottom - up.pixels(points[i][1]) - 3, 6, colour);
            }
            svg.label(
                    "Category " + set.categories().get(k),
                    MARGIN + SIDE + 12,
                    bottom - SIDE + 16 + 20 * k,
                    14,
                    colour,
                    "start");
        }
        return svg.toString();
    }
}
