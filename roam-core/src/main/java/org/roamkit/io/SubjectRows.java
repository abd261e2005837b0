package org.roamkit.io;

import static org.roamkit.Prose.quote;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.roamkit.study.Names;

/** One person's rows on one set, as they are read; and then in the order in which they happened. */
final class SubjectRows {
    /** The owner is the subject whose unit the rows join, which for all who are pooled is the same. */
    record Key(String owner, String person, String set) {}

    /**
     * One of the things that was answered.
     *
     * @param label what it was recoded to; empty for a miss
     * @param place the file and line on which it was first given
     */
    record Answer(String given, String label, String place) {
        static final Answer NONE = new Answer("", "", "");
    }

    final Key key;
    Showing[] showing;
    Answer[] answer;
    Occasion[] occasion;

    /** NaN where a row has no number. */
    double[] trial;

    /** Empty as long as every row is one trial. */
    private int[] count = {};

    int size;
    boolean areCounts;

    /** Whether the blocks are those of a {@link BlockCutter}, which may run on from one session to the next. */
    boolean areCut;

    /** Why the order of the rows is not that of the trials; empty if it is. */
    String whyUnordered = "";

    /** Most people have as many rows as the last one, and room for just those spares a large study much copying. */
    SubjectRows(Key key, int expected) {
        this.key = key;
        int room = Math.max(16, expected);
        showing = new Showing[room];
        answer = new Answer[room];
        occasion = new Occasion[room];
        trial = new double[room];
    }

    void add(Showing shown, Answer answered, Occasion when, double number, int times) {
        if (size == showing.length) {
            int room = size + size / 2;
            showing = Arrays.copyOf(showing, room);
            answer = Arrays.copyOf(answer, room);
            occasion = Arrays.copyOf(occasion, room);
            trial = Arrays.copyOf(trial, room);
            count = Arrays.copyOf(count, count.length == 0 ? 0 : room);
        }
        if (times != 1 && count.length == 0) {
            count = new int[showing.length];
            Arrays.fill(count, 1);
            areCounts = true;
        }
        if (count.length > 0) {
            count[size] = times;
        }
        showing[size] = shown;
        answer[size] = answered;
        occasion[size] = when;
        trial[size++] = number;
    }

    /** How many trials a row stands for. */
    int count(int row) {
        return count.length == 0 ? 1 : count[row];
    }

    IntStream rows() {
        return IntStream.range(0, size);
    }

    /** Whether the person was told a row's category. */
    boolean teaches(int row) {
        return occasion[row].hasFeedback() && !showing[row].label.isEmpty() && showing[row].mayTeach;
    }

    /** Whether a row has a correct category, and was answered with another. */
    boolean isWrong(int row) {
        String label = showing[row].label;
        String given = answer[row].label();
        return !label.isEmpty() && !given.isEmpty() && !Names.areSame(given, label);
    }

    /** Puts the rows in this order. */
    void reorder(int[] order) {
        showing = IntStream.of(order).mapToObj(row -> showing[row]).toArray(Showing[]::new);
        answer = IntStream.of(order).mapToObj(row -> answer[row]).toArray(Answer[]::new);
        occasion = IntStream.of(order).mapToObj(row -> occasion[row]).toArray(Occasion[]::new);
        trial = IntStream.of(order).mapToDouble(row -> trial[row]).toArray();
        count = count.length == 0
                ? count
                : IntStream.of(order).map(row -> count[row]).toArray();
    }

    /** The scored trials that have no response. It also adds every label that was answered to a set. */
    long missed(Set<String> answered) {
        long missed = 0;
        for (int row = 0; row < size; row++) {
            String label = answer[row].label();
            if (label.isEmpty()) {
                missed += occasion[row].isScored() ? count(row) : 0;
            } else if (!answered.contains(label)) {
                answered.add(label);
            }
        }
        return missed;
    }

    /** The scored rows of each group. */
    Map<List<String>, BitSet> scoredByGroup() {
        Map<List<String>, BitSet> groups = new LinkedHashMap<>();
        for (int from = 0, to; from < size; from = to) {
            to = endOfOccasion(from);
            if (occasion[from].isScored()) {
                groups.computeIfAbsent(occasion[from].group(), _ -> new BitSet())
                        .set(from, to);
            }
        }
        return groups;
    }

    /** The first row after this one whose occasion may be another. */
    int endOfOccasion(int row) {
        int end = row + 1;
        while (end < size && !isNewOccasion(end)) {
            end++;
        }
        return end;
    }

    /** Whether a row's occasion may differ from the one before it, which spares most rows any look-up. */
    @SuppressWarnings("ReferenceEquality")
    boolean isNewOccasion(int row) {
        return row == 0 || occasion[row] != occasion[row - 1];
    }

    /** How many rows may have come before the last of these, or are it. Within an unordered block, all may have. */
    int past(BitSet scored) {
        int end = scored.length();
        while (!whyUnordered.isEmpty()
                && end < size
                && TrialOrder.BY_BLOCK.compare(occasion[end - 1], occasion[end]) == 0) {
            end++;
        }
        return end;
    }

    Path file(int row) {
        return occasion[row].stage().file();
    }

    /** For the start of a message. */
    String place(int row) {
        return file(row) + (key.person.isEmpty() ? "" : ", subject " + quote(key.person));
    }
}
