package org.roamkit.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.roamkit.numeric.Seed;

class OutputFolderTest {
    @TempDir
    Path out;

    private void run(String job, List<Path> inputs, String... files) {
        try (var folder = new OutputFolder(out)) {
            List.of(files).forEach(name -> folder.text(name, job));
            folder.commit(new Provenance(job, Seed.DEFAULT, Map.of(), inputs));
        }
    }

    @Test
    void aFailedRunLeavesEarlierResultsAsTheyWere() {
        run("fit", List.of(), "fits.csv");
        try (var folder = new OutputFolder(out)) {
            folder.text("fits.csv", "half");
        }
        assertThat(out.toFile().list()).containsExactlyInAnyOrder("fits.csv", "run.json");
        assertThat(out.resolve("fits.csv")).hasContent("fit");
    }

    @Test
    void aRerunRemovesItsOwnStaleFilesAndNoOthers() throws IOException {
        run("fit", List.of(), "fits.csv", "figures/old.svg");
        Files.writeString(out.resolve("notes.txt"), "mine");
        run("fit", List.of(), "fits.csv");
        assertThat(out.resolve("figures/old.svg")).doesNotExist();
        run("hmax", List.of(), "c2.csv");
        assertThat(out.toFile().list()).contains("fits.csv", "notes.txt", "c2.csv");
    }

    @Test
    void neverReplacesAnInputOrSomeonesData() throws IOException {
        Path space = Files.writeString(out.resolve("space.csv"), "mine");
        Path responses = Files.writeString(out.resolve("responses.csv"), "mine");
        assertThatThrownBy(() -> run("scale", List.of(space), "a.csv", "space.csv"))
                .hasMessageContaining("would replace");
        assertThatThrownBy(() -> run("simulate", List.of(), "a.csv", "responses.csv"))
                .hasMessageContaining("would replace");
        Path nested =
                Files.writeString(Files.createDirectory(out.resolve("step")).resolve("pairs.csv"), "mine");
        assertThatThrownBy(() -> run("reproduce", List.of(), "step/pairs.csv")).hasMessageContaining("would replace");
        assertThat(List.of(space, responses, nested))
                .allSatisfy(file -> assertThat(file).hasContent("mine"));
        assertThat(out.resolve("a.csv")).doesNotExist();
    }

    @Test
    void refusesAFolderThatAnotherRunIsUsing() {
        try (var first = new OutputFolder(out)) {
            first.text("fits.csv", "first");
            assertThatThrownBy(() -> run("fit", List.of(), "fits.csv")).hasMessageContaining("another run");
            first.commit(new Provenance("fit", Seed.DEFAULT, Map.of(), List.of()));
        }
        assertThat(out.resolve("fits.csv")).hasContent("first");
    }

    @Test
    void clearsWhatAKilledRunStagedAndNothingElse() throws IOException {
        Files.createFile(Files.createDirectory(out.resolve(".unfinished-123")).resolve("fits.csv"));
        Files.createFile(out.resolve(".roam-lock"));
        Files.createDirectory(out.resolve(".unfinished-thesis"));
        Files.createDirectory(out.resolve(".resume-recover"));
        run("scale", List.of());
        assertThat(out.toFile().list()).containsExactlyInAnyOrder(".unfinished-thesis", ".resume-recover", "run.json");
    }
}
