package org.roamkit.io;

import java.util.Collection;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.roamkit.table.Table;

/** Applies {@code --recode} to the rows of one table. */
final class Recoder {
    private static final Pattern AS_FRACTION = Pattern.compile("-?\\d+\\.0+|-?\\d(\\.\\d+)?[eE]\\+\\d\\d");

    private final Table table;
    private final String fileName;
    private final List<Request.Recoding> recodings;
    private final int[] columns;

    Recoder(Table table, Request request) {
        this.table = table;
        fileName = request.subjectOf(table.file());
        recodings = request.recodings;
        columns = recodings.stream()
                .mapToInt(each -> each.column().isEmpty() || RowFilter.isFileName(table, request, each.column())
                        ? -1
                        : request.column(table, each.column()))
                .toArray();
    }

    /** The columns that recoding depends on. */
    int[] columns() {
        return columns;
    }

    /** A response's label on the current row. A recoding for particular rows comes before one for all. */
    String response(String given) {
        String label = given;
        for (int i = 0; i < columns.length; i++) {
            Request.Recoding each = recodings.get(i);
            String recoded = each.labels().getOrDefault(given, each.labels().get(plain(given)));
            if (recoded != null && each.column().isEmpty()) {
                label = recoded;
            } else if (recoded != null && appliesHere(i)) {
                return recoded;
            }
        }
        return label;
    }

    /** Whether a recoding for particular rows is for the current one. */
    private boolean appliesHere(int i) {
        return indexOf(recodings.get(i).values(), columns[i] < 0 ? fileName : table.text(columns[i])) >= 0;
    }

    /** A true category is recoded only where it is given as the correct key, and so is no label already. */
    String category(String given) {
        return recodings.stream().anyMatch(each -> each.labels().containsValue(plain(given))) ? given : response(given);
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

    /** The position of a label, or -1. */
    static int indexOf(List<String> labels, String label) {
        int exact = labels.indexOf(label);
        return exact >= 0 ? exact : labels.stream().map(Recoder::plain).toList().indexOf(plain(label));
    }

    /** pandas writes the label 1 as 1.0 once its column has a blank, and NumPy writes it as 1.000e+00. */
    static String plain(String label) {
        if (!AS_FRACTION.matcher(label).matches()) {
            return label;
        }
        double number = Double.parseDouble(label);
        return number == (int) number ? Integer.toString((int) number) : label;
    }
}
