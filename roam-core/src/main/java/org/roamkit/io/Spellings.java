package org.roamkit.io;

import java.text.Normalizer;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.roamkit.Prose;
import org.roamkit.study.Names;
import org.roamkit.study.NaturalOrder;

/**
 * The ids of one kind, such as stimuli, in a study of similarity. No table lists them, so a slip in typing would make a
 * new one. Spellings that have the same key, as do those that differ only in the width of their letters, are one id.
 */
final class Spellings {
    private static final Pattern VARIANT = Pattern.compile("[\\uff01-\\uff5e]|\\p{Zs}+|[\\u200b\\ufeff]");

    private final String kind;
    private final UnaryOperator<String> keys;
    private final Map<String, TreeSet<String>> byKey = new HashMap<>();

    /** The kind is a plural, for the notes. */
    Spellings(String kind, UnaryOperator<String> keys) {
        this.kind = kind;
        this.keys = keys;
    }

    /** What all spellings of an id have in common. */
    static String keyOf(String id) {
        return Names.plain(narrow(id));
    }

    /** An id in ordinary letters and spaces. Only wide forms are folded: x² and x2 may well be two stimuli. */
    static String narrow(String id) {
        return VARIANT.matcher(id).replaceAll(variant -> {
            char first = variant.group().charAt(0);
            return Character.isSpaceChar(first)
                    ? " "
                    : first == '\u200b' || first == '\ufeff'
                            ? ""
                            : Matcher.quoteReplacement(Normalizer.normalize(variant.group(), Normalizer.Form.NFKC));
        });
    }

    /** Takes note of a spelling, and gives its key. */
    String meet(String id) {
        String key = keys.apply(id);
        byKey.computeIfAbsent(key, _ -> new TreeSet<>()).add(id);
        return key;
    }

    /** Once all have been met, the id for a key: always one that the user wrote, so that it matches their other tables. */
    String name(String key) {
        TreeSet<String> written = byKey.get(key);
        return written == null || written.contains(key) ? key : written.first();
    }

    void note(Notes notes) {
        notes.name(
                "Spellings that were taken to name the same " + kind,
                byKey.values().stream().filter(written -> written.size() > 1).map(Spellings::quoted));
        notes.name(
                "Some ids look alike, and were scaled as different " + kind,
                byKey.keySet().stream()
                        .sorted(NaturalOrder.IDS)
                        .collect(Collectors.groupingBy(
                                Names::likeness, Collectors.mapping(this::name, Collectors.toList())))
                        .values()
                        .stream()
                        .filter(alike -> alike.size() > 1)
                        .map(Spellings::quoted));
    }

    private static String quoted(Collection<String> ids) {
        return ids.stream().map(Prose::quote).collect(Collectors.joining("/"));
    }
}
