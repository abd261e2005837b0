package org.roamkit.folder;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.roamkit.InputException;
import org.roamkit.io.OutputFolder;
import org.roamkit.numeric.Seed;
import org.roamkit.results.Provenance;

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
        assertThat(out.toFile().list()).containsExactlyInAnyOrder("fits.csv", "run.json", ".roam-files");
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
        assertThat(out.toFile().list())
                .containsExactlyInAnyOrder(".unfinished-thesis", ".resume-recover", "run.json", ".roam-files");
    }

    /** Every file's content, by its name. */
    private Map<String, String> contents() throws IOException {
        Map<String, String> contents = new TreeMap<>();
        try (Stream<Path> all = Files.walk(out)) {
            for (Path file : all.filter(Files::isRegularFile).toList()) {
                contents.put(out.relativize(file).toString().replace('\\', '/'), Files.readString(file));
            }
        }
        return contents;
    }

    /** Both before the work and after it, and with no change to the folder. */
    private void assertRefused(String why, String job, String... files) throws IOException {
        Map<String, String> before = contents();
        assertThatThrownBy(() -> {
                    try (var folder = new OutputFolder(out)) {
                        folder.reserve(job, List.of(files), List.of());
                    }
                })
                .isInstanceOf(InputException.class)
                .hasMessageContaining(why);
        assertThatThrownBy(() -> run(job, List.of(), files))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(why);
        assertThat(contents()).isEqualTo(before);
    }

    @ParameterizedTest
    @ValueSource(strings = {"run.json", "Run.JSON", "fits.csv", "FITS.csv", "figures"})
    void aUsersFileIsNotReplacedInAnyLetterCase(String name) throws IOException {
        Files.writeString(out.resolve(name), "{\"job\": \"fit\", \"outputs\": [\"fits.csv\"]}");
        assertRefused(name + " (which Roam has no record of writing)", "fit", "fits.csv", "figures/a.svg");
    }

    @Test
    void anEditedFileIsNeitherReplacedNorDeletedAsStale() throws IOException {
        run("fit", List.of(), "fits.csv", "figures/a.svg");
        Files.writeString(out.resolve("figures/a.svg"), "fat");
        assertRefused("figures/a.svg (changed since", "fit", "fits.csv", "figures/a.svg");
        assertRefused("figures/a.svg (changed since", "fit", "fits.csv");
        Files.move(out.resolve("figures/a.svg"), out.resolve("figures/mine.svg"));
        try (var folder = new OutputFolder(out)) {
            folder.reserve("fit", List.of("figures/*.svg"), List.of());
        }
        run("fit", List.of(), "fits.csv", "figures/a.svg");
        assertThat(out.resolve("figures/mine.svg")).hasContent("fat");
    }

    @Test
    void aFileThatChangesDuringTheWorkIsKept() throws IOException {
        run("fit", List.of(), "fits.csv");
        try (var folder = new OutputFolder(out)) {
            folder.reserve("fit", List.of("fits.csv"), List.of());
            folder.text("fits.csv", "new");
            Files.writeString(out.resolve("fits.csv"), "mine");
            assertThatThrownBy(() -> folder.commit(provenance("fit"))).hasMessageContaining("fits.csv (changed");
        }
        assertThat(out.resolve("fits.csv")).hasContent("mine");
    }

    @Test
    void jobsShareAFolderButNotAFile() throws IOException {
        run("scale", List.of(), "space.csv");
        String scaled = Files.readString(out.resolve("run.json"));
        run("fit", List.of(), "fits.csv");
        assertThat(out.resolve("run-scale.json")).hasContent(scaled);
        assertRefused("space.csv (written by roam scale)", "hmax", "space.csv");
        run("scale", List.of(), "space.csv");
        assertThat(contents()).containsOnlyKeys(".roam-files", "fits.csv", "run-fit.json", "run.json", "space.csv");
    }

    @Test
    void stimuliDoNotChangeUnderAUsersTrials() throws IOException {
        run("stimuli", List.of(), "stimuli.csv");
        Files.writeString(out.resolve("responses.xlsx"), "mine");
        run("stimuli", List.of(), "stimuli.csv");
        try (var folder = new OutputFolder(out)) {
            folder.text("stimuli.csv", "others");
            assertThatThrownBy(() -> folder.commit(provenance("stimuli"))).hasMessageContaining("responses.xlsx");
        }
        assertThat(out.resolve("stimuli.csv")).hasContent("stimuli");
    }

    @Test
    void aStaleStudyThatTheRunReadsStaysWhole() {
        run("reproduce", List.of(), "simulated/responses.csv", "simulated/truth.csv");
        run("reproduce", List.of(out.resolve("simulated/responses.csv")), "table1.csv");
        assertThat(out.resolve("simulated").toFile().list()).hasSize(2);
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void linksAreNeitherReplacedNorFollowed(@TempDir Path elsewhere) throws IOException {
        run("fit", List.of(), "fits.csv", "figures/a.svg");
        Files.createSymbolicLink(out.resolve("figures"), Files.move(out.resolve("figures"), elsewhere.resolve("f")));
        Files.createSymbolicLink(out.resolve("report.html"), elsewhere.resolve("nothing"));
        assertRefused("figures and report.html (a link)", "fit", "figures/a.svg", "report.html");
        run("fit", List.of(), "fits.csv");
        assertThat(elsewhere.resolve("f/a.svg")).hasContent("fit");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "{", "[]", "{}", "{\"format\": 2, \"files\": {}, \"origins\": {}}"})
    void aDamagedRecordAllowsNothing(String damaged) throws IOException {
        run("fit", List.of(), "fits.csv");
        Files.writeString(out.resolve(".roam-files"), damaged);
        assertRefused("damaged", "fit", "fits.csv");
        Files.delete(out.resolve(".roam-files"));
        assertRefused("Roam 0.1.0 kept no record", "fit", "fits.csv");
    }

    @Test
    void onlyJournalsGoFromTheFolderOfFinishedWork() throws IOException {
        try (var folder = new OutputFolder(out)) {
            Path work = Files.createDirectory(folder.finishedWork("fit"));
            Files.createFile(work.resolve("1-" + "ab".repeat(32)));
            Files.createFile(work.resolve("1-notes"));
            folder.commit(provenance("fit"));
            assertThat(work.toFile().list()).containsExactly("1-notes");
        }
    }

    /** Unlike an exception, nothing tidies up after it. */
    private static final class Killed extends Error {
        private static final long serialVersionUID = 1;
    }

    /** A rerun that changes, keeps, adds and drops a file, in twelve moves, of which one goes wrong. */
    private void rerunUntil(int badMove, Replacement.Mover instead) throws IOException {
        var moves = new AtomicInteger();
        Replacement.Mover mover = (from, to) -> {
            if (moves.incrementAndGet() == badMove) {
                instead.move(from, to);
            }
            Files.move(from, to);
        };
        Map<String, String> files = Map.of(
                "changed.csv",
                "new",
                "same.csv",
                "fit",
                "added/a.svg",
                "new",
                "added/b.svg",
                "new",
                Provenance.FILE,
                "again");
        try (var staging = new Staging(out, mover)) {
            Files.createDirectory(staging.path().resolve("added"));
            for (String name : files.keySet()) {
                Files.writeString(staging.path().resolve(name), files.get(name));
            }
            staging.moveIn("fit", Origin.NONE, files.keySet(), List.of());
        }
    }

    private static void kill(Path from, Path to) {
        throw new Killed();
    }

    @Test
    void whicheverMoveFailsOrIsKilledTheEarlierResultsAreWhole() throws IOException {
        run("fit", List.of(), "changed.csv", "same.csv", "dropped/a.svg", "dropped/b.svg");
        Map<String, String> before = contents();
        for (int move = 1; move <= 12; move++) {
            int bad = move;
            assertThatThrownBy(() -> rerunUntil(bad, (from, _) -> {
                        throw new FileSystemException(from.toString(), null, "In use");
                    }))
                    .hasMessageMatching("(?s).*\\.(csv|svg|json|roam-files): cannot replace it \\(In use.*");
            assertThat(contents()).isEqualTo(before);
            assertThat(out.resolve("added")).doesNotExist();

            assertThatThrownBy(() -> rerunUntil(bad, OutputFolderTest::kill)).isInstanceOf(Killed.class);
            if (bad > 2) {
                assertThatThrownBy(() -> new Replacement(out, OutputFolderTest::kill).undo())
                        .isInstanceOf(Killed.class);
            }
            new OutputFolder(out).close();
            assertThat(contents()).isEqualTo(before);
        }
        rerunUntil(13, OutputFolderTest::kill);
        assertThat(contents()).containsEntry("changed.csv", "new");
        assertThat(out.resolve("dropped")).doesNotExist();
    }

    @Test
    void whatAUserSavesAfterAKilledCommitIsKeptToo() throws IOException {
        run("fit", List.of(), "changed.csv", "same.csv", "dropped/a.svg", "dropped/b.svg");
        assertThatThrownBy(() -> rerunUntil(12, OutputFolderTest::kill)).isInstanceOf(Killed.class);
        Files.writeString(out.resolve("changed.csv"), "mine");
        new OutputFolder(out).close();
        assertThat(contents()).containsEntry("changed.csv", "mine").containsEntry("earlier-changed.csv", "fit");
    }

    @Test
    void noSequenceOfRunsAndEditsLosesAUsersFileOrAnotherJobs() throws IOException {
        var random = new Random(1);
        List<String> names = List.of("a.csv", "b.csv", "c.csv", "d/e.svg", "d/f.svg");
        int succeeded = 0;
        for (int step = 0; step < 400; step++) {
            Path file = out.resolve(names.get(random.nextInt(names.size())));
            switch (random.nextInt(8)) {
                case 0 -> FileUtils.write(file.toFile(), "mine", StandardCharsets.UTF_8);
                case 1, 2, 3, 4 -> Files.deleteIfExists(file);
                default -> {
                    String job = random.nextBoolean() ? "fit" : "scale";
                    Map<String, String> kept = contents();
                    try {
                        run(
                                job,
                                List.of(),
                                names.stream()
                                        .filter(_ -> random.nextInt(3) == 0)
                                        .toArray(String[]::new));
                        succeeded++;
                        kept.keySet().retainAll(names);
                        kept.values().removeIf(job::equals);
                        assertThat(contents()).containsAllEntriesOf(kept);
                    } catch (InputException _) {
                        assertThat(contents()).isEqualTo(kept);
                    }
                }
            }
        }
        assertThat(succeeded).isBetween(30, 130);
    }

    private static Provenance provenance(String job) {
        return new Provenance(job, Seed.DEFAULT, Map.of(), List.of());
    }
}
