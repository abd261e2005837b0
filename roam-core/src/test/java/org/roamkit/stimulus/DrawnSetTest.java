package org.roamkit.stimulus;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.awt.geom.PathIterator;
import java.awt.image.Raster;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.roamkit.study.Stimulus;
import org.roamkit.study.StimulusSet;

class DrawnSetTest {
    private static List<Raster> pictures(DrawingKind kind, String parameter, double... values) {
        List<Stimulus> stimuli = IntStream.range(0, values.length)
                .mapToObj(i -> Stimulus.of("s" + i, "", values[i]))
                .toList();
        var drawn = new DrawnSet(StimulusSet.of("", List.of(parameter), stimuli), kind, Map.of());
        return stimuli.stream()
                .<Raster>map(each -> drawn.image(each, Style.STANDARD).getRaster())
                .toList();
    }

    private static int[] samples(Raster picture, int x, int y, int width, int height) {
        return picture.getSamples(x, y, width, height, 0, new int[width * height]);
    }

    @ParameterizedTest
    @EnumSource(names = "GABOR", mode = EnumSource.Mode.EXCLUDE)
    void everyParameterChangesThePictureAndNoneIsCutOff(DrawingKind kind) {

        for (Feature parameter : kind.parameters()) {
            List<Raster> ends = pictures(
                    kind, parameter.name(), parameter.lowest(), parameter.highest() == 360 ? 90 : parameter.highest());
            assertThat(samples(ends.get(0), 0, 0, 128, 128))
                    .as(parameter.name())
                    .isNotEqualTo(samples(ends.get(1), 0, 0, 128, 128));
            for (Raster picture : ends) {
                for (int edge : new int[] {0, 127}) {
                    assertThat(samples(picture, edge, 0, 1, 128))
                            .as(parameter.name())
                            .containsOnly(0);
                    assertThat(samples(picture, 0, edge, 128, 1))
                            .as(parameter.name())
                            .containsOnly(0);
                }
            }
        }
    }

    @Test
    void aGratingHasItsCyclesContrastAndOrientation() {
        // Crests of 8 vertical cycles are 16 pixels apart, and the first is 4 to the right of the centre.
        int[] row = samples(pictures(DrawingKind.GABOR, "frequency", 8).getFirst(), 0, 64, 128, 1);
        assertThat(IntStream.range(30, 98).filter(x -> row[x] <= 128 && row[x + 1] > 128))
                .containsExactly(31, 47, 63, 79, 95);
        assertThat(row).startsWith(128).endsWith(128);
        // 128 + 127 sin(2 pi 10 x) exp(-x^2 / 0.045) at x = 2.5 / 128 is 246.4; here at half that contrast.
        assertThat(pictures(DrawingKind.GABOR, "contrast", 0.5).getFirst().getSample(66, 64, 0))
                .isEqualTo(187);
        // Turned clockwise, the middle stripe runs from the lower left to the upper right.
        Raster turned = pictures(DrawingKind.GABOR, "orientation", 45).getFirst();
        assertThat(IntStream.range(0, 128).map(x -> turned.getSample(x, 127 - x, 0)))
                .containsOnly(128);
        assertThat(turned.getSample(66, 66, 0)).isGreaterThan(220);
        assertThatThrownBy(() -> pictures(DrawingKind.GABOR, "frequency", 64)).hasMessageContaining("2 pixels each");
    }

    @Test
    void aLineHasItsLengthAndAngle() {
        int[] row = samples(pictures(DrawingKind.LINE, "angle", 0).getFirst(), 0, 64, 128, 1);
        assertThat((double) IntStream.of(row).filter(level -> level > 100).count())
                .isCloseTo(150 * 128 / 280.0, within(2.0));
        assertThat(pictures(DrawingKind.LINE, "angle", 45).getFirst().getSample(80, 47, 0))
                .isGreaterThan(200);
    }

    @Test
    void aBrunswikMouthIsPlacedAt48PixelsAUnitToAFractionOfAPixel() {
        for (double height : new double[] {-0.8, -0.79, -0.5}) {
            int[] column = samples(pictures(DrawingKind.BRUNSWIK, "MH", height).getFirst(), 64, 80, 1, 30);
            double ink = IntStream.of(column).sum();
            double centre = IntStream.range(0, 30)
                            .mapToDouble(y -> (80.5 + y) * column[y])
                            .sum()
                    / ink;
            assertThat(centre).isCloseTo(64 - 48 * height, within(0.15));
            assertThat(ink / 255).isCloseTo(1.5, within(0.02));
        }
    }

    /** Where knots are evenly spaced, a cubic B-spline passes through (P + 4 Q + R) / 6 of its control points. */
    @Test
    void theDorsalFinIsABSpline() {
        List<double[]> joints = new ArrayList<>();
        double[] xy = new double[6];
        for (var path = DrawingKind.FISH.draw(_ -> 1).getFirst().shape().getPathIterator(null);
                !path.isDone();
                path.next()) {
            if (path.currentSegment(xy) == PathIterator.SEG_CUBICTO) {
                joints.add(new double[] {xy[4], xy[5]});
            }
        }
        assertThat(joints).hasSize(24);
        double[] middle = {(-.074 + 4 * .017 - .024) / 6, (.467 + 4 * .391 + .271) / 6};
        assertThat(joints.get(2)).containsExactly(middle, within(1e-12));
        assertThat(joints.get(5)).containsExactly(new double[] {.160, .154}, within(1e-12));
    }
}
