package org.roamkit.inference;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.ObjIntConsumer;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.roamkit.inference.HeadToHead.Outcome;
import org.roamkit.study.Unit;

/**
 * Which model, if any, wins in one condition of a study, or over several. A winner beats every rival head to head, and
 * predicts held-out responses no worse than any model with fewer parameters. There is none over conditions that disagree.
 * Models are positions in the {@link Lineup}.
 */
public final class Verdict {
    /** With fewer subjects than this, no signed-rank test can reach p below 0.05. */
    public static final int FEWEST_TO_TEST = 6;

    public enum Standing {
        WINNER,
        UNBEATEN,
        BEATEN;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    private final Condition condition;
    private final Lineup lineup;
    private final Criterion criterion;
    private final List<UnitFits> units;
    private final List<Verdict> parts;

    /** Each subject's units, which are summed, so that no test counts a person twice. */
    private final List<List<UnitFits>> people;

    private final double[][] heldOut;
    private final Tournament tournament;
    private final Tournament secondOpinion;
    private final Optional<Integer> winner;

    /** The parts are the verdicts of all the narrower conditions within this one. */
    Verdict(Condition condition, Lineup lineup, Criterion criterion, List<UnitFits> units, List<Verdict> parts) {
        this.condition = condition;
        this.lineup = lineup;
        this.criterion = criterion;
        this.units = units;
        this.parts = parts;
        people = List.copyOf(Factors.groupedBy(units, UnitFits::subject).values());
        heldOut = values(Measure.HELD_OUT);
        tournament = new Tournament(
                lineup,
                values(criterion.measure()),
                parts.stream().map(part -> part.tournament).toList());
        secondOpinion = new Tournament(
                lineup,
                values(criterion.secondOpinion().measure()),
                parts.stream().map(part -> part.secondOpinion).toList());
        winner = leader().filter(leader -> simplerThan(leader).stream()
                .allMatch(rival -> heldOut(leader, rival)
                        .filter(test -> test.outcome() != Outcome.LOSES)
                        .isPresent()));
    }

    public Condition condition() {
        return condition;
    }

    public Lineup lineup() {
        return lineup;
    }

    public Criterion criterion() {
        return criterion;
    }

    public List<UnitFits> units() {
        return units;
    }

    /** The verdicts of the narrower conditions within this one. */
    public List<Verdict> parts() {
        return parts;
    }

    public List<String> subjects() {
        return people.stream().map(own -> own.getFirst().subject()).toList();
    }

    /** Whether its subjects are sums over people, and no person. */
    public boolean isPooled() {
        return units.stream().allMatch(unit -> Unit.arePooled(unit.of(0).fit().units()));
    }

    /** Whether there are enough subjects for one model to beat another. */
    public boolean canTest() {
        return people.size() >= FEWEST_TO_TEST;
    }

    /** Subjects by models. A subject's units are summed, but for their variance explained, which is averaged. */
    public double[][] values(Measure measure) {
        return people.stream()
                .map(own -> IntStream.range(0, lineup.size())
                        .mapToDouble(m -> sum(own, m, measure::of) / (measure == Measure.VARIANCE ? own.size() : 1))
                        .toArray())
                .toArray(double[][]::new);
    }

    private static double sum(List<UnitFits> units, int model, ToDoubleFunction<CheckedFit> number) {
        double sum = 0;
        for (UnitFits unit : units) {
            sum += number.applyAsDouble(unit.of(model));
        }
        return sum;
    }

    /** The number of subjects for whom a model is best, ties shared; for guessing, the number whom no model explains. */
    public double wins(int model) {
        return tournament.wins(model);
    }

    public int guessers() {
        return (int) wins(lineup.guess());
    }

    /** Two different rivals, by the criterion. A pair that is {@link #isReversed reversed} is undecided. */
    public HeadToHead pair(int model, int rival) {
        return tournament.pair(model, rival);
    }

    /** What a pair's test is on: for each of its subjects, how much lower a measure is under the model. */
    public double[] leads(int model, int rival, Measure measure) {
        return tournament.leads(model, rival, values(measure));
    }

