package org.roamkit.io;

import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.roamkit.table.Table;

/** The rows of a similarity table that the user asked for, and whose they are. */
final class JudgementRows {
    /** Whose judgement a row holds. */
    record Owner(String subject, String set) {}

    private final Table table;
    private final Request request;

    private final Supplier<RowFilter.Fate> fate;
    private final int subject;
    private final int set;
    private final int simulated;
    private final Map<RowFilter.Fate, Long> leftOut;
    private boolean anySimulated;

    /** The count of rows that each fate left out is added to. */
    JudgementRows(Table table, Request request, RowFilter filter, Map<RowFilter.Fate, Long> leftOut) {

        this.table = table;
        this.request = request;

        this.leftOut = leftOut;
        fate = filter.bind(table);
        subject = request.column(table, Role.SUBJECT);
        set = request.column(table, Role.SET);
        simulated = request.column(table, Role.SIMULATED);
    }

    Table table() {
        return table;
    }

    /** The position of the column that plays a role, or -1. One of the other task may be mapped and absent. */
    int column(Role role) {
        return table.find(request.name(role));
    }

    boolean has(Role role) {
        return column(role) >= 0;
    }

    /** Whether a column says whose a row is or whether to keep it, and so is no stimulus of a matrix. */
    boolean describesRow(int column) {
        String name = table.columns().get(column);
        return List.of(subject, set, simulated).contains(column)
                || request.where.stream().anyMatch(each -> each.column().equalsIgnoreCase(name));
    }

    boolean next() {
        while (table.next()) {
            RowFilter.Fate own = fate.get();
            if (own == RowFilter.Fate.KEEP) {
                return true;
            }
            leftOut.merge(own, 1L, Long::sum);
        }
        return false;
    }

    /** The current row's owner, whose subject is the one given here if the table has no such column. */
    Owner owner(String otherwise) {
        anySimulated |= table.isTrue(simulated);
        return new Owner(subject < 0 ? otherwise : id(subject), table.isMissing(set) ? "" : table.text(set));
    }

    /** Gives something that depends only on the current row's owner, without working it out for each row. */
    <T> Supplier<T> byOwner(Supplier<T> meaning) {
        return table.memo(meaning, subject, set, simulated);
    }

    /** Gives the current row's cell under a role, making each distinct string only once. */
    Supplier<String> cell(Role role) {
        int column = column(role);
        return table.memo(() -> table.text(column), column);
    }

    /** A cell that names something, and so cannot be blank. */
    String id(int column) {
        return StimuliFile.id(table, column);
    }

    String origin() {
        return table.place(table.line());
    }

    boolean anySimulated() {
        return anySimulated;
    }
}
