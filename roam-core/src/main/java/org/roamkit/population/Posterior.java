package org.roamkit.population;

import java.util.Arrays;
import java.util.List;
import org.roamkit.model.Model;

/**
 * One model's hierarchical fit. All draws are on the free scale, and come as chains by draws. Parameters, conditions and
 * units are given by their places in {@link #parameters} and in the {@link #participants}.
 *
 * @param free turns a point of the free scale into parameters in the user's units, and into ln P
 * @param population every step after the warm-up, as parameters by columns by chains by steps. The columns are each
 *     condition's mean, the sd and, if the participants are {@link Participants#isWithin within}, sd_subject.
 * @param people every {@link #thinning}th step, as chains by draws by units and then parameters
 * @param thinning the units' draw i belongs to the population's draw {@code (i + 1) * thinning - 1}
 * @param converged whether every mean and sd has an R-hat under {@link #MOST_RHAT} and {@link #LEAST_ESS} effective
 *     draws; if not, the budget ran out
 * @param warmUp the steps that each chain took first, which are not kept
 * @param seconds the time that the chains took, added up; the one thing here that differs from run to run
 */
public record Posterior(
        FreeModel free,
        Priors priors,
        double[][][][] population,
        double[][][] people,
        int thinning,
        boolean converged,
        int warmUp,
        double seconds) {
    public static final int CHAINS = 4;
    public static final double MOST_RHAT = 1.01;
    public static final int LEAST_ESS = 1000;

    public Model model() {
        return free.model();
    }

    public Participants participants() {
        return free.participants();
    }

    public List<String> parameters() {
        return free.parameters();
    }

    /** The steps that each chain took after its warm-up. */
    public int steps() {
        return population[0][0][0].length;
    }

    public double[][] mean(int parameter, int condition) {
        return population[parameter][condition];
    }

    /** One condition's mean less another's. */
    public double[][] difference(int parameter, int condition, int less) {
        double[][] difference = new double[CHAINS][steps()];
        for (int chain = 0; chain < CHAINS; chain++) {
            double[] one = mean(parameter, condition)[chain];
            double[] other = mean(parameter, less)[chain];
            Arrays.setAll(difference[chain], i -> one[i] - other[i]);
        }
        return difference;
    }

    public double[][] sd(int parameter) {
        return population[parameter][participants().conditions().size()];
    }

    /** Only where the participants are {@link Participants#isWithin within}. */
    public double[][] sdSubject(int parameter) {
        return population[parameter][participants().conditions().size() + 1];
    }

    /** One unit's draws of one parameter: at most 500 in a chain, however long it ran. */
    public double[][] unit(int parameter, int unit) {
        int place = unit * parameters().size() + parameter;
        return Arrays.stream(people)
                .map(chain ->
                        Arrays.stream(chain).mapToDouble(draw -> draw[place]).toArray())
                .toArray(double[][]::new);
    }

    /** The same draws as points for {@link #free}: one chain after another, by parameters. */
    public double[][] points(int unit) {
        int size = parameters().size();
        return Arrays.stream(people)
                .flatMap(Arrays::stream)
                .map(draw -> Arrays.copyOfRange(draw, unit * size, (unit + 1) * size))
                .toArray(double[][]::new);
    }
}
