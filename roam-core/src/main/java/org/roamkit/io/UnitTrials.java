package org.roamkit.io;

import static org.roamkit.Prose.quote;

import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.roamkit.InputException;
import org.roamkit.Prose;
import org.roamkit.study.StimulusSet;
import org.roamkit.study.Timeline;
import org.roamkit.study.Trials;
import org.roamkit.study.Unit;
import org.roamkit.table.Table;

/** One unit's rows as they are read, with codes for stimuli and responses that are settled after the last row. */
final class UnitTrials {
    record Key(String subject, String set, List<String> group) {}

    /**
     * One of the things that a unit's subject answered.
     *
     * @param label what it was recoded to
     * @param place the file and line on which it was first given
     */
    record Answer(UnitTrials unit, int code, String given, String label, String place) {}

    private final Key key;
    private final Map<String, Answer> answers = new LinkedHashMap<>();
    private int[] stimulus = new int[16];
    private int[] response = new int[16];
    private int[] count = new int[16];
    private int rows;

    UnitTrials(Key key) {
        this.key = key;
    }

    Key key() {
        return key;
    }

    Answer answer(Table table, String given, String label) {
        return answers.computeIfAbsent(
                label, _ -> new Answer(this, answers.size(), given, label, table.file() + " line " + table.line()));
    }

    void add(int stimulusCode, int answerCode, int times) {
        if (rows == stimulus.length) {
            resize(rows + rows / 2);
        }
        stimulus[rows] = stimulusCode;
        response[rows] = answerCode;
        count[rows++] = times;
    }

    /** The unit. Trials whose answer is no category are refused or, if {@code skipInvalid}, counted by that answer. */
    Unit settle(Catalogue.Seen seen, boolean skipInvalid, Map<String, Long> invalid) {
        List<Answer> given = List.copyOf(answers.values());
        int[] category = given.stream()
                .mapToInt(each -> category(each, seen.set(), skipInvalid))
                .toArray();
        int kept = 0;
        for (int row = 0; row < rows; row++) {
            if (category[response[row]] < 0) {
                invalid.merge(given.get(response[row]).given, (long) count[row], Long::sum);
            } else {
                stimulus[kept] = seen.position().applyAsInt(stimulus[row]);
                response[kept] = category[response[row]];
                count[kept++] = count[row];
            }
        }
        resize(kept);
        var all = new BitSet();
        all.set(0, kept);
        return new Unit(
                key.subject,
                key.group,
                seen.set(),
                new Trials(
                        stimulus,
                        response,
                        count,
                        IntStream.range(0, kept).map(_ -> Trials.NONE).toArray(),
                        new BitSet(),
                        all,
                        new Timeline(List.of(), new int[0], new int[0], Timeline.COUNTS)));
    }

    private static int category(Answer answer, StimulusSet set, boolean skipInvalid) {
        int category = Recoder.indexOf(set.categories(), answer.label);
        if (category < 0 && !skipInvalid) {
            throw new InputException(
                    answer.place + ": response " + quote(answer.given)
                            + (answer.given.equals(answer.label) ? "" : ", recoded to " + quote(answer.label) + ",")
                            + " is not a category; they are " + Prose.list(set.categories())
                            + "\nTurn it into one with --recode, give it a training exemplar, or leave it out with --skip-invalid.");
        }
        return category;
    }

    private void resize(int size) {
        stimulus = Arrays.copyOf(stimulus, size);
        response = Arrays.copyOf(response, size);
        count = Arrays.copyOf(count, size);
    }
}
