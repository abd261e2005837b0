package org.roamkit.io;

import static org.roamkit.Prose.quote;

import java.nio.file.Path;
import java.util.Collection;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import org.roamkit.InputException;
import org.roamkit.Message;
import org.roamkit.Setting;
import org.roamkit.table.Table;

/**
 * Refuses a study in which only some files say which trials are the test, or which had no feedback. All the trials of the
 * other files would be fitted, or taught, and so their subjects would be analysed unlike the rest.
 */
final class UnmarkedFiles {
    private final Request request;
    private final Set<Path> all = new HashSet<>();
    private final Set<Path> withoutPhase = new HashSet<>();

    /** These have no column of feedback either. */
    private final Set<Path> withoutAnyMark = new HashSet<>();

    UnmarkedFiles(Request request) {
        this.request = request;
    }

    void meet(Table table) {
        all.add(table.file());
        if (request.column(table, Role.PHASE) < 0) {
            withoutPhase.add(table.file());
            if (request.feedback.isEmpty() && request.column(table, Role.FEEDBACK) < 0) {
                withoutAnyMark.add(table.file());
            }
        }
    }

    /**
     * For a study whose test phase was chosen by default. If the files that name phases hold only a test, then so may the
     * others, unless they are further files of the same subject.
     */
    void refuseWithoutPhase(Collection<SubjectRows> people, boolean hasOtherPhases) {
        if (withoutPhase.isEmpty()) {
            return;
        }
        for (SubjectRows person : people) {
            Optional<Path> file = firstFile(person, row -> withoutPhase.contains(person.file(row)));
            if (file.isPresent()
                    && !person.areCounts
                    && (hasOtherPhases || person.rows().anyMatch(row -> !withoutPhase.contains(person.file(row))))) {
                throw lacksPhase(file.get(), request);
            }
        }
    }

    static InputException lacksPhase(Path file, Request request) {
        return new InputException(Message.of(
                file + ": no column " + quote(request.name(Role.PHASE))
                        + ", which other files have, so Roam cannot tell which of its trials are the test"
                        + "\nAdd the column, or leave the file out. To use every trial of every file, add ",
                Setting.COLUMN.at("phase", ""),
                " (with nothing after it)."));
    }

    /** A file of training needs no mark, if the same subject's test has one. */
    void refuseWithoutFeedback(Collection<SubjectRows> people) {
        if (withoutAnyMark.isEmpty() || withoutAnyMark.size() == all.size()) {
            return;
        }
        Optional<SubjectRows> unmarked = people.stream()
                .filter(person ->
                        !person.areCounts && person.rows().allMatch(row -> withoutAnyMark.contains(person.file(row))))
                .findFirst();
        Optional<Path> marked = people.stream()
                .flatMap(person -> firstFile(person, row -> isUntold(person, row)).stream())
                .findFirst();
        if (unmarked.isPresent() && marked.isPresent()) {
            throw new InputException(unmarked.get().file(0)
                    + ": no column says which trials had feedback, though some in " + marked.get()
                    + " had none\nGive this file the same column, phase or feedback, or leave it out.");
        }
    }

    /** Whether a trial that has a category was answered, and had no feedback. */
    private static boolean isUntold(SubjectRows person, int row) {
        return !person.occasion[row].hasFeedback()
                && !person.showing[row].label.isEmpty()
                && !person.answer[row].label().isEmpty();
    }

    private static Optional<Path> firstFile(SubjectRows person, IntPredicate rows) {
        return person.rows().filter(rows).mapToObj(person::file).findFirst();
    }
}
