package org.roamkit.manual;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.roamkit.manual.Page.Block;

/** Every command of the manual runs, and prints what its page shows. {@code -Dpages=REGEX} chooses pages. */
@Tag("slow")
class ExamplesTest {

    private static final String PACKAGES_STEP = ".ci/steps/75-packages";

    private static Terminal terminal;

    @BeforeAll
    static void open(@TempDir Path scratch) throws IOException, InterruptedException {
        terminal = new Terminal(scratch);
    }

    @AfterAll
    static void close() {
        terminal.close();
    }

    static Stream<Page> pages() throws IOException {
        String chosen = System.getProperty("pages");
        return Page.all().stream().filter(page -> chosen == null || page.name().matches(".*(" + chosen + ").*"));
    }

    @ParameterizedTest
    @MethodSource("pages")
    void theCommandsRunAndPrintWhatIsShown(Page page) throws IOException, InterruptedException {
        assertThat(page.prose())
                .withFailMessage("%s has an indented command, which no test would run; put it into an sh block", page)
                .doesNotContainPattern("(?m)^ {4,}(\\$ )?(\\./)?roam ");
        List<Block> followed = new ArrayList<>();
        for (Block block : page.blocks()) {
            if (block.runner().isPresent()) {
                assertIsRunBy(block.runner().get(), page, block);
            } else if (block.isShell() || block.file().isPresent()) {
                followed.add(block);
            } else if (List.of("python", "r").contains(block.language())) {
                assertThat(Files.readString(Page.ROOT.resolve(PACKAGES_STEP)))
                        .withFailMessage("%s does not run the %s blocks of %s", PACKAGES_STEP, block.language(), page)
                        .containsPattern("for page in.* %s[ ;].*\\n *blocks %s "
                                .formatted(Path.of(page.name()).getFileName(), block.language()));
            }
        }
        Map<Block, String> printed = terminal.follow(page, followed);

        String latest = null;
        List<String> outdated = new ArrayList<>();
        for (Block block : page.blocks()) {
            if (latest == null || !block.isOutput()) {
                latest = block.isShell() ? printed.get(block) : null;
            } else if (!shows(block.text(), latest)) {
                outdated.add("%s, line %d, shows\n%sbut the commands print\n%s"
                        .formatted(page, block.line(), block.text(), latest));
            }
        }
        assertThat(outdated).withFailMessage("%s", String.join("\n", outdated)).isEmpty();
    }

    /** The runner takes the block from the page, and so names the page, or it has each of the commands itself. */
    private static void assertIsRunBy(String runner, Page page, Block block) throws IOException {
        String source = Files.readString(Page.ROOT.resolve(runner));
        if (!source.contains(page.name())) {
            block.text()
                    .lines()
                    .map(line -> line.replaceAll("(^| +)# .*", ""))
                    .filter(command -> !command.equals(runner))
                    .forEach(command -> assertThat(source).as(runner).contains(command));
        }
    }

    /** Whether the passages between any "..." were printed, in order, however their lines are broken. */
    private static boolean shows(String shown, String printed) {
        String all = oneLine(printed);
        int from = 0;
        for (String passage : shown.split("\\.\\.\\.", -1)) {
            if (!passage.isBlank()) {
                int at = all.indexOf(oneLine(passage), from);
                if (at < 0) {
                    return false;
                }
                from = at + oneLine(passage).length();
            }
        }
        return true;
    }

    private static String oneLine(String text) {
        return text.strip().replaceAll("\\s+", " ");
    }
}
