package org.roamkit.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.roamkit.Version;
import org.roamkit.model.Families;

/** What the help and the manual show really works. */
class ManualTest {
    @TempDir
    Path dir;

    @Test
    void everyCommandHasHelpWithAnExample() {
        for (String name : Roam.commandLine().getSubcommands().keySet()) {
            assertThat(Run.ok("--help")).contains("  " + name + " ");
            assertThat(Run.ok(name, "--help")).containsPattern("(?s)Examples?:.* roam " + name);
        }
        assertThat(Run.ok("--version")).isEqualToIgnoringNewLines("roam " + Version.number());
        assertThat(Run.refused("fti")).contains("did you mean fit?");
        Families.all().forEach(family -> assertThat(Run.ok("models")).contains(family.title()));
    }

    @Test
    void resultsGoIntoAFolderNamedAfterTheCommand() throws IOException, InterruptedException {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        String study = Run.ROOT.resolve("examples/shepard").toAbsolutePath().toString();
        for (String command : List.of("fit", "learn")) {
            Process process = new ProcessBuilder(
                            java,
                            "-cp",
                            System.getProperty("java.class.path"),
                            Roam.class.getName(),
                            command,
                            study,
                            "--where=subject=sim01",
                            "--where=phase=training",
                            "--models=pbi",
                            "--no-report")
                    .directory(dir.toFile())
                    .redirectErrorStream(true)
                    .start();
            String printed = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
            assertThat(process.waitFor()).as(printed).isZero();
            assertThat(dir.resolve("results").resolve(command).resolve("fits.csv"))
                    .exists();
        }
    }

    @Test
    void theExampleIsWhatItsReadmeSaysItIs() {
        Run.ok("simulate", "experiment2", "--model", "gcm", "--subjects", 1, "--out", dir);
        Stream.of("stimuli.csv", "responses.csv")
                .forEach(name -> assertThat(dir.resolve(name))
                        .hasSameTextualContentAs(
                                Run.ROOT.resolve("examples/experiment2").resolve(name)));
    }

    @Test
    void helpOnHelpIsTheOverview() {
        assertThat(Run.ok("help", "--help")).isEqualTo(Run.ok("--help"));
    }
}
