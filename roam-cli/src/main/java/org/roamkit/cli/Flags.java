package org.roamkit.cli;

import java.io.PrintWriter;
import java.util.List;
import org.roamkit.InputException;
import org.roamkit.Message;
import org.roamkit.Wording;

/** Words notes and errors for whoever is running the command. */
final class Flags {
    static final Wording WORDING = mention -> Roam.caller().wording().of(mention);

    private Flags() {}

    static String word(InputException error) {
        return error.message().in(WORDING);
    }

    static void print(List<Message> notes, PrintWriter out) {
        notes.forEach(note -> Roam.caller().note(note, out));
    }
}
