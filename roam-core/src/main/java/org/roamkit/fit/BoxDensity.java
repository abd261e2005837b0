package org.roamkit.fit;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.roamkit.InputException;
import org.roamkit.fit.BoxLoss.Point;
import org.roamkit.model.Categorizer;
import org.roamkit.model.Flag;
import org.roamkit.model.Model;
import org.roamkit.model.Option;
import org.roamkit.model.Parameter;
import org.roamkit.model.Parameter.Kind;
import org.roamkit.model.Parameters;
import org.roamkit.model.Replay;
import org.roamkit.model.Sequence;
import org.roamkit.numeric.AdaptiveAnnealing;
import org.roamkit.study.StimulusSet;
import org.roamkit.study.Unit;

/** The density of any family, from its parameters' ranges and its ln P alone. Theta is the value of every parameter. */
final class BoxDensity implements Density {
    /** A fit is fragile if rounding its parameters as a paper would costs more than this. */
    private static final double FRAGILE = 1;

    private static final MathContext AS_PRINTED = new MathContext(3);
    /** Each fold of a cross-validation gets this share of the effort, so that five cost about as much as one fit. */
    private static final double FOLDS_SHARE = 0.25;

    /** Where parameters vary, the best starts are pieced together from other fits, and sampling adds little. */
    private static final double VARYING_SHARE = 0.25;

    private static final int MOST_SIDES = 200;
    private static final int ANNEALING_STEPS_PER_SIDE = 400;

    private final Model model;
    private final List<Unit> units;
    private final List<Course> courses;
    private final Box box;

    BoxDensity(Model model, List<Unit> units) {
        this.model = model;
        this.units = units;
        units.forEach(unit -> model.requireCategories(unit.set()));
        courses = units.stream().map(unit -> new Course(model, unit)).toList();
        requireSearchable();
        box = new Box(model, ofAny(StimulusSet::features), ofAny(StimulusSet::categories), units.size());
        if (units.size() > 1) {
            model.varying()
                    .requireAmong(box.freeNames(), units.stream().map(Unit::set).toList());
        }
        if (box.sides() > MOST_SIDES) {
            throw model.error("it would have " + box.sides() + " free parameters here, and the limit is " + MOST_SIDES
                    + "; use fewer features, or add :attention=equal");
        }
    }

    private void requireSearchable() {
        Set<Kind> kinds =
                model.family().parameters().stream().map(Parameter::kind).collect(Collectors.toSet());
        if (model.fitsExemplars() || !Collections.disjoint(kinds, Set.of(Kind.SHARE, Kind.EXEMPLAR, Kind.CHOICE))) {
            throw model.error("fitted exemplars, shares and choices of form need a search of its own (see OwnSearch)");
        }
        // Among sets with different categories, the biases would not sum to 1 in any, and k would count too many.
        int categories = ofAny(StimulusSet::categories).size();
        if (kinds.contains(Kind.BIAS)
                && !model.is(Option.BIAS, "equal")
                && units.stream().anyMatch(unit -> unit.set().categories().size() < categories)) {
            throw model.error(
                    "sets with different categories cannot share its biases; fit them apart, or add :bias=equal");
        }
    }

    private List<String> ofAny(Function<StimulusSet, List<String>> names) {
        return courses.stream()
                .flatMap(course -> names.apply(course.set()).stream())
                .distinct()
                .toList();
    }

    List<String> names() {
        return box.names();
    }

    @Override
    public int freedom(Search.Counting counting) {
        return box.freedom();
    }

    @Override
    public Optimum search(
            Search search,
            RandomGenerator random,
            Function<Model, List<Parameters>> fitted,
            List<List<Parameters>> given) {
        var loss = new BoxLoss(box, courses);
        List<Point> ends;
        if (box.sides() == 0) {
            ends = List.of(loss.at(new double[0]));
        } else if (search.method() == Search.Method.ANNEAL) {
            ends = Stream.concat(
                            anneal(loss, search.effort().times(), random),
                            given.stream().map(box::point).map(loss::at))
                    .sorted(Point.BEST_FIRST)
                    .toList();
        } else {
            List<double[]> starts = Stream.concat(
                            specialCases().flatMap(special -> startFrom(special, fitted)),
                            given.stream().map(box::point))
                    .toList();
            ends = new BoxSearch(loss, random)
                    .search(
                            starts,
                            model.family().isRugged(),
                            search.effort().times()
                                    * (search.purpose() == Search.Purpose.FOLD ? FOLDS_SHARE : 1)
                                    * (given.isEmpty() ? 1 : VARYING_SHARE));
        }
        if (!given.isEmpty() && model.family().isRugged() && search.method() != Search.Method.ANNEAL) {
            ends = withEachUnitSearched(loss, ends, given, search);
        }
        Point best = ends.getFirst();
        double[] theta = box.values(best.at());
        if (search.purpose() == Search.Purpose.FOLD && Double.isFinite(best.loss())) {
            return new Optimum(theta, best.loss(), Set.of());
        }
        List<double[][]> logP = logProbabilities(theta);
        var check = new OptimumCheck(model, units);
        check.requireTrueSharpness(box.publish(theta), parameters -> logProbabilities(units.getFirst(), parameters));
        check.requireLoss(best.loss(), logP);
        return new Optimum(theta, best.loss(), flags(ends, theta, logP));
    }

