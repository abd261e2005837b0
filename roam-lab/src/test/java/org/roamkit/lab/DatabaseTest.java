package org.roamkit.lab;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.roamkit.lab.Lab.column;
import static org.roamkit.lab.Lab.report;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.roamkit.InputException;

class DatabaseTest {
    private static final String FISH = "stimuli = 'experiment1'\nsets = ['fish']\n";

    @TempDir
    Path folder;

    private Path runScript(String name, String script) throws SQLException {
        Path file = folder.resolve(name);
        try (var connection = DriverManager.getConnection("jdbc:sqlite:" + file);
                var statement = connection.createStatement()) {
            statement.executeUpdate(script);
        }
        return file;
    }

    private Path stored(String name, String change) throws SQLException {
        return runScript(name, Resources.text("simulated-version-1.sql") + change);
    }

    @Test
    void anExportGivesWayOnlyToALaterStateOfItsDatabase() throws IOException, SQLException {
        Path out = folder.resolve("out");
        String fewerTrials = "DELETE FROM trial WHERE session = 1 AND number > 3;";
        Lab.export(stored("early.db", fewerTrials), out);
        Path moved = stored("moved.db", "");
        Lab.export(moved, out);
        String responses = Files.readString(out.resolve("responses.csv"));
        assertThat(responses.lines()).hasSize(7);

        Path other = stored("other.db", "UPDATE task SET link_code = 'other';");
        assertThatThrownBy(() -> Lab.export(other, out)).hasMessageContainingAll("responses.csv", "another database");
        for (Path copy : List.of(
                folder.resolve("early.db"),
                stored("forked.db", "UPDATE session SET started = started + 1 WHERE id = 3;"),
                stored(
                        "backup.db",
                        "DELETE FROM trial WHERE session = 3; DELETE FROM session WHERE id = 3;"
                                + " UPDATE sqlite_sequence SET seq = 2;"))) {
            assertThatThrownBy(() -> Lab.export(copy, out)).hasMessageContaining("trials that this copy lacks");
        }
        assertThat(out.resolve("responses.csv")).hasContent(responses);
        assertThat(out.resolve(".roam-files")).content().doesNotContain("4b175aec499e15aa", "simulated-1");

        Erasure.erase(moved, "simulated-1");
        Lab.export(moved, out);
        assertThat(out.resolve("responses.csv")).content().doesNotContain("simulated-1");
    }

    /** Never make this fixture again: it stands for the databases that users have. */
    @Test
    void aVersion1DatabaseCanBeExportedAndResumed() throws IOException, SQLException {
        Path file = runScript("lab.db", Resources.text("simulated-version-1.sql"));
        Lab.export(file, folder.resolve("old"));
        assertThat(column(Lab.rows(folder.resolve("old/responses.csv")), "phase"))
                .containsExactly("training", "training", "training", "training", "test", "test");
        assertThat(column(Lab.rows(folder.resolve("old/pairs.csv")), "rating")).containsExactly("9", "", "2");
        assertThat(Lab.rows(folder.resolve("old/triads.csv")))
                .hasSize(6)
                .allMatch(row -> row.get("choice").equals(row.get("b"))
                        && row.get("finished").equals("1"));

        Files.writeString(folder.resolve("faces.csv"), "stimulus,category,EH\na,A,0.3\nb,A,0.35\nc,B,0.5\nd,,0.42\n");
        for (String task : List.of("categorization", "pairs", "triads")) {
            Experiment experiment = Lab.experiment(
                    folder, "stimuli = 'faces.csv'\nkind = 'brunswik'\nblock_trials = 4\ntask = '" + task + "'");
            try (Database database = Database.openOrCreate(file)) {
                new StoredDesign(database).admit(experiment);
                var replay = experiment.begin("simulated-1", "");
                database.forEach(
                        "SELECT response, stimuli FROM trial JOIN session ON session = id WHERE task = ? ORDER BY number",
                        row -> assertThat(JsonText.of(
                                        replay.answer(row.getInt(1)).trial().stimuli()))
                                .isEqualTo(row.getString(2)),
                        task);
                assertThat(replay.answered()).isGreaterThan(2);
            }
        }
    }

    @Test
    void anotherExperimentsDatabaseIsRefused() {
        new Lab(folder, FISH + "stimulus_ms = 500").close();
        try (var lab = new Lab(folder, FISH)) {
            lab.enrol("s1");
        }
        assertThatThrownBy(() -> new Lab(folder, FISH + "stimulus_ms = 500"))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("stimulus_ms = 2000, not 500");
        assertThatThrownBy(() -> new Lab(folder, "stimuli = 'experiment1'"))
                .hasMessageContaining("another experiment (its sets are fish)");
        assertThatThrownBy(() -> new Lab(folder, FISH + "background = 'white'")).hasMessageContaining("other pictures");
    }

    @Test
    void otherFilesAreRefusedAndLeftAsTheyWere() throws IOException, SQLException {
        Path table = Files.writeString(folder.resolve("responses.csv"), "subject,stimulus,response\n".repeat(20));
        for (Path file : List.of(table, runScript("other.db", "CREATE TABLE trial (x)"))) {
            byte[] before = Files.readAllBytes(file);
            assertThatThrownBy(() -> Database.openOrCreate(file))
                    .isInstanceOf(InputException.class)
                    .hasMessageContaining("not a database that roam serve wrote");
            assertThat(file).hasBinaryContent(before);
        }
        Database.openOrCreate(folder.resolve("newer.db")).close();
        Path newer = runScript("newer.db", "PRAGMA user_version = " + (Database.VERSION + 1));
        assertThatThrownBy(() -> Database.open(newer)).hasMessageContaining("a newer Roam");
        assertThatThrownBy(() -> Database.open(folder.resolve("missing.db"))).hasMessageContaining("no such database");
    }

    @Test
    void aFullDiskAcknowledgesNothingAndTheSameTrialsAreTakenLater() {
        Experiment experiment = Lab.experiment(folder, FISH + "task = 'pairs'");
        try (Database database = Database.openOrCreate(folder.resolve("a ?#% name.db"));
                var store = new GroupCommit(database)) {
            new StoredDesign(database).admit(experiment);
            new Enrolment(database, experiment).enrol("hash", new Enrolment.Request("s1", ""));
            var sessions = new Sessions(database, experiment);
            List<TrialReport> reports = IntStream.rangeClosed(1, 1200)
                    .mapToObj(number -> report(number, 5))
                    .toList();

            database.count("PRAGMA max_page_count = 1");
            assertThatThrownBy(() -> store.run(() -> sessions.record("hash", reports)))
                    .isInstanceOf(UncheckedIOException.class)
                    .hasMessageContaining("the disk is full");
            assertThat(database.count("SELECT count(*) FROM trial")).isZero();

            database.count("PRAGMA max_page_count = 100000");
            assertThat(store.run(() -> sessions.record("hash", reports))).isEqualTo(1200);
            assertThat(database.count("SELECT count(*) FROM trial")).isEqualTo(1200);
        }
    }
}
