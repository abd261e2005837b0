package org.roamkit.io;

import static org.roamkit.Prose.quote;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.roamkit.InputException;
import org.roamkit.Prose;
import org.roamkit.Setting;
import org.roamkit.study.Names;
import org.roamkit.study.NaturalOrder;
import org.roamkit.table.Table;

/**
 * The words of a nominal feature, such as red and green, and the numbers that stand for them. Two words become one
 * feature of 0 or 1. More become a feature each, so that every two words are equally far apart.
 */
final class Levels {
    private static final int MOST = 32;

    /** What begins otherwise, such as 3 cm, a date or a spreadsheet's error, is a number gone wrong. So is Inf. */
    private static final Pattern WORD = Pattern.compile("(?is)(?!inf(inity)?$)\\p{L}.*|#\\p{XDigit}{6}");

    private final String feature;
    private final Map<String, Integer> codes = new HashMap<>();

    /** As they were first spelt, in the order of their codes. */
    private final List<String> words = new ArrayList<>();

    private final boolean isClosed;

    /** Where its words are known beforehand, as they are from a fit, there may be no others. */
    Levels(String feature, List<String> known) {
        this.feature = feature;
        isClosed = !known.isEmpty();
        words.addAll(known);
        known.forEach(word -> codes.put(key(word), codes.size()));
    }

    static boolean isWord(Table table, int column) {
        return !table.isMissing(column) && WORD.matcher(table.text(column)).matches();
    }

    /** Red is red, but the letter A is not a. */
    private static String key(String word) {
        return word.length() > 1 ? Names.likeness(word) : word;
    }

    /** The number that stands for the current row's word until all are known. */
    int code(Table table, int column) {
        String word = table.text(column);
        if (!isWord(table, column)) {
            throw table.error(
                    table.isMissing(column)
                            ? feature + " has no value; fill it in"
                            : feature + " " + quote(word) + " is no word, but " + quote(words.getFirst())
                                    + " on an earlier row is no"
                                    + " finite number; a feature is all numbers or all words");
        }
        if (codes.putIfAbsent(key(word), words.size()) == null) {
            if (isClosed) {
                throw table.error(feature + " " + quote(word) + " is none of the words that were fitted; they are "
                        + Prose.list(sorted()));
            }
            words.add(word);
            if (words.size() > MOST) {
                throw table.error(
                        feature
                                + " has more than the limit of 32 different words; is it a feature? If it names the stimuli, add ",
                        Setting.COLUMN.at("stimulus", table.columns().get(column)));
            }
        }
        return codes.getOrDefault(key(word), 0);
    }

    String word(int code) {
        return key(words.get(code));
    }

    private List<String> sorted() {
        return words.stream().map(Levels::key).sorted(NaturalOrder.IDS).toList();
    }

    /** The names of the features that it becomes. */
    List<String> names() {
        return words.size() <= 2
                ? List.of(feature)
                : sorted().stream()
                        .map(word -> feature + "_" + word.replaceAll("[\\s,:=]", "_"))
                        .toList();
    }

    /** Their values for a word. */
    DoubleStream values(int code) {
        int place = sorted().indexOf(word(code));
        return words.size() <= 2
                ? DoubleStream.of(place)
                : IntStream.range(0, words.size()).mapToDouble(at -> at == place ? 1 : 0);
    }

    /** The words of each of these features, in the order of their numbers. */
    static Map<String, List<String>> words(Collection<Levels> nominal) {
        Map<String, List<String>> words = new TreeMap<>();
        nominal.forEach(levels -> words.put(levels.feature, levels.sorted()));
        return words;
    }

    void explain(Notes notes) {
        List<String> sorted = sorted();
        notes.add("The feature " + feature + " is nominal: "
                + (sorted.size() > 2
                        ? "it becomes " + Prose.listAll(names()) + ", each 1 for its own word and 0 for the others."
                        : sorted.getFirst() + " is 0"
                                + (sorted.size() == 2 ? " and " + sorted.getLast() + " is 1." : ".")));
    }

    /** The names of some features, of which those with an entry here are nominal. */
    static List<String> names(List<String> features, Map<Integer, Levels> nominal) {
        List<String> names = IntStream.range(0, features.size())
                .mapToObj(i -> nominal.containsKey(i) ? nominal.get(i).names() : List.of(features.get(i)))
                .flatMap(List::stream)
                .toList();
        Set<String> taken = new HashSet<>();
        for (String name : names) {
            if (!taken.add(name)) {
                throw new InputException(
                        "two features would be called " + quote(name) + "; rename a column, or one of its words");
            }
        }
        return names;
    }

    /** The coordinates of a point that has codes for its nominal features. */
    static double[] point(double[] coded, Map<Integer, Levels> nominal) {
        return nominal.isEmpty()
                ? coded
                : IntStream.range(0, coded.length)
                        .mapToObj(i -> nominal.containsKey(i)
                                ? nominal.get(i).values((int) coded[i])
                                : DoubleStream.of(coded[i]))
                        .flatMapToDouble(values -> values)
                        .toArray();
    }
}
