package org.roamkit.fit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.numbers.gamma.LogGamma;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.roamkit.PublishedData;
import org.roamkit.inference.CheckedFit;
import org.roamkit.inference.Comparison;
import org.roamkit.inference.FitPlan;
import org.roamkit.inference.Measure;
import org.roamkit.inference.StudyFits;
import org.roamkit.io.SpaceFile;
import org.roamkit.io.StudyReader;
import org.roamkit.model.Model;
import org.roamkit.study.Space;
import org.roamkit.study.Study;
import org.roamkit.study.Unit;
import org.roamkit.table.ReadOptions;
import org.roamkit.table.Table;
import org.roamkit.workflow.FitStudy;
import org.roamkit.workflow.Threads;

/** Fits to published data, against their authors' numbers and the best optima that long searches have found. */
class PublishedFitsTest {
    private static Study read(String name) {
        return new StudyReader().read(PublishedData.path(name));
    }

    private static Fit fit(String study, String subject, String spec) {
        Unit unit = read(study).units().stream()
                .filter(each -> each.subject().equals(subject))
                .findFirst()
                .orElseThrow();
        return Fit.of(unit, Model.parse(spec));
    }

    /** The nll without the multinomial coefficient. */
    private static double bare(Fit fit) {
        return fit.estimate().nll()
                + fit.units().stream()
                        .flatMap(unit -> Arrays.stream(unit.counts()))
                        .mapToDouble(row -> LogGamma.value(Arrays.stream(row).sum() + 1)
                                - Arrays.stream(row)
                                        .map(n -> LogGamma.value(n + 1))
                                        .sum())
                        .sum();
    }

    private static double[] values(Fit fit, String... names) {
        return Arrays.stream(names).mapToDouble(fit.parameters()::get).toArray();
    }

    @Test
    void nosofsky1991() {
        Fit fit = fit("nosofsky1991", "pooled-learners", "gcm");
        assertThat(fit.estimate().nll()).isCloseTo(76.551, within(0.001));
        assertThat(values(fit, "c", "alpha.d1", "alpha.d2", "alpha.d3", "alpha.d4", "sigma", "t"))
                .containsExactly(new double[] {2.546, .371, .005, .611, .013, 1.154, .079}, within(0.001));
    }

    @ParameterizedTest
    @CsvSource({
        "size, 1.602, .103, .500, 40.770",
        "angle, 3.201, .982, .428, 44.262",
        "diag, 2.422, .807, .485, 48.279",
        "criss, 1.663, .813, .448, 47.666"
    })
    void nosofsky1989(String set, double c, double alpha, double beta, double nll) {
        Fit fit = fit("nosofsky1989", "pooled-" + set, "gcm:rule=luce:p=2");
        assertThat(fit.estimate().nll()).isCloseTo(nll, within(0.002));
        assertThat(values(fit, "c", "alpha.angle", "beta.1"))
                .containsExactly(new double[] {c, alpha, beta}, within(0.001));
    }

    @Test
    void medin1978() {
        assertThat(bare(fit("medin1978", "pooled", "gcm:rule=luce:r=1:bias=equal")))
                .isCloseTo(250.841, within(0.002));
    }

    @Test
    void sanders2018() {
        Study study = new StudyReader().withPool(true).read(PublishedData.path("sanders2018"));
        Space network = SpaceFile.read(PublishedData.path("sanders2018/space-cnn.csv"), ReadOptions.DETECT);
        String spec = "gcm:attention=equal:bias=equal";
        FitPlan plan = FitPlan.DEFAULT.withModels(spec, spec + ":gamma=free").withJoint(true);
        List<Fit> fits = new FitStudy(study, plan, List.of(FitStudy.PHYSICAL, network))
                .run(Threads.allCores()).results().stream().map(CheckedFit::fit).toList();
        assertThat(fits.stream().mapToDouble(PublishedFitsTest::bare).toArray())
                .containsExactly(new double[] {13842.4795, 13558.0133, 15111.4206, 15006.5206}, within(0.002));
        assertThat(fits.getFirst().parameters().get("c")).isCloseTo(1.318696 * Math.sqrt(8), within(1e-3));
        assertThat(values(fits.get(1), "c", "gamma"))
                .containsExactly(new double[] {.356085 * Math.sqrt(8), 4.148952}, within(2e-3));
    }

    /** The figures are those of SciPy's signed-rank test on the same fits. */
    @Test
    void theConditionsOfZeithamova2006HaveOppositeVerdicts() {
        StudyFits fits =
                new FitStudy(read("zeithamova2006"), FitPlan.DEFAULT.withModels("gcm", "pbi")).run(Threads.allCores());
        Comparison all = fits.overall().getFirst();
        assertThat(fits.bySet(all).subList(1, 4))
                .map(set -> set.decision().pair(0, 1))
                .map(pair -> List.of(
                                pair.subjects(),
                                pair.better(),
                                pair.worse(),
                                Math.round(1000 * pair.p()),
                                pair.outcome())
                        + "")
                .containsExactly("[31, 21, 10, 2, beats]", "[22, 5, 17, 5, loses]", "[34, 9, 25, 7, loses]");
        assertThat(all.best(Measure.AIC)).containsExactly("pbi");
        assertThat(all.decision().winner()).isEmpty();
        assertThat(all.verdict())
                .startsWith("There is no single verdict")
                .contains("In set UDnone: The winner is \"linear boundary\"");
    }

    @Tag("slow")
    @ParameterizedTest
    @ValueSource(
            strings = {
                "simulated-experiment2",
                "bartlema2014",
                "zeithamova2006",
                "nosofsky1989",
                "nosofsky1991",
                "medin1978"
            })
    void reachesTheBestKnownOptima(String name) {
        Map<List<String>, Double> known = new HashMap<>();
        try (Table table = Table.open(PublishedData.path(name + "/best-known.csv"), ReadOptions.DETECT)) {
            while (table.next()) {
                known.put(List.of(table.text(0), table.text(1), table.text(2)), table.number(3));
            }
        }
        String[] models = known.keySet().stream().map(List::getLast).distinct().toArray(String[]::new);
        List<List<Double>> excess = List.of(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        for (CheckedFit result : new FitStudy(read(name), FitPlan.DEFAULT.withModels(models))
                .run(Threads.allCores())
                .results()) {
            int stored = result.fit().model().stored();
            excess.get(stored <= 1 ? 0 : stored <= 3 ? 1 : 2)
                    .add(Measure.NLL.of(result) - known.get(List.of(result.subject(), result.set(), result.model())));
        }
        assertThat(excess.get(0)).allMatch(each -> each <= 2);
        assertThat((double) excess.get(0).stream().filter(each -> each < 0.05).count())
                .isGreaterThanOrEqualTo(0.98 * excess.get(0).size());
        assertThat(excess.get(1).stream().mapToDouble(each -> each).average().orElse(0))
                .isLessThanOrEqualTo(0.6);
        assertThat(excess.get(2).stream().mapToDouble(each -> each).average().orElse(0))
                .isLessThanOrEqualTo(3);
    }
}
