package org.roamkit.numeric;

/** Inner products, summed in a fixed order. */
public final class Dot {
    private Dot() {}

    /** Of the first elements of two arrays. Four running sums, since one would wait on each addition in turn. */
    public static double of(double[] one, double[] other, int length) {
        double sum0 = 0;
        double sum1 = 0;
        double sum2 = 0;
        double sum3 = 0;
        int i = 0;
        for (; i < length - 3; i += 4) {
            sum0 += one[i] * other[i];
            sum1 += one[i + 1] * other[i + 1];
            sum2 += one[i + 2] * other[i + 2];
            sum3 += one[i + 3] * other[i + 3];
        }
        for (; i < length; i++) {
            sum0 += one[i] * other[i];
        }
        return (sum0 + sum1) + (sum2 + sum3);
    }

    public static double of(double[] one, double[] other) {
        return of(one, other, one.length);
    }
}
