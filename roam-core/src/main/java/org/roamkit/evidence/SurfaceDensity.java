package org.roamkit.evidence;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.roamkit.fit.Density;
import org.roamkit.fit.Search;
import org.roamkit.model.Flag;
import org.roamkit.model.Model;
import org.roamkit.model.Parameters;
import org.roamkit.numeric.Categorical;
import org.roamkit.study.Unit;

/** Joins a surface to the search that suits it. */
final class SurfaceDensity implements Density {
    private final Model model;
    private final List<Unit> units;
    private final Surface surface;

    SurfaceDensity(Model model, List<Unit> units) {
        this.model = model;
        this.units = units;
        surface = Surface.of(model, units);
    }

    @Override
    public int freedom(Search.Counting counting) {
        return new Domain(surface).freedom(counting);
    }

    @Override
    public Optimum search(
            Search search,
            RandomGenerator random,
            Function<Model, List<Parameters>> fitted,
            List<List<Parameters>> given) {
        if (WideBoundary.suits(model, units)) {
            return WideBoundary.search(
                    units.getFirst(),
                    narrow -> new SurfaceDensity(model, List.of(narrow)).search(search, random, fitted, List.of()));
        }
        var domain = new Domain(surface);
        List<Point> starts =
                given.stream().map(surface::read).map(domain::nearest).toList();
        Found found = search.method() == Search.Method.ANNEAL
                ? anneal(domain, search, random, starts)
                : descend(
                        domain,
                        search,
                        random,
                        Stream.concat(starts.stream(), specialCases(domain, fitted))
                                .toList());
        return search.purpose() == Search.Purpose.ESTIMATE
                ? new Limits(domain).assess(found)
                : new Optimum(found.best().theta(), found.loss(), Set.of());
    }

    private static Found anneal(Domain domain, Search search, RandomGenerator random, List<Point> starts) {
        Found annealed = new Annealing(domain, random).search(search.effort().times());
        return starts.stream()
                .map(start -> new Found(domain.evaluate(start, 0), false))
                .filter(start -> start.loss() < annealed.loss())
                .min(Comparator.comparingDouble(Found::loss))
                .orElse(annealed);
    }

    private Found descend(Domain domain, Search search, RandomGenerator random, List<Point> starts) {
        int effort = search.effort().times();
        if (SampledSearch.suits(model, units)) {
            return new SampledSearch(model, units, domain, random).search(starts, effort);
        }
        if (!domain.exemplars.isEmpty()) {
            return new RepeatedHopping(domain, random, Tactics.ALL, Schedule.of(domain, search), leastLoss())
                    .search(starts);
        }
        var multistart = new Multistart(domain, random, Tactics.ALL);
        return search.purpose() == Search.Purpose.SAMPLE && search.effort() == Search.Effort.NORMAL
                ? multistart.searchBriefly(starts)
                : multistart.search(starts, effort);
    }

    /** None if the spec gives every parameter, since each takes a search of its own. */
    private Stream<Point> specialCases(Domain domain, Function<Model, List<Parameters>> fitted) {
        if (surface.freedom() == 0) {
            return Stream.empty();
        }
        return surface.specialCases().stream()
                .map(special -> domain.nearest(surface.generalise(fitted.apply(special))));
    }

    /** The loss where every stimulus's observed proportions are predicted exactly. */
    private double leastLoss() {
        return units.stream()
                .map(Unit::answeredCounts)
                .flatMap(Arrays::stream)
                .mapToDouble(Categorical::leastLoss)
                .sum();
    }

    @Override
    public List<Parameters> publish(double[] theta) {
        return surface.publish(theta);
    }

    @Override
    public List<double[][]> logProbabilities(double[] theta) {
        List<double[][]> byStimulus = surface.logProbabilities(theta);
        return IntStream.range(0, units.size())
                .mapToObj(u -> byCell(units.get(u), byStimulus.get(u)))
                .toList();
    }

    /** From a row for each stimulus that was answered. */
    static double[][] byCell(Unit unit, double[][] byStimulus) {
        int[] answered = unit.answered();
        return Arrays.stream(unit.cells().stimulus())
                .mapToObj(stimulus -> byStimulus[Arrays.binarySearch(answered, stimulus)])
                .toArray(double[][]::new);
    }

    @Override
    public Set<Flag> foreseenFlags() {
        return surface.isLookup() ? Set.of(Flag.LOOKUP) : Set.of();
    }
}
