package org.roamkit.evidence;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.roamkit.evidence.Variables.Exemplar;
import org.roamkit.evidence.Variables.Variable;
import org.roamkit.fit.Search.Counting;

/** The points of a surface that a model allows: variables within their bounds, and fitted exemplars in their hulls. */
final class Domain {
    final Surface surface;
    final Variables variables;
    final List<Exemplar> exemplars;

    /** For each fitted exemplar. */
    private final Hull[] hulls;

    private final boolean[] isMixed;
    private final int stored;
    private final int stimuli;

    Domain(Surface surface) {
        this.surface = surface;
        variables = surface.variables();
        exemplars = variables.exemplars();
        Map<Integer, Hull> byCategory = new HashMap<>();
        hulls = exemplars.stream()
                .map(exemplar -> byCategory.computeIfAbsent(exemplar.category(), _ -> new Hull(exemplar.training())))
                .toArray(Hull[]::new);
        stored = Math.ceilDiv(hulls.length, Math.max(1, byCategory.size()));
        stimuli = surface.jacobians().stream()
                .mapToInt(jacobian -> jacobian.score().length)
                .max()
                .orElseThrow();
        isMixed = new boolean[variables.size()];
        for (Exemplar exemplar : exemplars) {
            Arrays.fill(isMixed, exemplar.first(), exemplar.first() + exemplar.dimensions(), exemplar.inHull());
        }
    }

    /** How many exemplars are fitted for each category that has any. */
    int stored() {
        return stored;
    }

    /** Whether only the nearest of several exemplars counts, which puts kinks all over the surface. */
    boolean exemplarsCompete() {
        return stored > 1 && exemplars.getFirst().competes();
    }

    /** How many stimuli are scored, in the largest set. */
    int stimuli() {
        return stimuli;
    }

    /** How many coordinates a fitted exemplar has. */
    int features() {
        return exemplars.getFirst().dimensions();
    }

    /** Whether fitted exemplars of two categories can be in one place, or nearly. */
    boolean categoriesOverlap() {
        List<Hull> each = Arrays.stream(hulls).distinct().toList();
        return IntStream.range(0, each.size())
                .anyMatch(
                        k -> each.subList(0, k).stream().anyMatch(other -> other.gapTo(each.get(k)) < Tuning.TOUCHING));
    }

    Hull hull(int exemplar) {
        return hulls[exemplar];
    }

    /** Whether a variable moves by itself, and not as a coordinate of a mixture. */
    boolean isScalar(int variable) {
        return variables.get(variable).isFree() && !isMixed[variable];
    }

    /** The number of free parameters. An exemplar has as many as its hull has dimensions. */
    int freedom(Counting counting) {
        int freedom = surface.freedom();
        for (int e = 0; e < hulls.length; e++) {
            Exemplar exemplar = exemplars.get(e);
            int coordinates = 0;
            for (int j = 0; j < exemplar.dimensions(); j++) {
                coordinates += variables.get(exemplar.first() + j).isFree() ? 1 : 0;
            }
            int free = exemplar.inHull() ? hulls[e].dimension() : coordinates;
            freedom += (counting == Counting.PAPER ? exemplar.dimensions() - 1 : free) - coordinates;
        }
        return freedom;
    }

    /** A place of this sort, with each exemplar a mixture of so many training exemplars. */
    Point draw(Start start, int mixed, RandomGenerator random) {
        return withExemplars(surface.draw(start, random), mixed, random);
    }

    /** Completes theta with exemplars that are random mixtures of so many training exemplars. */
    Point withExemplars(double[] theta, int mixed, RandomGenerator random) {
        var point = new Point(theta, new Mixture[hulls.length], Double.NaN);
        for (int e = 0; e < hulls.length; e++) {
            place(point, e, hulls[e].draw(mixed, random));
        }
        confine(point);
        return point;
    }

    /** The allowed point nearest to theta. */
    Point nearest(double[] theta) {
        var point = new Point(theta.clone(), new Mixture[hulls.length], Double.NaN);
        for (int e = 0; e < hulls.length; e++) {
            if (exemplars.get(e).inHull()) {
                place(point, e, hulls[e].nearest(coordinates(point, e)));
            }
        }
        confine(point);
        return point;
    }

    /** Puts one exemplar of a point at a mixture. */
    void place(Point point, int exemplar, Mixture mixture) {
        point.mixtures()[exemplar] = mixture;
        hulls[exemplar].place(mixture, point.theta(), exemplars.get(exemplar).first());
    }

    /** Puts one exemplar at a training exemplar or between two. A box reaches beyond those, on any feature by itself. */
    void scatter(Point point, int exemplar, RandomGenerator random) {
        place(
                point,
                exemplar,
                hulls[exemplar].draw(
                        random.nextDouble() < Tuning.ON_EXEMPLAR_SHARE ? 1 : Tuning.EXEMPLARS_MIXED, random));
        Exemplar own = exemplars.get(exemplar);
        for (int v = own.first(); !own.inHull() && v < own.first() + own.dimensions(); v++) {
            point.theta()[v] += random.nextBoolean() ? random.nextGaussian() : 0;
        }
    }

    /** Moves one exemplar as near to a target as it can go on the features that count, and little on the others. */
    void approach(Point point, int exemplar, double[] target, double[] counts) {
        int first = exemplars.get(exemplar).first();
        if (exemplars.get(exemplar).inHull()) {
            place(point, exemplar, hulls[exemplar].nearest(point.mixtures()[exemplar], target, counts));
        } else {
            for (int j = 0; j < counts.length; j++) {
                point.theta()[first + j] =
                        counts[j] > 0 ? variables.get(first + j).clamp(target[j]) : point.theta()[first + j];
            }
        }
    }

    double[] coordinates(Point point, int exemplar) {
        int first = exemplars.get(exemplar).first();
        return Arrays.copyOfRange(
                point.theta(), first, first + exemplars.get(exemplar).dimensions());
    }

    /** Brings every variable within its bounds, and then to where the fixed parameters hold. */
    void confine(Point point) {
        double[] theta = point.theta();
        for (int v = 0; v < theta.length; v++) {
            Variable variable = variables.get(v);
            theta[v] = variable.clamp(theta[v]);
        }
        surface.project(theta);
    }

    Point evaluate(Point point, double smoothing) {
        return point.withLoss(surface.loss(point.theta(), smoothing));
    }
}
