package org.roamkit.io;

import static org.roamkit.Prose.quote;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.roamkit.InputException;
import org.roamkit.Message;
import org.roamkit.Prose;
import org.roamkit.Setting;
import org.roamkit.study.Names;
import org.roamkit.study.NaturalOrder;
import org.roamkit.study.Stimulus;
import org.roamkit.study.StimulusSet;
import org.roamkit.table.Ending;
import org.roamkit.table.Table;

/** stimuli.csv: one row for each stimulus of each set. */
final class StimuliFile {

    private record Row(int number, String category, String missingWord, double shown, String image) {}

    /**
     * What a table says of one set.
     *
     * @param saysHowOften whether it gives the times that each exemplar was taught, which the trials then need not
     * @param isPersonal whether some were drawn for one subject, so that a unit has only those that it met
     * @param missingWords by id, what stands in place of a transfer item's category, such as NA
     * @param nominal the words of the table's nominal features
     */
    record Listing(
            Path file,
            StimulusSet set,
            boolean saysHowOften,
            boolean isPersonal,
            Map<String, String> missingWords,
            Map<String, List<String>> nominal) {
        /** With this before each id. */
        Listing prefixed(String prefix) {
            List<Stimulus> stimuli = set.stimuli().stream()
                    .map(each -> new Stimulus(
                            prefix + each.id(), each.categories(), each.shown(), each.features(), each.image()))
                    .toList();
            Map<String, String> words = new HashMap<>();
            missingWords.forEach((id, word) -> words.put(prefix + id, word));
            return new Listing(
                    file,
                    new StimulusSet(set.name(), set.features(), set.categories(), stimuli),
                    saysHowOften,
                    isPersonal,
                    words,
                    nominal);
        }

        Listing named(String name) {
            return new Listing(
                    file,
                    new StimulusSet(name, set.features(), set.categories(), set.stimuli()),
                    saysHowOften,
                    isPersonal,
                    missingWords,
                    nominal);
        }
    }

    private StimuliFile() {}

    /** A word must become the same number in every table, so tables that have words are read again with those of all. */
    static List<Listing> read(List<Path> tables, Request request, Notes notes) {
        var first = new Notes();
        List<Listing> listings = read(tables, request, request.nominal, first);
        Map<String, List<String>> words = nominal(listings);
        if (tables.size() > 1 && !words.isEmpty()) {
            return read(tables, request, words, notes);
        }
        first.sentences().forEach(notes::add);
        return listings;
    }

    private static List<Listing> read(
            List<Path> tables, Request request, Map<String, List<String>> words, Notes notes) {
        var setNames = new FirstSpellings();
        var ids = new FirstSpellings();
        return tables.stream()
                .flatMap(table -> read(table, request, words, setNames, ids, notes).stream())
                .toList();
    }

    /** Every word that these have for each nominal feature. */
    static Map<String, List<String>> nominal(Collection<Listing> listings) {
        Map<String, List<String>> words = new TreeMap<>();
        listings.forEach(each -> each.nominal.forEach((feature, own) -> words.merge(
                feature,
                own,
                (earlier, _) -> Stream.concat(earlier.stream(), own.stream())
                        .distinct()
                        .sorted(NaturalOrder.IDS)
                        .toList())));
        return words;
    }

