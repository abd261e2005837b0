package org.roamkit.stimulus;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.roamkit.PublishedData;
import org.roamkit.io.StudyReader;
import org.roamkit.study.Stimulus;
import org.roamkit.study.StimulusSet;
import org.roamkit.table.ReadOptions;
import org.roamkit.table.Table;

class DesignTest {
    private static StimulusSet set(String design, String name) {
        return Design.builtIn(design).orElseThrow().drawn(name).orElseThrow().set();
    }

    private static StimulusSet published(String name) {
        return new StudyReader()
                .readSets(PublishedData.path("peters2003/experiment1-" + name + ".csv"))
                .getFirst();
    }

    @Test
    void experiment1HasTheStudysFaces() {
        assertThat(set("experiment1", "brunswik1").stimuli())
                .usingRecursiveComparison()
                .isEqualTo(published("brunswik").stimuli());
        assertThat(set("experiment1", "cartoon").stimuli())
                .usingRecursiveComparison()
                .isEqualTo(published("cartoon").stimuli());
    }

    @Test
    void fishFollowTheAbstractLevels() {
        StimulusSet fish = set("experiment1", "fish");
        assertThat(fish.features()).containsExactly("DF", "TF", "VF", "MA");
        double[][] levels = published("abstract").points();
        for (int i = 0; i < levels.length; i++) {
            double[] d = levels[i];
            assertThat(fish.points()[i]).containsExactly(new double[] {-d[2], -d[0], d[1], -d[3]}, within(1e-12));
        }
    }

    @Test
    void experiment2TurnsTheStudysTrainingFaces() {
        StimulusSet set = set("experiment2", "rot15");
        double cos = Math.cos(Math.toRadians(-53));
        double sin = Math.sin(Math.toRadians(-53));
        try (Table table =
                Table.open(PublishedData.path("peters2003/experiment2-training-grid.csv"), ReadOptions.DETECT)) {
            for (Stimulus face : set.stimuli().subList(0, 20)) {
                assertThat(table.next()).isTrue();
                double[] g = IntStream.rangeClosed(1, 4)
                        .mapToDouble(i -> 0.05 * table.number(i))
                        .toArray();
                double[] expected = {
                    .45 + g[0] * cos - g[1] * sin, .55 + g[0] * sin + g[1] * cos, .45 + g[2], -.65 + g[3]
                };
                assertThat(face.features()).containsExactly(expected, within(1e-11));
                assertThat(face.categories()).containsExactly(table.text(0));
            }
        }
    }

    @Test
    void experiment2HasTwelveSetsOfEightyDifferentFaces() {
        assertThat(Design.builtIn("experiment2").orElseThrow().sets())
                .hasSize(12)
                .allSatisfy(set -> {
                    assertThat(Arrays.stream(set.points()).map(Arrays::toString).distinct())
                            .hasSize(80);
                    assertThat(set.stimuli().stream().filter(Stimulus::isTrained))
                            .hasSize(20);
                    assertThat(Separability.inseparablePairs(set)).isEmpty();
                });
    }

    /** On a small grid, where points often coincide or line up, every possible dividing line can be tried. */
    @Test
    void separabilityAgreesWithTryingEveryLine() {
        var random = new SplittableRandom(5);
        int separable = 0;
        for (int trial = 0; trial < 300; trial++) {
            List<Stimulus> points = IntStream.range(0, random.nextInt(2, 9))
                    .mapToObj(i -> Stimulus.of("s" + i, i % 2 == 0 ? "A" : "B", random.nextInt(4), random.nextInt(4)))
                    .toList();
            StimulusSet set = StimulusSet.of("", List.of("x", "y"), points);
            boolean expected = IntStream.range(0, 360).anyMatch(degrees -> divides(set, Math.toRadians(degrees)));
            double[][] otherUnits = Arrays.stream(set.points())
                    .map(p -> new double[] {p[0] * 1e-7, 1e6 + p[1] * 30})
                    .toArray(double[][]::new);
            assertThat(Separability.inseparablePairs(set.at(set.features(), otherUnits))
                            .isEmpty())
                    .isEqualTo(expected);
            separable += expected ? 1 : 0;
        }
        assertThat(separable).isBetween(50, 250);
    }

    private static boolean divides(StimulusSet set, double angle) {
        return Arrays.stream(set.exemplars("A"))
                .allMatch(a -> Arrays.stream(set.exemplars("B"))
                        .allMatch(b -> (b[0] - a[0]) * Math.cos(angle) + (b[1] - a[1]) * Math.sin(angle) > 1e-9));
    }
}
