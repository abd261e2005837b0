package org.roamkit.inference;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** The likelihood-ratio tests of a study: for each pair of nested models, of every fit and summed. */
public record NestedTests(Lineup lineup, List<UnitFits> units, List<Nesting> pairs) {
    /** The tests of one pair in some units of one space. */
    public record Sum(Nesting pair, List<UnitFits> units) {
        public List<LikelihoodRatio> each() {
            return units.stream().map(unit -> LikelihoodRatio.of(pair, unit)).toList();
        }

        public LikelihoodRatio total() {
            return LikelihoodRatio.sum(each());
        }

        public long subjects() {
            return units.stream().map(UnitFits::subject).distinct().count();
        }

        /** How many of the single tests have a p. */
        public long tested() {
            return each().stream().filter(test -> !Double.isNaN(test.p())).count();
        }

        public long significant() {
            return each().stream()
                    .filter(test -> test.p() < Ranking.SIGNIFICANT)
                    .count();
        }

        /** Within each set and group. */
        public List<Sum> byCondition() {
            return by(unit -> List.of(unit.set(), unit.group()));
        }

        private List<Sum> by(Function<UnitFits, Object> key) {
            return Factors.groupedBy(units, key).values().stream()
                    .map(own -> new Sum(pair, own))
                    .toList();
        }
    }

    public static NestedTests of(Lineup lineup, FitPlan plan, List<UnitFits> units) {
        return new NestedTests(lineup, units, Nesting.among(lineup, plan));
    }

    public static NestedTests of(StudyFits fits) {
        return of(fits.lineup(), fits.plan(), fits.units());
    }

    /** One for each pair and space. A unit in which the two are one model, as for a subject with one set, has no test. */
    public List<Sum> sums() {
        return pairs.stream().flatMap(this::sums).toList();
    }

    private Stream<Sum> sums(Nesting pair) {
        return whole(pair).by(UnitFits::space).stream();
    }

    private Sum whole(Nesting pair) {
        return new Sum(
                pair,
                units.stream()
                        .filter(unit -> unit.of(pair.general()).k()
                                > unit.of(pair.restricted()).k())
                        .toList());
    }

    /** The general models to fit to a model's bootstrap samples. If one test needs them all units do, for the sums' sake. */
    public List<Integer> toBootstrapWith(int restricted) {
        return pairs.stream()
                .filter(pair -> pair.restricted() == restricted)
                .filter(pair -> sums(pair)
                        .flatMap(sum -> Stream.concat(Stream.of(sum), sum.byCondition().stream()))
                        .anyMatch(sum -> sum.total().obstacle().isPresent()))
                .map(Nesting::general)
                .toList();
    }
}
