package org.roamkit.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.roamkit.table.ReadOptions;
import org.roamkit.table.Table;

/** One run of the command, as its user sees it. */
public record Run(int exit, String out, String err) {
    public static final Path ROOT = Path.of(System.getProperty("roam.root", ".."));

    public static Run of(Object... words) {
        var out = new StringWriter();
        var err = new StringWriter();
        String[] args = Arrays.stream(words).map(Object::toString).toArray(String[]::new);
        int exit = Roam.run(new PrintWriter(out), new PrintWriter(err), args);
        return new Run(exit, out.toString(), err.toString());
    }

    /** Runs a command that must succeed, and returns what it printed. */
    public static String ok(Object... words) {
        Run run = of(words);
        assertThat(run.exit).as(run.err).isZero();
        return run.out;
    }

    /** Runs a command that must be refused as bad input, and returns the message. */
    public static String refused(Object... words) {
        Run run = of(words);
        assertThat(run.exit).as(run.err).isEqualTo(2);
        assertThat(run.err.lines()).hasSizeBetween(1, 2);
        return run.err;
    }

    /** The rows of a table that a command wrote. */
    public static List<Map<String, String>> rows(Path file) {
        List<Map<String, String>> rows = new ArrayList<>();
        try (Table table = Table.open(file, ReadOptions.DETECT)) {
            while (table.next()) {
                Map<String, String> row = new LinkedHashMap<>();
                for (int column = 0; column < table.columns().size(); column++) {
                    row.put(table.columns().get(column), table.text(column));
                }
                rows.add(row);
            }
        }
        return rows;
    }
}
