package org.roamkit.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import javax.imageio.ImageIO;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StimuliCommandTest {
    private static final String DESIGN = """
            kind = "fish"
            [grid]
            TF = [-0.5, 0, 0.5]
            DF = [-0.2, 0, 0.2]
            [categories]
            A = [[-1, -1], [1, 1]]
            B = [[-1, 1], [1, -1]]
            """;

    @TempDir
    Path folder;

    private Path out() {
        return folder.resolve("out");
    }

    private Path write(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }

    @Test
    void shepardsTypesAreThoseOfTheExample(@TempDir Path out) {
        Run.ok("stimuli", "shepard", "--format", "svg", "--out", out);
        List<Map<String, String>> rows = Run.rows(out.resolve("stimuli.csv"));
        rows.forEach(row -> row.remove("image"));
        assertThat(rows).isEqualTo(Run.rows(Run.ROOT.resolve("examples/shepard/stimuli.csv")));
    }

    @Test
    void aBuiltInDesignFeedsHmaxUnedited() {
        assertThat(Run.ok("stimuli", "experiment1", "--out", out()))
                .contains("fish: 20 fish stimuli; categories A and B are linearly separable");
        assertThat(out().resolve("images/fish/f20.svg")).exists();
        assertThat(out().resolve("sheets/overlay-cartoon.svg")).exists();

        assertThat(Run.ok("hmax", out(), "--out", folder.resolve("space")))
                .contains("variance explained", "correlation of distances", "TF 0.9");
        assertThat(Run.rows(folder.resolve("space/space.csv")))
                .hasSize(100)
                .allSatisfy(row -> assertThat(row.get("pc4")).isNotEmpty());
    }

    @Test
    void aDesignFileIsTurnedAndFilledIn() throws IOException {
        Path design = write("xor.toml", "rotations = [0, 90]\ntransfer = \"rest\"\n" + DESIGN);

        assertThat(Run.ok("stimuli", design, "--out", out()))
                .contains("rot90: 9 fish stimuli", "not linearly separable");

        assertThat(Run.rows(out().resolve("stimuli.csv")).get(9))
                .containsAllEntriesOf(Map.of("set", "rot90", "category", "A", "TF", "0.5", "DF", "-0.2"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            TF =     | TG =          | line 3: no fish parameter "TG"; did you mean TF?
            0.2]     | 2]            | line 4: DF 2 is out of range; it must be from -1 to 1
            [1, 1]   | [1, 2]        | line 6: A has the point [1, 2], but the levels of DF run from -1.0 to 1.0
            [1, 1]   | [1]           | line 6: A has the point [1]; give one level for each of the 2 dimensions
            fish     | fich          | line 1: no kind "fich"; did you mean fish?
            DF =     | tf =          | line 4: TF is given twice
            """)
    void aSlipInADesignFileIsNamed(String right, String wrong, String message) throws IOException {
        assertThat(Run.refused("stimuli", write("design.toml", DESIGN.replace(right, wrong)), "--out", out()))
                .contains(message);
        assertThat(out()).doesNotExist();
    }

    @Test
    void aSlipInATableIsNamed() throws IOException {
        Path table = write("fish.csv", "stimulus,TF\na,0\nb,1.5\n");
        assertThat(Run.refused("stimuli", table, "--kind", "fish", "--out", out()))
                .contains("fish.csv line 3", "TF 1.5 is out of range");
        assertThat(Run.refused("stimuli", table, "--kind", "cartoon", "--out", out()))
                .contains("no column holds a cartoon parameter");
        assertThat(Run.refused("stimuli", table, "--out", out())).contains("--kind");
        assertThat(Run.refused("stimuli", "experiment", "--out", out())).contains("did you mean experiment1?");
        assertThat(Run.refused("stimuli", "experiment1", "--size", 5000, "--out", out()))
                .contains("4096");
        assertThat(out()).doesNotExist();
    }

    @Test
    void drawsAtAnySizeOnWhite() throws IOException {
        Path table = write("faces.csv", "stimulus,eh,mouht\na,0.3,1\n");

        assertThat(Run.ok("stimuli", table, "--kind", "brunswik", "--size", 300, "--on-white", "--out", out()))
                .contains("\"mouht\" does not change the pictures");

        BufferedImage image = ImageIO.read(out().resolve("images/a.png").toFile());
        assertThat(image.getWidth()).isEqualTo(300);
        assertThat(image.getRaster().getSample(0, 0, 0)).isEqualTo(255);
        assertThat(image.getRaster().getSample(150, 150, 0)).isZero();
    }

    @Test
    void idsStayTextInFileNamesAndSheets() throws Exception {
        List<String> ids = List.of("../up", "a", "A", "<b>&", "con", "größe");
        Path table = write("odd.csv", "set,stimulus,TF\n..," + String.join(",0\n..,", ids) + ",0\n");

        Run.ok("stimuli", table, "--kind", "fish", "--out", out());

        List<Map<String, String>> rows = Run.rows(out().resolve("stimuli.csv"));
        assertThat(rows).extracting(row -> row.get("stimulus")).containsExactlyInAnyOrderElementsOf(ids);
        assertThat(rows)
                .extracting(row -> row.getOrDefault("image", ""))
                .allSatisfy(image -> assertThat(out().resolve(image).normalize())
                        .hasParent(out().resolve("images/__"))
                        .exists())
                .extracting(image -> image.toLowerCase(Locale.ROOT))
                .doesNotHaveDuplicates();
        var sheet = DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(out().resolve("sheets/contact-__.svg").toFile());
        assertThat(sheet.getDocumentElement().getTextContent()).contains(ids);
    }
}
