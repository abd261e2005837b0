package org.roamkit.manual;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.roamkit.manual.Page.Block;

/** The manual's fragments of Java compile. Its whole programs are run by {@link ExamplesTest}. */
@Tag("slow")
class JavaExamplesTest {
    private static final String IMPORTS = Stream.of(
                    "inference",
                    "io",
                    "numeric",
                    "paper",
                    "scaling",
                    "stimulus",
                    "study",
                    "table",
                    "vision",
                    "workflow")
            .map("import org.roamkit.%s.*;\n"::formatted)
            .collect(Collectors.joining("", "import java.awt.image.BufferedImage;\n", ""));

    static Stream<Page> pages() throws IOException {
        return Page.all().stream().filter(page -> !fragmentsOf(page).isEmpty());
    }

    private static String fragmentsOf(Page page) {
        return page.blocks().stream()
                .filter(block -> block.language().equals("java") && block.file().isEmpty())
                .map(Block::text)
                .collect(Collectors.joining());
    }

    @ParameterizedTest
    @MethodSource("pages")
    void theFragmentsCompile(Page page, @TempDir Path scratch) throws IOException {
        // The fields are what the pages' prose leaves to the reader.
        String source =
                IMPORTS + "Path path;\nStudyFits fits;\nvoid main() throws Exception {\n" + fragmentsOf(page) + "}\n";
        Path file = Files.writeString(scratch.resolve("Fragments.java"), source);
        var errors = new ByteArrayOutputStream();

        int status = ToolProvider.getSystemJavaCompiler().run(null, null, errors, "-proc:none", file.toString());

        assertThat(status)
                .as("%s: %s", page, errors.toString(StandardCharsets.UTF_8))
                .isZero();
    }
}
