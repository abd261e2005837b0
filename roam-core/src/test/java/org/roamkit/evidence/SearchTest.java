package org.roamkit.evidence;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.roamkit.Simulated;
import org.roamkit.fit.Density;
import org.roamkit.fit.Fit;
import org.roamkit.fit.Fitter;
import org.roamkit.fit.Search;
import org.roamkit.model.Model;
import org.roamkit.model.Parameters;
import org.roamkit.numeric.Seed;
import org.roamkit.study.StimulusSet;
import org.roamkit.study.Unit;

class SearchTest {
    static Stream<Unit> units() {
        return Stream.of(
                Simulated.unit(Simulated.experiment2(3), "gcm", 7, 1),
                Simulated.unit(Simulated.set(4, 2, 6, 6), "qbi", 5, 2),
                Simulated.unit(Simulated.set(5, 1, 4, 4), "wpm", 20, 3));
    }

    private static double nll(Fitter fitter, String spec) {
        return fitter.fit(Model.parse(spec)).estimate().nll();
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("units")
    void aModelNeverFitsWorseThanItsSpecialCases(Unit unit) {
        var fitter = new Fitter(List.of(unit), Search.DEFAULT);
        assertThat(nll(fitter, "spc1")).isEqualTo(nll(fitter, "rxm1"));
        for (String ladder : List.of(
                "wpm rxm1 spc2 spc3 spc5 spc7 spc10",
                "rxm1 rxm2",
                "rxm1 rxm3",
                "rxm1 rxm5",
                "pbi qbi",
                "wpm wpsm",
                "adm gcm",
                "rxm2 rxm2:region=box",
                "rxm1 rxm1:decay=exponential rxm2:decay=exponential",
                "gcm gcm:lapse=free",
                "gcm:rule=luce gcm:rule=luce:gamma=free",
                "gcm:attention=equal gcm",
                "gcm:t=0 gcm",
                "guess pbi:features=" + unit.set().features().getFirst() + " pbi")) {
            String[] specs = ladder.split(" ", -1);
            for (int i = 1; i < specs.length; i++) {
                assertThat(nll(fitter, specs[i])).as(specs[i]).isLessThan(nll(fitter, specs[i - 1]) + 0.01);
            }
        }
    }

    @Test
    void aModelWithEveryParameterGivenFitsNoSpecialCase() {
        List<Unit> units = List.of(Simulated.unit(Simulated.set(5, 1, 4, 4), "wpm", 20, 3));
        Fit fit = new Fitter(units, Search.DEFAULT).fit(Model.parse("rxm2"));
        String given = fit.parameters().values().entrySet().stream()
                .filter(each -> !each.getKey().startsWith("share."))
                .map(each -> ":" + each.getKey() + "=" + each.getValue())
                .collect(Collectors.joining());
        Density.Optimum optimum = Density.of(Model.parse("rxm2" + given), units)
                .search(Search.DEFAULT, new Seed(1).random(), special -> fail("fitted " + special.spec()), List.of());
        assertThat(optimum.loss())
                .isCloseTo(Surface.of(fit.model(), units).loss(fit.estimate().theta(), 0), within(1e-6));
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("units")
    void unitsAndOriginDoNotMatter(Unit unit) {
        double[][] points =
                Arrays.stream(unit.set().points()).map(double[]::clone).toArray(double[][]::new);
        for (double[] point : points) {
            point[0] *= -1234.5;
            point[point.length - 1] = point[point.length - 1] / 700 + 90;
        }
        var before = new Fitter(List.of(unit), Search.DEFAULT);
        var after = new Fitter(List.of(unit.in(unit.set().at(unit.set().features(), points))), Search.DEFAULT);
        for (String spec :
                List.of("gcm", "adm", "wpsm", "wpm", "wcvm", "wfcvm", "pbi", "qbi", "rxm1", "gcm:rule=luce")) {
            assertThat(nll(after, spec)).as(spec).isCloseTo(nll(before, spec), within(0.01));
        }
    }

    @Test
    void aFitDoesNotDependOnWhatElseWasFitted() {
        Unit unit = Simulated.unit(Simulated.set(4, 2, 6, 6), "gcm", 5, 2);
        var busy = new Fitter(List.of(unit), Search.DEFAULT);
        busy.fitAll(Stream.of("rxm2", "spc2", "gcm", "spc3").map(Model::parse).toList());
        Model model = Model.parse("spc3");
        assertThat(Fit.of(unit, model).parameters()).isEqualTo(busy.fit(model).parameters());
    }

    @ParameterizedTest
    @ValueSource(strings = {"rxm2", "spc3"})
    void fittedExemplarsStayInATriangularHull(String spec) {
        StimulusSet set = Simulated.set(7, 2, 3, 3);
        Parameters fitted =
                Fit.of(Simulated.unit(set, "qbi", 10, 1), Model.parse(spec)).parameters();
        for (String category : set.categories()) {
            double[][] corners = set.exemplars(category);
            for (int m = 1; m <= Model.parse(spec).stored(); m++) {
                double[] y = {
                    fitted.get(Parameters.exemplar(category, m, "f1")),
                    fitted.get(Parameters.exemplar(category, m, "f2"))
                };
                double parts = area(y, corners[0], corners[1])
                        + area(y, corners[1], corners[2])
                        + area(y, corners[2], corners[0]);
                assertThat(parts).isCloseTo(area(corners[0], corners[1], corners[2]), within(1e-9));
            }
        }
    }

    private static double area(double[] a, double[] b, double[] c) {
        return Math.abs((b[0] - a[0]) * (c[1] - a[1]) - (c[0] - a[0]) * (b[1] - a[1]));
    }

    @Test
    void theGapBetweenTwoSquaresIsThatBetweenTheirNearestEdges() {
        var square = new Hull(new double[][] {{0, 0}, {1, 0}, {0, 1}, {1, 1}});
        assertThat(square.gapTo(new Hull(new double[][] {{4, 5}, {5, 5}, {4, 6}, {5, 6}})))
                .isCloseTo(5, within(1e-9));
        assertThat(square.gapTo(new Hull(new double[][] {{0.5, -1}, {0.6, -1}, {0.5, 3}, {0.6, 3}})))
                .isCloseTo(0, within(1e-9));
    }

    private static double mostRuns(StimulusSet set, int trials, Search search) {
        var domain = new Domain(Surface.of(Model.parse("spc2"), List.of(Simulated.unit(set, "pbi", trials, 1))));
        var schedule = Schedule.of(domain, search);
        return schedule.plan().mostRuns() * schedule.stepsPerRun() / Schedule.usualSteps(domain);
    }

    @Test
    void theSearchMayGoOnLongWhereValleysAboundButNotWhereStepsAreCostly() {
        StimulusSet plane = Simulated.set(4, 2, 6, 6);
        assertThat(mostRuns(plane, 10, Search.DEFAULT)).isLessThan(4);
        assertThat(mostRuns(plane, 1, Search.DEFAULT)).isGreaterThan(20);
        assertThat(mostRuns(Simulated.set(4, 10, 6, 6), 10, Search.DEFAULT)).isGreaterThan(20);
        assertThat(mostRuns(Simulated.set(4, 200, 6, 6), 10, Search.DEFAULT)).isLessThan(2);
        assertThat(mostRuns(plane, 1, Search.DEFAULT.with(Search.Purpose.FOLD))).isEqualTo(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"gcm", "wpsm", "pbi", "gcm:rule=luce", "conjunctive"})
    void theBriefSearchOfABootstrapSampleFindsTheOptimumToo(String spec) {
        for (int seed = 0; seed < 5; seed++) {
            List<Unit> unit = List.of(Simulated.unit(Simulated.set(8, 2, 6, 7), spec, 10, seed));
            assertThat(nll(new Fitter(unit, Search.DEFAULT.with(Search.Purpose.SAMPLE)), spec))
                    .isCloseTo(nll(new Fitter(unit, Search.DEFAULT), spec), within(0.02));
        }
    }

    @Test
    void theNearestPointOfACubeIsTheClampedOne() {
        double[][] corners = new double[8][];
        Arrays.setAll(corners, bits -> new double[] {bits & 1, bits >> 1 & 1, bits >> 2});
        var cube = new Hull(corners);
        RandomGenerator random = Seed.DEFAULT.random();
        for (int repeat = 0; repeat < 200; repeat++) {
            double[] target = random.doubles(3, -0.5, 1.5).toArray();
            double[] nearest = new double[3];
            cube.place(cube.nearest(target), nearest, 0);
            assertThat(nearest)
                    .containsExactly(
                            Arrays.stream(target).map(x -> Math.clamp(x, 0, 1)).toArray(), within(1e-9));
        }
        assertThat(cube.dimension()).isEqualTo(3);
        assertThat(new Hull(Arrays.copyOf(corners, 4)).dimension()).isEqualTo(2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"gcm", "wpsm", "rxm1", "qbi", "gcm:rule=luce:gamma=free", "conjunctive"})
    void fixingAParameterAtItsOptimumLeavesTheOptimum(String spec) {
        Unit unit = Simulated.unit(Simulated.set(8, 2, 6, 7), spec, 200, 4);
        Fit free = Fit.of(unit, Model.parse(spec));
        for (Map.Entry<String, Double> each : free.parameters().values().entrySet()) {
            if (!each.getKey().startsWith("share.") && !each.getKey().startsWith("exemplar.")) {
                Fit held = Fit.of(
                        unit,
                        Model.parse(spec.replace(":" + each.getKey() + "=free", "") + ":" + each.getKey() + "="
                                + each.getValue()));
                assertThat(held.parameters().get(each.getKey())).isEqualTo(each.getValue());
                assertThat(held.estimate().nll())
                        .as(each.getKey())
                        .isCloseTo(free.estimate().nll(), within(0.01));
            }
        }
    }

    @Test
    void annealingCopesWithMoreTrainingExemplarsThanAnExemplarNeeds() {
        List<Unit> unit = List.of(Simulated.unit(Simulated.set(8, 1, 12, 12), "gcm", 10, 4));
        assertThat(nll(new Fitter(unit, Search.DEFAULT.with(Search.Method.ANNEAL)), "rxm2"))
                .isLessThan(nll(new Fitter(unit, Search.DEFAULT), "wpm"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"gcm", "pbi", "wcvm", "rxm1", "conjunctive"})
    void annealingAgreesWhereTheSurfaceIsEasy(String spec) {
        List<Unit> unit = List.of(Simulated.unit(Simulated.set(8, 2, 4, 4), spec, 50, 4));
        assertThat(nll(
                        new Fitter(
                                unit, Search.DEFAULT.with(Search.Method.ANNEAL).with(Search.Effort.THOROUGH)),
                        spec))
                .isCloseTo(nll(new Fitter(unit, Search.DEFAULT), spec), within(0.05));
    }
}
