package org.roamkit.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.roamkit.Damage;
import org.roamkit.InputException;
import org.roamkit.io.DesignSource;
import org.roamkit.io.StudyReader;
import org.roamkit.lab.ExperimentFile;
import org.roamkit.table.ReadOptions;

/** Design and experiment files with seeded damage are read or refused with a message, and never crash. */
final class DamagedSettingsTest {
    @TempDir
    Path folder;

    @Test
    void designFiles() throws IOException {
        String valid = """
                kind = "cartoon"
                rotations = [0, 45]
                transfer = "rest"
                [grid]
                EH = [0.2, 0.4, 0.6]
                ES = [2.0, 2.2, 2.4]
                [constants]
                mouth_curvature = 0
                [categories]
                A = [[-1, 1], [-1, 0]]
                B = [[1, -1], [1, 0]]
                """;
        fuzz(valid, file -> DesignSource.open(file, null));
    }

    @Test
    void distributionsAndPhases() throws IOException {
        fuzz("""
        kind = "gabor"
        features = ["frequency", "orientation"]
        sample = 10
        categories.A = {mean = [8, 45], sd = [1, 10], correlation = 0.5, weight = 2}
        categories.B = [{mean = [12, 45], covariance = [[1, 0], [0, 100]]}]
        """, file -> DesignSource.open(file, null));
        fuzz("""
        stimuli = "shepard"
        ends_with_response = true
        conditions.a = {sets = ["type1"], feedback_validity = 0.8}
        [[phases]]
        blocks = 2
        feedback = true
        [[phases]]
        name = "test"
        repeats = 1
        """, file -> DesignSource.ofExperiment(file, null, new StudyReader(), ReadOptions.DETECT));
    }

    @Test
    void experimentFiles() throws IOException {
        String valid = """
                stimuli = "experiment1"
                sets = ["fish"]
                seed = 19
                stimulus_ms = 900
                completion_link = "https://example.org/done?id={id}"
                [categorization]
                keys = ["f", "j"]
                block_trials = 10
                criterion = 0.9
                repeats = 1
                """;
        fuzz(
                valid,
                file -> ExperimentFile.open(file, new ExperimentFile.Choices(null, null, null, ReadOptions.DETECT)));
    }

    private void fuzz(String valid, Consumer<String> open) throws IOException {
        Path file = folder.resolve("settings.toml");
        open.accept(Files.writeString(file, valid).toString());
        var random = new Random(1);
        int rounds = Integer.getInteger("roam.fuzz", 200);
        int refused = 0;
        for (int round = 0; round < rounds; round++) {
            try {
                open.accept(Files.writeString(file, Damage.to(valid, random)).toString());
            } catch (InputException e) {
                assertThat(e.getMessage().lines()).as(e.getMessage()).hasSizeBetween(1, 2);
                refused++;
            }
        }
        assertThat(refused).isStrictlyBetween(0, rounds);
    }
}
