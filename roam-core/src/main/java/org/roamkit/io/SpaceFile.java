package org.roamkit.io;

import static org.roamkit.Prose.quote;
import static org.roamkit.io.Columns.SET;
import static org.roamkit.io.Columns.STIMULUS;
import static org.roamkit.table.Column.number;
import static org.roamkit.table.Column.text;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.roamkit.InputException;
import org.roamkit.Message;
import org.roamkit.Setting;
import org.roamkit.study.NaturalOrder;
import org.roamkit.study.Space;
import org.roamkit.table.ReadOptions;
import org.roamkit.table.ResultTable;
import org.roamkit.table.Schema;
import org.roamkit.table.Table;
import org.roamkit.table.TableSink;

/** space.csv: an optional subject, an optional set, the stimulus, and one column for each dimension. */
public final class SpaceFile {
    private record Owner(String subject, String set) {}

    private SpaceFile() {}

    public static Space read(Path file, ReadOptions options) {
        try (Table table = Table.open(file, options)) {
            int id = table.require("stimulus");
            int subject = table.find("subject");
            int set = table.find("set");
            var coordinates = new Coordinates(
                    table,
                    List.of(),
                    id,
                    subject,
                    set,
                    table.find("category"),
                    table.find("image"),
                    table.find("simulated"));
            Map<Owner, Map<String, Integer>> owners = new LinkedHashMap<>();
            while (table.next()) {
                var owner = new Owner(table.text(subject), StimuliFile.setName(table, set));
                Integer earlier = owners.computeIfAbsent(owner, _ -> new LinkedHashMap<>())
                        .put(StimuliFile.id(table, id), coordinates.add());
                if (earlier != null) {
                    throw table.error("stimulus " + quote(table.text(id)) + " is also on line "
                            + coordinates.line(earlier) + "; a space places each stimulus once for a subject and set");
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

    /** Reads a target: a stimuli table or a space, which may give each subject their own. */
    public static Space readTarget(Path file, List<String> features, ReadOptions options) {
        try (Table table = Table.open(file, options)) {
            if (table.find("subject") >= 0) {
                if (!features.isEmpty()) {
                    throw new InputException(Message.of(
                            file + ": a space is a target in all its dimensions; leave out ", Setting.FEATURES));
                }
                return read(file, options);
            }
        }
        return Space.ofFeatures(
                file.toString(),
                new StudyReader().withOptions(options).withFeatures(features).readSets(file));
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

    /** Writes space.csv. A configuration's cells are blank under the dimensions that it lacks. */
    public static void write(TableSink sink, Space space) {
        table("space", space).writeTo(sink);
    }

    static ResultTable table(String name, Space space) {
        List<Space.Configuration> all = space.configurations();
        boolean hasSubjects = all.stream().anyMatch(each -> !each.subject().isEmpty());
        List<String> dimensions = all.stream()
                .flatMap(each -> each.dimensions().stream())
                .distinct()
                .toList();
        Schema schema = Schema.of(name, "one stimulus's place in a space")
                .andIf(hasSubjects, text("subject", "whose space it is; empty if it is everyone's"))
                .and(SET, STIMULUS)
                .and(dimensions.stream()
                        .map(each -> number(each, "a coordinate; missing where a set lacks this dimension"))
                        .toList());
        return new ResultTable(schema, table -> {
            for (Space.Configuration each : all) {
                each.points().entrySet().stream()
                        .sorted(Map.Entry.comparingByKey(NaturalOrder.IDS))
                        .forEach(point -> table.row(
                                StimuliFile.only(hasSubjects, each.subject()),
                                each.set(),
                                point.getKey(),
                                Coordinates.spread(point.getValue(), each.dimensions(), dimensions)));
            }
        });
    }
}
