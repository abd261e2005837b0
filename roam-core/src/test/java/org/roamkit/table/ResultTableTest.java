package org.roamkit.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ResultTableTest {
    private static final Schema SCHEMA = Schema.of(
            "t",
            "a row",
            Column.text("id", "who"),
            Column.integer("n", "how many"),
            Column.number("x", "how much"),
            Column.bool("ok", "whether"));
    private static final ResultTable TABLE = new ResultTable(SCHEMA, table -> {
        table.row("01", 3, 2, true);
        table.row(List.of("=x", 5_000_000_000L), new double[] {0.1 + 0.2}, Optional.of(false));
        table.row("NA", Optional.empty(), Double.NaN, Optional.empty());
        table.row(Optional.empty(), 0, Double.POSITIVE_INFINITY, false);
    });

    @Test
    void cellsHaveTheirColumnsTypeWhateverTheyLookLike() {
        var memory = new MemoryTables();
        TABLE.writeTo(memory);
        for (ResultTable table : List.of(TABLE, memory.tables().get("t"))) {
            assertThat(table.column("id")).containsExactly("01", "=x", "NA", null);
            assertThat(table.column("n")).containsExactly(3L, 5_000_000_000L, null, 0L);
            assertThat(table.column("x")).containsExactly(2.0, 0.30000000000000004, null, Double.POSITIVE_INFINITY);
            assertThat(table.column("ok")).containsExactly(true, false, null, false);
        }
    }

    @Test
    void aCsvFileLeavesMissingValuesBlankAndGuardsFormulas(@TempDir Path folder) {
        TABLE.writeTo(schema -> Csv.writer(folder.resolve(schema.fileName()), schema));
        assertThat(folder.resolve("t.csv")).hasContent("""
                id,n,x,ok
                01,3,2,true
                '=x,5000000000,0.30000000000000004,false
                NA,,,
                ,0,Infinity,false
                """);
    }

    @Test
    void aRowIsPassedOnAtOnceAndOnlyIfItFits() {
        List<Object> read = new ArrayList<>();
        var table = new TableWriter(SCHEMA, read::add, () -> {});
        assertThatThrownBy(() -> table.row("a", 1, 1.0)).hasMessageContaining("too few");
        assertThatThrownBy(() -> table.row("a", 1, 1.0, true, true)).hasMessageContaining("too many");
        assertThatThrownBy(() -> table.row("a", 1.5, 1.0, true)).hasMessageContaining("INTEGER column n");
        assertThatThrownBy(() -> table.row("a", 1, "", true)).hasMessageContaining("NUMBER column x");
        assertThatThrownBy(() -> table.row(1, 1, 1.0, true)).hasMessageContaining("TEXT column id");
        table.row("a", 1, 1.0, true);
        assertThat(read).containsExactly(List.of("a", 1L, 1.0, true));
    }
}
