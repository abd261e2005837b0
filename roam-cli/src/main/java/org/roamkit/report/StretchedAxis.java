package org.roamkit.report;

import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;

/** An axis that is linear near 0 and logarithmic far from it, so that one hopeless model does not squash the close contests. */
final class StretchedAxis {
    private StretchedAxis() {}

    /** Where a difference is drawn. */
    static double stretch(double difference) {
        return Math.copySign(Math.log1p(Math.abs(difference) / 4), difference);
    }

    /** Makes "x" or "y" such an axis, for values that are already stretched. */
    static Plot on(Plot plot, String axis, double[][] values) {
        var extent = Arrays.stream(values)
                .flatMapToDouble(Arrays::stream)
                .filter(Double::isFinite)
                .summaryStatistics();
        double least = Math.min(extent.getMin(), stretch(-2));
        double most = Math.max(extent.getMax(), stretch(2));
        double reach = Math.max(-least, most);
        DoubleStream steps = reach < stretch(1000)
                ? DoubleStream.of(2, 5, 10, 20, 50, 100, 200, 500, 1000)
                : DoubleStream.iterate(
                        10, step -> stretch(step) < reach + 1, step -> step * Math.pow(10, Math.ceil(reach / 14)));
        double[] breaks = DoubleStream.concat(DoubleStream.of(0), steps.flatMap(step -> DoubleStream.of(-step, step)))
                .filter(each -> stretch(each) >= least && stretch(each) <= most)
                .sorted()
                .toArray();
        return plot.scale(axis, "limits", List.of(least, most))
                .scale(
                        axis,
                        "breaks",
                        Arrays.stream(breaks)
                                .map(StretchedAxis::stretch)
                                .boxed()
                                .toList())
                .scale(
                        axis,
                        "labels",
                        Arrays.stream(breaks)
                                .mapToObj(each ->
                                        Math.abs(each) < 1e6 ? Words.number(each, 0) : Words.significant(each, 1))
                                .toList());
    }
}
