package org.roamkit.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.geom.Point2D;
import java.awt.geom.Rectangle2D;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NamePlacerTest {
    @ParameterizedTest
    @CsvSource({"30, 60, 30", "12, 0, 12", "150, 15, 20"})
    void noLabelCoversAnotherOrADot(int count, double spread, int fewestPlaced) {
        var random = new Random(count);
        var frame = new Rectangle2D.Double(0, 0, 400, 400);
        List<Point2D> dots = Stream.<Point2D>generate(() ->
                        new Point2D.Double(200 + spread * random.nextGaussian(), 200 + spread * random.nextGaussian()))
                .limit(count)
                .toList();
        List<Rectangle2D> boxes =
                NamePlacer.place(frame, dots, Collections.nCopies(count, new double[] {50, 14})).stream()
                        .flatMap(Optional::stream)
                        .map(NamePlacer.Place::box)
                        .toList();
        assertThat(boxes).hasSizeGreaterThanOrEqualTo(fewestPlaced).allSatisfy(box -> {
            assertThat(frame.contains(box)).isTrue();
            assertThat(boxes).filteredOn(box::intersects).hasSize(1);
            assertThat(dots).noneMatch(box::contains);
        });
    }
}
