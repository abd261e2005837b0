package org.roamkit.workflow;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.roamkit.inference.FitPlan;
import org.roamkit.inference.StudyFits;
import org.roamkit.io.FitTables;
import org.roamkit.io.OutputFolder;
import org.roamkit.io.StudyReader;
import org.roamkit.results.SavedFits;
import org.roamkit.table.Csv;
import org.roamkit.table.MemoryTables;
import org.roamkit.table.ResultTable;

class TablesWithoutAFolderTest {
    private static final StudyFits FITS = new FitStudy(
                    new StudyReader().withWhere("set", "rot15").read(Path.of("../examples/experiment2")),
                    FitPlan.DEFAULT.withModels("gcm", "pbi"))
            .run(Threads.allCores());

    @Test
    void aFitsTablesAreThoseOfItsFolder(@TempDir Path root) {
        try (var folder = new OutputFolder(root.resolve("out"))) {
            FitTables.write(FITS, folder);
            folder.commit(FitTables.provenance(FITS, List.of()));
        }
        Map<String, ResultTable> tables = FitTables.of(FITS);
        assertThat(tables)
                .containsOnlyKeys("fits", "parameters", "predictions", "subjects", "comparison", "head-to-head");
        for (ResultTable table : tables.values()) {
            String name = table.schema().fileName();
            table.writeTo(schema -> Csv.writer(root.resolve(name), schema));
            assertThat(root.resolve(name))
                    .hasSameBinaryContentAs(root.resolve("out").resolve(name));
            assertThat(table.schema().names()).doesNotHaveDuplicates();
        }
        assertThat(tables.get("fits").column("aic"))
                .isEqualTo(FITS.results().stream()
                        .map(each -> each.fit().estimate().aic())
                        .toList());
    }

    @Test
    void aJobThatStreamsItsRowsWritesThemToMemory() {
        var memory = new MemoryTables();
        new Predict(SavedFits.of(FITS), FITS.study().sets()).run(memory);
        int stimuli = FITS.study().sets().getFirst().size();
        assertThat(memory.tables().get("predictions").column("predicted"))
                .hasSize(FITS.results().size() * stimuli * 2)
                .hasOnlyElementsOfType(Double.class);
    }
}
