package org.roamkit.workflow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.roamkit.PublishedData;
import org.roamkit.Simulated;
import org.roamkit.fit.Fit;
import org.roamkit.fit.Fitter;
import org.roamkit.fit.Search;
import org.roamkit.inference.FitPlan;
import org.roamkit.inference.LikelihoodRatio;
import org.roamkit.inference.Lineup;
import org.roamkit.inference.NestedTests;
import org.roamkit.inference.StudyFits;
import org.roamkit.io.StudyReader;
import org.roamkit.model.Model;
import org.roamkit.model.Option;
import org.roamkit.model.Parameters;
import org.roamkit.study.Unit;

/** Joint fits in which some parameters vary, and the tests of nested models. All observers but Nosofsky's are simulated. */
class SharedParametersTest {
    private static final List<Unit> SETS = List.of(
            Simulated.unit(Simulated.set(1, 2, 5, 7), "gcm", 30, 1),
            Simulated.unit(Simulated.set(2, 2, 6, 6), "gcm", 30, 2));

    private static StudyFits fit(List<Unit> units, FitPlan plan) {
        return new FitStudy(Simulated.study(units), plan).run(Threads.allCores());
    }

    private static LikelihoodRatio test(StudyFits fits, int general, int restricted) {
        return NestedTests.of(fits).sums().stream()
                .filter(sum -> sum.pair().general() == general && sum.pair().restricted() == restricted)
                .findFirst()
                .orElseThrow()
                .total();
    }

    @Test
    void nosofsky1989() {
        String[] specs = List.of("", ":vary=beta", ":vary=alpha", ":vary=alpha+beta", ":vary=c+alpha+beta").stream()
                .map(vary -> "gcm:rule=luce:p=2" + vary)
                .toArray(String[]::new);
        StudyFits fits = new FitStudy(
                        new StudyReader().withPool(true).read(PublishedData.path("nosofsky1989")),
                        FitPlan.DEFAULT.withModels(specs).withJoint(true))
                .run(Threads.allCores());
        assertThat(fits.results()).map(result -> result.k()).containsExactly(3, 6, 6, 9, 12);
        assertThat(fits.results().stream()
                        .mapToDouble(result -> result.fit().estimate().nll())
                        .toArray())
                .containsExactly(new double[] {507.717, 502.287, 224.578, 219.689, 180.976}, within(0.002));
        assertThat(NestedTests.of(fits).sums()).hasSize(9);
        // SciPy's chi2.sf.
        assertThat(test(fits, 1, 0).p()).isCloseTo(0.0125081, withinPercentage(0.01));
        assertThat(test(fits, 4, 3).p()).isCloseTo(1.09475e-16, withinPercentage(0.01));
    }

    @ParameterizedTest
    @CsvSource({
        "gcm:vary=alpha,1",
        "gcm:vary=c,1",
        "gcm:vary=sigma+t,2",
        "gcm:c=1:vary=alpha,1",
        "adm:vary=alpha,1",
        "wpm:vary=sigma,1",
        "wpsm:rule=luce:vary=beta,1",
        "gcm:rule=luce:gamma=free:vary=gamma,1",
        "wfcvm:vary=alpha,1",
        "pbi:vary=b,2",
        "pbi:lapse=free:vary=lapse,1",
        "qbi:vary=q.f1.f1+t,2",
        "conjunctive:vary=criterion,2",
        "unidimensional:vary=criterion,1",
        "quadrants:vary=sigma,1",
        "guess:vary=beta,1"
    })
    void onlyWhatIsNamedVariesAndTheFitIsNoWorse(String spec, int more) {
        Model model = Model.parse(spec);
        var fitter = new Fitter(SETS, Search.DEFAULT);
        Fit fit = fitter.fit(model);
        assertThat(fit.estimate().k())
                .isEqualTo(fitter.fit(model.without(Option.VARY)).estimate().k() + more);
        for (Model fewer : model.varying().withOneFewer()) {
            assertThat(fit.estimate().nll())
                    .isLessThan(fitter.fit(fewer).estimate().nll() + 1e-6);
        }
        assertThat(fit.parameters().values().keySet())
                .anyMatch(name -> name.endsWith("@set2"))
                .allMatch(name -> name.contains("@") == model.varying().includes(name.split("@", -1)[0]));
        for (int u = 0; u < SETS.size(); u++) {
            Unit unit = SETS.get(u);
            double[][] again = model.predict(unit.set(), fit.parametersByUnit().get(u), unit.answeredPoints());
            double[][] fitted = fit.predicted().get(u);
            IntStream.range(0, again.length)
                    .forEach(i -> assertThat(again[i]).containsExactly(fitted[i], within(1e-6)));
        }
    }

    @ParameterizedTest
    @CsvSource({"gcm:rule=luce:vary=alpha+beta+c", "wpm:vary=alpha+sigma+t", "qbi:vary=b+q+t"})
    void whereEverythingVariesTheSetsAreFittedApart(String spec) {
        Model model = Model.parse(spec);
        List<Fit> apart = SETS.stream()
                .map(unit -> Fit.of(unit, model.without(Option.VARY)))
                .toList();
        Fit joint = new Fitter(SETS, Search.DEFAULT).fit(model);
        assertThat(joint.estimate().nll())
                .isCloseTo(
                        apart.stream().mapToDouble(fit -> fit.estimate().nll()).sum(), within(1e-3));
        assertThat(joint.estimate().k())
                .isEqualTo(2 * apart.getFirst().estimate().k());
    }

