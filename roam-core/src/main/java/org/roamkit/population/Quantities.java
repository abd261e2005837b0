package org.roamkit.population;

import static org.roamkit.population.Quantity.NOWHERE;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.roamkit.model.Parameters;
import org.roamkit.numeric.Kernels;
import org.roamkit.numeric.Quantile;
import org.roamkit.population.Quantity.Kind;

/** Sums up a posterior's draws, on the free scale and in the user's units. */
public record Quantities(Posterior posterior) {
    /** Beyond so many conditions, each is set only against the one before it. */
    public static final int MOST_CONDITIONS_PAIRED = 12;

    /** Of each chain, for the means in the user's units. */
    private static final int MOST_CONVERTED = 1000;

    /** The means, the sds and the differences. */
    public List<Quantity> ofPopulation() {
        int parameters = posterior.parameters().size();
        int conditions = posterior.participants().conditions().size();
        FreeModel.OnUnit model = posterior.free().on(0);
        double[][][] values = new double[conditions][][];
        Arrays.setAll(values, c -> inUserUnits(model, meansOf(c)));

        List<Quantity> all = new ArrayList<>();
        for (int c = 0; c < conditions; c++) {
            for (int p = 0; p < parameters; p++) {
                all.add(Quantity.of(posterior, Kind.MEAN, p, c, NOWHERE, Interval.of(values[c][p].clone())));
            }
        }
        for (Kind sd : posterior.participants().isWithin() ? List.of(Kind.SD, Kind.SD_SUBJECT) : List.of(Kind.SD)) {
            for (int p = 0; p < parameters; p++) {
                all.add(Quantity.of(posterior, sd, p, NOWHERE, NOWHERE, Interval.NONE));
            }
        }
        for (int p = 0; p < parameters; p++) {
            for (int c = 1; c < conditions; c++) {
                for (int less = conditions > MOST_CONDITIONS_PAIRED ? c - 1 : 0; less < c; less++) {
                    double[] difference = values[c][p].clone();
                    Kernels.addScaled(difference, -1, values[less][p]);
                    all.add(Quantity.of(posterior, Kind.DIFFERENCE, p, c, less, Interval.of(difference)));
                }
            }
        }
        return all;
    }

    /**
     * The differences among these that are clearly not 0. Of ten pairs of conditions one would often seem so by chance,
     * so a parameter's intervals are widened alike until they all hold at once in 95% of the draws.
     */
    public List<Quantity> clear(List<Quantity> quantities) {
        List<Quantity> clear = new ArrayList<>();
        for (int p = 0; p < posterior.parameters().size(); p++) {
            int parameter = p;
            List<Quantity> pairs = quantities.stream()
                    .filter(each -> each.kind() == Kind.DIFFERENCE && each.parameter() == parameter)
                    .toList();
            double reach = pairs.size() > 1 ? reach(pairs) : 0;
            pairs.stream()
                    .filter(each ->
                            !each.free().contains(0) && Math.abs(each.free().middle()) > reach * each.posteriorSd())
                    .forEach(clear::add);
        }
        return clear;
    }

    /** Within how many posterior SDs of their estimates these all lie, in 95% of the draws. */
    private double reach(List<Quantity> quantities) {
        double[] furthest = new double[Posterior.CHAINS * posterior.steps()];
        for (Quantity each : quantities) {
            int at = 0;
            for (double[] chain : each.draws(posterior)) {
                for (double draw : chain) {
                    furthest[at] =
                            Math.max(furthest[at], Math.abs(draw - each.free().middle()) / each.posteriorSd());
                    at++;
                }
            }
        }
        return Quantile.of(furthest, 0.95);
    }

    /** One for each parameter. */
    public List<Quantity> ofUnit(int unit) {
        double[][] values = inUserUnits(posterior.free().on(unit), posterior.points(unit));
        return IntStream.range(0, values.length)
                .mapToObj(p -> Quantity.of(posterior, Kind.SUBJECT, p, unit, NOWHERE, Interval.of(values[p])))
                .toList();
    }

    /**
     * The other parameters on which one's value in the user's units depends, as a threshold does on the weights when
     * the features are not centred. Where there are any, the two scales may put the conditions in different orders.
     */
    public List<String> entangledWith(int parameter) {
        List<String> names = posterior.parameters();
        FreeModel.OnUnit model = posterior.free().on(0);
        double[] point = new double[names.size()];
        Arrays.fill(point, 0.5);
        double before = model.publish(point).get(names.get(parameter));
        List<String> others = new ArrayList<>();
        for (int other = 0; other < point.length; other++) {
            double[] moved = point.clone();
            moved[other]++;
            double after = model.publish(moved).get(names.get(parameter));
            boolean areOfAKind = posterior
                    .model()
                    .declaration(names.get(other))
                    .equals(posterior.model().declaration(names.get(parameter)));
            if (!areOfAKind && Math.abs(after - before) > 1e-6 * Math.abs(before)) {
                others.add(names.get(other));
            }
        }
        return others;
    }

    /** Draws of one condition's means, as points. */
    private double[][] meansOf(int condition) {
        int kept = Math.min(MOST_CONVERTED, posterior.steps());
        double[][] points =
                new double[Posterior.CHAINS * kept][posterior.parameters().size()];
        for (int i = 0; i < points.length; i++) {
            int step = (int) ((long) (i % kept) * posterior.steps() / kept);
            for (int p = 0; p < points[i].length; p++) {
                points[i][p] = posterior.mean(p, condition)[i / kept][step];
            }
        }
        return points;
    }

    /** Parameters by points. */
    private double[][] inUserUnits(FreeModel.OnUnit model, double[][] points) {
        List<String> names = posterior.parameters();
        double[][] values = new double[names.size()][points.length];
        for (int i = 0; i < points.length; i++) {
            Parameters published = model.publish(points[i]);
            for (int p = 0; p < values.length; p++) {
                values[p][i] = published.get(names.get(p));
            }
        }
        return values;
    }
}
