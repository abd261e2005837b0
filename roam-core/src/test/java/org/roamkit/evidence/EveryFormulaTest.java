package org.roamkit.evidence;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.roamkit.Simulated;
import org.roamkit.fit.Fit;
import org.roamkit.fit.TypicalObserver;
import org.roamkit.model.Model;
import org.roamkit.model.Option;
import org.roamkit.model.Parameters;
import org.roamkit.numeric.Kernels;
import org.roamkit.numeric.Seed;
import org.roamkit.study.StimulusSet;
import org.roamkit.study.Unit;

/** What must hold of every family in the registry, so that a new one is tested without further work. */
class EveryFormulaTest {
    private static final Unit TWO = Simulated.unit(Simulated.set(1, 3, 5, 7), "gcm", 9, 1);
    private static final Unit THREE = Simulated.unit(Simulated.set(2, 3, 4, 5, 6), "gcm", 9, 2);
    private static final double SMOOTHING = 0.2;

    static Stream<String> families() {
        return new EvidenceFamilies()
                .families().stream()
                        .map(family -> family.name() + (family.storage().isNumbered() ? "2" : ""));
    }

    static List<Arguments> variants() {
        List<Arguments> variants = new ArrayList<>();
        families().forEach(name -> {
            var options = Model.parse(name).family().options();
            List<String> specs = new ArrayList<>(List.of(name, name + ":lapse=free"));
            for (String variant : List.of("rule=luce", "r=1", "attention=equal", "region=box", "decay=exponential")) {
                if (options.stream().anyMatch(option -> variant.startsWith(option.key() + "="))) {
                    specs.add(name + ":" + variant);
                }
            }
            specs.forEach(spec -> variants.add(Arguments.of(spec, List.of(TWO))));
            if (options.contains(Option.RULE)
                    || List.of("unidimensional", "quadrants").contains(name)) {
                specs.forEach(spec -> variants.add(Arguments.of(spec, List.of(THREE))));
            }
        });
        Stream.of(
                        "gcm:p=2",
                        "gcm:r=1:p=2",
                        "gcm:rule=luce:gamma=free",
                        "rxm2:decay=exponential:p=2",
                        "gcm:c=0.7",
                        "gcm:sigma=0.5:t=0.1",
                        "rxm1:sigma=2:alpha.f1=0.5",
                        "qbi:t=1:b.f2=0",
                        "wcvm:sigma=0.3",
                        "gcm:rule=luce:beta.A=0.4",
                        "conjunctive:sigma=2")
                .forEach(spec -> variants.add(Arguments.of(spec, List.of(TWO))));
        Stream.of("gcm", "gcm:rule=luce", "adm", "wpsm", "wfcvm")
                .forEach(spec -> variants.add(Arguments.of(spec, List.of(unevenlyTaught()))));
        Stream.of("gcm:rule=luce:gamma=free", "pbi:rule=luce", "wpm:rule=luce:lapse=free")
                .forEach(spec -> variants.add(Arguments.of(spec, List.of(TWO, THREE))));
        Stream.of(
                        "gcm:vary=alpha",
                        "gcm:vary=c+t",
                        "adm:vary=sigma",
                        "pbi:vary=b.f1",
                        "wpsm:c=0.7:lapse=free:vary=lapse+sigma",
                        "quadrants:vary=criterion")
                .forEach(spec -> variants.add(Arguments.of(spec, List.of(TWO, unevenlyTaught()))));
        return variants;
    }

    private static Unit unevenlyTaught() {
        RandomGenerator random = Seed.DEFAULT.random();
        double[][] times = new double[TWO.set().size()][];
        Arrays.setAll(times, _ -> new double[] {random.nextInt(5), random.nextInt(3)});
        return TWO.in(TWO.set().taught(times));
    }

    private static double[] somewhere(Surface surface, RandomGenerator random) {
        double[] theta = surface.drawTypical(random);
        for (int v = 0; v < theta.length; v++) {
            var variable = surface.variables().get(v);
            if (variable.isFree()
                    && variable.effect() != Variables.Effect.WEIGHT
                    && variable.effect() != Variables.Effect.RATE) {
                theta[v] = variable.clamp(theta[v] + 0.4 * random.nextGaussian());
            }
        }
        surface.project(theta);
        return theta;
    }

    private static double lossNear(Surface surface, double[] theta, int variable, double nudge) {
        double[] moved = theta.clone();
        moved[variable] += nudge;
        surface.project(moved);
        return surface.loss(moved, SMOOTHING);
    }

    @ParameterizedTest(name = "{0} {index}")
    @MethodSource("variants")
    void gradientMatchesFiniteDifferences(String spec, List<Unit> units) {
        Surface surface = Surface.of(Model.parse(spec), units);
        RandomGenerator random = Seed.DEFAULT.with(spec).random();
        for (int repeat = 0; repeat < 3; repeat++) {
            double[] theta = somewhere(surface, random);
            double loss = surface.loss(theta, SMOOTHING);
            surface.differentiate(theta);
            double[] gradient = new double[theta.length];
            Arrays.setAll(
                    gradient,
                    v -> surface.jacobians().stream()
                            .filter(jacobian -> jacobian.dependsOn(v))
                            .mapToDouble(jacobian -> Kernels.dot(jacobian.column(v), jacobian.slope()))
                            .sum());
            for (int v = 0; v < theta.length; v++) {
                var variable = surface.variables().get(v);
                // Where the size has a variable of its own, the largest weight is held at 1 and has no derivative.
                if (variable.isFree() && !(variable.effect() == Variables.Effect.WEIGHT && theta[v] == 1)) {
                    double numeric = (lossNear(surface, theta, v, 1e-6) - lossNear(surface, theta, v, -1e-6)) / 2e-6;
                    assertThat(gradient[v])
                            .as(variable.name())
                            .isCloseTo(numeric, within(1e-5 * (loss + Math.abs(numeric))));
                }
            }
        }
    }

    @ParameterizedTest(name = "{0} {index}")
    @MethodSource("variants")
    void publishedParametersGiveTheSameLoss(String spec, List<Unit> units) {
        Surface surface = Surface.of(Model.parse(spec), units);
        double[] theta = somewhere(surface, Seed.DEFAULT.random());
        assertThat(surface.loss(surface.read(surface.publish(theta)), 0))
                .isCloseTo(surface.loss(theta, 0), within(1e-7));
    }

    @ParameterizedTest
    @MethodSource("families")
    void aFitRecoversItsOwnObserver(String spec) {
        Model model = Model.parse(spec);
        StimulusSet set = TWO.set();
        Parameters truth = new TypicalObserver(model, set).draw(0.85, Seed.DEFAULT.random());
        double[][] expected = model.predict(set, truth, set.points());
        Fit fit = Fit.of(Simulated.unit(set, model, truth, 20_000, 3), model);
        double[][] found = model.predict(set, fit.parameters(), set.points());
        for (int i = 0; i < expected.length; i++) {
            assertThat(found[i]).containsExactly(expected[i], within(0.015));
        }
    }
}
