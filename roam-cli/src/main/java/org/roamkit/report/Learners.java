package org.roamkit.report;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import org.roamkit.inference.History;
import org.roamkit.inference.StudyFits;
import org.roamkit.inference.UnitFits;
import org.roamkit.study.NaturalOrder;
import org.roamkit.study.Unit;

/**
 * The people who learnt in one space, as the figures of learning take them. Where a split such as --by block gives a
 * person several fits, those are joined again into one course; a split between people, as by age, gives more panels.
 */
final class Learners {
    static final int MOST_PANELS = 24;

    /** One block as one of a person's fits went through it. */
    record Step(History history, History.Block block) {}

    /** One person on one set: their steps, in the order of the blocks. */
    record Course(String person, List<Step> steps) {}

    /** The people on one set, and in one group of any split between people. */
    record Panel(String title, List<Course> courses) {}

    final StudyFits fits;
    final Scope scope;

    /** The positions of the split's columns in which no person has two values. */
    private final List<Integer> between;

    Learners(StudyFits fits, Scope scope) {
        this.fits = fits;
        this.scope = scope;
        between = IntStream.range(0, fits.study().groupColumns().size())
                .filter(this::isBetweenPeople)
                .boxed()
                .toList();
    }

    private boolean isBetweenPeople(int column) {
        Map<List<String>, String> values = new HashMap<>();
        return fits.study().units().stream()
                .allMatch(unit -> unit.trials().timeline().people().stream()
                        .allMatch(person -> values.computeIfAbsent(
                                        List.of(person.name(), unit.set().name()),
                                        _ -> unit.group().get(column))
                                .equals(unit.group().get(column))));
    }

    /** A model's courses through everyone's trials. */
    List<Panel> under(int model) {
        return panels(scope.units(), _ -> model);
    }

    /** Its courses in the fits whose parameters mean something. */
    List<Panel> explainedBy(int model) {
        return panels(scope.explainedBy(model), _ -> model);
    }

    /** Each person's course under their own best model, leaving guessing aside. */
    List<Panel> underOwnBest() {
        return panels(
                scope.units(),
                unit -> unit.ranked(scope.lineup(), scope.verdict().criterion()).stream()
                        .filter(scope.drawn()::contains)
                        .findFirst()
                        .orElseThrow());
    }

    private List<Panel> panels(List<UnitFits> units, ToIntFunction<UnitFits> model) {
        Map<String, Map<String, List<Step>>> all = new TreeMap<>(NaturalOrder.IDS);
        for (UnitFits unit : units) {
            for (History history : fits.histories().of(unit.of(model.applyAsInt(unit)))) {
                Map<String, List<Step>> people = all.computeIfAbsent(
                        title(history.unit().set().name(), history.unit()), _ -> new LinkedHashMap<>());
                for (History.Person person : history.people()) {
                    List<Step> steps = people.computeIfAbsent(person.name(), _ -> new ArrayList<>());
                    person.blocks().forEach(block -> steps.add(new Step(history, block)));
                }
            }
        }
        List<Panel> panels = new ArrayList<>();
        all.forEach((title, people) -> panels.add(new Panel(
                title,
                people.entrySet().stream()
                        .map(own -> new Course(
                                own.getKey(),
                                own.getValue().stream()
                                        .sorted(Comparator.comparingInt(step -> step.block.lastTrial()))
                                        .toList()))
                        .toList())));
        return panels;
    }

    /** As in "type1, age old"; empty where the study has one set and no split between people. */
    String title(String set, Unit unit) {
        List<String> parts = new ArrayList<>(List.of(set));
        between.forEach(column -> parts.add(
                fits.study().groupColumns().get(column) + " " + unit.group().get(column)));
        return Words.join(parts.toArray(String[]::new));
    }

    /** For a caption, where a person's course is pieced together. */
    String joining() {
        return Words.when(
                between.size() < fits.study().groupColumns().size(),
                " Each part of a person's trials comes from the fit to that part.");
    }

    /** The first so many panels. */
    static <T> List<T> first(List<T> panels) {
        return panels.subList(0, Math.min(panels.size(), MOST_PANELS));
    }

    /** For a caption, where {@link #first} leaves some out. */
    static String omitting(int panels) {
        return Words.when(panels > MOST_PANELS, " These are the first " + MOST_PANELS + " of " + panels + " panels.");
    }

    /** An empty plot with a panel of this height for each title. */
    static Plot plot(List<String> titles, int mostAcross, int height, String axes) {
        int down = Math.ceilDiv(titles.size(), mostAcross);
        int across = Math.ceilDiv(titles.size(), down);
        return Charts.titled(new Plot(across == 1 ? 700 : Plot.WIDE, 110 + down * height), titles, across, axes);
    }

    /** Whole numbers for an axis of blocks. */
    static List<Integer> breaks(int first, int last) {
        int step = IntStream.iterate(1, power -> 10 * power)
                .flatMap(power -> IntStream.of(power, 2 * power, 5 * power))
                .filter(each -> (last - first) / each <= 7)
                .findFirst()
                .orElseThrow();
        return IntStream.iterate(Math.ceilDiv(first, step) * step, at -> at <= last, at -> at + step)
                .boxed()
                .toList();
    }
}
