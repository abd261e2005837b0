package org.roamkit.inference;

import java.util.Arrays;
import org.apache.commons.numbers.gamma.Digamma;
import org.apache.commons.numbers.gamma.LogGamma;
import org.apache.commons.numbers.gamma.RegularizedGamma;
import org.roamkit.numeric.Kernels;

/**
 * Random-effects model selection (Stephan et al. 2009; Rigoux et al. 2014): people may differ in their model, and the
 * models' frequencies among them have a Dirichlet posterior, from a uniform prior.
 *
 * @param frequency each model's expected share of the population
 * @param exceedance the probability that it is the most frequent
 * @param omnibusRisk the probability that all models are equally frequent, and the differences seen are chance
 */
public record RandomEffects(double[] frequency, double[] exceedance, double omnibusRisk) {
    private static final int MOST_ITERATIONS = 100_000;
    private static final int QUADRATURE_POINTS = 100;

    /** The log evidence is subjects by models. */
    public static RandomEffects of(double[][] logEvidence) {
        double[] alpha = new double[logEvidence[0].length];
        Arrays.fill(alpha, 1);
        // Models that fit alike take about as many iterations as there are subjects, so the loop has no exp for each.
        double[][] evidence =
                Arrays.stream(logEvidence).map(RandomEffects::shares).toArray(double[][]::new);
        double change = 1;
        for (int iteration = 0; iteration < MOST_ITERATIONS && change > 1e-9; iteration++) {
            double[] prior =
                    Arrays.stream(expectedLogFrequency(alpha)).map(Math::exp).toArray();
            double[] next = new double[alpha.length];
            for (double[] subject : evidence) {
                Kernels.addScaled(next, 1 / Kernels.dot(subject, prior), subject);
            }
            Arrays.setAll(next, k -> 1 + next[k] * prior[k]);
            change = 0;
            for (int k = 0; k < alpha.length; k++) {
                change = Math.max(change, Math.abs(next[k] - alpha[k]));
                alpha[k] = next[k];
            }
        }
        double total = Arrays.stream(alpha).sum();
        double risk = 1 / (1 + Math.exp(freeEnergy(logEvidence, alpha) - evidenceForEqualFrequencies(logEvidence)));
        return new RandomEffects(Arrays.stream(alpha).map(a -> a / total).toArray(), exceedance(alpha), risk);
    }

    /** Each exceedance probability, discounted by the risk that the frequencies do not differ at all. */
    public double[] protectedExceedance() {
        return Arrays.stream(exceedance)
                .map(each -> (1 - omnibusRisk) * each + omnibusRisk / exceedance.length)
                .toArray();
    }

    private static double[] expectedLogFrequency(double[] alpha) {
        double all = Digamma.value(Arrays.stream(alpha).sum());
        double[] expected = new double[alpha.length];
        Arrays.setAll(expected, k -> Digamma.value(alpha[k]) - all);
        return expected;
    }

    /** One subject's evidence for each model, as a share of that for all. */
    static double[] shares(double[] logEvidence) {
        double total = logSum(logEvidence, new double[logEvidence.length]);
        return Arrays.stream(logEvidence).map(each -> Math.exp(each - total)).toArray();
    }

    /** ln sum exp(one + other). */
    private static double logSum(double[] one, double[] other) {
        double largest = Double.NEGATIVE_INFINITY;
        for (int k = 0; k < one.length; k++) {
            largest = Math.max(largest, one[k] + other[k]);
        }
        double sum = 0;
        for (int k = 0; k < one.length; k++) {
            sum += Math.exp(one[k] + other[k] - largest);
        }
        return largest + Math.log(sum);
    }

    /** The variational bound on the evidence: the expected log likelihood, less the divergence from the prior. */
    private static double freeEnergy(double[][] logEvidence, double[] alpha) {
        double[] logPrior = expectedLogFrequency(alpha);
        double divergence = LogGamma.value(Arrays.stream(alpha).sum()) - LogGamma.value(alpha.length);
        for (int k = 0; k < alpha.length; k++) {
            divergence += (alpha[k] - 1) * logPrior[k] - LogGamma.value(alpha[k]);
        }
        return Arrays.stream(logEvidence)
                        .mapToDouble(subject -> logSum(subject, logPrior))
                        .sum()
                - divergence;
    }

    private static double evidenceForEqualFrequencies(double[][] logEvidence) {
        double[] equal = new double[logEvidence[0].length];
        Arrays.fill(equal, -Math.log(equal.length));
        return Arrays.stream(logEvidence)
                .mapToDouble(subject -> logSum(subject, equal))
                .sum();
    }

    /**
     * Dirichlet frequencies are independent gamma variables over their sum, so the chance that one is the largest is an
     * integral in one dimension. It is taken by the trapezoid rule in ln x, over where the largest can lie.
     */
    private static double[] exceedance(double[] alpha) {
        double most = Arrays.stream(alpha).max().orElseThrow();
        double from = Math.log(Math.max(most - 8 * Math.sqrt(most), 1e-4));
        double step = (Math.log(most + 8 * Math.sqrt(most) + 16) - from) / QUADRATURE_POINTS;
        double[] integral = new double[alpha.length];
        double[] below = new double[alpha.length];
        for (int point = 0; point <= QUADRATURE_POINTS; point++) {
            double x = Math.exp(from + point * step);
            double allBelow = 1;
            for (int k = 0; k < alpha.length; k++) {
                below[k] = Math.max(RegularizedGamma.P.value(alpha[k], x), Double.MIN_NORMAL);
                allBelow *= below[k];
            }
            for (int k = 0; k < alpha.length; k++) {
                integral[k] += x * RegularizedGamma.P.derivative(alpha[k], x) * allBelow / below[k];
            }
        }
        double total = Arrays.stream(integral).sum();
        return Arrays.stream(integral).map(each -> each / total).toArray();
    }
}
