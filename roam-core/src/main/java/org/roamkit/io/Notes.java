package org.roamkit.io;

import static org.roamkit.InputException.quote;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.roamkit.InputException;
import org.roamkit.study.NaturalOrder;

/** What the user should hear about how a study was read. Each thing is said once. */
final class Notes {
    private final Set<String> sentences = new LinkedHashSet<>();

    void add(String sentence) {
        sentences.add(sentence);
    }

    /** Says that so many of a thing were left out, if any were. */
    void leftOut(long count, String thing, String why) {
        if (count > 0) {
            add("Left out " + counted(count, thing) + " " + why + ".");
        }
    }

    /** Lists some names after a heading, if there are any. */
    void name(String heading, Stream<String> names) {
        List<String> sorted = names.sorted(NaturalOrder.IDS).toList();
        if (!sorted.isEmpty()) {
            add(heading + ": " + InputException.list(sorted) + ".");
        }
    }

    List<String> sentences() {
        return List.copyOf(sentences);
    }

    static String counted(long count, String thing) {
        return String.format(Locale.ROOT, "%,d %s%s", count, thing, count == 1 ? "" : "s");
    }

    static String inSet(String set) {
        return set.isEmpty() ? "" : " in set " + quote(set);
    }
}
