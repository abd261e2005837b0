package org.roamkit.results;

import static org.roamkit.results.Columns.CATEGORY;
import static org.roamkit.results.Columns.SET;
import static org.roamkit.results.Columns.SUBJECT;
import static org.roamkit.table.Column.integer;
import static org.roamkit.table.Column.number;
import static org.roamkit.table.Column.text;

import java.util.List;
import org.roamkit.study.StimulusSet;
import org.roamkit.study.Study;
import org.roamkit.table.ResultTable;
import org.roamkit.table.Schema;
import org.roamkit.table.TableWriter;

/** What {@code roam check} finds in a study, as tables for R and Python. */
public final class OutlineTables {
    private static final Schema SETS = Schema.of(
            "sets",
            "one category of a stimulus set",
            SET,
            CATEGORY,
            integer("exemplars", "how many stimuli were taught as this category"),
            integer("stimuli", "how many stimuli the set has"),
            integer("transfer", "how many of those were never taught"),
            text("features", "the set's features, with commas between them"));

    private static final Schema SUBJECTS = Schema.of(
            "subjects",
            "one subject's trials with one set",
            SUBJECT,
            SET,
            integer("trials", "how many responses a model would have to explain"),
            number("accuracy", "the share that was correct; missing if no trial has a correct answer"));

    private OutlineTables() {}

    public static List<ResultTable> of(Study study) {
        var keys = new KeyColumns(false, study.groupColumns(), study.simulated());
        return List.of(
                new ResultTable(SETS, table -> study.sets().forEach(set -> describe(set, table))),
                new ResultTable(
                        keys.after(SUBJECTS),
                        table -> study.units()
                                .forEach(unit -> table.row(
                                        unit.subject(),
                                        unit.set().name(),
                                        unit.trials().total(),
                                        unit.accuracy(),
                                        keys.cells("", unit.group())))));
    }

    private static void describe(StimulusSet set, TableWriter table) {
        long transfer = set.stimuli().stream().filter(each -> !each.isTrained()).count();
        for (String category : set.categories()) {
            table.row(
                    set.name(),
                    category,
                    set.exemplars(category).length,
                    set.size(),
                    transfer,
                    String.join(",", set.features()));
        }
    }
}
