package org.roamkit.io;

import static org.roamkit.Prose.quote;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.roamkit.InputException;
import org.roamkit.Message;
import org.roamkit.Prose;
import org.roamkit.Setting;
import org.roamkit.study.Space;
import org.roamkit.table.ReadOptions;
import org.roamkit.table.Table;

/** space.csv: an optional subject, an optional set, the stimulus, and one column for each dimension. */
public final class SpaceFile {
    private record Owner(String subject, String set) {}

    private SpaceFile() {}

    public static Space read(Path file, ReadOptions options) {
        try (Table table = Table.open(file, forStimuli(options))) {
            int id = table.require("stimulus");
            int subject = table.find("subject");
            int set = table.find("set");
            int[] groups = groupColumns(table, set, id);
            IntStream others = IntStream.of(
                    id,
                    subject,
                    set,
                    table.find("category"),
                    table.find("shown"),
                    table.find("drawn_for"),
                    table.find("image"),
                    table.find("simulated"));
            var coordinates = new Coordinates(
                    table,
                    List.of(),
                    Map.of(),
                    IntStream.concat(others, IntStream.of(groups)).toArray());
            Map<Owner, Map<String, Integer>> owners = new LinkedHashMap<>();
            var setNames = new FirstSpellings();
            var ids = new FirstSpellings();
            while (table.next()) {
                var owner = new Owner(table.text(subject), setNames.of(StimuliFile.setName(table, set)));
                Integer earlier = owners.computeIfAbsent(owner, _ -> new LinkedHashMap<>())
                        .put(ids.of(StimuliFile.id(table, id)), coordinates.add());
                if (earlier != null) {
                    throw table.error("stimulus " + quote(table.text(id)) + " is also on line "
                            + coordinates.line(earlier) + "; a space places each stimulus once for a subject and set"
                            + (groups.length == 0
                                    ? ""
                                    : ", so keep the rows of one "
                                            + Prose.list(IntStream.of(groups)
                                                    .mapToObj(table.columns()::get)
                                                    .toList())));
                }
            }
            if (owners.isEmpty()) {
                throw new InputException(file + ": the table is empty; it needs a row for each stimulus");
            }
            coordinates.finishSpace();
            List<Space.Configuration> configurations = new ArrayList<>();
            owners.forEach((owner, rows) -> configurations.add(configuration(file, owner, rows, coordinates)));
            return new Space(file.toString(), List.copyOf(configurations));
        }
    }

    /** Where a scaling was split into groups, their columns stand between set and stimulus, and the dimensions follow. */
    private static int[] groupColumns(Table table, int set, int stimulus) {
        return set < 0 || stimulus == table.columns().size() - 1
                ? new int[0]
                : IntStream.range(set + 1, stimulus)
                        .filter(column -> column != table.find("subject"))
                        .toArray();
    }

    /** Reads a target: a stimuli table or a space, which may give each subject their own. */
    public static Space readTarget(Path file, List<String> features, ReadOptions options) {
        var reader = new StudyReader().withOptions(forStimuli(options)).withFeatures(features);
        try (Table table = Table.open(file, forStimuli(options))) {
            if (table.find("subject") >= 0) {
                if (!features.isEmpty()) {
                    throw new InputException(Message.of(
                            file + ": a space is a target in all its dimensions; leave out ", Setting.FEATURES));
                }
                return read(file, options);
            }
            if (table.find("stimulus") < 0) {
                reader = reader.withColumn("stimulus", idColumn(table));
            }
        }
        return Space.ofFeatures(file.toString(), reader.readSets(file));
    }

    /** A column with a usual name for ids, or else the row names. If that is wrong, the stimuli will not be found in it. */
    private static String idColumn(Table table) {
        List<String> likely = Advice.likely(table, Role.STIMULUS);
        if (likely.size() == 1) {
            return likely.getFirst();
        }
        if (table.columns().getFirst().isEmpty()) {
            return "";
        }
        throw table.noColumn(List.of("stimulus"), "; a target needs a header, with that name over the column of ids");
    }

    /** Names that were given for the columns of trials are not those of a table of stimuli. */
    static ReadOptions forStimuli(ReadOptions options) {
        return options.names().stream().anyMatch("stimulus"::equalsIgnoreCase)
                        && options.names().stream().noneMatch("response"::equalsIgnoreCase)
                ? options
                : new ReadOptions(
                        options.encoding(),
                        options.separator(),
                        options.decimal(),
                        options.sheet(),
                        options.headerLine(),
                        List.of());
    }

    private static Space.Configuration configuration(
            Path file, Owner owner, Map<String, Integer> rows, Coordinates coordinates) {
        Coordinates.Points found = coordinates.of(rows.values());
        if (found.features().isEmpty()) {
            throw new InputException(
                    file + " line " + coordinates.line(rows.values().iterator().next())
                            + ": no coordinates; a space needs a column of numbers for each dimension");
        }
        Map<String, double[]> points = new LinkedHashMap<>();
        rows.keySet().forEach(id -> points.put(id, found.values()[points.size()]));
        return new Space.Configuration(owner.subject, owner.set, found.features(), points);
    }
}
