package org.roamkit.fit;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.roamkit.fit.Search.Counting;
import org.roamkit.model.Flag;
import org.roamkit.model.Model;
import org.roamkit.model.Option;
import org.roamkit.model.Parameters;
import org.roamkit.study.Unit;

/**
 * Fits models to one unit, or jointly to several. A fit depends only on the responses, the spec and the search: the
 * special cases that it starts from are fitted whether or not they were asked for, and once. Threads may share it.
 */
public final class Fitter {
    /** A loss this near zero leaves no response in doubt. */
    private static final double CERTAIN = 0.01;

    private final List<Unit> units;
    private final Search search;
    private final Observed observed;
    private final Map<String, Estimate[]> estimates = new ConcurrentHashMap<>();
    private final Map<Integer, Fitter> apart = new ConcurrentHashMap<>();

    public Fitter(List<Unit> units, Search search) {
        this.units = List.copyOf(units);
        this.search = search;
        observed = new Observed(units);
    }

    /** A model's number of free parameters on these units. This is also the quick way to refuse a bad spec. */
    public static int countParameters(Model model, List<Unit> units, Counting counting) {
        return Density.of(model, units).freedom(counting);
    }

    /** Fits several models. Threads that have nothing else to do take over whole families. */
    public List<Fit> fitAll(List<Model> models) {
        models.stream()
                .filter(model -> model.stored() > 1 || model.learns())
                .collect(Collectors.groupingBy(Model::name))
                .values()
                .parallelStream()
                .forEach(family -> family.forEach(this::fit));
        return models.stream().map(this::fit).toList();
    }

    public Fit fit(Model model) {
        if (units.size() == 1 && model.varying().isAny()) {
            return new Fit(units, model, fit(model.without(Option.VARY)).estimate());
        }
        // Each model has a lock of its own, so that a thread waits only for a fit that it needs.
        Estimate[] slot = estimates.computeIfAbsent(model.canonical(), _ -> new Estimate[1]);
        synchronized (slot) {
            if (slot[0] == null) {
                slot[0] = estimate(model);
            }
            return new Fit(units, model, slot[0]);
        }
    }

    private Estimate estimate(Model model) {
        Density density = Density.of(model, units);
        RandomGenerator random =
                search.seed().with(observed.hash()).with(model.canonical()).random();
        Function<Model, List<Parameters>> fitted = special -> fit(special).parametersByUnit();
        List<List<Parameters>> starts =
                model.varying().isAny() ? new VaryingStarts(fitted, apart()).of(model) : List.of();
        Density.Optimum optimum = density.search(search, random, fitted, starts);
        Set<Flag> flags = new TreeSet<>(optimum.flags());
        flags.addAll(density.foreseenFlags());
        double[] theta = optimum.theta();
        List<double[][]> logP = density.logProbabilities(theta);
        int k = density.freedom(search.counting());
        double nll = observed.nll(logP);
        flagIf(flags, Flag.ONE_RESPONSE, observed.areAllAlike());
        flagIf(flags, Flag.REVERSED_KEYS, observed.areReversed());
        flagIf(flags, Flag.NO_BETTER_THAN_GUESSING, 2 * nll + 2 * k > observed.guessingAic() + 1e-3);
        flagIf(flags, Flag.SEPARABLE, optimum.loss() < CERTAIN);
        flagIf(flags, Flag.MANY_PARAMETERS, 2L * k > (model.learns() ? observed.trials() : observed.stimuli()));
        return new Estimate(theta, k, observed.trials(), nll, observed.varianceExplained(logP), flags);
    }

    private List<Fitter> apart() {
        return IntStream.range(0, units.size())
                .mapToObj(u -> apart.computeIfAbsent(u, _ -> new Fitter(List.of(units.get(u)), search)))
                .toList();
    }

    private static void flagIf(Set<Flag> flags, Flag flag, boolean holds) {
        if (holds) {
            flags.add(flag);
        }
    }
}
