package org.roamkit.inference;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.roamkit.Simulated;
import org.roamkit.fit.Estimate;
import org.roamkit.fit.Fit;
import org.roamkit.inference.HeadToHead.Outcome;
import org.roamkit.inference.Verdict.Standing;
import org.roamkit.model.Model;
import org.roamkit.numeric.Seed;
import org.roamkit.study.StimulusSet;
import org.roamkit.study.Trials;
import org.roamkit.study.Unit;

/** The rules of a verdict, on made-up numbers. Models have 3, 4, 5, ... parameters, and guessing has an AIC of 100. */
class VerdictTest {
    private static final StimulusSet SET = Simulated.set(1, 2, 4, 4);
    private static final double GUESSING = 100;

    private static Lineup lineup(String... specs) {
        return Lineup.of(Stream.of(specs).map(Model::parse).toList(), List.of(SET));
    }

    /** Each model predicts held-out responses as well as its AIC says. */
    private static UnitFits unit(String subject, String set, List<String> group, double... aic) {
        var unit = new Unit(subject, group, SET, Trials.ofCounts(new int[0][]));
        List<CheckedFit> results = new ArrayList<>();
        for (int m = 0; m <= aic.length; m++) {
            int k = m < aic.length ? 3 + m : 1;
            double own = m < aic.length ? aic[m] : GUESSING;
            var estimate = new Estimate(new double[0], k, 100, own / 2 - k, 0, Set.of());
            results.add(new CheckedFit(
                    "", set, new Fit(List.of(unit), Model.GUESSING, estimate), own / 2, Optional.empty()));
        }
        return new UnitFits(set, results);
    }

    private static List<UnitFits> people(String prefix, int count, String set, IntFunction<double[]> aic) {
        return IntStream.range(0, count)
                .mapToObj(s -> unit(prefix + s, set, List.of(), aic.apply(s)))
                .toList();
    }

    private static List<UnitFits> both(List<UnitFits> some, List<UnitFits> more) {
        return Stream.concat(some.stream(), more.stream()).toList();
    }

    private static Verdict verdict(Lineup lineup, List<UnitFits> units) {
        return Verdicts.of(lineup, Criterion.AIC, List.of(), units).wholes().getFirst();
    }

    @Test
    void peopleWhoGuessAreNoWinsForTheSimplestModel() {
        List<UnitFits> units =
                both(people("learner", 7, "", s -> new double[] {80 + s, 70}), people("guesser", 30, "", s ->
                        new double[] {103, 105 + s}));
        Verdict verdict = verdict(lineup("pbi", "gcm"), units);
        assertThat(verdict.pair(1, 0)).isEqualTo(new HeadToHead(1, 0, 7, 7, 0, 2.0 / 128, Outcome.BEATS));
        assertThat(List.of(verdict.wins(0), verdict.wins(1), verdict.wins(2))).containsExactly(0.0, 7.0, 30.0);
        assertThat(Comparison.of(verdict, List.of()).frequency(2)).isGreaterThan(0.7);
        assertThat(verdict.sentences())
                .startsWith("The winner is \"exemplar, difference rule\" (gcm).")
                .contains("best for 7 of the 37 subjects", "Guessing accounts for 30 of the 37");
        assertThat(units.getLast().ranked(verdict.lineup(), Criterion.AIC)).containsExactly(2, 0, 1);
    }

    @Test
    void addingModelsChangesNoOtherPair() {
        RandomGenerator random = Seed.DEFAULT.random();
        List<Outcome> seen = new ArrayList<>();
        for (int study = 0; study < 200; study++) {
            double[][] means = {
                random.doubles(5, 88, 104).toArray(), random.doubles(5, 88, 104).toArray()
            };
            List<UnitFits> few = new ArrayList<>();
            List<UnitFits> many = new ArrayList<>();
            for (int s = random.nextInt(1, 70); s > 0; s--) {
                double[] aic = Arrays.stream(means[s % 2])
                        .map(mean -> random.nextGaussian(mean, 6))
                        .toArray();
                few.add(unit("s" + s, "set" + s % 2, List.of(), Arrays.copyOf(aic, 2)));
                many.add(unit("s" + s, "set" + s % 2, List.of(), aic));
            }
            List<Verdict> before = Verdicts.of(lineup("pbi", "gcm"), Criterion.AIC, List.of(), few)
                    .all();
            List<Verdict> after = Verdicts.of(
                            lineup("pbi", "gcm", "wpsm", "qbi", "spc2"), Criterion.AIC, List.of(), many)
                    .all();
            for (int v = 0; v < before.size(); v++) {
                assertThat(after.get(v).pair(0, 1)).isEqualTo(before.get(v).pair(0, 1));
                assertThat(after.get(v).heldOut(0, 1)).isEqualTo(before.get(v).heldOut(0, 1));
                seen.add(before.get(v).pair(0, 1).outcome());
            }
        }
        assertThat(seen).contains(Outcome.values());
    }

