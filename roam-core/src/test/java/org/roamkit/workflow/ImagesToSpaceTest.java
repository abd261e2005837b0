package org.roamkit.workflow;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.roamkit.io.DesignSource;
import org.roamkit.io.ImageSets;
import org.roamkit.io.OutputFolder;
import org.roamkit.io.StudyReader;
import org.roamkit.numeric.Seed;
import org.roamkit.stimulus.Design;
import org.roamkit.stimulus.DrawnSet;
import org.roamkit.stimulus.Style;
import org.roamkit.vision.ImageSpace;

class ImagesToSpaceTest {
    @Test
    void theSpaceIsTheSameInMemoryAsThroughFiles(@TempDir Path drawings, @TempDir Path results) {
        DrawnSet fish =
                Design.builtIn("experiment1").orElseThrow().drawn("fish").orElseThrow();
        Threads threads = Threads.allCores();
        try (var pictures = new OutputFolder(drawings);
                var tables = new OutputFolder(results)) {
            new DrawStimuli(Style.STANDARD, Set.of(DrawStimuli.Format.PNG))
                    .run(DesignSource.of(new Design(List.of(fish))), Seed.DEFAULT, threads, pictures);
            ImageSpace fromFiles = ImagesToSpace.PAPER
                    .run(ImageSets.open(drawings, new StudyReader()), threads, tables)
                    .spaces()
                    .getFirst();

            ImageSpace inMemory = ImagesToSpace.PAPER.run(fish, threads);

            assertThat(inMemory.components().scores())
                    .hasDimensions(20, 4)
                    .isDeepEqualTo(fromFiles.components().scores());
            assertThat(inMemory.checks()).isPresent().isEqualTo(fromFiles.checks());
        }
    }
}
