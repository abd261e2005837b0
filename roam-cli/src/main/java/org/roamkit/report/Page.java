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

    /** A link holds a second copy of its figure. Beyond so many bytes of those, the rest are compressed. */
    private static final int MOST_PLAIN_DOWNLOADS = 1_000_000;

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

    /** What comes before the first section, and so before the contents: the answer. */
    List<Block> opening() {
        return blocks.stream()
                .takeWhile(block -> !(block instanceof Block.Heading))
                .toList();
    }

    List<Block> sections() {
        return blocks.subList(opening().size(), blocks.size());
    }

    List<Block.Heading> headings() {
        return only(Block.Heading.class, blocks.stream());
    }

    private static <T> List<T> only(Class<T> kind, Stream<Block> among) {
        return among.filter(kind::isInstance).map(kind::cast).toList();
    }

    /** Draws the figures, on all cores, and writes report.html, figures/ and tables/. */
    void write(OutputFolder folder) {
        blocks.stream().flatMap(Page::unfold).toList().parallelStream().forEach(block -> {
            if (block instanceof Figure figure) {
                figure.draw(isSimulated);
                folder.text(figure.file(), figure.svg());
            } else if (block instanceof Grid grid && !grid.file().isEmpty()) {
                String latex = Latex.of(grid, isSimulated);
                grid.offer(latex);
                folder.text(grid.file(), latex);
            }
        });
        offerFigures();
        var html = new StringOutput();
        TemplateEngine.createPrecompiled(
                        null, ContentType.Html, Page.class.getClassLoader(), Page.class.getPackageName())
                .render("page.jte", this, html);
        folder.text(FILE, html.toString());
    }

    /** Those that are not folded come first, as the likeliest to be wanted. */
    private void offerFigures() {
        long bytes = 0;
        Stream<Block> openFirst = Stream.concat(blocks.stream(), blocks.stream().flatMap(Page::unfold));
        for (Figure figure :
                only(Figure.class, openFirst.filter(Figure.class::isInstance).distinct())) {
            bytes += figure.svg().length();
            figure.offer(bytes > MOST_PLAIN_DOWNLOADS);
        }
    }

    private static Stream<Block> unfold(Block block) {
        return block instanceof Block.Folded folded ? folded.blocks().stream().flatMap(Page::unfold) : Stream.of(block);
    }
}
