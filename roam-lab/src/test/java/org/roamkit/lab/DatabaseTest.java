package org.roamkit.lab;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.roamkit.lab.Lab.column;
import static org.roamkit.lab.Lab.ok;
import static org.roamkit.lab.Lab.report;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.codec.digest.DigestUtils;
import org.junit.jupiter.api.Tag;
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
                            folder, "stimuli = 'faces.csv'\nkind = 'brunswik'\nblock_trials = 4\ntask = '" + task + "'")
                    .with(ExperimentFile.Defaults.OF_0_1_0);
            try (Database database = Database.openOrCreate(file)) {
                new StoredDesign(database).admit(experiment);
                var replay = experiment.begin("simulated-1", "", "");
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

    private static List<String> rowsOf(Path file, String query) {
        try (Database database = Database.open(file)) {
            return database.list(query, row -> row.getString(1));
        }
    }

    @Test
    void theUpgradeKeepsEveryValueAndAnExportLeavesTheFileAlone() throws IOException, SQLException {
        Path file = stored("lab.db", "");
        List<String> everything = List.of(
                "SELECT json_array(session, number, phase, block, stimuli, category, response, rt_ms, display_ms, focus_lost, shown, stored) FROM trial",
                "SELECT json_array(id, subject, task, set_name, keys, token_sha256, met_criterion, started, finished) FROM session",
                "SELECT json_array(set_name, position, id, categories, features, picture_sha256) FROM stimulus",
                "SELECT json_array(name, features, categories) FROM stimulus_set",
                "SELECT json_array(name, link_code) FROM task");
        List<List<String>> before =
                everything.stream().map(query -> rowsOf(file, query)).toList();
        byte[] bytes = Files.readAllBytes(file);
        Lab.export(file, folder.resolve("before"));
        assertThat(file).hasBinaryContent(bytes);

        Database.openOrCreate(file).close();
        assertThat(rowsOf(file, "PRAGMA user_version")).containsExactly("2");
        assertThat(everything.stream().map(query -> rowsOf(file, query))).isEqualTo(before);
        // Ten blocks of 4 and seven passes through 4 stimuli; 16 pairs three times; 6 triads.
        assertThat(rowsOf(file, "SELECT most_trials FROM session ORDER BY id")).containsExactly("68", "48", "6");
        Lab.export(file, folder.resolve("after"));
        for (String table : List.of("stimuli.csv", "participants.csv", "responses.csv", "pairs.csv", "triads.csv")) {
            assertThat(folder.resolve("after").resolve(table))
                    .hasSameTextualContentAs(folder.resolve("before").resolve(table));
        }
        assertThat(column(Lab.rows(folder.resolve("after/responses.csv")), "feedback_by"))
                .containsExactly("tone", "tone", "tone", "tone", "none", "none");
        assertThat(column(Lab.rows(folder.resolve("after/pairs.csv")), "input")).containsExactly("key", "", "key");
    }

    @Test
    void anUpgradeThatFailsChangesNothing() throws IOException, SQLException {
        Path file = stored("lab.db", "ALTER TABLE trial ADD size_px INTEGER;");
        byte[] bytes = Files.readAllBytes(file);
        assertThatThrownBy(() -> Database.openOrCreate(file)).hasMessageContaining("size_px");
        assertThat(file).hasBinaryContent(bytes);
    }

    @Test
    void aStudyBegunInVersion1CarriesOnAsItBegan() throws IOException, SQLException {
        String token = Secrets.token();
        stored(
                "lab.db",
                "DELETE FROM trial WHERE session = 1 AND number > 1; UPDATE session SET met_criterion = 0, token_sha256 = '"
                        + DigestUtils.sha256Hex(token) + "' WHERE id = 1;");
        // That release took no notice of the column shown.
        Files.writeString(
                folder.resolve("faces.csv"),
                "stimulus,category,shown,EH\na,A,50,0.3\nb,A,1,0.35\nc,B,1,0.5\nd,,0,0.42\n");
        String settings = "stimuli = 'faces.csv'\nkind = 'brunswik'\nblock_trials = 4\n";
        for (int start = 0; start < 2; start++) {
            try (var lab = new Lab(folder, settings)) {
                assertThat(lab.server.participantsLink()).contains("4b175aec499e15aa");
                assertThat(lab.standing(token)
                                .get("upcoming")
                                .findValues("stimuli")
                                .toString())
                        .isEqualTo("[[1], [2], [1]]");
                assertThat(lab.standing(lab.enrol("new" + start))
                                .at("/phase/feedback")
                                .asString())
                        .isEqualTo("tone");
                assertThat(ok(lab.send("GET", "experiment", "", "")).toString())
                        .contains("\"needsKeyboard\":true", "\"tooSlowMs\":0", "\"needsSound\":true");
            }
        }
        assertThatThrownBy(() -> new Lab(folder, settings + "feedback = 'both'"))
                .hasMessageContaining("feedback = tone, not both");
        assertThatThrownBy(() -> new Lab(folder, settings + "fixation_ms = 500"))
                .hasMessageContaining("no fixation_ms, not 500");
        try (var lab = new Lab(folder, settings)) {
            // As that release's page left it in the browser's storage.
            ok(
                    lab.send(
                            "POST",
                            "trials",
                            token,
                            "{\"trials\":[{\"number\":2,\"response\":0,\"rtMs\":9.5,\"displayMs\":null,\"focusLost\":false,\"shown\":0}]}"));
            assertThat(column(lab.exported("responses.csv"), "input")).containsExactly("key", "key");
        }
    }

    @Test
    void invisibleCharactersInVersion1IdsAreSpeltOut() throws SQLException {
        Path file = stored(
                "lab.db",
                "UPDATE session SET subject = char(160) WHERE id = 1; UPDATE session SET subject = subject || char(160) WHERE id = 2;");
        Lab.export(file, folder.resolve("out"));
        assertThat(column(Lab.rows(folder.resolve("out/participants.csv")), "subject"))
                .containsExactlyInAnyOrder("<U+00A0>", "simulated-1<U+00A0>", "simulated-1");
        assertThat(Erasure.erase(file, "simulated-1<U+00A0>").trials()).isEqualTo(3);
    }

    /** Exports a database in a process of its own. */
    static final class Exporter {
        static void main(String[] arguments) {
            Lab.export(Path.of(arguments[0]), Path.of(arguments[1]));
        }
    }

    /** Returns what it printed. Root may write anywhere, so its process gives that right up. */
    private String exportApart(Path file, Path temporary) throws IOException {
        List<String> command = new ArrayList<>();
        if (System.getProperty("user.name").equals("root")) {
            command.addAll(List.of("setpriv", "--bounding-set=-dac_override", "--inh-caps=-all"));
        }
        command.addAll(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--enable-native-access=ALL-UNNAMED",
                "-Djava.io.tmpdir=" + temporary,
                "-cp",
                System.getProperty("java.class.path"),
                Exporter.class.getName(),
                file.toString(),
                folder.resolve("out").toString()));
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        return process.inputReader().readAllAsString();
    }

    @Test
    @Tag("slow")
    void aClosedDatabaseIsExportedFromAFolderThatCannotBeWritten() throws IOException, SQLException {
        Path archive = Files.createDirectory(folder.resolve("archive"));
        List<Path> files =
                List.of(stored("archive/old.db", "PRAGMA journal_mode = WAL;"), stored("archive/new.db", ""));
        Database.openOrCreate(files.getLast()).close();
        files.forEach(file -> assertThat(file.toFile().setReadOnly()).isTrue());
        assertThat(archive.toFile().setReadOnly()).isTrue();
        for (Path file : files) {
            assertThat(exportApart(file, folder)).doesNotContain("Exception");
            assertThat(Lab.rows(folder.resolve("out/responses.csv"))).hasSize(6);
        }
        assertThat(archive.toFile().list()).hasSize(2);
        assertThat(archive.toFile().setWritable(true)).isTrue();
    }

    @Test
    @Tag("slow")
    void anUnusableTemporaryFolderIsNamed() throws IOException, SQLException {
        Path missing = folder.resolve("no-such-folder");
        assertThat(exportApart(stored("lab.db", ""), missing))
                .contains("the temporary folder " + missing, "ROAM_JAVA_OPTS");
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
            new Enrolment(database, experiment).enrol("hash", new Enrolment.Request("s1", "", ""));
            var sessions = new Sessions(database, experiment, experiment.wording());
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
