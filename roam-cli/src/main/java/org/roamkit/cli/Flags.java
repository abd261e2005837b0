package org.roamkit.cli;

import java.io.PrintWriter;
import java.util.List;
import org.roamkit.InputException;
import org.roamkit.Message;
import org.roamkit.Wording;

/** Words notes and errors for the command line, where a setting is a flag, as in {@code --where phase=test}. */
final class Flags {
    static final Wording WORDING = mention -> {
        String flag = "--" + mention.setting().label().replace('_', '-');
        String key = mention.key().isEmpty() ? "" : mention.key() + "=";
        return mention.values().isEmpty() ? flag : flag + " " + key + String.join(",", mention.values());
    };

    private Flags() {}

    static String word(InputException error) {
        return error.message().in(WORDING);
    }

    static void print(List<Message> notes, PrintWriter out) {
        WORDING.sentences(notes).forEach(out::println);
    }
}
