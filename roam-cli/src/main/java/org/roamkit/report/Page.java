package org.roamkit.report;

import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.roamkit.io.OutputFolder;

/**
 * A report.
 *
 * @param about a line under the title
 * @param isSimulated whether it rests on simulated observers, which the page and every file of it then say
 */
record Page(String title, String about, boolean isSimulated, List<Block> blocks) {
    static final String FILE = "report.html";

    /** What to call a study, given its files: their folder's name, which unlike its path tells nothing of a machine. */
    static String titled(String job, List<Path> inputs) {
        if (inputs.isEmpty()) {
            return job;
        }
        Path file = inputs.getFirst().toAbsolutePath().normalize();
        boolean isOneOfMany = inputs.size() > 1 || file.endsWith("stimuli.csv");
        Path name = (isOneOfMany && file.getParent() != null ? file.getParent() : file).getFileName();
        return name == null ? job : job + ": " + name;
    }

    /** Draws the figures, on all cores, and writes report.html, figures/ and tables/. */
    void write(OutputFolder folder) {
        List<Block> all = blocks.stream().flatMap(Page::unfold).toList();
        all.parallelStream().forEach(block -> {
            if (block instanceof Figure figure) {
                figure.draw(isSimulated);
                folder.text(figure.file(), figure.svg());
            } else if (block instanceof Grid grid && !grid.file().isEmpty()) {
                folder.text(grid.file(), Latex.of(grid, isSimulated));
            }
        });
        var html = new StringOutput();
        TemplateEngine.createPrecompiled(
                        null, ContentType.Html, Page.class.getClassLoader(), Page.class.getPackageName())
                .render("page.jte", this, html);
        folder.text(FILE, html.toString());
    }

    private static Stream<Block> unfold(Block block) {
        return block instanceof Block.Folded folded ? folded.blocks().stream().flatMap(Page::unfold) : Stream.of(block);
    }
}
