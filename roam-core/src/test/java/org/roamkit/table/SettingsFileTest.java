package org.roamkit.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DayOfWeek;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.roamkit.Damage;
import org.roamkit.InputException;

final class SettingsFileTest {
    private static final String VALID = """
            title = "Faces"
            day = "tuesday"
            keys = ["f", 1]
            [timing]
            show = 2
            gap = 0.5
            [first]
            points = [[1, 2.5], [3]]
            [second]
            shuffle = true
            """;

    @Test
    void givesTypedValuesAndDefaults(@TempDir Path folder) throws IOException {
        SettingsFile file =
                SettingsFile.read(Files.writeString(folder.resolve("a.toml"), "\ufeff" + VALID.replace("\n", "\r\n")));
        assertThat(file.keys()).containsExactly("title", "day", "keys", "timing", "first", "second");
        assertThat(file.choice("day", DayOfWeek.MONDAY)).isEqualTo(DayOfWeek.TUESDAY);
        assertThat(file.texts("keys")).containsExactly("f", "1");
        assertThat(file.table("timing").number("show")).isEqualTo(2);
        assertThat(file.table("absent").integer("show", 7)).isEqualTo(7);
        assertThat(file.table("first").matrix("points")).isDeepEqualTo(new double[][] {{1, 2.5}, {3}});
        assertThat(file.table("second").flag("shuffle", false)).isTrue();
    }

    @Test
    void errorsNameTheLineAndTheMend() {
        SettingsFile file = SettingsFile.parse("a.toml", VALID);
        assertThatThrownBy(() -> file.table("timing").allowOnly("show", "gaps"))
                .hasMessage("a.toml line 6: no setting \"gap\"; did you mean gaps?");
        assertThatThrownBy(() -> file.table("timing").integer("gap"))
                .hasMessageStartingWith("a.toml line 6: gap must be a whole");
        assertThatThrownBy(() -> file.number("title"))
                .hasMessage("a.toml line 1: title must be a number, not \"Faces\"");
        assertThatThrownBy(() -> file.table("second").text("name")).hasMessageStartingWith("a.toml line 9:");
        assertThatThrownBy(() -> SettingsFile.parse("a.toml", "a = 1\nb = \n"))
                .hasMessageStartingWith("a.toml line 2: not valid TOML");
        assertThatThrownBy(() -> SettingsFile.parse("a.toml", "a = " + "[".repeat(50_000)))
                .isInstanceOf(InputException.class);
    }

    @Test
    void damagedSettingsAreReadOrRefusedButNeverCrash() {
        var random = new Random(1);
        int rounds = Integer.getInteger("roam.fuzz", 500);
        int refused = 0;
        for (int round = 0; round < rounds; round++) {
            try {
                SettingsFile file = SettingsFile.parse("a.toml", Damage.to(VALID, random));
                file.texts("keys", List.of());
                file.table("timing").integer("show", 1);
                file.table("first").matrix("points");
            } catch (InputException e) {
                assertThat(e.getMessage()).startsWith("a.toml").hasLineCount(1);
                refused++;
            }
        }
        assertThat(refused).isStrictlyBetween(0, rounds);
    }
}
