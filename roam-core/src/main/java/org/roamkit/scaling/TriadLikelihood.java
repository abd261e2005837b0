package org.roamkit.scaling;

import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;
import org.hipparchus.util.MathArrays;
import org.roamkit.numeric.Lbfgs;
import org.roamkit.numeric.LogCdf;
import org.roamkit.numeric.Normal;

/** The negative log likelihood of choices, where P(a) = Phi(d(anchor, b) - d(anchor, a)). */
final class TriadLikelihood implements ChoiceLikelihood {
    /**
     * The distinct choices made about one anchor, in a fixed order.
     *
     * @param chosen positions among the partners, as are the rejected
     */
    private record Anchor(int[] partners, int[] chosen, int[] rejected, int[] count) {}

    private final Anchor[] anchors;
    private final int[][] partners;

    TriadLikelihood(Triads triads) {
        int size = triads.stimuli().size();
        int[][] choices = Buckets.of(
                size,
                triads.anchor().length,
                trial -> triads.anchor()[trial],
                trial -> triads.chosen(trial) * size + triads.rejected(trial));
        anchors = Arrays.stream(choices).parallel().map(own -> tally(own, size)).toArray(Anchor[]::new);
        partners = Arrays.stream(anchors).map(Anchor::partners).toArray(int[][]::new);
    }

    private static Anchor tally(int[] choices, int size) {
        Arrays.sort(choices);
        var offered = new BitSet(size);
        int distinct = 0;
        for (int at = 0; at < choices.length; at++) {
            offered.set(choices[at] / size);
            offered.set(choices[at] % size);
            distinct += at == 0 || choices[at] != choices[at - 1] ? 1 : 0;
        }
        // Measuring to every stimulus vectorises, and so is quicker than looking up a third of them.
        int[] partners = (3 * offered.cardinality() > size ? IntStream.range(0, size) : offered.stream()).toArray();
        int[] position = new int[size];
        for (int at = 0; at < partners.length; at++) {
            position[partners[at]] = at;
        }
        var anchor = new Anchor(partners, new int[distinct], new int[distinct], new int[distinct]);
        for (int at = 0, kind = -1; at < choices.length; at++) {
            kind += at == 0 || choices[at] != choices[at - 1] ? 1 : 0;
            anchor.chosen[kind] = position[choices[at] / size];
            anchor.rejected[kind] = position[choices[at] % size];
            anchor.count[kind]++;
        }
        return anchor;
    }

    @Override
    public Lbfgs.Function in(int dims, double blur) {
        var sum = new DistanceSum(partners, dims, blur, this::work);
        return (x, gradient) -> sum.evaluate(x, gradient, this::nll) + ChoiceLikelihood.ridge(x, gradient);
    }

    private double nll(int anchor, double[] distances, double[] slopes) {
        int[] chosen = anchors[anchor].chosen();
        int[] rejected = anchors[anchor].rejected();
        int[] count = anchors[anchor].count();
        Arrays.fill(slopes, 0, partners[anchor].length, 0);
        double nll = 0;
        for (int kind = 0; kind < count.length; kind++) {
            double margin = distances[rejected[kind]] - distances[chosen[kind]];
            nll -= count[kind] * LogCdf.value(margin);
            double slope = count[kind] * LogCdf.slope(margin);
            slopes[chosen[kind]] += slope;
            slopes[rejected[kind]] -= slope;
        }
        return nll;
    }

    /** With the exact ln Phi. */
    @Override
    public Prediction assess(double[][] points) {
        return IntStream.range(0, anchors.length)
                .parallel()
                .mapToObj(anchor -> assess(anchors[anchor], points[anchor], points))
                .toList()
                .stream()
                .reduce(Prediction.NONE, Prediction::plus);
    }

    private static Prediction assess(Anchor anchor, double[] origin, double[][] points) {
        double[] distances = new double[anchor.partners().length];
        Arrays.setAll(distances, at -> MathArrays.distance(origin, points[anchor.partners()[at]]));
        long trials = 0;
        double correct = 0;
        double nll = 0;
        for (int kind = 0; kind < anchor.count().length; kind++) {
            double margin = distances[anchor.rejected()[kind]] - distances[anchor.chosen()[kind]];
            int count = anchor.count()[kind];
            trials += count;
            correct += count * (1 + Math.signum(margin)) / 2;
            nll -= count * Normal.logCdf(margin);
        }
        return new Prediction(trials, correct, nll);
    }

    @Override
    public double[] stiffness() {
        double[] trials = new double[anchors.length];
        for (int i = 0; i < anchors.length; i++) {
            Anchor anchor = anchors[i];
            for (int kind = 0; kind < anchor.count().length; kind++) {
                trials[i] += anchor.count()[kind];
                trials[anchor.partners()[anchor.chosen()[kind]]] += anchor.count()[kind];
                trials[anchor.partners()[anchor.rejected()[kind]]] += anchor.count()[kind];
            }
        }
        // A trial bends -ln Phi by about a half, and only along the line to the anchor.
        return Arrays.stream(trials).map(count -> count / 4).toArray();
    }

    private int work(int anchor) {
        return 2 * anchors[anchor].count().length + partners[anchor].length;
    }

    @Override
    public long work() {
        return IntStream.range(0, anchors.length).mapToLong(this::work).sum();
    }
}
