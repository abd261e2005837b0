package org.roamkit.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class LatexTest {
    @Test
    void aLongTableGoesOnInFurtherFloatsAndLosesNoRow() {
        var grid = new Grid("long", "Long", "A caption.").header("", List.of("gcm"));
        for (int row = 0; row < 100; row++) {
            grid.row("row" + row, List.of(Grid.Cell.number(row, 0)));
        }
        String latex = Latex.of(grid, true);
        List<String> floats = List.of(latex.split("\\\\end\\{table}\n"));
        assertThat(floats).hasSize(3).allSatisfy(each -> assertThat(each).contains("& gcm", "The data are simulated."));
        assertThat(floats.getLast()).contains("Long, continued.");
        for (int row = 0; row < 100; row++) {
            assertThat(latex).containsOnlyOnce("{}row" + row + " & " + row + " ");
        }
    }
}
