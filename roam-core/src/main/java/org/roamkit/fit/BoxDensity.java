package org.roamkit.fit;

import static org.roamkit.Prose.quote;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.roamkit.fit.BoxLoss.Point;
import org.roamkit.model.Flag;
import org.roamkit.model.Model;
import org.roamkit.model.Option;
import org.roamkit.model.Parameters;
import org.roamkit.model.Replay;
import org.roamkit.numeric.AdaptiveAnnealing;
import org.roamkit.study.StimulusSet;
import org.roamkit.study.Unit;

/** The density of any family, from its parameters' ranges and its ln P alone. Theta is the value of every parameter. */
final class BoxDensity implements Density {
    /** A fit is fragile if rounding its parameters as a paper would costs more than this. */
    private static final double FRAGILE = 1;

    private static final MathContext AS_PRINTED = new MathContext(3);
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
        box = new Box(model, ofAny(StimulusSet::features), ofAny(StimulusSet::categories));
        if (box.sides() > MOST_SIDES) {
            throw model.error("it would have " + box.sides() + " free parameters here, and the limit is " + MOST_SIDES
                    + "; use fewer features, or add :attention=equal");
        }
    }

    private List<String> ofAny(Function<StimulusSet, List<String>> names) {
        return courses.stream()
                .flatMap(course -> names.apply(course.set()).stream())
                .distinct()
                .toList();
    }

    @Override
    public int freedom(Search.Counting counting) {
        return box.freedom();
    }

    @Override
    public Optimum search(Search search, RandomGenerator random, Function<Model, List<Parameters>> fitted) {
        var loss = new BoxLoss(box, courses);
        List<Point> ends;
        if (box.sides() == 0) {
            ends = loss.at(List.<double[]>of(new double[0]));
        } else if (search.method() == Search.Method.ANNEAL) {
            ends = anneal(loss, search.effort().times(), random);
        } else {
            List<double[]> starts = specialCases()
                    .map(special -> box.point(fitted.apply(special).getFirst()))
                    .toList();
            ends = new BoxSearch(loss, random)
                    .search(starts, model.family().isRugged(), search.effort().times());
        }
        Point best = ends.getFirst();
        if (Double.isInfinite(best.loss())) {
            throw model.error("it gives subject " + quote(units.getFirst().subject())
                    + " no finite likelihood; check any values that it fixes, and the size of the features");
        }
        double[] theta = box.values(best.at());
        return new Optimum(theta, best.loss(), flags(ends, theta));
    }

    private Stream<Model> specialCases() {
        return Stream.concat(
                model.family().specialCases(model).stream(),
                model.is(Option.LAPSE, "free") ? Stream.of(model.without(Option.LAPSE)) : Stream.empty());
    }

    private List<Point> anneal(BoxLoss loss, int effort, RandomGenerator random) {
        Function<double[], Point> at =
                cube -> loss.at(List.<double[]>of(box.confine(cube.clone()))).getFirst();
        var annealing = new AdaptiveAnnealing(cube -> at.apply(cube).loss(), box.sides());
        return Stream.generate(() -> annealing.minimise(ANNEALING_STEPS_PER_SIDE * box.sides() * effort, random))
                .limit(2)
                .map(end -> at.apply(end.point()))
                .sorted(Point.BEST_FIRST)
                .toList();
    }

    private Set<Flag> flags(List<Point> ends, double[] theta) {
        Set<Flag> flags = new TreeSet<>();
        units.forEach(unit -> flags.addAll(model.family().flags(model, unit, box.publish(theta))));
        if (box.isAtBound(ends.getFirst().at())) {
            flags.add(Flag.AT_BOUND);
        }
        // A rugged likelihood's best optimum is hardly ever reached twice, so there the flag would say nothing.
        if (!model.family().isRugged() && !BoxSearch.isConfirmed(ends)) {
            flags.add(Flag.FEW_STARTS_AGREED);
        }
        double[] printed = Arrays.stream(theta)
                .map(value -> new BigDecimal(value).round(AS_PRINTED).doubleValue())
                .toArray();
        if (!(new Observed(units).nll(logProbabilities(printed))
                <= new Observed(units).nll(logProbabilities(theta)) + FRAGILE)) {
            flags.add(Flag.FRAGILE);
        }
        return flags;
    }

    @Override
    public List<Parameters> publish(double[] theta) {
        return Collections.nCopies(units.size(), box.publish(theta));
    }

    @Override
    public List<double[][]> logProbabilities(double[] theta) {
        return units.stream()
                .map(unit -> new Replay(model, unit, box.publish(theta)).logProbabilities())
                .toList();
    }
}
