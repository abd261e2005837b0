package org.roamkit;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Bad input or usage. The message is one or two lines that name the cause and the mend, fit to show as it is. */
public final class InputException extends RuntimeException {
    private static final long serialVersionUID = 1;
    private static final int MOST_LISTED = 12;
    private static final int LONGEST_QUOTED = 80;

    public InputException(String message) {
        super(message);
    }

    public InputException(String message, Throwable cause) {
        super(message, cause);
    }

    /** The user's text in quotes, cut short and kept to one line. */
    public static String quote(String text) {
        String shown = text.length() > LONGEST_QUOTED ? text.substring(0, LONGEST_QUOTED) + "..." : text;
        return '"' + shown.replaceAll("\\p{Cc}", " ") + '"';
    }

    /** Names in prose, "A, B and C", with a long list cut short. */
    public static String list(Collection<String> names) {
        List<String> all = List.copyOf(names);
        if (all.size() > MOST_LISTED) {
            return String.join(", ", all.subList(0, MOST_LISTED)) + " and " + (all.size() - MOST_LISTED) + " more";
        }
        return all.size() < 2
                ? String.join("", all)
                : String.join(", ", all.subList(0, all.size() - 1)) + " and " + all.getLast();
    }

    /** A clause to end a message with: the known name nearest to a misspelt one or, if none is near, all of them. */
    public static String suggest(String typed, Collection<String> known) {
        var distance = new LevenshteinDistance(Math.clamp(typed.length() / 2, 2, 4));
        String wanted = typed.toLowerCase(Locale.ROOT);
        return known.stream()
                .filter(name -> distance.apply(wanted, name.toLowerCase(Locale.ROOT)) >= 0)
                .min(Comparator.comparing((String name) -> distance.apply(wanted, name.toLowerCase(Locale.ROOT)))
                        .thenComparing(name -> !sameLetters(wanted, name)))
                .map(name -> "did you mean " + name + "?")
                .orElseGet(() -> known.isEmpty() ? "there are none" : "the choices are " + list(known));
    }

    /** Swapped letters are the likeliest slip. */
    private static boolean sameLetters(String one, String other) {
        return one.chars()
                .sorted()
                .boxed()
                .toList()
                .equals(other.chars().sorted().boxed().toList());
    }
}
