package org.roamkit.lab;

import java.text.Normalizer;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** A participant's id. Two that are told apart here must be told apart in the export too, by Roam and by the eye. */
final class ParticipantId {
    private static final int MOST_CHARACTERS = 100;

    /** All that the reader of a table takes off a cell's ends, and the other invisible characters that pasting leaves. */
    private static final Pattern PADDING = Pattern.compile("^[\\p{Z}\\p{Cc}\\p{Cf}]++|[\\p{Z}\\p{Cc}\\p{Cf}]++$");

    private static final Pattern ONE_LINE =
            Pattern.compile("[^\\p{Cc}\\p{Cs}\\p{Zl}\\p{Zp}]{1," + MOST_CHARACTERS + "}");

    /** What a recruitment site or a mail merge should have replaced: {{%PROLIFIC_PID%}}, ${e://Field/id}, %SURVEY_CODE%, [id]. */
    private static final Pattern UNFILLED = Pattern.compile(
            "(?i).*\\{.*}.*|%.*%|\\[.*]|<[\\w -]*>|.*PROLIFIC_PID.*|ASSIGNMENT_ID_NOT_AVAILABLE|undefined|null");

    private ParticipantId() {}

    /** The id that a link's text stands for; empty if it can be nobody's. */
    static Optional<String> of(String typed) {
        return Optional.of(typed)
                .filter(text -> text.length() <= 10 * MOST_CHARACTERS)
                .map(ParticipantId::plain)
                .filter(id ->
                        ONE_LINE.matcher(id).matches() && !UNFILLED.matcher(id).matches());
    }

    private static String plain(String text) {
        return Normalizer.normalize(PADDING.matcher(text).replaceAll(""), Normalizer.Form.NFC);
    }

    /** How a stored id is shown. One with invisible characters, which 0.1.0 let in, has them spelt out: {@code x<U+00A0>}. */
    static String shown(String stored) {
        if (stored.equals(plain(stored))) {
            return stored;
        }
        var spelt = new StringBuilder();
        stored.codePoints()
                .forEach(c ->
                        spelt.append(c < 0x7f ? Character.toString(c) : String.format(Locale.ROOT, "<U+%04X>", c)));
        return spelt.toString();
    }
}
