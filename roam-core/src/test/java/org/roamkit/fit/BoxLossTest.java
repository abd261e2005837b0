package org.roamkit.fit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.roamkit.Simulated;
import org.roamkit.fit.BoxLoss.Point;
import org.roamkit.fit.BoxLoss.Slope;
import org.roamkit.model.Model;
import org.roamkit.model.Parameters;
import org.roamkit.model.Replay;
import org.roamkit.numeric.Seed;
import org.roamkit.study.StimulusSet;
import org.roamkit.study.Trials;
import org.roamkit.study.Unit;

/** The cohorts' losses and derivatives against plain replays, one observer at a time. The responses are simulated. */
class BoxLossTest {
    private static final List<Unit> UNITS =
            List.of(sequence(Simulated.set(1, 3, 5, 7)), sequence(Simulated.set(2, 3, 4, 3, 3)));

    private static Unit sequence(StimulusSet set) {
        RandomGenerator random = Seed.DEFAULT.random();
        Trials taught = Trials.inRandomOrder(set, 61, random);
        int[] responses = IntStream.of(taught.label())
                .map(label -> random.nextInt(4) > 0
                        ? label
                        : random.nextInt(-1, set.categories().size()))
                .toArray();
        return new Unit("sim", List.of(), set, taught.answering(responses).scoringOnly(row -> row % 7 != 3));
    }

    private static BoxLoss lossOf(Model model, List<Unit> units) {
        var box = new Box(model, units.getFirst().set().features(), List.of());
        return new BoxLoss(
                box, units.stream().map(unit -> new Course(model, unit)).toList());
    }

    private static double replayed(Model model, List<Unit> units, Box box, double[] point) {
        Parameters parameters = box.publish(box.values(point));
        return new Observed(units)
                .nll(units.stream()
                        .map(unit -> new Replay(model, unit, parameters).logProbabilities())
                        .toList());
    }

    @ParameterizedTest
    @ValueSource(strings = {"delta", "alcove", "rxl2", "recency:lapse=free", "rxl1:alpha.f1=0.2:gamma=2"})
    void slopesMatchDifferencesOfTheReplayedLoss(String spec) {
        Model model = Model.parse(spec);
        for (List<Unit> units : List.of(UNITS.subList(0, 1), UNITS.subList(1, 2), UNITS)) {
            BoxLoss loss = lossOf(model, units);
            RandomGenerator random = Seed.DEFAULT.with(spec).random();
            List<double[]> points = Stream.generate(
                            () -> random.doubles(loss.box.sides(), 0.2, 0.7).toArray())
                    .limit(5)
                    .toList();
            for (Slope slope : loss.slopes(points)) {
                double[] at = slope.point().at();
                assertThat(slope.point().loss()).isCloseTo(replayed(model, units, loss.box, at), within(1e-9));
                IntStream moving = IntStream.concat(
                        IntStream.of(loss.box.sidesToNudge(at)),
                        IntStream.of(loss.box.sharpness()).filter(s -> s >= 0));
                moving.forEach(side -> {
                    double[] up = at.clone();
                    double[] down = at.clone();
                    up[side] += 1e-6;
                    down[side] -= 1e-6;
                    double numeric =
                            (replayed(model, units, loss.box, up) - replayed(model, units, loss.box, down)) / 2e-6;
                    assertThat(slope.gradient()[side]).isCloseTo(numeric, within(1e-4 * (1 + Math.abs(numeric))));
                    assertThat(slope.matrix()[side][side]).isNotNegative();
                });
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"delta", "sustain", "recency"})
    void aSharpenedPointHasItsTrueLossAndNearlyItsBestSharpness(String spec) {
        Model model = Model.parse(spec);
        BoxLoss loss = lossOf(model, UNITS);
        RandomGenerator random = Seed.DEFAULT.random();
        List<double[]> points =
                Stream.generate(() -> loss.box.drawTypical(random)).limit(6).toList();
        for (Point point : loss.sharpened(points)) {
            assertThat(point.loss()).isCloseTo(replayed(model, UNITS, loss.box, point.at()), within(1e-9));
            double least = IntStream.rangeClosed(0, 60)
                    .mapToDouble(step -> {
                        double[] other = point.at().clone();
                        other[loss.box.sharpness()] = step / 60.0;
                        return loss.at(other).loss();
                    })
                    .min()
                    .orElseThrow();
            assertThat(point.loss()).isLessThan(least + 0.1);
        }
    }
}
