package org.roamkit.cli;

import static org.roamkit.Prose.whole;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntToLongFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.roamkit.Prose;
import org.roamkit.io.Chronology;
import org.roamkit.study.Stimulus;
import org.roamkit.study.StimulusSet;
import org.roamkit.study.Study;
import org.roamkit.study.Trials;
import org.roamkit.study.Unit;
import org.roamkit.table.Csv;
import org.roamkit.table.Table;

/** What {@code roam check} prints: how the files were read, and what was found in them. */
final class StudyOutline {
    private static final int FEW = 20;
    private static final int EXAMPLES = 5;
    private static final int WIDEST_CELL = 60;

    /** PsychoPy's clocks and loop counters, which can be hundreds of columns. */
    private static final Pattern BOOKKEEPING =
            Pattern.compile(".*\\.(started|stopped|duration|this(N|RepN|TrialN|Index))");

    private final PrintWriter out;
    private final Function<Path, Table> opener;
    private final int most;

    StudyOutline(PrintWriter out, Function<Path, Table> opener, boolean all) {
        this.out = out;
        this.opener = opener;
        most = all ? Integer.MAX_VALUE : FEW;
    }

    void print(Study study, List<Path> tables) {
        printTable(List.of("file", "read as"), tables, file -> {
            try (Table table = opener.apply(file)) {
                return List.of(file.toString(), table.format());
            }
        });
        printTable(
                List.of("set", "stimuli", "exemplars", "transfer", "features"), study.sets(), StudyOutline::describe);
        if (study.units().isEmpty() || most > FEW) {
            study.sets().stream().limit(most > FEW ? most : 1).forEach(this::printStimuli);
        }
        if (study.units().isEmpty()) {
            out.println("There are stimuli here, but no responses.");
        } else {
            printUnits(study);
        }
        Roam.caller().note(study.messages(), out);
    }

    /** What roam learn would go through, which is every phase, whichever roam fit would score. */
    void print(Chronology chronology) {
        out.println();
        List<Chronology.Phase> phases = chronology.phases();
        if (phases.size() > 1) {
            printTable(
                    List.of("phase", "trials", "with feedback"),
                    phases,
                    each -> List.of(each.name(), whole(each.trials()), whole(each.withFeedback())));
        } else if (chronology.unordered().isEmpty()) {
            out.println(whole(phases.getFirst().withFeedback()) + " of "
                    + Prose.count(phases.getFirst().trials(), "trial") + " had feedback.");
        }
        boolean areAlike = chronology.ordered().size() + chronology.unordered().size() == 1;
        Function<Set<String>, String> whose = subjects ->
                areAlike ? "" : " of " + Prose.count(subjects.size(), "subject") + " (" + Prose.list(subjects) + ")";
        chronology
                .ordered()
                .forEach((order, subjects) -> out.println("roam learn would take the trials" + whose.apply(subjects)
                        + " in the order of " + order + "."));
        chronology
                .unordered()
                .forEach((reason, subjects) -> out.println("The trials" + whose.apply(subjects)
                        + " have no order, which only roam learn needs: " + reason + "."));
    }

    private static List<String> describe(StimulusSet set) {
        Map<List<String>, Long> byLabels =
                set.stimuli().stream().collect(Collectors.groupingBy(Stimulus::categories, Collectors.counting()));
        return List.of(
                set.name(),
                whole(set.size()),
                tally(
                        set.categories(),
                        i -> byLabels.entrySet().stream()
                                .filter(each ->
                                        each.getKey().contains(set.categories().get(i)))
                                .mapToLong(Map.Entry::getValue)
                                .sum()),
                whole(byLabels.getOrDefault(List.of(), 0L)),
                set.features().isEmpty() ? "none" : Prose.list(set.features()));
    }

