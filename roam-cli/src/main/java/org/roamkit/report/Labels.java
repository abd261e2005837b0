package org.roamkit.report;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;

/** Fits names into the room that a figure has for them, keeps different names different, and remembers which it cut. */
final class Labels {
    private static final int LONGEST_LABEL = 60;
    private static final int MOST_SPELT_OUT = 24;

    /** So many letters of what names share are kept on each side of where they differ. */
    private static final int CONTEXT = 4;

    private final Map<String, String> wholeNames = new LinkedHashMap<>();

    /** A label for each name, no two alike. */
    List<String> fit(List<String> names, UnaryOperator<String> fitting) {
        List<String> clean = names.stream().map(Labels::clean).toList();
        Map<String, String> fitted = apart(clean.stream().distinct().toList(), fitting);
        Set<String> taken = new HashSet<>();
        List<String> labels = new ArrayList<>();
        for (String name : clean) {
            String label = fitted.getOrDefault(name, name);
            while (!taken.add(label)) {
                label += " (" + (labels.size() + 1) + ")";
            }
            if (label.contains("…")) {
                wholeNames.put(label.replace('\n', ' '), name);
            }
            labels.add(label);
        }
        return labels;
    }

    /** Names that cutting makes alike lose what they share instead, and keep what tells them apart. */
    private static Map<String, String> apart(List<String> names, UnaryOperator<String> fitting) {
        Map<String, String> labels = new LinkedHashMap<>();
        names.stream().collect(Collectors.groupingBy(fitting)).forEach((label, alike) -> {
            List<String> cores = alike.size() == 1 ? alike : cores(alike);
            Map<String, String> ofCores = cores.equals(alike) ? Map.of() : apart(cores, fitting);
            for (int i = 0; i < alike.size(); i++) {
                labels.put(alike.get(i), ofCores.getOrDefault(cores.get(i), label));
            }
        });
        return labels;
    }

    private static List<String> cores(List<String> alike) {
        int start = shared(alike);
        int end = shared(alike.stream()
                .map(name -> StringUtils.reverse(name.substring(start)))
                .toList());
        return alike.stream()
                .map(name -> shorten(name.substring(0, start), 2 * CONTEXT + 1)
                        + name.substring(start, name.length() - end)
                        + shorten(name.substring(name.length() - end), 2 * CONTEXT + 1))
                .toList();
    }

    private static int shared(List<String> names) {
        return StringUtils.getCommonPrefix(names.toArray(String[]::new)).length();
    }

    /** For a caption: the whole of each name that was cut, after a space. */
    String key() {
        return Words.when(
                !wholeNames.isEmpty(),
                wholeNames.entrySet().stream()
                        .limit(MOST_SPELT_OUT)
                        .map(each -> "“" + each.getKey() + "” is “" + each.getValue() + "”")
                        .collect(Collectors.joining("; ", " In the labels, ", ".")));
    }

    static String label(String text) {
        return shorten(clean(text), LONGEST_LABEL);
    }

    /** XML cannot hold control characters, and Lets-Plot would take a backslash and a bracket for a formula. */
    static String clean(String text) {
        char[] letters = text.replace("\\(", "\\\u200b(").toCharArray();
        for (int at = 0; at < letters.length; at++) {
            char c = letters[at];
            letters[at] = Character.isISOControl(c) || c >= 0xfffe || CompactSvg.isMark(c) ? ' ' : c;
        }
        return new String(letters);
    }

    /** Cuts out the middle, since ids often differ only at their ends. */
    static String shorten(String text, int longest) {
        if (text.codePointCount(0, text.length()) <= longest) {
            return text;
        }
        return text.substring(0, text.offsetByCodePoints(0, longest / 2)) + "…"
                + text.substring(text.offsetByCodePoints(text.length(), -(longest - 1) / 2));
    }

    /** The title of an axis or a key that shows how often a response was given. */
    static String shareOf(String category) {
        return "share of “" + shorten(category, 12) + "”";
    }
}
