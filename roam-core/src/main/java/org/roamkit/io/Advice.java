package org.roamkit.io;

import static org.roamkit.InputException.quote;

import org.roamkit.InputException;
import org.roamkit.study.StimulusSet;
import org.roamkit.table.Table;

/** Messages for a table whose columns are not named as Roam expects, with the options that would mend that. */
final class Advice {
    private Advice() {}

    static int require(Table table, Request request, Role role) {
        int column = request.sharedColumn(table, role);
        if (column < 0) {
            throw table.error("no column " + quote(request.name(role)) + "; the columns are "
                    + InputException.list(table.columns()) + "\nSay which it is with --column " + role.label()
                    + "=NAME.");
        }
        return column;
    }

    static void requireTrialColumns(Table table, Request request, Recoder recoder) {
        if (!recoder.hasColumnForEach(request.categories)) {
            require(table, request, Role.RESPONSE);
        }
        require(table, request, Role.CATEGORY);
        if (request.features.isEmpty()) {
            require(table, request, Role.STIMULUS);
        }
    }

    static String tooFewCategories(StimulusSet set) {
        return (set.categories().isEmpty()
                        ? "no category"
                        : "only category " + quote(set.categories().getFirst())) + " has a training exemplar"
                + Notes.inSet(set.name()) + "; label the exemplars of at least two in the category column";
    }
}
