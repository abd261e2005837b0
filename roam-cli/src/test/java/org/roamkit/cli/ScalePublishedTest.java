package org.roamkit.cli;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.roamkit.PublishedData;

/** Other people's judgements, against the paper's figures, R's smacof and the best fits known. */
class ScalePublishedTest {
    @TempDir
    Path out;

    private Map<String, String> summary(String file, Object... options) {
        List<Object> words = new ArrayList<>(List.of("scale", PublishedData.path(file), "--out", out));
        words.addAll(List.of(options));
        Run.ok(words.toArray());
        return Run.rows(out.resolve("summary.csv")).getFirst();
    }

    private static double number(Map<String, String> row, String column) {
        return Double.parseDouble(row.get(column));
    }

    @Test
    void thePapersSubjectAndItsChanceMean() {
        String pairs = "peters2003/pairs-cartoon.csv";
        var row = summary(pairs, "--target", PublishedData.path("peters2003/experiment1-brunswik.csv"));
        assertThat(number(row, "stress")).isCloseTo(30.8371, within(5e-5));
        assertThat(number(row, "rsd")).isCloseTo(0.1996, within(5e-5));
        assertThat(number(row, "chance_mean")).isCloseTo(0.3268, within(3e-4));
        row = summary(pairs, "--target", PublishedData.path("peters2003/experiment1-cartoon.csv"));
        assertThat(number(row, "rsd")).isCloseTo(0.8821, within(5e-5));
    }

    @ParameterizedTest
    @CsvSource({
        "ekman-matrix, --type=ratio, 2, stress, 1.055706, 5e-7",
        "ekman-matrix, --type=ratio, 2, stress1, .131199, 5e-7",
        "ekman-matrix, --type=interval, 2, stress1, .090039, 5e-7",
        "ekman-matrix, --type=ordinal, 2, stress1, .023103, 5e-7",
        "morse-matrix, --type=ratio, 2, stress1, .29992, 5e-6",
        "morse-matrix, --type=ordinal, 2, stress1, .18071, 5e-6",
        "rocks-pairs, --pool, 8, stress, 21.9222, 5e-5",
        "animals-triads, --pool, 2, nll, 9840.9, 5e-2",
        "animals-triads, --pool, 4, nll, 8909.3, 5e-2"
    })
    void reachesTheKnownOptimum(String file, String option, int dims, String column, double known, double rounding) {
        assertThat(number(summary("similarity/" + file + ".csv", option, "--dims", dims), column))
                .isCloseTo(known, within(rounding));
    }

    @Test
    void helmsColourDeficientObserversHaveTheMostUnequalWeights() {
        summary("similarity/helm-pairs.csv", "--scale", "20,0", "--dims", 2, "--individual", "--no-report");
        assertThat(Run.rows(out.resolve("summary.csv")).stream()
                        .mapToDouble(row -> number(row, "stress"))
                        .sum())
                .isCloseTo(1271.119, within(5e-4));
        Map<String, Double> ratios = new HashMap<>();
        Run.rows(out.resolve("weights.csv"))
                .forEach(row -> ratios.merge(
                        requireNonNull(row.get("subject")), number(row, "weight"), (first, second) -> first / second));
        assertThat(ratios.entrySet().stream()
                        .sorted(Comparator.comparingDouble(each -> -Math.abs(Math.log(each.getValue()))))
                        .limit(5))
                .allMatch(each -> each.getKey().startsWith("CD")
                        && each.getValue() > (each.getKey().matches("CD[34]") ? 2 : 1));
    }

    @Test
    void ekmansColoursNeedTwoDimensions() {
        summary("similarity/ekman-matrix.csv", "--dims", "1-5", "--no-report");
        assertThat(Run.rows(out.resolve("space.csv")).getFirst())
                .containsKey("dim2")
                .doesNotContainKey("dim3");
    }

    @Test
    void predictsTheMaterialsTestSet() {
        var row = summary(
                "similarity/materials-triads.csv",
                "--test",
                PublishedData.path("similarity/materials-triads-test.csv"));
        assertThat(number(row, "nll")).isCloseTo(42942.9, within(0.05));
        assertThat(number(row, "test_accuracy")).isCloseTo(0.789, within(5e-4));
    }
}
