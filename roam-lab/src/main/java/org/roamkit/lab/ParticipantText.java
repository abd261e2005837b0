package org.roamkit.lab;

import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import org.roamkit.task.Task;

/**
 * What a participant reads, and how they come from a recruitment site and go back. It may change while a study runs.
 *
 * @param idParameters the names under which a link may carry the participant's id
 * @param completionLink empty, or an address in which {@code {id}} stands for that id
 * @param completionCode empty, or what they type into the site to get their credit
 */
record ParticipantText(
        Map<String, String> text, List<String> idParameters, String completionLink, String completionCode) {
    /** Our own, then Prolific's, Mechanical Turk's, and those of PsychoPy and Roam's tables. */
    static final List<String> ID_PARAMETERS = List.of("id", "PROLIFIC_PID", "workerId", "participant", "subject");

    static Map<String, String> standardText(Task task) {
        var all = new Properties();
        try {
            all.load(new StringReader(Resources.text("text.properties")));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        Map<String, String> text = new TreeMap<>();
        for (String name : all.stringPropertyNames()) {
            if (!name.contains(".") || name.startsWith(task + ".")) {
                text.put(name.substring(name.indexOf('.') + 1), all.getProperty(name));
            }
        }
        return text;
    }

    /** One of the texts, with an id filled in. */
    String about(String subject, String name) {
        return text.getOrDefault(name, "").replace("{id}", subject);
    }

    ParticipantText withoutCredit() {
        return new ParticipantText(text, idParameters, "", "");
    }

    String completionLinkOf(String subject) {
        return completionLink.replace(
                "{id}", URLEncoder.encode(subject, StandardCharsets.UTF_8).replace("+", "%20"));
    }
}
