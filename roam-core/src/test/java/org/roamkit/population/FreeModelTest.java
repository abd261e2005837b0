package org.roamkit.population;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.roamkit.InputException;
import org.roamkit.Simulated;
import org.roamkit.fit.Fitter;
import org.roamkit.fit.Search;
import org.roamkit.model.Model;
import org.roamkit.model.Parameters;
import org.roamkit.model.Replay;
import org.roamkit.numeric.Seed;
import org.roamkit.study.StimulusSet;
import org.roamkit.study.Trials;
import org.roamkit.study.Unit;

class FreeModelTest {
    private static final StimulusSet SET = Simulated.set(1, 3, 7, 5);

    private static FreeModel free(String spec, Unit... units) {
        List<Unit> named = IntStream.range(0, 2)
                .mapToObj(s ->
                        new Unit("s" + s, List.of(), units[s % units.length].set(), units[s % units.length].trials()))
                .toList();
        return new FreeModel(Model.parse(spec), Participants.of(Simulated.study(named), ""));
    }

    private static Unit unit(StimulusSet set) {
        return Simulated.unit(set, "gcm", 6, 1);
    }

    private static double[] point(FreeModel free, RandomGenerator random) {
        return random.doubles(free.parameters().size(), -1, 1).toArray();
    }

    @ParameterizedTest
    @CsvSource({
        "pbi,2",
        "pbi,3",
        "qbi,2",
        "pbi:t=0.5,2",
        "pbi:b.f1=0.01,2",
        "qbi:b.f2=0,2",
        "pbi:lapse=free,2",
        "guess,3",
        "gcm,2",
        "gcm,3",
        "gcm:rule=luce,2",
        "gcm:rule=luce:p=2:r=1:gamma=free,2",
        "gcm:rule=luce:gamma=2:lapse=0.1,2",
        "gcm:c=0.05,2",
        "gcm:attention=equal,2",
        "gcm:alpha.f1=0.3,2",
        "gcm:alpha.f1=0.3:c=0.05:t=0,2",
        "gcm:bias=equal,3",
        "gcm:beta.A=0.2,3",
        "gcm:features=f1+f3,2",
        "gcm:features=f2,2",
        "adm,2",
        "wpsm:p=2,2",
        "wpm:sigma=3,2",
        "wpm:attention=equal,3",
        "wcvm,2",
        "wfcvm:lapse=free,3"
    })
    void aPointMeansWhatItsPublishedParametersDo(String spec, int categories) {
        StimulusSet set = categories == 2 ? SET : Simulated.set(2, 3, 4, 5, 6);
        Unit unit = unit(set);
        FreeModel free = free(spec, unit);
        assertThat(free.parameters().size() - free.scale.shiftable().length)
                .isEqualTo(Fitter.countParameters(free.model(), List.of(unit), Search.DEFAULT.counting()));
        RandomGenerator random = new Seed(3).random();
        FreeModel.OnUnit model = free.on(0);
        for (int turn = 0; turn < 5; turn++) {
            double[] point = point(free, random);
            Parameters published = model.publish(point);
            free.model()
                    .fixed()
                    .forEach((name, value) -> assertThat(published.get(name)).isCloseTo(value, within(1e-12)));
            double[][] expected = free.model().predict(set, published, unit.answeredPoints());
            double[][] logP = model.logProbabilities(point);
            double loss = 0;
            for (int cell = 0; cell < logP.length; cell++) {
                for (int k = 0; k < categories; k++) {
                    assertThat(Math.exp(logP[cell][k])).isCloseTo(expected[cell][k], within(1e-8));
                    loss -= unit.cells().counts()[cell][k] * logP[cell][k];
                }
            }
            assertThat(model.loss(point)).isCloseTo(loss, within(1e-6));
        }
    }

    @Test
    void aBoundaryIsInFeaturesStandardisedOverEverySet() {
        StimulusSet other = Simulated.set(5, 3, 4, 4);
        other = new StimulusSet("other", other.features(), other.categories(), other.stimuli());
        FreeModel free = free("pbi", unit(SET), unit(other));
        assertThat(free.parameters()).containsExactly("b.f1", "b.f2", "b.f3", "t");
        double[] values = StimulusSet.values(List.of(SET, other), "f2").toArray();
        double mean = Arrays.stream(values).average().orElseThrow();
        double sd = Math.sqrt(Arrays.stream(values)
                .map(x -> (x - mean) * (x - mean))
                .average()
                .orElseThrow());
        for (int unit = 0; unit < 2; unit++) {
            Parameters published = free.on(unit).publish(new double[] {0, 2, 0, 0.5});
            assertThat(published.get("b.f2")).isCloseTo(2 / sd, within(1e-9));
            assertThat(published.get("t")).isCloseTo(0.5 + 2 * mean / sd, within(1e-9));
        }
    }

    @Test
    void threeSharesDoNotDependOnTheOrderOrTheUnitsOfTheFeatures() {
        double[][] turned = Arrays.stream(SET.points())
                .map(x -> new double[] {1000 * x[2], x[0] - 40, x[1]})
                .toArray(double[][]::new);
        Unit unit = unit(SET);
        FreeModel given = free("gcm:rule=luce", unit);
        FreeModel other = free("gcm:rule=luce", unit.in(SET.at(List.of("f3", "f1", "f2"), turned)));
        assertThat(other.parameters()).containsExactlyInAnyOrder("share.f1", "share.f2", "share.f3", "c", "beta.A");
        double[] point = point(given, new Seed(4).random());
        double[] same = other.parameters().stream()
                .mapToDouble(name -> point[given.parameters().indexOf(name)])
                .toArray();
        assertThat(other.on(0).loss(same)).isCloseTo(given.on(0).loss(point), within(1e-8));
    }

    @ParameterizedTest
    @ValueSource(strings = {"alcove", "rxl2:lapse=free", "sustain:r=2"})
    void aLearnersLossIsThatOfItsReplay(String spec) {
        RandomGenerator random = new Seed(5).random();
        var unit = new Unit("s", List.of(), SET, Trials.inRandomOrder(SET, 40, random));
        FreeModel free = free(spec, unit);
        double[][] points = {point(free, random), point(free, random), point(free, random)};
        double[] losses = free.on(0).losses(points);
        for (int m = 0; m < points.length; m++) {
            double[][] logP = new Replay(free.model(), unit, free.on(0).publish(points[m])).logProbabilities();
            double loss = -IntStream.range(0, logP.length)
                    .mapToDouble(row -> logP[row][unit.trials().response()[row]])
                    .sum();
            assertThat(losses[m]).isCloseTo(loss, within(1e-8));
        }
    }

    @Test
    void aLearnersScaleIsTheLogitOfItsLogarithmsPlace() {
        FreeModel free =
                free("alcove", new Unit("s", List.of(), SET, Trials.inRandomOrder(SET, 9, new Seed(1).random())));
        Parameters published = free.on(0).publish(new double[] {0, 0, Math.log(3), 0});
        assertThat(published.get("c")).isCloseTo(Math.sqrt(0.01 * 50), within(1e-12));
        assertThat(published.get("rate.weights")).isCloseTo(0.1, within(1e-12));
    }

    @ParameterizedTest
    @CsvSource({
        "rxm2,without fitted exemplars",
        "conjunctive,one of several forms",
        "guess:bias=equal,no free parameter",
        "gcm:attention=equal:alpha.f1=0.2,one or the other",
        "gcm:d=1,no parameter or option",
        "alcove,in their order"
    })
    void refuses(String spec, String reason) {
        assertThatThrownBy(() -> free(spec, unit(SET)))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(reason);
    }
}
