package org.roamkit.population;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.roamkit.model.Categorizer;
import org.roamkit.model.Families;
import org.roamkit.model.Family;
import org.roamkit.model.Model;
import org.roamkit.model.Parameter;
import org.roamkit.model.Parameters;
import org.roamkit.numeric.Seed;
import org.roamkit.study.Stimulus;
import org.roamkit.study.StimulusSet;
import org.roamkit.study.Trials;
import org.roamkit.study.Unit;

/** The sampler against posteriors that are worked out with no Markov chain, for people who only lean toward a category. */
@Tag("slow")
class ExactPosteriorTest {
    /** A user's own model, which the sampler treats as a learner if it says that it is one. */
    private record Leaning(String name, boolean learns) implements Family {
        @Override
        public String title() {
            return "leaning";
        }

        @Override
        public String claim() {
            return "leaning: each category at a fixed rate";
        }

        @Override
        public List<Parameter> parameters() {
            return List.of(Parameter.bias("beta", "the leaning"));
        }

        @Override
        public Categorizer categorizer(Model model, StimulusSet set, Parameters parameters) {
            double[] logP = Arrays.stream(parameters.each("beta", set.categories()))
                    .map(Math::log)
                    .toArray();
            return _ -> logP;
        }
    }

    /** Weighted sums of each quantity, and of its square. */
    private static final class Moments {
        private final double[][] sums;
        private double total;

        Moments(int quantities) {
            sums = new double[quantities][2];
        }

        void add(double weight, double... values) {
            total += weight;
            for (int i = 0; i < values.length; i++) {
                sums[i][0] += weight * values[i];
                sums[i][1] += weight * values[i] * values[i];
            }
        }

        /** With 1,000 effective draws the error of a mean is 0.03 posterior SDs, and these have several times as many. */
        void check(List<double[][]> draws) {
            for (int i = 0; i < sums.length; i++) {
                double mean = sums[i][0] / total;
                double sd = Math.sqrt(sums[i][1] / total - mean * mean);
                assertThat(People.mean(draws.get(i))).as("mean %d", i).isCloseTo(mean, within(0.08 * sd));
                assertThat(People.sd(draws.get(i))).as("sd %d", i).isCloseTo(sd, withinPercentage(6));
            }
        }
    }

    @BeforeAll
    static void register() {
        Families.register(new Leaning("leaning", false));
        Families.register(new Leaning("leaningon", true));
    }

    /** Responses in a sequence, so that they suit a learner too. */
    private static Unit unit(String subject, String condition, int... counts) {
        StimulusSet set = StimulusSet.of(
                "",
                List.of("x"),
                IntStream.range(0, counts.length)
                        .mapToObj(k -> Stimulus.of("s" + k, "ABC".substring(k, k + 1), k))
                        .toList());
        int[] responses = IntStream.range(0, counts.length)
                .flatMap(k -> IntStream.generate(() -> k).limit(counts[k]))
                .toArray();
        Trials trials = Trials.inRandomOrder(set, responses.length, new Seed(1).random());
        return new Unit(subject, List.of(condition), set, trials.answering(responses));
    }

    private static Posterior fit(String spec, List<Unit> units, Priors priors) {
        var plan = PopulationPlan.of(List.of(Model.parse(spec)))
                .withCondition(People.COLUMN)
                .withPriors(priors);
        Posterior posterior = People.fit(People.study(units), plan);
        assertThat(posterior.converged()).isTrue();
        return posterior;
    }

    /** Two people never gave one of the responses, so their own estimates are infinite. */
    @ParameterizedTest
    @ValueSource(strings = {"guess", "leaning", "leaningon"})
    void matchesQuadrature(String spec) {
        int[][] counts = {{20, 0}, {14, 6}, {9, 11}, {17, 3}, {12, 8}, {5, 0}};
        var exact = new Moments(2);
        for (double mean = -6; mean < 8; mean += 0.1) {
            for (double sd = 0.025; sd < 9; sd += 0.05) {
                double density = Math.exp(-mean * mean / (2 * 2.5 * 2.5) - sd * sd / (2 * 2 * 2));
                for (int[] own : counts) {
                    double integral = 0;
                    for (double e = -5; e < 5; e += 0.1) {
                        double z = mean + sd * e;
                        integral += Math.exp(-e * e / 2 + own[0] * z - (own[0] + own[1]) * Math.log1p(Math.exp(z)));
                    }
                    density *= integral;
                }
                exact.add(density, mean, sd);
            }
        }
        List<Unit> units = IntStream.range(0, counts.length)
                .mapToObj(s -> unit("s" + s, "c", counts[s]))
                .toList();
        Posterior posterior = fit(spec, units, Priors.DEFAULT);
        exact.check(List.of(posterior.mean(0, 0), posterior.sd(0)));
    }

    /** Two people are in both conditions and two in one. The data are few, so draws from the prior can be weighted. */
    @ParameterizedTest
    @CsvSource({"guess,2", "guess,3", "leaningon,3"})
    void matchesImportanceSamplingWithinSubjects(String spec, int categories) {
        int[] subject = {0, 0, 1, 1, 2, 3};
        int[] condition = {0, 1, 0, 1, 0, 1};
        int[][] counts = {{4, 0, 0}, {2, 1, 1}, {1, 2, 0}, {0, 3, 1}, {2, 1, 0}, {0, 1, 2}};
        var prior = new Priors.Prior(0.3, 0.8, 0.7);
        int size = categories == 2 ? 1 : 3;
        var exact = new Moments(4);
        RandomGenerator random = new Seed(7).random();
        for (int draw = 0; draw < 3_000_000; draw++) {
            double[][] mean = normals(2, size, prior.centre(), prior.spread(), random);
            double[][] sds = normals(2, size, 0, prior.sdScale(), random);
            double[][] offset = normals(4, size, 0, 1, random);
            double logWeight = 0;
            for (int u = 0; u < counts.length; u++) {
                double[] z = new double[categories];
                double total = 0;
                for (int k = 0; k < categories; k++) {
                    z[k] = k >= size
                            ? 0
                            : mean[condition[u]][k]
                                    + sds[0][k] * random.nextGaussian()
                                    + sds[1][k] * offset[subject[u]][k];
                    total += Math.exp(z[k]);
                }
                for (int k = 0; k < categories; k++) {
                    logWeight += counts[u][k] * (z[k] - Math.log(total));
                }
            }
            exact.add(
                    Math.exp(logWeight),
                    first(mean[0]),
                    first(mean[0]) - first(mean[1]),
                    Math.abs(sds[0][0]),
                    Math.abs(sds[1][0]));
        }
        List<Unit> units = new ArrayList<>();
        for (int u = 0; u < counts.length; u++) {
            units.add(unit("s" + subject[u], "c" + condition[u], Arrays.copyOf(counts[u], categories)));
        }
        Posterior posterior = fit(spec, units, new Priors(prior, Map.of()));
        exact.check(
                List.of(posterior.mean(0, 0), posterior.difference(0, 0, 1), posterior.sd(0), posterior.sdSubject(0)));
    }

    /** As it is reported: three are less their average. */
    private static double first(double[] means) {
        return means.length == 1 ? means[0] : means[0] - (means[0] + means[1] + means[2]) / 3;
    }

    private static double[][] normals(int rows, int columns, double centre, double sd, RandomGenerator random) {
        double[][] drawn = new double[rows][columns];
        for (double[] row : drawn) {
            Arrays.setAll(row, _ -> random.nextGaussian(centre, sd));
        }
        return drawn;
    }
}
