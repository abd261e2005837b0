package org.roamkit.evidence;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.hipparchus.stat.regression.SimpleRegression;
import org.roamkit.fit.Fitter;
import org.roamkit.fit.Search;
import org.roamkit.model.Model;
import org.roamkit.numeric.Seed;
import org.roamkit.study.Unit;

/**
 * What each of the search's tactics is worth, on designs that it was not tuned on. Arguments: SEED SUBJECTS MODE.
 *
 * <p>In the mode "each", every problem is searched without each tactic in turn. In "mixed", each search goes without a
 * random quarter of them, so that every search tells of every tactic: that needs a fifth of the time for the same error.
 */
final class Ablation {
    static final List<Design> DESIGNS = List.of(
            new Design("6 features", 2, 6, 12, 30, 2, 6),
            new Design("3 categories", 3, 3, 8, 20, 2, 8),
            new Design("20 stimuli", 2, 4, 6, 8, 1.5, 30),
            new Design("two trials a stimulus", 2, 3, 20, 60, 2, 2));
    static final List<String> MODELS = List.of("gcm", "wpsm", "wpm", "rxm1", "rxm2", "rxm3", "spc2", "spc3");
    static final int MIXTURES = 12;

    /** The loss is taken from the mean of the searches of its problem, and the time is its ln ratio to their mean. */
    record Run(int stored, Tactics tactics, double loss, double time) {}

    static void main(String[] args) {
        Seed seed = new Seed(Long.parseLong(args[0]));
        List<Run> runs = DESIGNS.stream()
                .flatMap(design -> IntStream.range(0, Integer.parseInt(args[1])).mapToObj(s -> design.simulate(seed, s)))
                .toList()
                .parallelStream()
                .flatMap(unit -> runs(unit, seed, args[2].equals("each")))
                .toList();
        IO.println("Without a tactic: the rise in nll +- its standard error, and the change in CPU time");
        IO.println("%-24s%-28s%-28s%s".formatted("", "M = 0", "M = 1", "M = 2, 3"));
        for (Enum<?> tactic : Tactics.each()) {
            IO.println("%-24s%-28s%-28s%s".formatted(
                    tactic,
                    effect(runs, tactic, run -> run.stored == 0),
                    effect(runs, tactic, run -> run.stored == 1),
                    effect(runs, tactic, run -> run.stored > 1)));
        }
    }

    static Stream<Run> runs(Unit unit, Seed seed, boolean isInTurn) {
        var fitter = new Fitter(List.of(unit), Search.DEFAULT.with(Search.Purpose.FOLD));
        RandomGenerator random = seed.with(Arrays.deepHashCode(unit.answeredCounts())).random();
        return MODELS.stream().map(Model::parse).flatMap(model -> {
            var problem = Problem.of(model, unit, fitter);
            List<Run> runs = new ArrayList<>();
            for (Tactics tactics : isInTurn ? eachOff() : mixtures(random)) {
                double began = Optima.seconds();
                double loss = problem.search(tactics, random);
                runs.add(new Run(model.stored(), tactics, loss, Math.log(Optima.seconds() - began)));
            }
            double loss = runs.stream().mapToDouble(Run::loss).average().orElseThrow();
            double time = runs.stream().mapToDouble(Run::time).average().orElseThrow();
            return runs.stream().map(run -> new Run(run.stored, run.tactics, run.loss - loss, run.time - time));
        });
    }

    static List<Tactics> eachOff() {
        return Tactics.each().stream().map(tactic -> new Tactics(Set.of(tactic))).toList();
    }

    static List<Tactics> mixtures(RandomGenerator random) {
        return Stream.generate(() -> new Tactics(
                        Tactics.each().stream().filter(_ -> random.nextInt(4) == 0).collect(Collectors.toSet())))
                .filter(tactics -> Stream.of(Hop.values()).anyMatch(tactics::uses))
                .limit(MIXTURES)
                .toList();
    }

    static String effect(List<Run> runs, Enum<?> tactic, Predicate<Run> which) {
        var loss = new SimpleRegression();
        var time = new SimpleRegression();
        runs.stream().filter(which).forEach(run -> {
            loss.addData(run.tactics.uses(tactic) ? 0 : 1, run.loss);
            time.addData(run.tactics.uses(tactic) ? 0 : 1, run.time);
        });
        return "%+.3f +- %.3f %+4.0f%%".formatted(loss.getSlope(), loss.getSlopeStdErr(), 100 * Math.expm1(time.getSlope()));
    }
}
