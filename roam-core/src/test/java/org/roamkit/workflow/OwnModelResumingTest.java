package org.roamkit.workflow;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.roamkit.ManualsModels;
import org.roamkit.fit.Search;
import org.roamkit.model.Model;

/** A run must not carry on from the work of another version of a user's model. */
@Tag("slow")
class OwnModelResumingTest {
    @TempDir
    Path dir;

    /** Prints the fingerprint of a job for each spec. */
    static final class Probe {
        static void main(String[] specs) {
            for (String spec : specs) {
                IO.println(
                        Fingerprint.of(new FitStudy.FitJob(List.of(), List.of(Model.parse(spec)), Search.DEFAULT), 1));
            }
        }
    }

    /** Of gcm and of nearest, in a Java of its own. */
    private static List<String> fingerprints(Path models) throws IOException, InterruptedException {
        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-cp",
                        System.getProperty("java.class.path") + File.pathSeparator + models,
                        Probe.class.getName(),
                        "gcm",
                        "nearest")
                .redirectErrorStream(true)
                .start();
        String printed = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(process.waitFor()).as(printed).isZero();
        return printed.lines().toList();
    }

    @Test
    void aChangeToAModelChangesTheFingerprintOfItsJobsAlone() throws IOException, InterruptedException {
        Path jar = ManualsModels.build(dir.resolve("old"), source -> source);
        Path changed = ManualsModels.build(dir.resolve("new"), source -> source.replace("Math.min", "Math.max"));
        List<String> before = fingerprints(jar);
        assertThat(fingerprints(Files.copy(jar, dir.resolve("moved.jar")))).isEqualTo(before);
        List<String> after = fingerprints(changed);
        assertThat(after.getFirst()).isEqualTo(before.getFirst());
        assertThat(after.getLast()).isNotEqualTo(before.getLast());

        List<String> unpacked = fingerprints(dir.resolve("old/classes"));
        Files.writeString(dir.resolve("old/classes/fits.csv"), "a result");
        assertThat(fingerprints(dir.resolve("old/classes"))).isEqualTo(unpacked);
        assertThat(fingerprints(dir.resolve("new/classes"))).isNotEqualTo(unpacked);
    }
}
