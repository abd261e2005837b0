package org.roamkit.io;

import static org.roamkit.Prose.quote;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.roamkit.table.Table;

/**
 * Who is who across a study's files. Subject 7 of one file is subject 7.0 of another. But a program writes a column in one
 * way, so a file that has both has two people, as an experiment's export may.
 */
final class SubjectIds {
    private final FirstSpellings first = new FirstSpellings();
    private final Set<String> subjects = new HashSet<>();

    /** Gives the subject that an id in this table names. */
    UnaryOperator<String> in(Table table) {
        Map<String, String> subjectOfId = new HashMap<>();
        Map<String, String> idOfSubject = new HashMap<>();
        return written -> subjectOfId.computeIfAbsent(written, id -> {
            String earliest = first.of(id);
            String subject = subjects.contains(id) || idOfSubject.containsKey(earliest) ? id : earliest;
            String other = idOfSubject.put(subject, id);
            if (other != null) {
                throw table.error("subject " + quote(id) + " is nearly " + quote(other)
                        + "; spell them alike or, if they are two, rename one");
            }
            subjects.add(subject);
            return subject;
        });
    }
}
