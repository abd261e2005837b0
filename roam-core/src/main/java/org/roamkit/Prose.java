package org.roamkit;

import java.math.BigDecimal;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** The phrases that errors, notes and reports share. */
public final class Prose {
    private static final int MOST_LISTED = 12;
    private static final int LONGEST_QUOTED = 80;

    private Prose() {}

    /** The user's text in quotes, cut short and kept to one line. */
    public static String quote(String text) {
        String shown = text.length() > LONGEST_QUOTED ? text.substring(0, LONGEST_QUOTED) + "..." : text;
        return '"' + shown.replaceAll("\\p{Cc}", " ") + '"';
    }

    /** "A, B and C", with a long list cut short. */
    public static String list(Collection<String> names) {
        return names.size() <= MOST_LISTED
                ? listAll(names)
                : String.join(", ", names.stream().limit(MOST_LISTED).toList()) + " and " + (names.size() - MOST_LISTED)
                        + " more";
    }

    public static String listAll(Collection<String> names) {
        List<String> all = List.copyOf(names);
        return all.size() < 2
                ? String.join("", all)
                : String.join(", ", all.subList(0, all.size() - 1)) + " and " + all.getLast();
    }

    /** "12,000". */
    public static String whole(long number) {
        return String.format(Locale.ROOT, "%,d", number);
    }

    /** "1 subject" or "12 subjects". */
    public static String count(long count, String noun) {
        return whole(count) + " " + noun + (count == 1 ? "" : "s");
    }

    /** A finite number as a person would type it: 2 for 2.0. */
    public static String plain(double number) {
        return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
    }

    /** A clause that names a set, where the study has sets. */
    public static String inSet(String set) {
        return set.isEmpty() ? "" : " in set " + quote(set);
    }

    /** A clause that names a subject and a set, as far as there are any. */
    public static String whose(String subject, String set) {
        return (subject.isEmpty() ? "" : " of subject " + quote(subject)) + inSet(set);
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

    /** As in "p = 0.012". Just under 0.05, three places would round it to look insignificant. */
    public static String p(double p) {
        return p < 0.001 ? "p < 0.001" : String.format(Locale.ROOT, p < 0.0495 ? "p = %.3f" : "p = %.4f", p);
    }
}
