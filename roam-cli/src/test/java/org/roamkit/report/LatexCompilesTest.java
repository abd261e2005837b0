package org.roamkit.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.roamkit.cli.Run;

/** Needs pdflatex and pdftotext. */
@Tag("latex")
class LatexCompilesTest {
    @TempDir
    Path temp;

    @Test
    void everyTableCompilesAndFitsItsPage() throws Exception {
        List<String> subjects = Stream.concat(
                        Stream.of("a_b%&#", "[x]~^\\relax", "*{$}|", "Zoë ą β 中😀", "long_".repeat(12), Studies.SCRIPT),
                        IntStream.range(0, 40).mapToObj(i -> "p" + i))
                .toList();
        Path study = Studies.write(temp.resolve("study"), subjects, List.of("x_1%", "y&z#"), List.of("A$", "B_"));
        Run.ok("fit", study, "--models", "gcm,pbi,pbi:features=y&z#", "--by", "block", "--out", temp.resolve("fit"));
        Run.ok(
                "recover",
                study,
                "--models",
                "pbi,pbi:features=y&z#",
                "--simulations=3",
                "--out",
                temp.resolve("recover"));
        Run.ok("population", study, "--models", "pbi", "--condition", "block", "--out", temp.resolve("population"));
        Run.ok("learn", Run.ROOT.resolve("examples/shepard"), "--models", "delta", "--out", temp.resolve("learn"));
        Run.ok("reproduce", "--data", Studies.hostile(temp.resolve("small")), "--out", temp.resolve("paper"));

        String inputs;
        try (Stream<Path> files = Files.walk(temp)) {
            inputs = files.filter(file -> file.toString().endsWith(".tex"))
                    .map(file -> "\\input{" + temp.relativize(file) + "}\\clearpage\n")
                    .sorted()
                    .collect(Collectors.joining());
        }
        assertThat(inputs).contains("group-tests.tex", "people.tex", "confusion.tex", "population.tex", "table2.tex");
        Files.writeString(
                temp.resolve("all.tex"),
                "\\documentclass{article}\\usepackage{booktabs}\\begin{document}\\listoftables\n" + inputs
                        + "\\end{document}\n");

        String log = run("pdflatex", "-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape", "all.tex");
        assertThat(log.lines())
                .noneMatch(line -> line.contains("Float too large")
                        || line.matches("Overfull \\\\hbox \\(([4-9]\\d|\\d{3,})\\..*"));
        // LaTeX's default font draws an underscore as a rule, which is no text.
        assertThat(run("pdftotext", "all.pdf", "-")).containsPattern("a.?b%&#").contains("[U+4E2D]", "p39");
    }

    private String run(String... command) throws Exception {
        Process process = new ProcessBuilder(command)
                .directory(temp.toFile())
                .redirectErrorStream(true)
                .start();
        process.getOutputStream().close();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(process.waitFor())
                .as(output.substring(Math.max(0, output.length() - 1500)))
                .isZero();
        return output;
    }
}