    private void printStimuli(StimulusSet set) {
        List<String> header = new ArrayList<>(List.of("set", "stimulus", "category"));
        header.addAll(set.features().stream().limit(most).toList());
        printTable(
                header,
                set.stimuli(),
                each -> Stream.concat(
                                Stream.of(set.name(), each.id(), String.join(", ", each.categories())),
                                Arrays.stream(each.features()).limit(most).mapToObj(Csv::format))
                        .toList());
    }

    private void printUnits(Study study) {
        List<String> header = new ArrayList<>(List.of("subject", "set"));
        header.addAll(study.groupColumns());
        header.addAll(List.of("trials", "correct", "responses"));
        printTable(header, study.units(), StudyOutline::describe);
        long subjects = study.units().stream().map(Unit::subject).distinct().count();
        out.println(Prose.count(
                        study.units().stream()
                                .mapToLong(unit -> unit.trials().total())
                                .sum(),
                        "trial") + " from "
                + Prose.count(subjects, study.simulated() ? "simulated subject" : "subject") + ".");
    }

    /** The share correct is of trials that have a label. Far below chance, it shows reversed keys. */
    private static List<String> describe(Unit unit) {
        List<String> categories = unit.set().categories();
        Trials trials = unit.trials();
        long[] given = new long[categories.size()];
        for (int row : trials.answeredRows()) {
            given[trials.response()[row]] += trials.count()[row];
        }
        List<String> cells = new ArrayList<>(List.of(unit.subject(), unit.set().name()));
        cells.addAll(unit.group());
        cells.add(whole(trials.total()));
        cells.add(unit.marked() == 0 ? "" : Math.round(100 * unit.accuracy()) + "%");
        cells.add(tally(categories, i -> given[i]));
        return cells;
    }

    private static String tally(List<String> categories, IntToLongFunction counts) {
        return Prose.list(IntStream.range(0, categories.size())
                .mapToObj(i -> categories.get(i) + " (" + whole(counts.applyAsLong(i)) + ")")
                .toList());
    }

    /** Each column of a table, with how many rows fill it and its first few values. */
    void printColumns(Path file) {
        try (Table table = opener.apply(file)) {
            List<String> names = table.columns();
            long[] filled = new long[names.size()];
            List<Set<String>> values =
                    names.stream().<Set<String>>map(_ -> new LinkedHashSet<>()).toList();
            long rows = 0;
            for (; table.next(); rows++) {
                for (int column = 0; column < filled.length; column++) {
                    filled[column] += table.isMissing(column) ? 0 : 1;
                    if (!table.isMissing(column) && values.get(column).size() <= EXAMPLES) {
                        values.get(column).add(table.text(column));
                    }
                }
            }
            out.println(file + " (" + table.format() + ") has " + whole(rows) + " rows and " + whole(names.size())
                    + " columns.\n");
            List<List<String>> cells = IntStream.range(0, filled.length)
                    .filter(i ->
                            most > FEW || !BOOKKEEPING.matcher(names.get(i)).matches())
                    .mapToObj(i -> List.of(names.get(i), whole(filled[i]), examples(values.get(i))))
                    .toList();
            align(List.of("column", "filled", "values"), cells);
            out.println(
                    cells.size() < names.size()
                            ? "and " + (names.size() - cells.size()) + " clocks and counters; --all lists them\n"
                            : "");
        }
    }

    private static String examples(Set<String> values) {
        String listed = String.join(", ", values.stream().limit(EXAMPLES).toList());
        return listed.length() > WIDEST_CELL
                ? listed.substring(0, WIDEST_CELL) + "..."
                : listed + (values.size() > EXAMPLES ? ", ..." : "");
    }

    private <T> void printTable(List<String> header, List<T> items, Function<T, List<String>> cells) {
        align(header, items.stream().limit(most).map(cells).toList());
        out.println(items.size() > most ? "and " + whole(items.size() - most) + " more; --all lists them\n" : "");
    }

    private void align(List<String> header, List<List<String>> rows) {
        var table = new TextTable(header);
        rows.forEach(table::row);
        table.print(out);
    }
}
