package org.roamkit.report;

import static org.roamkit.report.Plot.PANEL;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.roamkit.numeric.Kernels;

/** Pairs of a predicted and an observed share. Once they are many, those in one cell of a grid are kept as one. */
final class Scatter {
    private static final int MOST_APART = 200;
    private static final int STEPS = 10;

    private final List<double[]> apart = new ArrayList<>();

    /** Each holds the sums of its predicted and observed shares, and their number. */
    private final double[][] cells = new double[(STEPS + 1) * (STEPS + 1)][3];

    private final double[][] columns = new double[STEPS + 1][3];

    /** From counts of each response. With two categories the second's shares only mirror the first's. */
    void add(double[] observed, double[] expected) {
        double trials = Arrays.stream(observed).sum();
        for (int k = 0; k < (observed.length == 2 ? 1 : observed.length); k++) {
            double[] pair = {Math.min(1, expected[k] / trials), observed[k] / trials, 1};
            int column = (int) Math.round(pair[0] * STEPS);
            Kernels.addScaled(columns[column], 1, pair);
            Kernels.addScaled(cells[column * (STEPS + 1) + (int) Math.round(pair[1] * STEPS)], 1, pair);
            if (apart.size() <= MOST_APART) {
                apart.add(pair);
            }
        }
    }

    private static List<double[]> means(double[][] sums) {
        return Arrays.stream(sums)
                .filter(sum -> sum[2] > 0)
                .map(sum -> new double[] {sum[0] / sum[2], sum[1] / sum[2], sum[2]})
                .toList();
    }

    static Plot plot(List<String> titles, List<Scatter> panels) {
        boolean isMerged = panels.getFirst().apart.size() > MOST_APART;
        var dots = (isMerged
                        ? new Layer("point", "x", "y", PANEL, "size")
                        : new Layer("point", "x", "y", PANEL).with("size", 2.6))
                .with("color", Palette.BLUE)
                .with("alpha", 0.55);
        var line = new Layer("path", "x", "y", PANEL)
                .with("color", Palette.VERMILION)
                .with("size", 0.8);
        for (int p = 0; p < panels.size(); p++) {
            for (double[] dot : isMerged ? means(panels.get(p).cells) : panels.get(p).apart) {
                dots.row(dot[0], dot[1], p, Math.sqrt(dot[2]));
            }
            for (double[] mean : isMerged ? means(panels.get(p).columns) : List.<double[]>of()) {
                line.row(mean[0], mean[1], p);
            }
        }
        Plot plot = Charts.panels(titles, titles.size() > 10 ? 7 : 5, "fixed").add(dots, Charts.diagonal(), line);
        for (String axis : List.of("x", "y")) {
            plot.scale(axis, "limits", List.of(0, 1), "breaks", List.of(0, 0.5, 1), "labels", List.of("0", "0.5", "1"));
        }
        return plot.scale("size", "range", List.of(1.5, 7), "guide", "none")
                .axes("predicted probability", "observed share");
    }
}