    /**
     * Among many optima a joint search seldom has every unit's right at once. Given the shared parameters the units are
     * independent, so each is searched by itself from every start, and once more from the best that this leads to.
     */
    private List<Point> withEachUnitSearched(
            BoxLoss loss, List<Point> found, List<List<Parameters>> given, Search search) {
        List<Point> ends = new ArrayList<>(found);
        for (List<List<Parameters>> others : List.of(given, List.<List<Parameters>>of())) {
            List<double[]> starts = Stream.concat(
                            Stream.of(publish(box.values(ends.getFirst().at()))), others.stream())
                    .map(start -> sharedIn(start.getFirst()))
                    .distinct()
                    .flatMap(shared -> eachUnitAt(shared, search))
                    .toList();
            ends.addAll(new BoxDescents(loss).from(starts));
            ends.sort(Point.BEST_FIRST);
        }
        return ends;
    }

    /** The model of a single unit, with the shared parameters fixed at these values. */
    private Model sharedIn(Parameters parameters) {
        Map<String, Double> fixed = new HashMap<>(model.fixed());
        box.freeNames().stream()
                .filter(name -> !model.varying().includes(name))
                .forEach(name -> fixed.put(name, parameters.get(name)));
        return new Model(
                model.spec(),
                model.name(),
                model.stored(),
                model.without(Option.VARY).options(),
                fixed);
    }

    private Stream<double[]> eachUnitAt(Model shared, Search search) {
        return startFrom(
                shared,
                own -> units.stream()
                        .map(unit -> new Fitter(List.of(unit), search.with(Search.Purpose.FOLD))
                                .fit(own)
                                .parameters())
                        .toList());
    }

    /** A special case may have no fit where this model has one, as when only a lapse explains some response. */
    private Stream<double[]> startFrom(Model special, Function<Model, List<Parameters>> fitted) {
        try {
            return Stream.of(box.point(fitted.apply(special)));
        } catch (InputException _) {
            return Stream.empty();
        }
    }

    private Stream<Model> specialCases() {
        return Stream.concat(
                model.family().specialCases(model).stream(),
                model.is(Option.LAPSE, "free") ? Stream.of(model.without(Option.LAPSE)) : Stream.empty());
    }

    private Stream<Point> anneal(BoxLoss loss, int effort, RandomGenerator random) {
        Function<double[], Point> at = cube -> loss.at(box.confine(cube.clone()));
        var annealing = new AdaptiveAnnealing(cube -> at.apply(cube).loss(), box.sides());
        return Stream.generate(() -> annealing.minimise(ANNEALING_STEPS_PER_SIDE * box.sides() * effort, random))
                .limit(2)
                .map(end -> at.apply(end.point()));
    }

    private Set<Flag> flags(List<Point> ends, double[] theta, List<double[][]> logP) {
        Set<Flag> flags = new TreeSet<>();
        for (int u = 0; u < units.size(); u++) {
            flags.addAll(model.family().flags(model, units.get(u), box.publish(theta, u)));
        }
        if (box.isAtBound(ends.getFirst().at())) {
            flags.add(Flag.AT_BOUND);
        }
        // A rugged likelihood's best optimum is hardly ever reached twice, so there the flag would say nothing.
        boolean isConfirmed = BoxSearch.isExhaustive(box)
                || (ends.size() > 1 && ends.get(1).loss() < ends.getFirst().loss() + BoxSearch.SAME);
        if (!model.family().isRugged() && !isConfirmed) {
            flags.add(Flag.FEW_STARTS_AGREED);
        }
        if (isFragile(theta, logP)) {
            flags.add(Flag.FRAGILE);
        }
        return flags;
    }

    private boolean isFragile(double[] theta, List<double[][]> logP) {
        double[] printed = Arrays.stream(theta)
                .map(value -> new BigDecimal(value).round(AS_PRINTED).doubleValue())
                .toArray();
        var observed = new Observed(units);
        try {
            return !(observed.nll(logProbabilities(printed)) <= observed.nll(logP) + FRAGILE);
        } catch (InputException _) {
            // Rounding took the model to where it breaks down.
            return true;
        }
    }

    @Override
    public List<Parameters> publish(double[] theta) {
        return IntStream.range(0, units.size())
                .mapToObj(u -> box.publish(theta, u))
                .toList();
    }

    @Override
    public List<double[][]> logProbabilities(double[] theta) {
        return IntStream.range(0, units.size())
                .mapToObj(u -> logProbabilities(units.get(u), box.publish(theta, u)))
                .toList();
    }

    private double[][] logProbabilities(Unit unit, Parameters parameters) {
        if (model.learns()) {
            return new Replay(model, unit, parameters).logProbabilities();
        }
        // Not by way of P, which is 0 where ln P is merely very low.
        Categorizer observer = model.categorizer(unit.set(), parameters);
        observer.foresee(Sequence.withoutFeedback(unit.answeredPoints()));
        double[][] points = unit.set().points();
        Map<Integer, double[]> byStimulus = new HashMap<>();
        return Arrays.stream(unit.cells().stimulus())
                .mapToObj(stimulus -> byStimulus.computeIfAbsent(stimulus, i -> observer.logProbabilities(points[i])))
                .toArray(double[][]::new);
    }
}
