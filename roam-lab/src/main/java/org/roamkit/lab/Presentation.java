package org.roamkit.lab;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.roamkit.InputException;
import org.roamkit.study.StimulusSet;
import org.roamkit.task.Task;

/**
 * How a trial looks and sounds, and how it is answered.
 *
 * @param sizePx the longer side of a picture, in CSS pixels
 * @param keys one for each response in order, or none for the usual ones
 * @param needsKeyboard if not, answers may also be clicked or tapped
 * @param tooSlowMs how long a miss is told so; 0 for not at all
 * @param pauseAfterMisses so many in a row pause the task; 0 for never
 */
record Presentation(
        int sizePx,
        String background,
        int rightToneHz,
        int wrongToneHz,
        int toneMs,
        List<String> keys,
        boolean counterbalanceKeys,
        boolean needsKeyboard,
        int tooSlowMs,
        int pauseAfterMisses) {
    private static final List<String> HOME_KEYS = List.of("f", "j");
    private static final List<String> DIGITS = List.of("1", "2", "3", "4", "5", "6", "7", "8", "9", "0");

    /** The ways in which keys are given to responses. Over them all, each category has each key once. */
    List<List<String>> keyMappings(Task task, StimulusSet set) {
        int responses = switch (task) {
            case CATEGORIZATION -> set.categories().size();
            case PAIRS -> Task.IDENTICAL;
            case TRIADS -> 2;
        };
        List<String> usual = responses == 2 ? HOME_KEYS : DIGITS.subList(0, Math.min(responses, DIGITS.size()));
        List<String> mapping = new ArrayList<>(keys.isEmpty() ? usual : keys);
        if (mapping.size() != responses) {
            throw new InputException("the " + task + " task has " + responses + " responses but " + mapping.size()
                    + " keys; list " + responses + " as keys in the [" + task + "] table of an experiment file");
        }
        List<List<String>> mappings = new ArrayList<>();
        do {
            mappings.add(List.copyOf(mapping));
            Collections.rotate(mapping, -1);
        } while (task == Task.CATEGORIZATION && counterbalanceKeys && mappings.size() < responses);
        return mappings;
    }
}