    @Test
    void aWinnerBeatsEveryRival() {
        Verdict verdict = verdict(lineup("pbi", "gcm", "wpsm"), people("s", 10, "", s ->
                new double[] {70, s % 2 == 0 ? 60 : 81, 90}));
        assertThat(Stream.of(0, 1, 2, 3).map(verdict::standing))
                .containsExactly(
                        Optional.of(Standing.UNBEATEN),
                        Optional.of(Standing.UNBEATEN),
                        Optional.of(Standing.BEATEN),
                        Optional.empty());
        assertThat(verdict.sentences())
                .startsWith("There is no clear winner")
                .contains("2 of the 3 models are unbeaten");
    }

    @Test
    void aTieIsShared() {
        Verdict verdict =
                verdict(lineup("pbi", "gcm"), people("s", 3, "", s -> new double[] {70, s == 0 ? 70.0005 : 60}));
        assertThat(List.of(verdict.wins(0), verdict.wins(1))).containsExactly(0.5, 2.5);
        assertThat(verdict.sentences()).contains("best for 2.5 of the 3 subjects", "ties shared");
    }

    @Test
    void specsOfOneModelCountOnce() {
        Lineup lineup = lineup("rxm1", "spc1", "glc", "pbi:features=f2+f1:rule=probit");
        assertThat(lineup.rivals()).containsExactly(0, 2);
        Verdict verdict = verdict(lineup, people("s", 8, "", s -> new double[] {60, 60, 70 + s, 70 + s}));
        assertThat(verdict.standing(1)).isEqualTo(verdict.standing(0)).contains(Standing.WINNER);
        assertThat(verdict.wins(0)).isEqualTo(8);
        assertThat(Comparison.of(verdict, List.of()).frequency(0)).isCloseTo(9.0 / 11, within(0.01));
    }

    @Test
    void aModelThatFitsBetterButPredictsWorseDoesNotWin() {
        Lineup lineup = lineup("gcm", "spc2", "rxm3");
        List<UnitFits> units = people("s", 8, "", s -> new double[] {70 + s, 60, 90});
        assertThat(verdict(lineup, units).winner()).contains(1);
        Verdict vetoed = verdict(lineup, heldOut(units, 1, 45));
        assertThat(vetoed.winner()).isEmpty();
        assertThat(vetoed.standing(1)).contains(Standing.UNBEATEN);
        assertThat(vetoed.sentences())
                .contains(
                        "predicts held-out responses worse than the simpler \"exemplar, difference rule\" (p = 0.008)");
        assertThat(verdict(lineup, heldOut(units, 2, 1)).winner())
                .as("a richer rival has no veto")
                .contains(1);
        assertThat(verdict(lineup, heldOut(units, 0, Double.NaN)).winner())
                .as("unchecked")
                .isEmpty();
        assertThat(verdict(lineup, heldOut(heldOut(units, 0, 70), 1, 60)).objections())
                .map(HeadToHead::rival)
                .containsExactly(lineup.guess());
    }

    private static List<UnitFits> heldOut(List<UnitFits> units, int model, double nll) {
        return units.stream()
                .map(unit -> unit.with(model, unit.of(model).withHeldOut(nll)))
                .toList();
    }

    @Test
    void onlyWhatTheVetoNeedsIsCrossValidated() {
        List<UnitFits> units =
                both(people("s", 6, "", s -> new double[] {70 + s, 60, 90}), people("guesser", 1, "", _ ->
                        new double[] {103, 104, 105}));
        List<List<Integer>> needed = Verdicts.of(lineup("gcm", "spc2", "rxm3"), Criterion.AIC, List.of(), units)
                .heldOutNeeded(units);
        assertThat(needed.subList(0, 6)).containsOnly(List.of(0, 1, 3));
        assertThat(needed.getLast()).isEmpty();
    }

    @Test
    void conditionsThatDisagreeAreNotBlended() {
        List<UnitFits> larger = people("a", 40, "A", s -> new double[] {50, 70 + s / 2.0});
        Verdict whole =
                verdict(lineup("pbi", "gcm"), both(larger, people("b", 6, "B", s -> new double[] {71 + s, 70})));
        assertThat(whole.pair(0, 1).p()).isLessThan(0.001);
        assertThat(whole.pair(0, 1).outcome()).isEqualTo(Outcome.UNDECIDED);
        assertThat(whole.winner()).isEmpty();
        assertThat(Verdicts.worthTelling(whole))
                .map(part -> part.winner().orElseThrow())
                .containsExactly(0, 1);
        assertThat(whole.sentences()).contains("no single verdict", "in set A, but loses to it in set B");

        Verdict withFew =
                verdict(lineup("pbi", "gcm"), both(larger, people("b", 5, "B", s -> new double[] {71 + s, 70})));
        assertThat(withFew.winner()).contains(0);
        assertThat(Verdicts.worthTelling(withFew)).hasSize(1);
    }

