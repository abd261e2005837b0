package org.roamkit.io;

import static org.roamkit.Prose.quote;

import java.util.List;
import java.util.function.UnaryOperator;
import org.roamkit.Setting;
import org.roamkit.study.Space;
import org.roamkit.table.Table;

/** Whose rows a table holds: the subject column says, or else the file's name. */
final class SubjectColumn {
    private final Table table;
    private final UnaryOperator<String> spelling;
    private final boolean pool;
    private final int column;
    private final String fileName;
    /** Where there is no subject column, one that looks like it, such as participant; or -1. */
    private final int suspect;

    private String suspectsValue = "";

    SubjectColumn(Table table, Request request, SubjectIds ids) {
        this.table = table;
        spelling = ids.in(table);
        pool = request.pool;
        column = request.column(table, Role.SUBJECT);
        fileName = request.subjectOf(table.file());
        suspect = column >= 0 || request.columns.containsKey(Role.SUBJECT)
                ? -1
                : Advice.likely(table, Role.SUBJECT).stream()
                        .mapToInt(table.columns()::indexOf)
                        .findFirst()
                        .orElse(-1);
    }

    /** The columns that the subject depends on. */
    int[] columns() {
        return new int[] {column, suspect};
    }

    /** The subject of the current row, which may be blank. */
    String own() {
        return spelling.apply(column < 0 ? fileName : table.text(column));
    }

    boolean isBlank() {
        return !pool && own().isEmpty();
    }

    /** Who lived through the current row, even if they are pooled with others. */
    String person() {
        return pool && !table.isMissing(suspect) ? own() + " " + table.text(suspect) : own();
    }

    /** The subject whose unit the current row joins. */
    String owner() {
        if (!pool && !table.isMissing(suspect)) {
            refuseSeveralPeople(table.text(suspect));
        }
        return pool ? Space.POOLED : spelling.apply(column < 0 ? fileName : StimuliFile.id(table, column));
    }

    private void refuseSeveralPeople(String value) {
        if (!suspectsValue.isEmpty() && !suspectsValue.equals(value)) {
            String name = table.columns().get(suspect);
            throw table.noColumn(
                    List.of("subject"),
                    ", and " + name + " changes from " + quote(suspectsValue) + " to " + quote(value)
                            + "\nTo keep these people apart, add ",
                    Setting.COLUMN.at("subject", name),
                    "; to sum them, ",
                    Setting.POOL,
                    ".");
        }
        suspectsValue = value;
    }
}
