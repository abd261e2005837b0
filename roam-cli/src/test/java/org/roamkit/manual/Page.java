package org.roamkit.manual;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.roamkit.cli.Run;

/**
 * A page of the manual, as its fenced blocks and the prose around them. docs/developing.md gives the conventions.
 *
 * @param name its path from the project's root
 */
record Page(String name, String text) {
    static final Path ROOT = Run.ROOT.toAbsolutePath().normalize();

    private static final Pattern FENCE = Pattern.compile("(?ms)^( *)```(\\w*)\n(.*?)^\\1```$");
    private static final Pattern HEADING = Pattern.compile("(?m)^#+ (.*)$");
    private static final Pattern LINK = Pattern.compile("]\\(([^)\\s]+)\\)");

    /** @param lead the prose between the previous block and this one */
    record Block(int line, String language, String text, String lead) {
        private static final Pattern SAVE = Pattern.compile("[Ss]ave\\s+(?:it|this)\\s+as\\s+`?([\\w/-]+\\.\\w+)");
        private static final Pattern RUN_BY = Pattern.compile("<!-- run by (\\S+) -->\\s*$");

        boolean isShell() {
            return language.equals("sh") || language.equals("bash");
        }

        /** The file that the reader is told to save this block as. */
        Optional<String> file() {
            return SAVE.matcher(lead).results().map(found -> found.group(1)).reduce((_, last) -> last);
        }

        /** The test or CI step that runs this block, where it needs more than a folder and Roam. */
        Optional<String> runner() {
            return RUN_BY.matcher(lead).results().map(found -> found.group(1)).findFirst();
        }

        /** Whether this shows what was printed, supposing that it comes after commands. */
        boolean isOutput() {
            return (language.equals("text") || language.isEmpty())
                    && file().isEmpty()
                    && !HEADING.matcher(lead).find();
        }
    }

    static List<Page> all() throws IOException {
        try (var docs = Files.list(ROOT.resolve("docs"));
                var examples = Files.walk(ROOT.resolve("examples"))) {
            return Stream.concat(
                            Stream.of(ROOT.resolve("README.md")),
                            Stream.concat(docs, examples).sorted())
                    .filter(file -> file.toString().endsWith(".md"))
                    .map(Page::read)
                    .toList();
        }
    }

    static Page read(Path file) {
        try {
            return new Page(ROOT.relativize(file).toString(), Files.readString(file));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    List<Block> blocks() {
        List<Block> blocks = new ArrayList<>();
        Matcher fence = FENCE.matcher(text);
        for (int from = 0; fence.find(); from = fence.end()) {
            int line = (int) text.substring(0, fence.start(3)).lines().count();
            String body = fence.group(3).indent(-fence.group(1).length());
            blocks.add(new Block(line, fence.group(2), body, text.substring(from, fence.start())));
        }
        return blocks;
    }

    String prose() {
        return FENCE.matcher(text).replaceAll("");
    }

    List<String> links() {
        return LINK.matcher(prose()).results().map(link -> link.group(1)).toList();
    }

    /** What may follow # in a link to this page. */
    List<String> anchors() {
        return HEADING.matcher(prose())
                .results()
                .map(heading -> heading.group(1)
                        .toLowerCase(Locale.ROOT)
                        .replaceAll("[^\\p{L}\\p{N}_ -]", "")
                        .replace(' ', '-'))
                .toList();
    }

    @Override
    public String toString() {
        return name;
    }
}
