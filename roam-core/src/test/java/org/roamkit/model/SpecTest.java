package org.roamkit.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.Tag;
import net.jqwik.api.Tuple;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.roamkit.InputException;
import org.roamkit.Simulated;
import org.roamkit.fit.Density;
import org.roamkit.fit.Fit;
import org.roamkit.fit.Fitter;
import org.roamkit.fit.Search.Counting;
import org.roamkit.study.Unit;

class SpecTest {
    private static final Unit FACES = Simulated.unit(Simulated.experiment2(1), "pbi", 7, 1);
    private static final Unit LINE = Simulated.unit(Simulated.set(3, 1, 3, 3), "pbi", 7, 1);
    private static final Unit PLANE = Simulated.unit(Simulated.set(3, 2, 1, 4), "pbi", 7, 1);
    private static final Unit THREE = Simulated.unit(Simulated.set(2, 3, 6, 6, 6), "gcm", 9, 2);

    @ParameterizedTest
    @CsvSource({
        "gcm, 6",
        "adm, 5",
        "wpsm, 6",
        "wpm, 5",
        "wcvm, 5",
        "wfcvm, 5",
        "pbi, 5",
        "qbi, 15",
        "rxm1, 13",
        "rxm2, 21",
        "spc3, 29",
        "spc10, 85",
        "rxm1:region=box, 13",
        "rxm2:decay=exponential, 22",
        "gcm:c=2.5, 5",
        "gcm:attention=equal, 3",
        "gcm:alpha.EH=0, 5",
        "wpm:alpha.EH=.1:alpha.ES=.2:alpha.NL=.3:alpha.MH=.4, 2",
        "gcm:rule=luce, 5",
        "gcm:rule=luce:gamma=free:bias=equal, 5",
        "gcm:rule=luce:gamma=2, 5",
        "pbi:features=EH, 2",
        "pbi:features=EH+MH, 3",
        "pbi:lapse=free, 6",
        "pbi:lapse=0.1, 5",
        "guess, 1",
        "conjunctive, 3"
    })
    void countsFreeParametersOnFourFeatures(String spec, int k) {
        assertThat(count(spec, FACES, Counting.FREE)).isEqualTo(k);
    }

    @Test
    void countsAsThePaperDoesOnRequest() {
        assertThat(List.of("rxm1", "rxm2", "spc3", "gcm").stream().map(spec -> count(spec, FACES, Counting.PAPER)))
                .containsExactly(11, 17, 23, 6);
    }

    @Test
    void countsForThreeCategoriesAndForFlatHulls() {
        assertThat(List.of("gcm", "wpm", "pbi", "guess", "rxm1").stream()
                        .map(spec -> count(spec, THREE, Counting.FREE)))
                .containsExactly(5, 5, 8, 2, 14);
        assertThat(count("rxm1", PLANE, Counting.FREE)).isEqualTo(3 + 2);
    }

    private static int count(String spec, Unit unit, Counting counting) {
        return Fitter.countParameters(Model.parse(spec), List.of(unit), counting);
    }

    @Test
    void spellingsOfOneModelShareACanonicalForm() {
        assertThat(Model.parse(" SPC1 : Region=HULL:r=2").canonical()).isEqualTo("rxm1");
        assertThat(Model.parse("gcm:p=2:c=2.50:rule=luce").canonical()).isEqualTo("gcm:rule=luce:p=2:c=2.5");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "gmc | did you mean gcm?",
                "rmx2 | did you mean rxm2?",
                "rxm | as in rxm2",
                "rxm101 | limit is 100",
                "gcm2 | takes no number",
                "rxm1:regoin=box | did you mean region?",
                "rxm1:region=bx | did you mean box?",
                "gcm:region=box | has no option region",
                "gcm:c | option=value",
                "gcm:c=-1 | above 0",
                "gcm:c=big | must be a number",
                "gcm:c=1:c=2 | twice",
                "gcm:sigam=1 | did you mean sigma?",
                "gcm:alpha.XY=0.5 | no parameter",
                "gcm:alpha.EH=.7:alpha.ES=.7 | sum to 1",
                "gcm:gamma=free | rule=luce",
                "gcm:bias=equal | t=0",
                "wpsm:rule=luce:gamma=free | c times gamma",
                "rxm2:p=2 | decay=exponential",
                "pbi:features=EHH | did you mean EH?",
                "rxm1:exemplar.A.1.EH=0.4 | all of an exemplar's coordinates"
            })
    void refusesWithTheMend(String spec, String mend) {
        assertThatThrownBy(() -> count(spec, FACES, Counting.FREE))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(mend);
    }

    @Test
    void refusesWhatMakesNoSenseForTheSet() {
        assertThatThrownBy(() -> count("gcm:rule=probit", THREE, Counting.FREE)).hasMessageContaining("two categories");
        assertThatThrownBy(() -> count("conjunctive", THREE, Counting.FREE)).hasMessageContaining("two categories");
        assertThatThrownBy(() -> count("conjunctive", LINE, Counting.FREE)).hasMessageContaining("two features");
        assertThatThrownBy(() -> Density.of(Model.parse("rxm1"), List.of(FACES, FACES)))
                .hasMessageContaining("`joint`");
        assertThatThrownBy(() -> Density.of(Model.parse("gcm"), List.of(FACES, LINE)))
                .hasMessageContaining("same features");
    }

    @Provide
    Arbitrary<String> specs() {
        Arbitrary<String> names = Arbitraries.of(
                "gcm", "adm", "wpsm", "wpm", "rxm1", "spc2", "wcvm", "pbi", "qbi", "guess", "conjunctive");
        Arbitrary<String> keys = Arbitraries.of(
                "c",
                "t",
                "sigma",
                "gamma",
                "lapse",
                "alpha.f1",
                "alpha.f2",
                "beta.A",
                "b.f1",
                "q.f1.f2",
                "exemplar.A.1.f1",
                "criterion.f1",
                "sign.f2",
                "corner");
        Arbitrary<String> numbers = Arbitraries.of("0", "1", "2", "-1", "0.3", "1e-9", "1e9", "1e999", "NaN");
        Arbitrary<String> settings = Arbitraries.frequencyOf(
                Tuple.of(6, keys.flatMap(key -> numbers.map(number -> key + "=" + number))),
                Tuple.of(
                        6,
                        Arbitraries.of(
                                "rule=luce",
                                "r=1",
                                "p=2",
                                "attention=equal",
                                "bias=equal",
                                "gamma=free",
                                "region=box",
                                "decay=exponential",
                                "lapse=free",
                                "features=f2")),
                Tuple.of(1, Arbitraries.strings().ofMaxLength(6)));
        return names.flatMap(name ->
                settings.list().ofMaxSize(3).map(some -> name + (some.isEmpty() ? "" : ":") + String.join(":", some)));
    }

    @Property(tries = 300, seed = "1")
    void anySpecIsRefusedOrFitsToFiniteNumbers(@ForAll("specs") String spec) {
        Fit fit;
        try {
            fit = Fit.of(PLANE, Model.parse(spec));
        } catch (InputException refusal) {
            assertThat(refusal.getMessage()).startsWith("model ").hasLineCount(1);
            return;
        }
        assertThat(fit.estimate().nll()).isFinite();
        assertThat(fit.parameters().values().values()).allMatch(Double::isFinite);
        assertThat(Model.parse(fit.model().canonical()).canonical())
                .isEqualTo(fit.model().canonical());
    }

    @Property(tries = 5_000, seed = "2")
    @Tag("slow")
    void fuzz(@ForAll("specs") String spec) {
        anySpecIsRefusedOrFitsToFiniteNumbers(spec);
    }
}
