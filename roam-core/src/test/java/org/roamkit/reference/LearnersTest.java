package org.roamkit.reference;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.roamkit.fit.Fit;
import org.roamkit.io.StudyReader;
import org.roamkit.model.Model;
import org.roamkit.model.Replay;
import org.roamkit.study.Study;
import org.roamkit.study.Unit;

/** The learners against a separate implementation of their equations, trial by trial. */
class LearnersTest {
    private static final Study STUDY = new StudyReader().withLearning(true).read(References.FOLDER.resolve("learners"));
    private static final List<String> COLUMNS =
            List.of(References.lines("learners/responses.csv").getFirst().split(",", -1));

    static Stream<Arguments> givenParameters() {
        return References.rows("learners/given-parameters.csv").stream().map(row -> Arguments.of(row[0], row[1]));
    }

    @ParameterizedTest
    @MethodSource("givenParameters")
    void eachResponseHasTheReferenceProbability(String set, String spec) {
        Unit unit = STUDY.only(List.of(set)).units().getFirst();
        int column = COLUMNS.indexOf(spec.split(":", 2)[0]);
        double[] expected = References.rows("learners/responses.csv").stream()
                .filter(row -> row[1].equals(set) && !row[column].isEmpty())
                .mapToDouble(row -> Double.parseDouble(row[column]))
                .toArray();
        Fit fit = Fit.of(unit, Model.parse(spec));

        double[][] logP = new Replay(fit.model(), unit, fit.parameters()).logProbabilities();
        int[] rows = unit.trials().answeredRows();
        assertThat(IntStream.range(0, rows.length)
                        .mapToDouble(cell -> logP[cell][unit.trials().response()[rows[cell]]])
                        .toArray())
                .hasSizeBetween(40, unit.trials().rows() - 1)
                .containsExactly(expected, within(1e-9));
        assertThat(fit.estimate().nll()).isCloseTo(-Arrays.stream(expected).sum(), within(1e-9));
    }
}
