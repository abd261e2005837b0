package org.roamkit.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.numbers.gamma.LogGamma;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.roamkit.study.Stimulus;
import org.roamkit.study.StimulusSet;

/** Each model's likelihood at given parameters, against the formulas written plainly in NumPy and SciPy. */
class FormulaTest {
    private static final StimulusSet SET = StimulusSet.of(
            "",
            List.of("x", "y", "z"),
            List.of(
                    Stimulus.of("1", "A", 0, 1, 10),
                    Stimulus.of("2", "A", 0, 2, 30),
                    Stimulus.of("3", "A", 1, 1, 20),
                    Stimulus.of("4", "B", 2, 2, 30),
                    Stimulus.of("5", "B", 2, 3, 10),
                    Stimulus.of("6", "B", 1, 3, 40),
                    Stimulus.of("7", "", 1, 2, 25),
                    Stimulus.of("8", "", 3, 0, 10)));
    private static final int[][] COUNTS = {{9, 1}, {6, 4}, {8, 2}, {3, 7}, {0, 10}, {2, 8}, {5, 5}, {4, 3}};
    private static final String PARAMETERS = """
            alpha.x=.6 alpha.y=.39 alpha.z=.01 c=1.2 t=.05 sigma=.7 gamma=1.7 beta.A=.3 beta.B=.7 lapse=.1
            b.x=-.5 b.y=-.4 b.z=.02 q.x.x=.01 q.x.y=0 q.x.z=-.001 q.y.y=.01 q.y.z=0 q.z.z=.001
            exemplar.A.1.x=.2 exemplar.A.1.y=1.3 exemplar.A.1.z=18 exemplar.A.2.x=.5 exemplar.A.2.y=1.5 exemplar.A.2.z=25
            exemplar.B.1.x=1.8 exemplar.B.1.y=2.5 exemplar.B.1.z=26 exemplar.B.2.x=1.5 exemplar.B.2.y=3 exemplar.B.2.z=25
            criterion.x=1.5 criterion.y=2.5 sign.x=-1 sign.y=-1 corner=1""";

    @ParameterizedTest
    @CsvSource({
        "gcm, 16.009480489809615",
        "adm, 16.05929645830295",
        "wpsm, 18.929912521786306",
        "wpm, 17.275653088778185",
        "rxm2, 13.876892052686081",
        "spc2, 15.842144652395262",
        "wcvm, 11.260333581983197",
        "wfcvm, 12.20777049002811",
        "pbi, 29.629362998664508",
        "qbi, 28.354532784583025",
        "gcm:rule=luce:gamma=free, 15.878127446773448",
        "gcm:rule=luce:gamma=free:r=1, 15.62146923900633",
        "gcm:rule=luce:gamma=free:p=2, 31.10293372005239",
        "gcm:rule=luce:gamma=free:r=1:p=2, 22.601019631967944",
        "adm:rule=luce, 14.089449403816701",
        "gcm:lapse=free, 13.65664908315712",
        "rxm2:decay=exponential, 16.666380050492677",
        "conjunctive, 22.710074005099358",
        "guess, 29.678705022573908"
    })
    void matchesThePlainFormula(String spec, double expected) {
        Map<String, Double> values = new HashMap<>();
        PARAMETERS
                .lines()
                .flatMap(line -> List.of(line.split(" ", -1)).stream())
                .map(each -> each.split("=", 2))
                .forEach(each -> values.put(each[0], Double.valueOf(each[1])));
        double[][] p = Model.parse(spec).predict(SET, new Parameters(values), SET.points());
        double nll = 0;
        for (int i = 0; i < p.length; i++) {
            nll -= LogGamma.value(COUNTS[i][0] + COUNTS[i][1] + 1);
            for (int k = 0; k < 2; k++) {
                nll += LogGamma.value(COUNTS[i][k] + 1) - COUNTS[i][k] * Math.log(p[i][k]);
            }
        }
        assertThat(nll).isCloseTo(expected, within(1e-10));
    }
}
