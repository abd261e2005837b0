package org.roamkit.lab;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.awt.Color;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.roamkit.InputException;
import org.roamkit.io.ImageFile;

class ExperimentFileTest {
    @TempDir
    Path folder;

    @Test
    void theDefaultsAreThePapers() {
        assertThat(ExperimentFile.open("experiment1", Lab.AS_IN_FILE).settings())
                .containsEntry("stimulus_ms", "2000")
                .containsEntry("blank_ms", "2000")
                .containsEntry("block_trials", "100")
                .containsEntry("criterion", "0.85");
        assertThat(Lab.experiment(folder, "stimuli = 'experiment1'\ntask = 'pairs'")
                        .summary())
                .endsWith("1200 trials (80 min)");
        assertThat(Lab.experiment(folder, "stimuli = 'experiment1'\ntask = 'triads'")
                        .summary())
                .endsWith("1710 trials (114 min)");
    }

    @Test
    void aTasksOwnTablePrevails() {
        Experiment experiment = Lab.experiment(folder, """
                stimuli = "experiment1"
                task = "triads"
                blank_ms = 500
                stimulus_ms = 500
                text.consent = "For all"
                [triads]
                stimulus_ms = 900
                keys = ["ArrowLeft", "ArrowRight"]
                text.instructions = "For triads"
                [pairs]
                blank_ms = 7
                """);
        assertThat(experiment.settings()).containsEntry("stimulus_ms", "900").containsEntry("blank_ms", "500");
        assertThat(experiment.allocations())
                .hasSize(5)
                .allMatch(each -> each.keys().equals(List.of("arrowleft", "arrowright")));
        assertThat(experiment.wording().text())
                .containsEntry("consent", "For all")
                .containsEntry("instructions", "For triads");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            stimulus_sm = 500 | line 2: no setting "stimulus_sm"; did you mean stimulus_ms?
            stimulus_ms = 2 | line 2: stimulus_ms must be from 10
            criterion = 85 | line 2: criterion is a share
            keys = ['f', 'F'] | line 2: key "F" is listed twice
            keys = ['left', 'j'] | line 2: key "left" is not one character
            keys = ['a', 'b', 'c'] | 2 responses but 3 keys
            sets = ['fsh'] | did you mean fish?
            text.concent = 'x' | did you mean consent?
            pairs.repeat = 1 | did you mean repeats?
            completion_link = 'javascript:alert(1)' | is not an address
            too_slow_ms = 1 | too_slow_ms must be from 10
            needs_keyboard = 'maybe' | needs_keyboard
            folders = 'category' | categories
            repeats = 2000 | past the limit of 20000
            """)
    void aMistakeIsNamed(String line, String message) {
        assertThatThrownBy(() -> Lab.experiment(folder, "stimuli = 'experiment1'\n" + line))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message);
    }

    @Test
    void theBackgroundIsOneOnWhichTransparentPicturesShow() throws IOException {
        String settings = "stimuli = 'bars'\ntask = 'pairs'\n";
        Lab.bar(folder.resolve("bars/a.png"), 80, 60, Color.RED);
        Lab.bar(folder.resolve("bars/b.png"), 80, 60, Color.BLUE);
        assertThat(Lab.experiment(folder, settings).settings()).containsEntry("background", "black");

        Lab.bar(folder.resolve("bars/dark.png"), 80, 60, new Color(20, 20, 20));
        Experiment onWhite = Lab.experiment(folder, settings);
        assertThat(onWhite.settings()).containsEntry("background", "white");
        assertThat(onWhite.notes().toString()).contains("dark.png");
        assertThat(Lab.experiment(folder, settings + "background = 'black'")
                        .notes()
                        .toString())
                .contains("Warning", "dark.png");

        Lab.bar(folder.resolve("bars/light.png"), 80, 60, Color.WHITE);
        assertThat(Lab.experiment(folder, settings).settings()).containsEntry("background", "grey");
        Lab.bar(folder.resolve("bars/middle.png"), 80, 60, Color.GRAY);
        assertThatThrownBy(() -> Lab.experiment(folder, settings))
                .hasMessageContainingAll("dark.png", "without transparency");
    }

    private List<String> filed(String settings) {
        return Lab.experiment(folder, "stimuli = 'photos'\n" + settings).sets().stream()
                .flatMap(set -> set.stimuli().stream().map(each -> set.name() + ":" + each.id() + each.categories()))
                .toList();
    }

    @Test
    void aFolderIsACategory() throws IOException {
        for (String name : List.of("cat/tom", "dog/rex", "Test/fox", "owl")) {
            Lab.bar(folder.resolve("photos/" + name + ".png"), 80, 60, Color.RED);
        }
        assertThat(filed("")).containsExactly(":fox[]", ":owl[]", ":rex[dog]", ":tom[cat]");
        Lab.bar(folder.resolve("photos/dog/tom.png"), 80, 60, Color.RED);
        assertThat(filed(""))
                .containsExactlyInAnyOrder(":Test/fox[]", ":owl[]", ":dog/rex[dog]", ":dog/tom[dog]", ":cat/tom[cat]");
        assertThat(filed("task = 'pairs'\nfolders = 'categories'")).isEqualTo(filed(""));
        assertThat(filed("task = 'pairs'\nsets = ['dog']")).containsExactly("dog:rex[]", "dog:tom[]");
        assertThatThrownBy(() -> Lab.experiment(folder, "stimuli = 'photos/dog'"))
                .hasMessageContaining("a folder of its own");
    }

    @Test
    void foldersAboveTheCategoriesAreSets() throws IOException {
        for (String name : List.of("pets/cat/a", "pets/dog/b", "pets/c", "birds/owl/a", "birds/tit/b")) {
            Lab.bar(folder.resolve("photos/" + name + ".png"), 80, 60, Color.RED);
        }
        assertThat(filed("")).containsExactly("birds:a[owl]", "birds:b[tit]", "pets:a[cat]", "pets:b[dog]", "pets:c[]");
    }

    @Test
    void ownImagesComeFromAFolderOrATable() throws IOException {
        Path images = Files.createDirectory(folder.resolve("images"));
        List.of("a", "b", "c")
                .forEach(id -> ImageFile.writePng(
                        new BufferedImage(9, 5, BufferedImage.TYPE_INT_RGB), images.resolve(id + ".png")));
        assertThat(Lab.experiment(folder, "stimuli = 'images'\ntask = 'pairs'")
                        .pictures()
                        .of(""))
                .hasSize(3)
                .allMatch(picture -> picture.mediaType().equals("image/png"));

        Files.writeString(
                folder.resolve("own.csv"),
                "stimulus,category,image\n1,cat,images/a.png\n2,dog,images/b.png\n3,eel,images/c.png\n");
        assertThat(Lab.experiment(folder, "stimuli = 'own.csv'").allocations())
                .map(each -> String.join("", each.keys()))
                .containsExactly("123", "231", "312");

        Files.writeString(images.resolve("b.png"), "not a picture");
        assertThatThrownBy(() -> Lab.experiment(folder, "stimuli = 'own.csv'")).hasMessageContaining("b.png");
        Files.writeString(folder.resolve("own.csv"), "stimulus,category,EH\n1,cat,0.3\n2,dog,0.4\n");
        assertThatThrownBy(() -> Lab.experiment(folder, "stimuli = 'own.csv'")).hasMessageContaining("nothing to show");
    }
}
