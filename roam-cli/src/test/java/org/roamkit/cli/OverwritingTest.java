package org.roamkit.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** No command loses a user's file. */
class OverwritingTest {
    @TempDir
    static Path inputs;

    @TempDir
    Path out;

    /** In a command, @ stands for the folder of inputs. */
    private static Object[] words(String command, Path out) {
        return Stream.concat(
                        Stream.of(command.split(" "))
                                .map(word -> word.startsWith("@") ? inputs.resolve(word.substring(1)) : word),
                        Stream.of("--out", out))
                .toArray();
    }

    @BeforeAll
    static void makeInputs() {
        Run.ok(words("simulate experiment1 --set fish --model pbi --subjects 1", inputs.resolve("study")));
        Run.ok(words("fit @study --models pbi --no-report", inputs.resolve("fits")));
    }

    /** Where a command has an input that only its work finds wanting, the message shows that the refusal came first. */
    @ParameterizedTest
    @CsvSource({
        "fit @study, parameters.csv",
        "fit @study, report.html",
        "fit @study, run.json",
        "fit @study, figures/any.svg",
        "predict @fits --stimuli @study, predictions.csv",
        "recover @study --simulations 100000, confusion.csv",
        "simulate @study --model gcm --subjects 100000000, truth.csv",
        "stimuli experiment1, images/fish/any.png",
        "scale @study/truth.csv, space.csv",
        "reproduce --model nonsense, simulated/pairs/pairs.csv",
        "reproduce --model nonsense, fits/experiment1/fits.csv"
    })
    void aCommandRefusesBeforeItWorks(String command, String name) throws IOException {
        Path mine = out.resolve(name);
        Files.createDirectories(mine.getParent());
        Files.writeString(mine, "mine");
        assertThat(Run.refused(words(command, out))).contains(name + " (which Roam has no record of writing)");
        assertThat(mine).hasContent("mine");
        assertThat(out.toFile().list()).hasSize(1);
    }

    @Test
    void aSimulationReplacesOnlyASimulationOfItsTask() throws IOException {
        String simulate = "simulate @study --model pbi --subjects 1";
        Run.ok(words(simulate, out));
        Run.ok("fit", out, "--models", "pbi", "--no-report", "--out", out);
        Run.ok(words(simulate + " --seed 2", out));
        assertThat(Run.refused(words(simulate + " --task pairs", out))).contains("responses.csv", "task's data");
        Files.writeString(out.resolve("responses.csv"), "real");
        assertThat(Run.refused(words(simulate, out))).contains("responses.csv (changed since");
        assertThat(out.resolve("responses.csv")).hasContent("real");
        assertThat(out.resolve("fits.csv")).exists();
    }
}
