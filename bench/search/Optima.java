package org.roamkit.evidence;

import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.roamkit.fit.Fitter;
import org.roamkit.fit.Search;
import org.roamkit.model.Model;
import org.roamkit.numeric.Seed;
import org.roamkit.study.Unit;

/** How far the default search ends above the thorough one. Arguments: SEED SUBJECTS. */
final class Optima {
    static final List<Design> DESIGNS = List.of(
            new Design("1 feature", 2, 1, 8, 20, 2, 10),
            new Design("2 features", 2, 2, 8, 30, 2.5, 10),
            new Design("overlapping hulls", 2, 3, 15, 30, 0.7, 10),
            new Design("one trial a stimulus", 2, 4, 10, 130, 3, 1),
            new Design("10 features", 2, 10, 15, 60, 3, 10),
            new Design("500 exemplars, one trial each", 2, 2, 250, 0, 2, 1));

    /** Each comes after its special cases, so that its time is its own. */
    static final List<String> MODELS = List.of("adm", "gcm", "wpm", "wpsm", "rxm1", "rxm2", "rxm3", "spc2", "spc3");

    record Outcome(int stored, double excess, double seconds) {}

    static void main(String[] args) {
        Seed seed = new Seed(Long.parseLong(args[0]));
        for (Design design : DESIGNS) {
            List<Outcome> all = IntStream.range(0, Integer.parseInt(args[1])).parallel().boxed()
                    .flatMap(subject -> outcomes(design.simulate(seed, subject)))
                    .toList();
            List<Outcome> simple = all.stream().filter(each -> each.stored <= 1).toList();
            List<Outcome> rich = all.stream().filter(each -> each.stored > 1).toList();
            IO.println("%-30s M <= 1: %d of %d within 0.05, worst %.2f;  M = 2, 3: mean %.2f, worst %.2f, %.2f s CPU a fit".formatted(
                    design.name(),
                    simple.stream().filter(each -> each.excess < 0.05).count(),
                    simple.size(),
                    simple.stream().mapToDouble(Outcome::excess).max().orElseThrow(),
                    rich.stream().mapToDouble(Outcome::excess).average().orElseThrow(),
                    rich.stream().mapToDouble(Outcome::excess).max().orElseThrow(),
                    rich.stream().mapToDouble(Outcome::seconds).average().orElseThrow()));
        }
    }

    static Stream<Outcome> outcomes(Unit unit) {
        var usual = new Fitter(List.of(unit), Search.DEFAULT);
        var thorough = new Fitter(List.of(unit), Search.DEFAULT.with(Search.Effort.THOROUGH).with(new Seed(2)));
        return MODELS.stream().map(Model::parse).map(model -> {
            double began = seconds();
            double nll = usual.fit(model).estimate().nll();
            double seconds = seconds() - began;
            return new Outcome(model.stored(), Math.max(0, nll - thorough.fit(model).estimate().nll()), seconds);
        });
    }

    static double seconds() {
        return ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() / 1e9;
    }
}
