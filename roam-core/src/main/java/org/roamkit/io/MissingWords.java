package org.roamkit.io;

import static org.roamkit.Prose.quote;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.roamkit.InputException;
import org.roamkit.Message;
import org.roamkit.Setting;

/**
 * Tells whether a word that usually means "no value", such as None, names a category. It does if people answer with it
 * to the stimuli that are labelled with it.
 */
final class MissingWords {
    /** Fewer answers than this, or a smaller share of those trials, are plausible as misses. */
    private static final int FEW = 3;

    private static final double RARE = 0.15;

    /** What R and pandas write for a blank, which a person would hardly choose as a label. */
    private static final Set<String> MACHINE_MADE = Set.of("NA", "NaN", "nan", "<NA>", "#N/A");

    private MissingWords() {}

    /** The words that are categories. Where the answers leave that open, the user is asked. */
    static Set<String> thatAreCategories(Collection<SubjectRows> people, String source) {
        Map<String, long[]> trialsAndAnswers = new TreeMap<>();
        for (SubjectRows person : people) {
            for (int row = 0; row < person.size; row++) {
                String word = person.showing[row].missingWord;
                if (!word.isEmpty() && person.occasion[row].isScored()) {
                    long[] tally = trialsAndAnswers.computeIfAbsent(word, _ -> new long[2]);
                    tally[0] += person.count(row);
                    tally[1] += person.answer[row].given().equals(word) ? person.count(row) : 0;
                }
            }
        }
        Set<String> categories = new TreeSet<>();
        trialsAndAnswers.forEach((word, tally) -> {
            double share = (double) tally[1] / tally[0];
            // Rows that only show something have neither a category nor a response.
            if (tally[1] < FEW || share < RARE || (share == 1 && MACHINE_MADE.contains(word))) {
                return;
            }
            if (share < 0.5 || share == 1 || MACHINE_MADE.contains(word)) {
                throw ask(word, people, source);
            }
            categories.add(word);
        });
        return categories;
    }

    private static InputException ask(String word, Collection<SubjectRows> people, String source) {
        List<String> others = people.stream()
                .flatMap(person -> person.rows().mapToObj(row -> person.showing[row].label))
                .filter(label -> !label.isEmpty())
                .distinct()
                .sorted()
                .toList();
        List<String> all = Stream.concat(others.stream(), Stream.of(word)).toList();
        return new InputException(Message.of(
                source + ": " + quote(word)
                        + " is both a category and a response, and may be a label or mean that there is none"
                        + "\nIf it is a label, add ",
                Setting.CATEGORIES.to(all),
                "; if not, ",
                Setting.CATEGORIES.to(others),
                "."));
    }
}
