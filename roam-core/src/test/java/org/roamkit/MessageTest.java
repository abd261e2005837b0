package org.roamkit;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.SerializationUtils;
import org.junit.jupiter.api.Test;

class MessageTest {
    private static final Wording R = mention -> mention.setting().label() + " = " + mention.key() + mention.values();
    private static final Message NOTE =
            Message.of("Left out 2 rows", Message.hint(Setting.WHERE.at("phase", "test"), " chooses others"), ".");

    @Test
    void eachInterfaceWordsASettingInItsOwnTerms() {
        assertThat(NOTE.in(R)).isEqualTo("Left out 2 rows; where = phase[test] chooses others.");
        assertThat(new InputException(NOTE))
                .hasMessage("Left out 2 rows; `where(\"phase\", \"test\")` chooses others.");
        assertThat(Message.list(List.of(Setting.LINE_WIDTH, Setting.SCALE.to("1", "7"), "more")))
                .hasToString("`lineWidth`, `scale(1, 7)` and more");
    }

    @Test
    void aMessageWithinAnotherKeepsItsSettingsAndHints() {
        Message outer = Message.of("Step ", 2, ": ", NOTE);
        assertThat(outer.in(R)).isEqualTo("Step 2: " + NOTE.in(R));
        assertThat(outer.withoutHints().in(R)).isEqualTo("Step 2: Left out 2 rows.");
    }

    @Test
    void anErrorKeepsItsSettingsOnTheWayBackFromACluster() {
        assertThat(SerializationUtils.roundtrip(new InputException(NOTE)).message())
                .isEqualTo(NOTE);
    }

    @Test
    void theLibrarySpellsNoFlagOfTheCommand() throws IOException {
        assertThat(flagsIn("f(--i, \"add --pool\", '\"', \"--\" + name); // see --by"))
                .containsExactly("\"add --pool\"", "\"--\"", "// see --by");
        List<Path> sources;
        try (Stream<Path> files = Files.walk(Path.of("src/main/java"))) {
            sources = files.filter(Files::isRegularFile).toList();
        }
        List<String> found = new ArrayList<>();
        for (Path file : sources) {
            flagsIn(Files.readString(file)).forEach(text -> found.add(file.getFileName() + ": " + text));
        }
        assertThat(sources).isNotEmpty();
        assertThat(found).as("refer to a Setting in a Message instead").isEmpty();
    }

    /** The strings and comments that hold a flag, or the start of one. Elsewhere two hyphens are a decrement. */
    private static List<String> flagsIn(String source) {
        Pattern flag = Pattern.compile("(?<![\\w-])--([a-z]|\"$)");
        return Pattern.compile("(?s)//[^\\n]*|/\\*.*?\\*/|'\\\\?.'|\"\"\".*?\"\"\"|\"(?:[^\"\\\\]++|\\\\.)*+\"")
                .matcher(source)
                .results()
                .map(MatchResult::group)
                .filter(flag.asPredicate())
                .toList();
    }
}
