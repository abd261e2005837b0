package org.roamkit.io;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.roamkit.Message;
import org.roamkit.Prose;
import org.roamkit.study.NaturalOrder;

/** What the user should hear about how a study was read. Each thing is said once. */
final class Notes {
    private final Set<Message> sentences = new LinkedHashSet<>();

    void add(Object... pieces) {
        sentences.add(Message.of(pieces));
    }

    /** Says that so many of a thing were left out, if any were. */
    void leftOut(long count, String thing, Object... why) {
        if (count > 0) {
            add("Left out " + Prose.count(count, thing) + " ", Message.of(why), ".");
        }
    }

    /** Lists some names after a heading, if there are any. */
    void name(String heading, Stream<String> names) {
        List<String> sorted = names.sorted(NaturalOrder.IDS).toList();
        if (!sorted.isEmpty()) {
            add(heading + ": " + Prose.list(sorted) + ".");
        }
    }

    List<Message> sentences() {
        return List.copyOf(sentences);
    }
}