    private static List<Listing> read(
            Path file,
            Request request,
            Map<String, List<String>> words,
            FirstSpellings setNames,
            FirstSpellings ids,
            Notes notes) {
        try (Table table = Table.open(file, request.options)) {
            int id = Advice.require(table, request, Role.STIMULUS);
            int set = request.sharedColumn(table, Role.SET);
            int category = request.sharedColumn(table, Role.CATEGORY);
            int shown = request.column(table, Role.SHOWN);
            int image = request.column(table, Role.IMAGE);
            int owner = table.find("drawn_for");
            Set<String> personal = new HashSet<>();
            var coordinates = new Coordinates(
                    table,
                    Features.in(table, request, notes),
                    words,
                    id,
                    set,
                    category,
                    shown,
                    image,
                    owner,
                    table.find("simulated"));
            Map<String, Map<String, Row>> sets = new TreeMap<>(NaturalOrder.IDS);
            Map<String, String> spellings = new HashMap<>();
            var labels = new Labels(request);
            while (table.next()) {
                String setName = setNames.of(setName(table, set));
                String alike = spellings.computeIfAbsent(Names.likeness(setName), _ -> setName);
                if (!alike.equals(setName)) {
                    throw table.error("set " + quote(setName) + " is nearly " + quote(alike)
                            + "; spell them alike or, if they are two, rename one");
                }
                if (!table.text(owner).isEmpty()) {
                    personal.add(setName);
                }
                String label = labels.trained(table, category, setName, UnaryOperator.identity());
                if (label.isEmpty()
                        && (Ending.meansTotals(table.text(id)) || table.text(id).equalsIgnoreCase("sum"))) {
                    throw table.error(quote(table.text(id))
                            + " looks like a row of totals; delete it or, if it is a stimulus, rename it");
                }
                Row earlier = sets.computeIfAbsent(setName, _ -> new LinkedHashMap<>())
                        .put(
                                ids.of(id(table, id)),
                                new Row(
                                        coordinates.add(),
                                        label,
                                        Labels.missingWord(table, category, label),
                                        label.isEmpty() ? 0 : timesShown(table, shown),
                                        imagePath(table, image)));
                if (earlier != null) {
                    throw table.error(
                            "stimulus " + quote(table.text(id)) + Prose.inSet(setName) + " is also on "
                                    + table.lineInWords(coordinates.line(earlier.number)) + "; give each its own id",
                            set >= 0
                                    ? ""
                                    : table.find("subject") < 0
                                            ? ", or add a set column"
                                            : Message.of(
                                                    " or, if each subject has their own, add ",
                                                    Setting.COLUMN.at("set", "subject")));
                }
            }
            if (sets.isEmpty()) {
                throw new InputException(file + ": the table is empty; it needs a row for each stimulus");
            }
            coordinates.finish(notes);

            if (category >= 0) {
                labels.finish(file.toString(), notes);
            }
            return sets.entrySet().stream()
                    .map(each -> new Listing(
                            file,
                            set(each.getKey(), each.getValue(), coordinates),
                            shown >= 0,
                            personal.contains(each.getKey()),
                            missingWords(each.getValue()),
                            coordinates.words()))
                    .toList();
        }
    }

    private static double timesShown(Table table, int column) {
        double times = column < 0 ? 1 : table.numberOrNaN(column);
        if (!(times >= 0)) {
            throw table.error(
                    table.columns().get(column) + " " + quote(table.text(column))
                            + " is not how often this exemplar was taught; give a number, or rename the column if it means something else");
        }
        return times;
    }

    private static Map<String, String> missingWords(Map<String, Row> rows) {
        Map<String, String> words = new HashMap<>();
        rows.forEach((id, row) -> words.compute(id, (_, _) -> row.missingWord.isEmpty() ? null : row.missingWord));
        return words;
    }

    /** R turns the blanks of a study with no sets into NA. */
    static String setName(Table table, int column) {
        String name = table.text(column);
        return name.equals("NA") ? "" : name;
    }

    static String id(Table table, int column) {
        String id = table.text(column);
        if (id.isEmpty()) {
            throw table.error(table.columns().get(column) + " is blank; fill it in, or delete the row");
        }
        return id;
    }

    static String imagePath(Table table, int column) {
        try {
            return table.isMissing(column)
                    ? ""
                    : table.beside(table.text(column).replace('\\', '/'))
                            .normalize()
                            .toString();
        } catch (InvalidPathException e) {
            throw table.error("image " + quote(table.text(column)) + " is not a file's name on this computer");
        }
    }

    private static StimulusSet set(String name, Map<String, Row> rows, Coordinates coordinates) {
        Coordinates.Points points =
                coordinates.of(rows.values().stream().map(Row::number).toList());
        List<Stimulus> stimuli = new ArrayList<>();
        rows.forEach((id, row) -> stimuli.add(Stimulus.of(id, "", points.values()[stimuli.size()])
                .taught(List.of(row.category), row.shown)
                .withImage(row.image)));
        return StimulusSet.of(name, points.features(), stimuli);
    }
}
