package org.roamkit.io;

import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.roamkit.InputException;
import org.roamkit.Message;
import org.roamkit.Prose;
import org.roamkit.Setting;
import org.roamkit.study.Names;
import org.roamkit.study.NaturalOrder;
import org.roamkit.table.Table;

/** Applies {@link Setting#RECODE} to the rows of one table. */
final class Recoder {
    /** The recodings that met a row of theirs, each with some of the values that it met; none once it has matched. */
    static final class Uses {
        private static final int MOST_REMEMBERED = 20;
        private final Map<Request.Recoding, Set<String>> unmatched = new LinkedHashMap<>();
        private final Set<Request.Recoding> matched = new HashSet<>();

        private void note(Request.Recoding recoding, String given, boolean matches) {
            Set<String> values = unmatched.computeIfAbsent(recoding, _ -> new TreeSet<>(NaturalOrder.IDS));
            if (matches) {
                matched.add(recoding);
            } else if (!given.isEmpty() && values.size() < MOST_REMEMBERED) {
                values.add(Names.withoutExponent(given));
            }
        }

        /** One that only marks misses, as timeout= does, may well have none to mark. */
        void refuseUnmatched(String source) {
            unmatched.forEach((recoding, values) -> {
                if (!matched.contains(recoding)
                        && !values.isEmpty()
                        && !recoding.labels().values().stream().allMatch(String::isEmpty)) {
                    throw new InputException(Message.of(
                            source + ": ",
                            Setting.RECODE,
                            " matches nothing, since no response or category is "
                                    + recoding.labels().keySet().stream()
                                            .sorted()
                                            .map(Prose::quote)
                                            .collect(Collectors.joining(" or "))
                                    + "; they are " + Prose.list(values)));
                }
            });
        }
    }

    private final Table table;
    private final Uses uses;
    private final String fileName;
    private final List<Request.Recoding> recodings;
    private final int[] columns;

    Recoder(Table table, Request request, Uses uses) {
        this.table = table;
        this.uses = uses;
        fileName = request.subjectOf(table.file());
        recodings = request.recodings;
        columns = recodings.stream()
                .mapToInt(each -> each.column().isEmpty() ? -1 : request.columnOrFileName(table, each.column()))
                .toArray();
    }

    /** The columns that recoding depends on. */
    int[] columns() {
        return columns;
    }

    /** A response's label on the current row. A recoding for particular rows comes before one for all. */
    String response(String given) {
        String forAll = given;
        String forThese = null;
        for (int i = 0; i < columns.length; i++) {
            Request.Recoding each = recodings.get(i);
            if (each.column().isEmpty() || appliesHere(i)) {
                List<String> keys = List.copyOf(each.labels().keySet());
                int at = Names.indexOf(keys, given);
                uses.note(each, given, at >= 0);
                if (at >= 0 && each.column().isEmpty()) {
                    forAll = each.labels().getOrDefault(keys.get(at), given);
                } else if (at >= 0 && forThese == null) {
                    forThese = each.labels().get(keys.get(at));
                }
            }
        }
        return forThese == null ? forAll : forThese;
    }

    /** Whether a recoding for particular rows is for the current one. */
    private boolean appliesHere(int i) {
        return Names.indexOf(recodings.get(i).values(), columns[i] < 0 ? fileName : table.text(columns[i])) >= 0;
    }

    /** A true category is recoded only where it is given as the correct key, and so is no label already. */
    String category(String given) {
        return recodings.isEmpty()
                        || recodings.stream().anyMatch(each -> each.labels().containsValue(Names.plain(given)))
                ? given
                : response(given);
    }

    /** The columns that count each of these labels in a wide table: named for it, or recoded to it. */
    int[] columnsCounting(Collection<String> labels) {
        return IntStream.range(0, table.columns().size())
                .filter(column -> labels.stream().anyMatch(label -> counts(column, label)))
                .toArray();
    }

    boolean hasColumnForEach(List<String> labels) {
        return !labels.isEmpty() && labels.stream().allMatch(label -> columnsCounting(List.of(label)).length > 0);
    }

    private boolean counts(int column, String label) {
        String name = table.columns().get(column);
        return name.equalsIgnoreCase(label)
                || recodings.stream()
                        .anyMatch(each -> label.equals(each.labels().get(name)));
    }
}
