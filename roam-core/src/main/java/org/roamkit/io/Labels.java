package org.roamkit.io;

import static org.roamkit.Prose.quote;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import org.roamkit.InputException;
import org.roamkit.Message;
import org.roamkit.Prose;
import org.roamkit.Setting;
import org.roamkit.study.Names;
import org.roamkit.table.Table;

/** The labels of a category column: which are trained, and which mark transfer items. */
final class Labels {
    private static final int MOST_CATEGORIES = 1000;

    private final Request request;
    /** For each set, its trained labels by their {@link Names#likeness}. */
    private final Map<String, Map<String, String>> trained = new HashMap<>();

    private final Set<String> transfer = new TreeSet<>();

    Labels(Request request) {
        this.request = request;
    }

    /** The category that the table's current row is an exemplar of; empty for a transfer item. */
    String trained(Table table, int column, String set, UnaryOperator<String> recode) {
        String label = Names.withoutExponent(recode.apply(table.text(column)));
        boolean listed = !request.categories.isEmpty();
        int at = Names.indexOf(request.categories, label);
        if (label.isEmpty() || (at < 0 && table.isMissing(column) && !request.wordsThatAreLabels.contains(label))) {
            return "";
        }
        if (at < 0 && listed) {
            transfer.add(label);
            return "";
        }
        String category = listed ? request.categories.get(at) : label;
        Map<String, String> known = trained.computeIfAbsent(set, _ -> new HashMap<>());
        if (category.equals(known.get(category))) {
            return category;
        }

        String alike = known.computeIfAbsent(listed ? category : Names.likeness(category), _ -> category);
        if (!Names.areSame(alike, category)) {
            throw table.error(
                    "category " + quote(category) + " is nearly " + quote(alike)
                            + "; spell them alike or, if they are two, list all with ",
                    Setting.CATEGORIES);
        }
        if (known.size() > MOST_CATEGORIES) {
            throw table.error("category " + quote(label) + " is past the limit of 1,000 categories");
        }
        // One file may have 1 where another has 1.0.
        return alike;
    }

    /** What stands on the current row in place of a label, such as NA, if it has none. */
    static String missingWord(Table table, int column, String label) {
        return label.isEmpty() && table.isMissing(column) ? table.text(column) : "";
    }

    void finish(String source, Notes notes) {
        Set<String> all = new TreeSet<>(transfer);
        trained.values().forEach(known -> all.addAll(known.values()));
        for (String wanted : request.categories) {
            if (!all.contains(wanted)) {
                throw new InputException(Message.of(
                        source + ": category " + quote(wanted) + " of ",
                        Setting.CATEGORIES,
                        " has no training exemplar; "
                                + (all.isEmpty() ? "no row has a category" : "the labels are " + Prose.list(all))));
            }
        }
        if (!transfer.isEmpty()) {
            notes.add(
                    "Stimuli labelled " + Prose.list(transfer) + " are transfer items, since ",
                    Setting.CATEGORIES,
                    " leaves that out.");
        }
    }
}
