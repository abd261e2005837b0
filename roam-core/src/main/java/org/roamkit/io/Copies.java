package org.roamkit.io;

import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.roamkit.InputException;
import org.roamkit.Message;
import org.roamkit.Setting;
import org.roamkit.study.Names;

/**
 * Refuses a session that two files hold, which would count twice: a second download, a backup, a merged table beside its
 * parts, or a zip file beside its unpacked folder.
 */
final class Copies {
    /** Two short or flawless sessions in a fixed order may really be alike. */
    private static final int FEWEST_ROWS = 20;

    private static final int FEWEST_ERRORS = 3;
    private static final int ROWS_COMPARED = 200;
    /** Where the file's name is the subject, a copy has other folders before that, or a mark after it. */
    private static final Pattern OF_A_COPY = Pattern.compile("(?i)^.*/|( ?\\(\\d+\\)|[ _-]+copy( \\d+)?)+$");

    private Copies() {}

    /** To be called while each person's rows are still in the order of the files. */
    static void refuse(Collection<SubjectRows> people) {
        people.stream()
                .collect(Collectors.groupingBy(
                        person -> List.of(OF_A_COPY.matcher(person.key.person()).replaceAll(""), person.key.set())))
                .values()
                .forEach(Copies::refuseAmong);
    }

    private static void refuseAmong(List<SubjectRows> namesakes) {
        SubjectRows last = namesakes.getLast();
        if (namesakes.getFirst().file(0).equals(last.file(last.size - 1))) {
            return;
        }
        Map<List<?>, Path> sessions = new HashMap<>();
        for (SubjectRows person : namesakes) {
            for (int from = 0, to; from < person.size; from = to) {
                Path file = person.file(from);
                to = from;
                while (to < person.size && person.file(to).equals(file)) {
                    to = person.endOfOccasion(to);
                }
                int end = Math.min(to, from + ROWS_COMPARED);
                if (end - from < FEWEST_ROWS || errors(person, from, end) < FEWEST_ERRORS) {
                    continue;
                }
                Path first = sessions.computeIfAbsent(List.of(to - from, content(person, from, end)), _ -> file);
                if (!first.equals(file)) {
                    throw new InputException(Message.of(
                            person.place(from) + ": has the same trials and responses as " + first
                                    + ", so they would count twice; leave one out with ",
                            Setting.SKIP_FILES,
                            " or, if they are two sessions, number them in a column called session"));
                }
            }
        }
    }

    private static long errors(SubjectRows person, int from, int to) {
        return IntStream.range(from, to)
                .filter(row -> person.count(row) > 0 && person.isWrong(row))
                .count();
    }

    private static List<?> content(SubjectRows person, int from, int to) {
        return IntStream.range(from, to)
                .mapToObj(row -> List.of(
                        person.showing[row].stimulus.id(),
                        Names.plain(person.answer[row].label()),
                        person.count(row),
                        person.trial[row],
                        person.occasion[row].stage().session(),
                        person.occasion[row].phase(),
                        person.occasion[row].block(),
                        person.occasion[row].group()))
                .toList();
    }
}
