package org.roamkit.scaling;

import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.hipparchus.util.MathArrays;
import org.roamkit.numeric.Seed;

/** Judgements simulated from known points. */
record Simulated(double[][] points, RandomGenerator random) {
    static Simulated of(int stimuli, int dims, long seed) {
        RandomGenerator random = new Seed(seed).random();
        double[][] points = new double[stimuli][dims];
        for (double[] point : points) {
            Arrays.setAll(point, _ -> random.nextGaussian());
        }
        return new Simulated(points, random);
    }

    List<String> ids() {
        return IntStream.range(0, points.length).mapToObj(i -> "s" + i).toList();
    }

    double distance(int one, int other) {
        return MathArrays.distance(points[one], points[other]);
    }

    /** Each known pair's distance, put through a function. */
    Dissimilarities matrix(double shareKnown, DoubleUnaryOperator judge) {
        double[][] matrix = new double[points.length][points.length];
        for (int i = 0; i < points.length; i++) {
            for (int j = 0; j < i; j++) {
                matrix[i][j] = random.nextDouble() < shareKnown ? judge.applyAsDouble(distance(i, j)) : Double.NaN;
            }
        }
        return Dissimilarities.of(ids(), matrix);
    }

    Triads triads(int trials, double noise) {
        var triads = new Triads(ids(), new int[trials], new int[trials], new int[trials], new boolean[trials]);
        for (int trial = 0; trial < trials; trial++) {
            int[] shown = random.ints(0, points.length).distinct().limit(3).toArray();
            triads.anchor()[trial] = shown[0];
            triads.a()[trial] = shown[1];
            triads.b()[trial] = shown[2];
            triads.choseB()[trial] =
                    distance(shown[0], shown[1]) - distance(shown[0], shown[2]) > noise * random.nextGaussian();
        }
        return triads;
    }

    OddOneOut oddOnes(int trials) {
        var all = new OddOneOut(ids(), new int[trials], new int[trials], new int[trials]);
        for (int trial = 0; trial < trials; trial++) {
            int[] shown = random.ints(0, points.length).distinct().limit(3).toArray();
            double[] odds = new double[3];
            Arrays.setAll(odds, odd -> Math.exp(-distance(shown[(odd + 1) % 3], shown[(odd + 2) % 3])));
            double draw = random.nextDouble(odds[0] + odds[1] + odds[2]);
            int odd = draw < odds[0] ? 0 : draw < odds[0] + odds[1] ? 1 : 2;
            all.odd()[trial] = shown[odd];
            all.a()[trial] = shown[(odd + 1) % 3];
            all.b()[trial] = shown[(odd + 2) % 3];
        }
        return all;
    }

    /** The points as someone with these weights sees them. */
    Simulated stretched(double... weights) {
        return new Simulated(
                Arrays.stream(points)
                        .map(point -> MathArrays.ebeMultiply(point, weights))
                        .toArray(double[][]::new),
                random);
    }

    /** Each pair's distance, plus normal noise. */
    Dissimilarities noisy(double sd) {
        return matrix(1, distance -> Math.abs(distance + sd * random.nextGaussian()));
    }

    /** The share of the points' variance that a configuration misses. */
    double missedBy(double[][] found) {
        double[] centred = Points.centred(points, points[0].length).data;
        return Procrustes.align(found, points).rsd()
                / Arrays.stream(centred).map(x -> x * x).sum();
    }
}
