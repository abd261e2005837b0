package org.roamkit.vision;

/**
 * The S1 filters of one size, as products of three profiles. With x in standard deviations, g = exp(-x^2 / 2), h = (x^2
 * - 1) g and d = x g. The horizontal bar is h(y) g(x), the vertical bar g(y) h(x), and the oblique bars are their average
 * plus or minus d(y) d(x). Each is then centred and scaled to length 1.
 */
final class Filter {
    /** The weights of a sum of rows that {@link Rows#mix} makes two of at once. */
    record Weights(float[] first, float[] second) {}

    final int radius;
    /** The same for every orientation. */
    final float mean;
    /** One over the squared length of a centred horizontal or vertical filter. */
    final float uprightGain;

    final float obliqueGain;

    /** Weights of the pixels 0, 1 ... radius away: g and h; and d alone. */
    final Weights evenAcross;

    final Weights oddAcross;

    /** Weights of the rows from -radius to radius + 1, which give two rows of output. */
    final Weights gDown;

    final Weights hDown;
    final Weights dDown;

    Filter(int size) {
        radius = size / 2;
        double[] g = new double[size];
        double[] h = new double[size];
        double[] d = new double[size];
        double sumG = 0;
        double sumH = 0;
        for (int i = 0; i < size; i++) {
            double x = (i - radius) / (size / 4.0);
            g[i] = StrictMath.exp(-x * x / 2);
            h[i] = (x * x - 1) * g[i];
            d[i] = x * g[i];
            sumG += g[i];
            sumH += h[i];
        }
        double centre = sumG * sumH / (size * size);
        double upright = 0;
        double oblique = 0;
        for (int y = 0; y < size; y++) {
            for (int x = 0; x < size; x++) {
                upright += Math.pow(h[y] * g[x] - centre, 2);
                oblique += Math.pow((h[y] * g[x] + g[y] * h[x]) / 2 + d[y] * d[x] - centre, 2);
            }
        }
        mean = (float) centre;
        uprightGain = (float) (1 / upright);
        obliqueGain = (float) (1 / oblique);
        evenAcross = new Weights(outward(g), outward(h));
        oddAcross = new Weights(outward(d), new float[Rows.padded(radius + 1)]);
        gDown = twoRows(g);
        hDown = twoRows(h);
        dDown = twoRows(d);
    }

    /** Pixels come in pairs, left and right; the middle one is paired with itself, so its weight is halved. */
    private float[] outward(double[] profile) {
        float[] weights = new float[Rows.padded(radius + 1)];
        for (int k = 0; k <= radius; k++) {
            weights[k] = (float) (profile[radius + k] / (k == 0 ? 2 : 1));
        }
        return weights;
    }

    private static Weights twoRows(double[] profile) {
        int length = Rows.padded(profile.length + 1);
        var weights = new Weights(new float[length], new float[length]);
        for (int i = 0; i < profile.length; i++) {
            weights.first[i] = (float) profile[i];
            weights.second[i + 1] = (float) profile[i];
        }
        return weights;
    }
}
