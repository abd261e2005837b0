package org.roamkit.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Simulated judgements of points in a unit square, written on the scales and in the layouts that mislead. */
class ScaleReadingTest {
    private static final int STIMULI = 12;
    private static final double[] X = new Random(1).doubles(STIMULI).toArray();
    private static final double[] Y = new Random(2).doubles(STIMULI).toArray();

    private interface Cell {
        Object at(int row, int column);
    }

    @TempDir
    Path folder;

    /** From 0 to 1. */
    private static double distance(int i, int j) {
        return Math.hypot(X[i] - X[j], Y[i] - Y[j]) / Math.sqrt(2);
    }

    /** The ids do not sort as they stand, so a triangle of the file is none of the sorted matrix. */
    private static String id(int i) {
        return "f" + 5 * i % STIMULI;
    }

    private void matrix(Cell cell) throws IOException {
        var text = new StringBuilder("stimulus");
        for (int row = -1; row < STIMULI; row++) {
            text.append(row < 0 ? "" : "\n" + id(row));
            for (int column = 0; column < STIMULI; column++) {
                text.append(',').append(row < 0 ? id(column) : cell.at(row, column));
            }
        }
        Files.writeString(folder.resolve("in.csv"), text);
    }

    private void pairs(DoubleUnaryOperator... ratingOfEachSubject) throws IOException {
        List<String> lines = new ArrayList<>(List.of("subject,a,b,rating"));
        for (int subject = 0; subject < ratingOfEachSubject.length; subject++) {
            for (int i = 0; i < STIMULI; i++) {
                for (int j = 0; j < i; j++) {
                    double rating = ratingOfEachSubject[subject].applyAsDouble(distance(i, j));
                    lines.add("s" + subject + "," + id(i) + "," + id(j) + "," + rating);
                }
            }
        }
        Files.write(folder.resolve("in.csv"), lines);
    }

    private Object[] scale(String... options) {
        List<Object> words = new ArrayList<>(
                List.of("scale", folder.resolve("in.csv"), "--dims=2", "--no-report", "--out", folder.resolve("out")));
        words.addAll(List.of(options));
        return words.toArray();
    }

    private double stress1(String... options) {
        Run.ok(scale(options));
        return Double.parseDouble(
                Run.rows(folder.resolve("out/summary.csv")).getFirst().get("stress1"));
    }

    @ParameterizedTest
    @ValueSource(ints = {5, 7})
    void asksForAShorterScale(int top) throws IOException {
        pairs(d -> Math.rint(top - (top - 1) * d));
        assertThat(Run.refused(scale())).contains("no rating is above " + top, "--scale 1," + top);
        pairs(d -> top - (top - 1) * d);
        assertThat(Run.refused(scale())).contains("--scale 1," + top);
        assertThat(stress1("--scale=1," + top)).isCloseTo(0, within(1e-4));
        assertThat(stress1("--scale=1,9")).isGreaterThan(0.1);
    }

    @Test
    void oneSubjectWhoKeepsLowDoesNotShortenTheScale() throws IOException {
        pairs(d -> 9 - 8 * d, d -> 5 - 4 * d);
        assertThat(stress1()).isCloseTo(0, within(1e-4));
    }

    @Test
    void stopsAtRatingsOfDifference() throws IOException {
        pairs(d -> 1 + 6 * d);
        assertThat(Run.refused(scale("--scale=1,7"))).contains("backwards", "--scale 7,1", "--keep-direction");
        assertThat(stress1("--scale=7,1")).isCloseTo(0, within(1e-4));
    }

    @Test
    void namesTheSubjectWhoTurnedTheScaleRound() throws IOException {
        pairs(d -> 9 - 8 * d, d -> 1 + 8 * d, d -> 9 - 8 * d, d -> 9 - 7 * d);
        assertThat(Run.refused(scale())).contains("unlike the rest", "\"s1\"").doesNotContain("\"s0\"");
    }

    @Test
    void subjectsWhoGuessAreNotCalledBackwards() throws IOException {
        var random = new Random(3);
        var guessers = new DoubleUnaryOperator[60];
        Arrays.fill(guessers, (DoubleUnaryOperator) _ -> random.nextInt(1, 10));
        pairs(guessers);
        assertThat(stress1("--starts=1")).isGreaterThan(0.2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "0", "NA"})
    void stopsAtSimilaritiesWhoseDiagonalSaysNothing(String diagonal) throws IOException {
        matrix((i, j) -> i == j ? diagonal : 1 - distance(i, j));
        assertThat(Run.refused(scale())).contains("backwards", "--similarities", "--keep-direction");
        assertThat(stress1("--scale=0,1")).isCloseTo(0, within(1e-4));
        assertThat(stress1("--similarities", "--type=interval")).isCloseTo(0, within(1e-3));
        assertThat(stress1("--keep-direction")).isGreaterThan(0.3);
    }

    @Test
    void stopsAtDissimilaritiesCalledSimilarities() throws IOException {
        matrix(ScaleReadingTest::distance);
        assertThat(Run.refused(scale("--similarities"))).contains("leave out --similarities");
    }

    @ParameterizedTest
    @CsvSource({"upper, --similarities", "lower, --similarities", "scattered, --similarities", "upper, '--scale=1,7'"})
    void zerosThatFillTheUnusedHalfAreNoValues(String used, String option) throws IOException {
        matrix((i, j) -> {
            boolean isUpper = used.equals("upper") || (used.equals("scattered") && (i + j) % 3 == 0);
            return i == j || isUpper == i < j ? 7 - 6 * distance(i, j) : 0;
        });
        assertThat(stress1(option)).isCloseTo(0, within(1e-4));
    }

    @Test
    void saysWhenTooFewStimuliMakeAGoodFitCertain() throws IOException {
        Files.writeString(folder.resolve("in.csv"), "a,b,rating\nx,y,6\nx,z,5\ny,z,4\n");
        assertThat(Run.ok(scale())).contains("3 stimuli can fit almost any", "Took the scale to be 1 to 9");
    }
}
