package org.roamkit.workflow;

import static org.roamkit.results.Columns.MODEL;
import static org.roamkit.results.Columns.PARAMETER;
import static org.roamkit.results.Columns.SET;
import static org.roamkit.results.Columns.SIMULATED;
import static org.roamkit.results.Columns.SUBJECT;
import static org.roamkit.table.Column.number;
import static org.roamkit.table.Column.text;

import java.util.List;
import org.roamkit.study.StimulusSet;
import org.roamkit.table.Column;
import org.roamkit.table.Schema;
import org.roamkit.table.TableSink;
import org.roamkit.table.TableWriter;

/** truth.csv: the parameters of every simulated observer. */
final class TruthTable implements AutoCloseable {
    static final Schema SCHEMA = Schema.of(
            "truth",
            "one parameter of one simulated observer",
            SUBJECT,
            SET,
            MODEL,
            PARAMETER,
            number("value", "the value that made the responses"),
            text("source", "where the observer's values came from"),
            SIMULATED);

    private final TableWriter table;

    TruthTable(TableSink sink, List<Column> extraColumns) {
        table = sink.table(SCHEMA.and(extraColumns));
    }

    void add(String subject, StimulusSet set, Population.Member member, List<String> extraCells) {
        member.parameters()
                .forEach((name, value) ->
                        table.row(subject, set.name(), member.model(), name, value, member.source(), true, extraCells));
    }

    @Override
    public void close() {
        table.close();
    }
}