    @Test
    void aPersonInSeveralSetsOrGroupsCountsOnce() {
        List<UnitFits> units = new ArrayList<>();
        for (int s = 0; s < 5; s++) {
            for (String set : List.of("A", "B")) {
                // The first subject missed the second block.
                for (String block : s == 0 ? List.of("1") : List.of("1", "2")) {
                    units.add(unit("s" + s, set, List.of(block), 60, 70 + s));
                }
            }
        }
        Verdicts verdicts = Verdicts.of(lineup("pbi", "gcm"), Criterion.AIC, List.of("block"), units);
        assertThat(verdicts.all())
                .map(each -> each.condition().label() + ": " + each.pair(0, 1).subjects())
                .containsExactly(
                        ": 5",
                        "set A: 5",
                        "set B: 5",
                        "block 1: 5",
                        "set A, block 1: 5",
                        "set B, block 1: 5",
                        "block 2: 4",
                        "set A, block 2: 4",
                        "set B, block 2: 4");
        assertThat(verdicts.wholes().getFirst().sentences())
                .contains("no clear winner: a test across subjects needs at least 6", "best for all 5");
    }

    @Test
    void groupsThatDisagreeAreNotBlended() {
        List<UnitFits> units = IntStream.range(0, 8)
                .boxed()
                .flatMap(s -> Stream.of(
                        unit("s" + s, "", List.of("1"), 50, 70 + s), unit("s" + s, "", List.of("2"), 71 + s, 70)))
                .toList();
        Verdict whole = Verdicts.of(lineup("pbi", "gcm"), Criterion.AIC, List.of("block"), units)
                .wholes()
                .getFirst();
        assertThat(whole.sentences()).contains("in block 1, but loses to it in block 2");
    }

    @Test
    void theCriterionDecides() {
        // gcm's further parameter costs 2 under AIC, and ln 100 = 4.6 under BIC.
        List<UnitFits> units = people("s", 8, "", s -> new double[] {71 + s / 10.0, 70});
        assertThat(verdict(lineup("pbi", "gcm"), units).sentences())
                .startsWith("The winner is \"exemplar")
                .endsWith("By BIC, \"linear boundary\" would beat every rival.");
        Verdict byBic = Verdicts.of(lineup("pbi", "gcm"), Criterion.BIC, List.of(), units)
                .wholes()
                .getFirst();
        assertThat(byBic.winner()).contains(0);
        assertThat(Comparison.of(byBic, List.of()).frequency(0)).isGreaterThan(0.5);
    }

    @Test
    void oneSubjectHasABestModelButNoWinner() {
        Lineup lineup = lineup("pbi", "gcm");
        Verdict one = verdict(lineup, List.of(unit("s", "", List.of(), 60, 72.5)));
        assertThat(one.winner()).isEmpty();
        assertThat(one.sentences()).startsWith("By AIC, \"linear boundary\" fits best, 12.5 ahead of \"exemplar");
        assertThat(verdict(lineup, List.of(unit("s", "", List.of(), 101, 102))).sentences())
                .isEqualTo("By AIC, no model explains these responses better than guessing does.");
        assertThat(verdict(lineup, List.of(unit("s", "A", List.of(), 60, 90), unit("s", "B", List.of(), 70, 60)))
                        .sentences())
                .contains("differs between conditions");
    }

    @Test
    void aModelThatIsUnbeatenInEverySetIsNamedThoughTheSetsDisagree() {
        Lineup lineup = lineup("pbi", "gcm", "wpsm");
        List<UnitFits> two =
                both(people("a", 8, "A", s -> new double[] {70, 80 + s, s % 2 == 0 ? 65 : 75}), people("b", 8, "B", s ->
                        new double[] {80 + s, 70, s % 2 == 0 ? 65 : 75}));
        assertThat(verdict(lineup, two).sentences())
                .startsWith("There is no single verdict")
                .contains("Only \"prototype, difference rule\" is unbeaten in both sets.");
        List<UnitFits> more = both(people("c", 8, "C", s -> new double[] {80, 80, 60 + s}), people("d", 3, "D", _ ->
                new double[] {60, 60, 90}));
        assertThat(verdict(lineup, both(two, more)).sentences())
                .contains("is unbeaten in all 3 sets that have enough subjects for a test, and it wins in 1 of them.");
        assertThat(verdict(lineup, both(two, people("e", 8, "E", s -> new double[] {60, 60, 80 + s})))
                        .sentences())
                .doesNotContain("unbeaten in");
    }

    @Test
    void thousandsOfSubjectsAreCountedInOneStyle() {
        assertThat(verdict(lineup("pbi", "gcm"), people("s", 2400, "", s -> new double[] {s < 1200 ? 60 : 110, 120}))
                        .sentences())
                .contains("best for 1,200 of the 2,400 subjects", "accounts for 1,200 of the 2,400");
    }
}
