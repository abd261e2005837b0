package org.roamkit.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.roamkit.InputException;
import org.roamkit.numeric.Seed;
import org.roamkit.stimulus.BestAccuracy;
import org.roamkit.stimulus.Design;
import org.roamkit.stimulus.Distributions;
import org.roamkit.stimulus.DrawnSet;
import org.roamkit.stimulus.Style;
import org.roamkit.study.Stimulus;

class DistributionsTest {
    private static final String LINES = """
            kind = "line"
            features = ["length", "angle"]
            [categories.A]
            mean = [150, 45]
            sd = [12, 6]
            [categories.B]
            mean = [150, 45]
            covariance = [[2500, 300], [300, 400]]
            weight = 2
            [[categories.C]]
            mean = [40, 10]
            sd = [19, 5]
            [[categories.C]]
            mean = [220, 80]
            sd = [10, 5]
            correlation = -0.5
            """;

    @TempDir
    Path folder;

    private DrawnSet read(String toml) throws IOException {
        return DesignFile.read(Files.writeString(folder.resolve("design.toml"), toml))
                .drawnSets()
                .getFirst();
    }

    /** With equal covariances it is Phi(D / 2), where D is the Mahalanobis distance between the means; by SciPy. */
    @ParameterizedTest
    @CsvSource({"rule-based, 0.949794, 0.949794, 0.5", "information-integration, 0.950948, 0.671639, 0.677794"})
    void theBuiltInDesignsBestAccuraciesAreTheClosedForms(
            String name, double best, double byFrequency, double byOrientation) {
        assertBest(Design.builtIn(name).orElseThrow().drawnSets().getFirst(), best, byFrequency, byOrientation);
    }

    /** By summing SciPy's densities over a grid of 2,000 by 2,400 points, with no negative lengths. */
    @Test
    void soIsThatOfUnequalSpreadsAndWeightsAndACategoryInTwoParts() throws IOException {
        assertBest(read(LINES), 0.892884, 0.774329, 0.755365);
    }

    private static void assertBest(DrawnSet drawn, double... expected) {
        var best = BestAccuracy.of(drawn.distributions().orElseThrow());
        assertThat(new double[] {
                    best.overall(),
                    best.byOneFeature().get(0),
                    best.byOneFeature().get(1)
                })
                .containsExactly(expected, within(0.0005));
    }

    @Test
    void drawsKeepTheirSharesAndRangesAndFitThePicture() throws IOException {
        DrawnSet drawn = read(LINES);
        List<Stimulus> draws = drawn.distributions().orElseThrow().draw(5000, Seed.DEFAULT.random());
        assertThat(draws.stream()
                        .collect(Collectors.groupingBy(each -> each.categories().getFirst(), Collectors.counting())))
                .isEqualTo(Map.of("A", 1000L, "B", 2000L, "C", 2000L));
        assertThat(draws).allMatch(each -> each.features()[0] >= 0);
        double longest =
                draws.stream().mapToDouble(each -> each.features()[0]).max().orElseThrow();
        int[] middleRow = drawn.image(Stimulus.of("", "", longest, 0), Style.STANDARD)
                .getRaster()
                .getSamples(0, 64, 128, 1, 0, new int[128]);
        assertThat(middleRow).startsWith(0).endsWith(0);
        assertThat(middleRow[20]).isPositive();
    }

    /** A study that is under way draws its stimuli again, and keeps this text, so neither may ever change. */
    @Test
    void theDrawsAndTheirDescriptionStayAsTheyAre() {
        Distributions distributions = Design.builtIn("rule-based")
                .orElseThrow()
                .drawnSets()
                .getFirst()
                .distributions()
                .orElseThrow();
        assertThat(distributions.draw(2, Seed.DEFAULT.random()).getLast().features())
                .containsExactly(10.8383, 57.4849);
        assertThat(distributions.toString())
                .startsWith(
                        "[frequency, orientation]; A: weight 1.0, mean [8.85, 45.0], covariance [[0.48999999999999994, 0.0], [0.0, 306.25]]; B: ");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            "angle"] | "angel"] | line 2: no line parameter "angel"; did you mean angle?
            "angle"] | "Length"] | length is given twice
            features = ["length", "angle"] | `` | name the parameters that vary
            sd = [12, 6] | sd = [12] | line 5: sd needs one number for each of length and angle
            sd = [12, 6] | sd = [12, 0] | line 5: every sd must be above 0
            sd = [12, 6] | `` | line 3: the setting "sd" is missing
            sd = [19, 5] | sd = [40, 5] | length outside its range, 0 to 2000, on 16% of trials
            [300, 400]] | [200, 400]] | line 6: no distribution has this spread
            [300, 400]] | [300, 4]] | line 6: no distribution has this spread
            weight = 2 | weight = 0 | line 9: weight must be above 0
            weight = 2 | weight = 900 | leaves a category with none
            = -0.5 | = -1 | correlation must be between -1 and 1
            """)
    void aMistakeIsNamed(String right, String wrong, String message) {
        assertThatThrownBy(() -> read(LINES.replace(right, wrong)))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message);
    }
}
