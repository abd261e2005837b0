package org.roamkit;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** The models of docs/adding-a-model.md, built by that page's own commands. */
public final class ManualsModels {
    private static final Path PAGE = Path.of(System.getProperty("roam.root", ".."), "docs", "adding-a-model.md");

    private ManualsModels() {}

    public static List<String> blocks(String language) throws IOException {
        return Pattern.compile("```" + language + "\n(.*?)```", Pattern.DOTALL)
                .matcher(Files.readString(PAGE))
                .results()
                .map(block -> block.group(1))
                .toList();
    }

    /** Saves the page's Java files in the folder, each with this change, and returns the jar. */
    public static Path build(Path folder, UnaryOperator<String> change) throws IOException, InterruptedException {
        Files.createDirectories(folder);
        List<String> names = List.of("Nearest.java", "Drift.java", "Compare.java");
        assertThat(blocks("java")).hasSameSizeAs(names);
        for (int i = 0; i < names.size(); i++) {
            Files.writeString(
                    folder.resolve(names.get(i)), change.apply(blocks("java").get(i)));
        }
        String commands = blocks("sh").getFirst().replace("'target/app/lib/*'", "\"$ROAM\"");
        var shell = new ProcessBuilder("sh", "-ec", commands + "printf %s \"$ROAM_CLASSPATH\"");
        shell.environment().put("ROAM", System.getProperty("java.class.path"));
        shell.environment()
                .merge(
                        "PATH",
                        Path.of(System.getProperty("java.home"), "bin").toString(),
                        (path, jdk) -> jdk + File.pathSeparator + path);
        Process process =
                shell.directory(folder.toFile()).redirectErrorStream(true).start();
        String printed = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(process.waitFor()).as(printed).isZero();
        return Path.of(printed);
    }
}
