package org.roamkit.reference;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.roamkit.fit.Fit;
import org.roamkit.model.Model;
import org.roamkit.study.Unit;

/** The nll that a fit reports when every parameter is given, against the formulas written plainly in Python. */
class LikelihoodsTest {
    static Stream<Arguments> given() {
        return References.DESIGNS.stream()
                .flatMap(design -> References.rows(design + "/given-parameters.csv").stream()
                        .map(row -> Arguments.of(design, row[1], row[0], row[2], row[3])));
    }

    @ParameterizedTest(name = "{1} in {0}")
    @MethodSource("given")
    void matchesThePlainFormula(String design, String spec, String subject, double nll, String parameters) {
        Unit unit = References.study(design).units().stream()
                .filter(each -> each.subject().equals(subject))
                .findFirst()
                .orElseThrow();
        String options = spec.replaceAll(":(lapse|gamma|c)=[^:]*", "");
        if (spec.equals("conjunctive")) {
            options += ":features="
                    + Pattern.compile("(?<=sign\\.)\\w+")
                            .matcher(parameters)
                            .results()
                            .map(MatchResult::group)
                            .collect(joining("+"));
        }
        Fit fit = Fit.of(unit, Model.parse(options + ":" + parameters.replace(' ', ':')));
        assertThat(fit.estimate().nll()).isCloseTo(nll, within(1e-7));
    }
}
