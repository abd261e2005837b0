package org.roamkit.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.roamkit.model.Model;

/** What keeps a crowded figure readable. */
class LegibilityTest {
    @Test
    void namesThatDifferOnlyInTheMiddleKeepThatPart() {
        var labels = new Labels();
        List<String> names = IntStream.of(17, 18, 29)
                .mapToObj(id -> "categorization_study_participant" + id + "_session_one_2024-05-01.csv")
                .toList();
        List<String> cut = labels.fit(names, name -> Labels.shorten(name, 22));
        assertThat(cut).allMatch(label -> label.length() <= 22);
        assertThat(cut.get(0)).contains("17");
        assertThat(cut.get(1)).contains("18");
        assertThat(cut.get(2)).contains("29");
        assertThat(labels.key()).contains(names);
    }

    @Test
    void noColourRepeats() {
        assertThat(Palette.colours(100)).doesNotHaveDuplicates().allMatch(colour -> colour.matches("#[0-9a-f]{6}"));
    }

    @Test
    void oneWildIntervalDoesNotSetTheAxis() {
        var axis = new ParameterAxis(
                Model.parse("pbi"), "t", new double[] {0, 1, 0.5, 0.2, -1e6}, new double[] {2, 3, 2.5, 2.2, 1e9});
        assertThat(List.of(0.0, 3.0)).allMatch(axis::holds);
        assertThat(axis.holds(1e9)).isFalse();
        // The quartiles are 0 and 3, and the axis reaches twice that length beyond each.
        assertThat(List.of(axis.at(-1e6), axis.at(1e9))).containsExactly(-6.0, 9.0);
    }

    @Test
    void aSmallEstimateKeepsThreeDigits() {
        assertThat(Words.estimate(-1.2345e-5)).isEqualTo("−1.23e−05");
    }
}
