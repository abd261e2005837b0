package org.roamkit.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.roamkit.study.Study;
import org.roamkit.study.Unit;
import org.roamkit.table.Column;
import org.roamkit.table.DataFrameFile;
import org.roamkit.table.ReadOptions;
import org.roamkit.table.Schema;
import org.roamkit.table.Table;
import org.roamkit.table.TableWriter;

/** A data frame from R or Python says what its cells are, so nothing is guessed from how they look. */
class DataFramesTest {
    @TempDir
    Path folder;

    private TableWriter frame(String name, Column... columns) {
        return DataFrameFile.writer(folder.resolve(name), Schema.of(name, "", columns));
    }

    @Test
    void everyFiniteNumberComesBackBitForBit() {
        var random = new Random(17);
        double[] numbers = DoubleStream.concat(
                        random.longs(2000).mapToDouble(Double::longBitsToDouble),
                        DoubleStream.concat(random.doubles(2000, -1000, 1000), DoubleStream.of(1.234, 1e15, 0.1 + 0.2)))
                .filter(Double::isFinite)
                .toArray();
        try (TableWriter table = frame("numbers", Column.number("x", ""))) {
            DoubleStream.of(numbers).forEach(table::row);
        }
        try (Table table = Table.open(folder.resolve("numbers"), ReadOptions.DETECT)) {
            for (double number : numbers) {
                assertThat(table.next()).isTrue();
                assertThat(table.number(0)).isEqualTo(number);
            }
            assertThat(table.next()).isFalse();
        }
    }

    @Test
    void textIsTextAndOnlyAMissingValueIsMissing() {
        List<String> subjects = List.of("'=x", "01", "1", "=x", "NA");
        try (TableWriter table = frame(
                "stimuli",
                Column.text("stimulus", ""),
                Column.text("category", ""),
                Column.text("code", ""),
                Column.number("x", ""))) {
            table.row("a", "NA", "07", 0.5);
            table.row("b", "None", "03", 1.5);
            table.row("c", Optional.empty(), "05", 2.5);
        }
        try (TableWriter table =
                frame("trials", Column.text("subject", ""), Column.text("stimulus", ""), Column.text("response", ""))) {
            for (String subject : subjects) {
                table.row(subject, "a", "NA");
                table.row(subject, "c", "None");
                table.row(subject, "b", Optional.empty());
            }
        }
        Study study = new StudyReader().read(List.of(folder.resolve("trials"), folder.resolve("stimuli")));
        assertThat(study.units()).extracting(Unit::subject).containsExactlyInAnyOrderElementsOf(subjects);
        assertThat(study.units()).allMatch(unit -> unit.trials().total() == 2);
        assertThat(study.sets().getFirst().categories()).containsExactly("NA", "None");
        assertThat(study.sets().getFirst().features()).containsExactly("x");
    }

    @Test
    void anErrorNamesTheRow() {
        try (TableWriter table =
                frame("trials", Column.number("x", ""), Column.text("category", ""), Column.text("response", ""))) {
            table.row(1, "A", "A");
            table.row(Double.POSITIVE_INFINITY, "B", "B");
        }
        assertThatThrownBy(() -> new StudyReader().withFeatures(List.of("x")).read(folder.resolve("trials")))
                .hasMessageContaining("trials row 2: x \"Infinity\" is not a finite number");
    }
}
