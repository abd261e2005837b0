package org.roamkit.scaling;

import java.util.Arrays;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;
import org.hipparchus.util.MathArrays;
import org.roamkit.numeric.Kernels;

/** The lower triangle of a matrix of dissimilarities. Only known pairs are held, so a sparse design stays small. */
public final class Dissimilarities implements Judgements {
    private final List<String> stimuli;
    private final Coverage coverage;

    /** For each stimulus, the earlier ones that it was compared with, in order. */
    final int[][] partners;

    /** The dissimilarity of each of those pairs. */
    final double[][] delta;

    Dissimilarities(List<String> stimuli, int[][] partners, double[][] delta, Coverage coverage) {
        this.stimuli = List.copyOf(stimuli);
        this.partners = partners;
        this.delta = delta;
        this.coverage = coverage;
    }

    /**
     * From a square matrix or its lower triangle: only {@code matrix[i][j]} with j below i is read. NaN is missing.
     * A complete row of a triangle is kept, not copied.
     */
    public static Dissimilarities of(List<String> stimuli, double[][] matrix) {
        int size = stimuli.size();
        int[][] partners = new int[size][];
        double[][] delta = new double[size][];
        long known = 0;
        for (int i = 0; i < size; i++) {
            double[] row = matrix[i];
            int[] others = new int[i];
            int count = 0;
            for (int j = 0; j < i; j++) {
                if (!Double.isNaN(row[j])) {
                    others[count++] = j;
                }
            }
            partners[i] = count == i ? others : Arrays.copyOf(others, count);
            delta[i] = count == row.length
                    ? row
                    : Arrays.stream(partners[i]).mapToDouble(j -> row[j]).toArray();
            known += count;
        }
        return new Dissimilarities(stimuli, partners, delta, Coverage.once(size, known));
    }

    /** The mean of each pair over the matrices that have it. They need not list the same stimuli. */
    public static Dissimilarities mean(List<Dissimilarities> matrices) {
        List<String> all = Pooling.stimuli(matrices);
        List<int[]> positions =
                matrices.stream().map(each -> Positions.of(all, each.stimuli)).toList();
        double[][] means = new double[all.size()][];
        Arrays.setAll(
                means,
                i -> IntStream.range(0, i)
                        .mapToDouble(j -> IntStream.range(0, matrices.size())
                                .mapToDouble(at -> matrices.get(at)
                                        .between(positions.get(at)[i], positions.get(at)[j]))
                                .filter(Double::isFinite)
                                .average()
                                .orElse(Double.NaN))
                        .toArray());
        return of(all, means);
    }

    @Override
    public List<String> stimuli() {
        return stimuli;
    }

    @Override
    public String task() {
        return "matrix";
    }

    @Override
    public long trials() {
        return coverage.shown();
    }

    @Override
    public Dissimilarities dissimilarities() {
        return this;
    }

    /** The same, with other ids for its stimuli. */
    public Dissimilarities renamed(List<String> ids) {
        return new Dissimilarities(ids, partners, delta, coverage);
    }

    public Coverage coverage() {
        return coverage;
    }

    /** The dissimilarity of two stimuli, or NaN if they were never compared or either is -1, for absent. */
    public double between(int one, int other) {
        if (one < 0 || other < 0) {
            return Double.NaN;
        }
        if (one == other) {
            return 0;
        }
        int later = Math.max(one, other);
        int at = Arrays.binarySearch(partners[later], Math.min(one, other));
        return at < 0 ? Double.NaN : delta[later][at];
    }

    /** The stimuli that no chain of comparisons joins to the largest group. Nothing fixes their place. */
    public List<String> unconnected() {
        int[] leader = IntStream.range(0, stimuli.size()).toArray();
        for (int i = 0; i < leader.length; i++) {
            for (int j : partners[i]) {
                leader[groupOf(i, leader)] = groupOf(j, leader);
            }
        }
        int[] members = new int[leader.length];
        int largest = 0;
        for (int i = 0; i < leader.length; i++) {
            int group = groupOf(i, leader);
            largest = ++members[group] > members[largest] ? group : largest;
        }
        int main = largest;
        return IntStream.range(0, leader.length)
                .filter(i -> groupOf(i, leader) != main)
                .mapToObj(stimuli::get)
                .toList();
    }

    private static int groupOf(int stimulus, int[] leader) {
        int at = stimulus;
        while (leader[at] != at) {
            leader[at] = leader[leader[at]];
            at = leader[at];
        }
        return at;
    }

    /** The same stimuli, with some of the pairs. */
    Dissimilarities only(BiPredicate<Integer, Integer> wanted) {
        int[][] some = new int[partners.length][];
        double[][] theirs = new double[partners.length][];
        long known = 0;
        for (int i = 0; i < partners.length; i++) {
            int later = i;
            int[] kept = IntStream.range(0, partners[i].length)
                    .filter(at -> wanted.test(later, partners[later][at]))
                    .toArray();
            some[i] = Positions.map(kept, partners[i]);
            theirs[i] = Arrays.stream(kept).mapToDouble(at -> delta[later][at]).toArray();
            known += kept.length;
        }
        return new Dissimilarities(stimuli, some, theirs, Coverage.once(partners.length, known));
    }

    /** Where each stimulus's pairs begin in an array of all pairs; the last element is that array's length. */
    int[] firstPairs() {
        int[] first = new int[partners.length + 1];
        for (int i = 0; i < partners.length; i++) {
            first[i + 1] = first[i] + partners[i].length;
        }
        return first;
    }

    /** The dissimilarities, as such an array. */
    double[] values() {
        return Arrays.stream(delta).flatMapToDouble(Arrays::stream).toArray();
    }

    /** The same pairs' distances in a configuration. */
    double[] distances(double[][] points) {
        double[] distances = new double[(int) trials()];
        for (int i = 0, pair = 0; i < partners.length; i++) {
            for (int j : partners[i]) {
                distances[pair++] = MathArrays.distance(points[i], points[j]);
            }
        }
        return distances;
    }

    /** How many others each stimulus was compared with. */
    double[] degrees() {
        double[] degrees = new double[partners.length];
        for (int i = 0; i < partners.length; i++) {
            degrees[i] += partners[i].length;
            for (int j : partners[i]) {
                degrees[j]++;
            }
        }
        return degrees;
    }

    double sumOfSquares() {
        double sum = 0;
        for (double[] row : delta) {
            sum += Kernels.dot(row, row);
        }
        return sum;
    }
}
