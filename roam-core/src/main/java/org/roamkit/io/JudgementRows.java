package org.roamkit.io;

import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.roamkit.scaling.Judgements;
import org.roamkit.scaling.SimilarityStudy.JudgedSet;
import org.roamkit.table.Table;

/** The rows of a similarity table that the user asked for, and whose they are. */
final class JudgementRows {
    /** Whose judgement a row holds. Until all rows are in, the subject and set are keys of {@link Spellings}. */
    record Owner(String subject, String set, List<String> group) {}

    /** What the tables of one study have in common. */
    static final class Shared {
        final Request request;
        final RowFilter filter;
        final Map<RowFilter.Fate, Long> leftOut = new EnumMap<>(RowFilter.Fate.class);
        final SubjectIds subjectIds = new SubjectIds();
        final Spellings subjects = new Spellings("subjects", Spellings::narrow);
        final Spellings sets = new Spellings("sets", Spellings::keyOf);
        final Spellings stimuli = new Spellings("stimuli", Spellings::keyOf);

        /** The subjects whom a subject column or a file's name gives, even if they are pooled. */
        final Set<String> people = new HashSet<>();

        Shared(Request request) {
            this.request = request;
            filter = new RowFilter(request);
        }

        /** A unit as it is to be named, once all rows are in. */
        JudgedSet unit(Owner owner, Judgements judgements, long missed, List<String> origins) {
            return new JudgedSet(
                    subjects.name(owner.subject()), sets.name(owner.set()), owner.group(), judgements, missed, origins);
        }
    }

    private final Table table;
    private final Shared study;
    private final Request request;
    private final Supplier<RowFilter.Fate> fate;
    private final SubjectColumn subject;
    private final int set;
    private final int simulated;
    private final int[] by;
    private boolean anySimulated;

    JudgementRows(Table table, Shared study) {
        this.table = table;
        this.study = study;
        request = study.request;
        fate = study.filter.bind(table);
        subject = new SubjectColumn(table, request, study.subjectIds);
        set = request.column(table, Role.SET);
        simulated = request.column(table, Role.SIMULATED);
        by = request.by.stream().mapToInt(name -> request.column(table, name)).toArray();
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
        return ownerColumns().anyMatch(each -> each == column)
                || request.where.stream().anyMatch(each -> each.column().equalsIgnoreCase(name));
    }

    boolean next() {
        while (table.next()) {
            RowFilter.Fate own = fate.get();
            if (own == RowFilter.Fate.KEEP) {
                return true;
            }
            study.leftOut.merge(own, 1L, Long::sum);
        }
        return false;
    }

    /**
     * The current row's owner.
     *
     * @param isNobodys whether a table with no subject column is nobody's, and not that of a subject named as its file is
     */
    Owner owner(boolean isNobodys) {
        anySimulated |= table.isTrue(simulated);
        subject.owner(); // Refuses a blank, and several people in a column of another name.
        String person = isNobodys && !has(Role.SUBJECT) ? "" : study.subjects.meet(subject.own());
        study.people.add(Spellings.narrow(subject.person()));
        return new Owner(
                person,
                table.isMissing(set) ? "" : study.sets.meet(table.text(set)),
                Arrays.stream(by).mapToObj(table::text).map(Spellings::keyOf).toList());
    }

    /** Gives something that depends only on the current row's owner, without working it out for each row. */
    <T> Supplier<T> byOwner(Supplier<T> meaning) {
        return table.memo(meaning, ownerColumns().toArray());
    }

    private IntStream ownerColumns() {
        return Stream.of(subject.columns(), by, new int[] {set, simulated}).flatMapToInt(Arrays::stream);
    }

    /** Gives the key of the stimulus that the current row has under a role, working it out once for each spelling. */
    Supplier<String> stimulus(Role role) {
        int column = column(role);
        return table.memo(() -> study.stimuli.meet(table.text(column)), column);
    }

    /** The same for an answer, which may be a key press and name no stimulus. */
    Supplier<String> answer(Role role) {
        int column = column(role);
        return table.memo(() -> Spellings.keyOf(table.text(column)), column);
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