    @Test
    void setsWithOtherCategoriesKeepTheirOwnBiases() {
        List<Unit> units = List.of(SETS.getFirst(), Simulated.unit(Simulated.set(3, 2, 4, 4, 4), "gcm", 30, 3));
        Fit fit = new Fitter(units, Search.DEFAULT).fit(Model.parse("gcm:rule=luce:vary=c"));
        assertThat(fit.estimate().k()).isEqualTo(1 + 2 + 1 + 2);
        assertThat(fit.parameters().values()).containsKeys("alpha.f1", "c@set1", "beta.A@set1", "beta.A@set3");
    }

    @ParameterizedTest
    @CsvSource({
        "gcm:vary=alfa,no free parameter 'alfa'",
        "gcm:vary=beta,no free parameter 'beta'",
        "gcm:c=2:vary=c,no free parameter 'c'",
        "gcm:rule=luce:vary=gamma,no free parameter 'gamma'",
        "gcm:attention=equal:vary=alpha,no free parameter 'alpha'",
        "gcm:vary=lapse,no free parameter 'lapse'",
        "gcm:vary=c+,no free parameter",
        "gcm:vary=alpha.f1,write vary=alpha",
        "gcm:vary=share,follow from the attention",
        "conjunctive:vary=sign,rule's form",
        "rxm1:vary=t,belong to one set"
    })
    void whatCannotVaryIsRefused(String spec, String reason) {
        assertThatThrownBy(() -> new Fitter(SETS, Search.DEFAULT).fit(Model.parse(spec)))
                .satisfies(
                        error -> assertThat(String.valueOf(error.getMessage()).replace('"', '\''))
                                .contains(reason));
    }

    @ParameterizedTest
    @CsvSource({
        "gcm,gcm:c=2,regular",
        "gcm:c=1,gcm:c=2:t=0,no",
        "gcm,gcm:attention=equal,regular",
        "gcm,gcm:r=1:c=2,no",
        "gcm,gcm:rule=luce,no",
        "gcm:rule=luce:gamma=free,gcm:rule=luce,regular",
        "gcm:rule=luce,gcm:rule=luce:gamma=2:c=1,no",
        "gcm:lapse=free,gcm,irregular",
        "gcm:lapse=free,gcm:lapse=0.1,regular",
        "gcm,gcm:alpha.f1=0,irregular",
        "gcm,gcm:features=f1,irregular",
        "qbi,pbi:features=f1,regular",
        "pbi:features=f2,pbi:features=f1:t=0,no",
        "gcm:vary=c+t,gcm:vary=t,regular",
        "gcm:vary=c+t,gcm:vary=alpha,no",
        "pbi:vary=b,pbi:vary=b.f1,regular",
        "rxm2,rxm1,irregular",
        "rxm3,rxm2,no",
        "spc3,spc2,irregular",
        "spc2,rxm1,irregular",
        "spc3,rxm2,no",
        "rxm1,rxm1:t=0,irregular",
        "alcove,alcove:c=1e6,no",
        "conjunctive,conjunctive:corner=1:sigma=1,irregular"
    })
    void specsAreNestedOnlyWhereOneIsTheOtherRestricted(String general, String restricted, String expected) {
        Lineup lineup = Lineup.of(
                List.of(Model.parse(general), Model.parse(restricted)),
                List.of(SETS.getFirst().set()));
        assertThat(NestedTests.of(lineup, FitPlan.DEFAULT.withModels(general, restricted), List.of()).pairs().stream()
                        .filter(pair -> pair.general() == 0)
                        .map(pair -> pair.obstacle().isEmpty() ? "regular" : "irregular")
                        .findFirst()
                        .orElse("no"))
                .isEqualTo(expected);
    }

    private static List<Unit> observers(String spec, int count) {
        Model model = Model.parse(spec);
        return IntStream.range(0, count)
                .mapToObj(s -> Simulated.unit(SETS.getFirst().set(), model, new Parameters(model.fixed()), 20, s))
                .toList();
    }

    @Test
    void aTrueRestrictionIsRejectedOnceInTwenty() {
        StudyFits fits =
                fit(observers("pbi:b.f1=0.4:b.f2=0:t=2.4", 400), FitPlan.DEFAULT.withModels("pbi", "pbi:features=f1"));
        NestedTests.Sum sum = NestedTests.of(fits).sums().getFirst();
        // Three binomial standard errors about 20.
        assertThat(sum.significant()).isBetween(7L, 33L);
        assertThat(sum.total().df()).isEqualTo(400);
    }

    @Test
    void atABoundThePComesFromTheBootstrapOrIsMissing() {
        List<Unit> lapsing = observers("pbi:b.f1=1.5:b.f2=0:t=9:lapse=0.2", 2);
        FitPlan plan = FitPlan.DEFAULT.withModels("pbi:lapse=free", "pbi");
        LikelihoodRatio without = test(fit(lapsing, plan), 0, 1);
        assertThat(without.p()).isNaN();
        assertThat(without.note()).contains("lapse is fixed at a bound");
        LikelihoodRatio with = test(fit(lapsing, plan.withBootstrap(39)), 0, 1);
        assertThat(with.method()).isEqualTo("bootstrap");
        assertThat(with.p()).isEqualTo(1.0 / 40);
        assertThat(test(fit(observers("pbi:b.f1=0.6:b.f2=0:t=3.6", 2), plan.withBootstrap(39)), 0, 1)
                        .p())
                .isGreaterThan(0.05);
    }
}
