package org.roamkit.report;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.roamkit.model.FeatureUse;
import org.roamkit.model.Model;
import org.roamkit.model.Parameters;
import org.roamkit.numeric.Kernels;
import org.roamkit.study.StimulusSet;
import org.roamkit.study.Unit;

/** One fit to one unit, seen along the two features that matter most to it, or along the only one that varies. */
final class View {
    /** The margin around the stimuli, as a share of their range. */
    private static final double MARGIN = 0.16;

    private static final int STIMULI_PROBED = 12;

    final Unit unit;
    final Model model;

    /** The unit's group, where one fit spans several; otherwise empty. */
    final String group;

    private final StimulusSet set;
    private final Parameters parameters;
    private final DoubleSummaryStatistics[] extent;

    /** The positions of the features shown, in the set's order. */
    private final int[] shown;

    private final List<Mark> marks;

    View(Unit unit, Model model, Parameters parameters) {
        this(unit, model, parameters, "");
    }

    View(Unit unit, Model model, Parameters parameters, String group) {
        this.group = group;
        this.unit = unit;
        this.model = model;
        this.parameters = parameters;
        set = unit.set();
        extent = new DoubleSummaryStatistics[set.features().size()];
        Arrays.setAll(extent, _ -> new DoubleSummaryStatistics());
        for (double[] point : set.points()) {
            for (int j = 0; j < point.length; j++) {
                extent[j].accept(point[j]);
            }
        }
        int[] varying = IntStream.range(0, extent.length)
                .filter(j -> extent[j].getMax() > extent[j].getMin())
                .toArray();
        shown = varying.length <= 2 ? varying : mostAttended(varying);
        marks = pooledByPlace();
    }

    private int[] mostAttended(int[] varying) {
        Map<String, Double> shares = new FeatureUse(model).attention(parameters, set);
        double[] attention = shares.isEmpty()
                ? influence()
                : set.features().stream()
                        .mapToDouble(name -> shares.getOrDefault(name, 0.0))
                        .toArray();
        return Arrays.stream(varying)
                .boxed()
                .sorted(Comparator.comparingDouble(j -> -attention[j]))
                .limit(2)
                .mapToInt(j -> j)
                .sorted()
                .toArray();
    }

    /** For a model with no attention weights: how far its predictions move when a feature is put at its mean. */
    private double[] influence() {
        List<double[]> probes = Charts.sample(Arrays.asList(set.points()), STIMULI_PROBED);
        List<double[]> points = new ArrayList<>(probes);
        for (int j = 0; j < extent.length; j++) {
            for (double[] probe : probes) {
                points.add(probe.clone());
                points.getLast()[j] = extent[j].getAverage();
            }
        }
        double[][] p = model.predict(set, parameters, points.toArray(double[][]::new));
        double[] influence = new double[extent.length];
        for (int i = probes.size(); i < p.length; i++) {
            for (int k = 0; k < p[i].length; k++) {
                influence[i / probes.size() - 1] += Math.abs(p[i][k] - p[i % probes.size()][k]);
            }
        }
        return influence;
    }

    List<String> features() {
        return Arrays.stream(shown).mapToObj(set.features()::get).toList();
    }

    /** Cue validity knows only the feature values that it was trained on, and so predicts nothing between stimuli. */
    boolean hasContours() {
        return model.family().generalises();
    }

    /** The shown features' values at a place in the view, whose coordinates run from 0 to 1. */
    double[] valuesAt(double... place) {
        double[] values = new double[shown.length];
        Arrays.setAll(values, axis -> {
            DoubleSummaryStatistics own = extent[shown[axis]];
            return own.getMin() + (own.getMax() - own.getMin()) * ((1 + 2 * MARGIN) * place[axis] - MARGIN);
        });
        return values;
    }

    /** The probability of each category at these places, with the features not shown at their mean. */
    double[][] predict(double[][] places) {
        double[] mean = Arrays.stream(extent)
                .mapToDouble(DoubleSummaryStatistics::getAverage)
                .toArray();
        double[][] points = new double[places.length][];
        for (int i = 0; i < places.length; i++) {
            points[i] = mean.clone();
            double[] values = valuesAt(places[i]);
            for (int axis = 0; axis < shown.length; axis++) {
                points[i][shown[axis]] = values[axis];
            }
        }
        return model.predict(set, parameters, points);
    }

    /** The share of each response at one point of the view, over all the stimuli that lie there. */
    record Mark(double[] at, double[] shares, int stimuli) {}

    List<Mark> responses() {
        return marks;
    }

    boolean mergesStimuli() {
        return marks.stream().anyMatch(mark -> mark.stimuli > 1);
    }

    private List<Mark> pooledByPlace() {
        Map<List<Double>, Mark> counted = new LinkedHashMap<>();
        double[][] points = unit.answeredPoints();
        double[][] counts = unit.answeredCounts();
        for (int i = 0; i < points.length; i++) {
            double[] at = project(points[i]);
            counted.merge(Arrays.stream(at).boxed().toList(), new Mark(at, counts[i], 1), (one, other) -> {
                Kernels.addScaled(one.shares, 1, other.shares);
                return new Mark(at, one.shares, one.stimuli + 1);
            });
        }
        for (Mark mark : counted.values()) {
            double total = Arrays.stream(mark.shares).sum();
            Arrays.setAll(mark.shares, k -> mark.shares[k] / total);
        }
        return List.copyOf(counted.values());
    }

    List<double[]> training(int category) {
        return Arrays.stream(set.exemplars(set.categories().get(category)))
                .map(this::project)
                .toList();
    }

    /** A category's fitted exemplars; none if the model leaves out a feature that is shown. */
    List<double[]> fitted(int category) {
        List<double[]> exemplars = new ArrayList<>();
        for (int m = 1; m <= model.stored(); m++) {
            int number = m;
            exemplars.add(features().stream()
                    .map(feature -> Parameters.exemplar(set.categories().get(category), number, feature))
                    .mapToDouble(name -> parameters.values().getOrDefault(name, Double.NaN))
                    .toArray());
        }
        exemplars.removeIf(point -> Arrays.stream(point).anyMatch(Double::isNaN));
        return exemplars;
    }

    private double[] project(double[] point) {
        return Arrays.stream(shown).mapToDouble(j -> point[j]).toArray();
    }
}
