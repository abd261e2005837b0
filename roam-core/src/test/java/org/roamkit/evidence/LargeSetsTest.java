package org.roamkit.evidence;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.roamkit.Simulated;
import org.roamkit.fit.Fit;
import org.roamkit.fit.Fitter;
import org.roamkit.fit.Search;
import org.roamkit.model.Model;
import org.roamkit.model.Parameters;
import org.roamkit.numeric.Kernels;
import org.roamkit.numeric.Seed;
import org.roamkit.study.StimulusSet;
import org.roamkit.study.Unit;

/** Many stimuli and many features take paths of their own, which must give what the usual ones do. */
class LargeSetsTest {
    private static final Unit MANY_STIMULI = Simulated.unit(Simulated.set(1, 2, 270, 253), "wpm", 1, 1);
    private static final Unit MANY_FEATURES = Simulated.unit(Simulated.set(2, 60, 12, 9), "wpm", 5, 2);

    @ParameterizedTest
    @ValueSource(
            strings = {
                "gcm",
                "adm",
                "gcm:rule=luce:gamma=free",
                "gcm:r=1",
                "gcm:p=2",
                "gcm:r=1:p=2",
                "gcm:attention=equal",
                "adm:attention=equal"
            })
    void sumsOverManyExemplarsAreThoseOfTheirPairs(String spec) {
        checkAgainstPairs(spec, MANY_STIMULI, spec);
    }

    @ParameterizedTest
    @ValueSource(strings = {"gcm", "adm", "wpsm", "gcm:rule=luce", "gcm:r=1", "wpsm:p=2"})
    void keptDistancesAreThoseOfEachFeature(String spec) {
        checkAgainstPairs(spec + ":attention=equal", MANY_FEATURES, spec);
    }

    /** A prediction for one stimulus by a plain spec keeps its pairs. Then the gradient, by finite differences. */
    private static void checkAgainstPairs(String spec, Unit unit, String oracle) {
        Surface surface = Surface.of(Model.parse(spec), List.of(unit));
        double[] theta = surface.drawTypical(Seed.DEFAULT.random());
        surface.sharpen(theta, 0.1);
        Parameters parameters = surface.publish(theta).getFirst();
        double[][] logP = surface.logProbabilities(theta).getFirst();
        for (int i : new int[] {0, logP.length / 2, logP.length - 1}) {
            double[][] alone = {unit.answeredPoints()[i]};
            assertThat(logP[i][0])
                    .isCloseTo(
                            Math.log(Model.parse(oracle).predict(unit.set(), parameters, alone)[0][0]), within(1e-8));
        }
        double loss = surface.loss(theta, 0);
        surface.differentiate(theta);
        double[] gradient = new double[theta.length];
        Arrays.setAll(
                gradient,
                v -> surface.jacobians().stream()
                        .filter(each ->
                                each.dependsOn(v) && surface.variables().get(v).isFree())
                        .mapToDouble(each -> Kernels.dot(each.column(v), each.slope()))
                        .sum());
        assertThat(Arrays.stream(gradient).filter(each -> each != 0).count()).isEqualTo(surface.freedom());
        for (int v = 0; v < theta.length; v++) {
            if (gradient[v] != 0) {
                double[] up = theta.clone();
                double[] down = theta.clone();
                up[v] += 1e-6;
                down[v] -= 1e-6;
                assertThat(gradient[v])
                        .isCloseTo(
                                (surface.loss(up, 0) - surface.loss(down, 0)) / 2e-6,
                                within(1e-5 * (loss + Math.abs(gradient[v]))));
            }
        }
    }

    @Test
    void theRatioRuleTellsFarStimuliApart() {
        Model model = Model.parse("gcm:rule=luce");
        StimulusSet set = MANY_STIMULI.set();
        var parameters = new Parameters(
                Map.of("alpha.f1", 0.5, "alpha.f2", 0.5, "c", 2.0, "beta.A", 0.5, "beta.B", 0.5, "gamma", 1.0));
        double[][] far = new double[600][];
        Arrays.setAll(far, i -> new double[] {5000 + i, -3000});
        double alone = model.predict(set, parameters, new double[][] {far[9]})[0][0];
        assertThat(Math.log(model.predict(set, parameters, far)[9][0])).isCloseTo(Math.log(alone), within(1e-8));
        assertThat(Math.abs(alone - 0.5)).isGreaterThan(0.05);
    }

    @Test
    void attentionIsEqualOnlyWhereFeaturesAreManyAndTheSpecIsSilent() {
        assertThat(parameters("gcm", MANY_FEATURES)).isEqualTo(3);
        assertThat(parameters("gcm:attention=free", MANY_FEATURES)).isEqualTo(62);
        assertThat(parameters("gcm:features=f1+f2+f3", MANY_FEATURES)).isEqualTo(5);
        assertThat(parameters("gcm", Simulated.unit(Simulated.set(3, 12, 4, 4), "wpm", 5, 3)))
                .isEqualTo(14);
        assertThat(Model.parse("gcm:attention=free")
                        .on(List.of(MANY_STIMULI.set()))
                        .canonical())
                .isEqualTo("gcm");
    }

    private static int parameters(String spec, Unit unit) {
        return Fitter.countParameters(Model.parse(spec), List.of(unit), Search.DEFAULT.counting());
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 3})
    void aBoundaryOnMoreFeaturesThanStimuliMatchesEveryProportion(int categories) {
        int[] sizes = new int[categories];
        Arrays.fill(sizes, 6);
        Unit unit = Simulated.unit(Simulated.set(4, 60, sizes), "guess", 40, 4);
        Fit fit = Fit.of(unit, Model.parse("pbi"));
        double[][] predicted = fit.model().predict(unit.set(), fit.parameters(), unit.answeredPoints());
        for (int i = 0; i < predicted.length; i++) {
            assertThat(predicted[i][0]).isCloseTo(unit.answeredCounts()[i][0] / 40, within(1e-3));
        }
    }

    @Tag("slow")
    @Test
    void aSearchFromSamplesFindsWhatOneOnAllResponsesDoes() {
        Unit unit = Simulated.unit(Simulated.set(5, 2, 1000, 1000), "gcm:rule=luce", 1, 5);
        Model model = Model.parse("gcm:rule=luce");
        assertThat(SampledSearch.suits(model, List.of(unit))).isTrue();
        RandomGenerator random = Seed.DEFAULT.random();
        var domain = new Domain(Surface.of(model, List.of(unit)));
        assertThat(Fit.of(unit, model).estimate().nll())
                .isCloseTo(
                        new Multistart(domain, random, Tactics.ALL)
                                .search(List.of(), 1)
                                .loss(),
                        within(0.01));
    }
}
