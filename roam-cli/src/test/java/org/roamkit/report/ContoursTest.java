package org.roamkit.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class ContoursTest {
    @Test
    void aCircleIsOneClosedLineAndAStepIsStraight() {
        var outlines = new Contours(points -> points)
                .outlines(List.of(
                        p -> Math.hypot(p[0] - 0.5, p[1] - 0.5) < 0.31, p -> p[1] > 0.21 + 0.37 * p[0], _ -> true));
        assertThat(outlines.stream().map(List::size)).containsExactly(1, 1, 0);
        List<double[]> circle = outlines.get(0).getFirst();
        assertThat(circle.getFirst()).isEqualTo(circle.getLast());
        assertThat(circle)
                .allSatisfy(p -> assertThat(Math.hypot(p[0] - 0.5, p[1] - 0.5)).isCloseTo(0.31, within(5e-4)));
        List<double[]> step = outlines.get(1).getFirst();
        assertThat(List.of(step.getFirst()[0], step.getLast()[0])).containsExactlyInAnyOrder(0.0, 1.0);
        assertThat(step).allSatisfy(p -> assertThat(p[1]).isCloseTo(0.21 + 0.37 * p[0], within(5e-4)));
    }

    @Test
    void aHullKeepsOnlyItsCorners() {
        double[][] points = {{1, 1}, {2, 2}, {0, 0}, {1, 0}, {0, 2}, {2, 0}, {2, 2}};
        assertThat(Contours.hull(Arrays.asList(points)).stream().map(Arrays::toString))
                .containsExactly("[0.0, 0.0]", "[2.0, 0.0]", "[2.0, 2.0]", "[0.0, 2.0]");
        assertThat(Contours.hull(List.of())).isEmpty();
        assertThat(Contours.hull(List.of(points[0], points[0])))
                .isNotEmpty()
                .allMatch(each -> Arrays.equals(each, points[0]));
        assertThat(Contours.hull(List.of(points[0], points[1], points[2]))).containsOnly(points[1], points[2]);
        List<double[]> tiny = Arrays.stream(points)
                .map(each -> new double[] {each[0] * 1e-20, each[1] * 1e-20})
                .toList();
        assertThat(Contours.hull(tiny)).hasSize(4);
    }
}
