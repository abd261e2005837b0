package org.roamkit.io;

import static org.roamkit.InputException.quote;

import java.util.Set;
import java.util.TreeSet;
import org.roamkit.InputException;
import org.roamkit.table.Table;

/** The labels of a category column: which are trained, and which mark transfer items. */
final class Labels {
    private static final int MOST_CATEGORIES = 1000;

    private final Request request;
    private final Set<String> trained = new TreeSet<>();
    private final Set<String> transfer = new TreeSet<>();

    Labels(Request request) {
        this.request = request;
    }

    /** The category that the table's current row is an exemplar of; empty for a transfer item. */
    String trained(Table table, String label) {
        if (label.isEmpty()) {
            return "";
        }
        String category = request.trained(label);
        if (category.isEmpty()) {
            transfer.add(label);
        } else if (trained.add(category) && trained.size() > MOST_CATEGORIES) {
            throw table.error("category " + quote(label) + " is past the limit of 1,000 categories");
        }
        return category;
    }

    void finish(String source, Notes notes) {
        for (String wanted : request.categories) {
            if (!trained.contains(wanted)) {
                Set<String> all = new TreeSet<>(trained);
                all.addAll(transfer);
                throw new InputException(source + ": category " + quote(wanted)
                        + " of --categories has no training exemplar; "
                        + (all.isEmpty() ? "no row has a category" : "the labels are " + InputException.list(all)));
            }
        }
        if (!transfer.isEmpty()) {
            notes.add("Stimuli labelled " + InputException.list(transfer)
                    + " are transfer items, as --categories omits that.");
        }
    }
}