    /** The same test of the same subjects on their held-out nll, if both models were cross-validated for them all. */
    public Optional<HeadToHead> heldOut(int model, int rival) {
        double[] leads = tournament.leads(model, rival, heldOut);
        return leads.length == 0 || Arrays.stream(leads).anyMatch(Double::isNaN)
                ? Optional.empty()
                : Optional.of(HeadToHead.of(model, rival, leads));
    }

    /** Whether each of the two beats the other in some part. */
    public boolean isReversed(int model, int rival) {
        return tournament.isReversed(model, rival);
    }

    /**
     * Whether the parts disagree, so that only they have verdicts: some pair is reversed or, with one subject and so no
     * tests, their best models differ.
     */
    public boolean isDivided() {
        if (people.size() == 1) {
            return parts.stream().map(Verdict::named).distinct().count() > 1;
        }
        List<Integer> rivals = lineup.rivals();
        return rivals.stream().anyMatch(model -> rivals.stream().anyMatch(rival -> isReversed(model, rival)));
    }

    /** The model that beats every rival, and so wins unless cross-validation objects. */
    public Optional<Integer> leader() {
        return tournament.leader().filter(_ -> !isDivided());
    }

    public Optional<Integer> winner() {
        return winner;
    }

    /** Those with fewer parameters here, against whom a leader's flexibility must pay. Guessing is one of them. */
    List<Integer> simplerThan(int model) {
        double k = sum(units, model, CheckedFit::k);
        return lineup.accounts().stream()
                .filter(rival -> sum(units, rival, CheckedFit::k) < k)
                .filter(rival -> tournament.tested(model, rival).findAny().isPresent())
                .toList();
    }

    /** Names each unit and model whose held-out nll this verdict needs; some more than once. */
    void forEachHeldOutNeeded(ObjIntConsumer<UnitFits> needed) {
        leader().ifPresent(leader -> {
            for (int rival : simplerThan(leader)) {
                tournament
                        .tested(leader, rival)
                        .forEach(s -> people.get(s).forEach(unit -> {
                            needed.accept(unit, leader);
                            needed.accept(unit, rival);
                        }));
            }
        });
    }

    /** The leader's losses to simpler models on held-out responses, the surest first. */
    public List<HeadToHead> objections() {
        return leader().stream()
                .flatMap(leader -> simplerThan(leader).stream().flatMap(rival -> heldOut(leader, rival).stream()))
                .filter(test -> test.outcome() == Outcome.LOSES)
                .sorted(Comparator.comparingDouble(HeadToHead::p).thenComparingDouble(test -> -wins(test.rival())))
                .toList();
    }

    /** Empty for guessing, which meets no model head to head. Specs of one model stand alike. */
    public Optional<Standing> standing(int spec) {
        int model = lineup.firsts().get(spec);
        if (lineup.isGuessing(model)) {
            return Optional.empty();
        }
        if (winner.equals(Optional.of(model))) {
            return Optional.of(Standing.WINNER);
        }
        return Optional.of(tournament.isBeaten(model) ? Standing.BEATEN : Standing.UNBEATEN);
    }

    /** The unbeaten models, then the beaten, each by the number of subjects for whom it is best; and last guessing. */
    public List<Integer> inOrder() {
        return Stream.of(tournament.unbeaten(), tournament.byWins(), List.of(lineup.guess()))
                .flatMap(List::stream)
                .distinct()
                .toList();
    }

    /** The models that the verdict is about: those that none beats or, without a test, those that are someone's best. */
    public List<Integer> named() {
        if (isDivided()) {
            return List.of();
        }
        List<Integer> named = new ArrayList<>(tournament.unbeaten());
        named.removeIf(model -> guessers() > people.size() - FEWEST_TO_TEST && wins(model) == 0);
        return named;
    }

    Tournament tournament() {
        return tournament;
    }

    Tournament secondOpinion() {
        return secondOpinion;
    }

    /** The answer in a few plain sentences. */
    public String sentences() {
        return new VerdictSentences(this).sentences();
    }

    /** The answer in a few words, without its evidence. */
    public String gist() {
        return new VerdictSentences(this).gist();
    }
}
