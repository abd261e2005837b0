package org.roamkit.results;

import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.roamkit.model.Categorizer;
import org.roamkit.model.Sequence;
import org.roamkit.study.StimulusSet;
import org.roamkit.study.Timeline;
import org.roamkit.study.Trials;

/**
 * The trials on which one person had feedback, in order. They are all that a learner's later answers depend on.
 *
 * @param stimulus each one's position in its set
 * @param category the position of the one that was taught
 */
public record Training(int[] stimulus, int[] category) {
    static Training of(Trials trials, Timeline.Person person) {
        int[] rows = IntStream.range(person.from(), person.to())
                .filter(trials.feedback()::get)
                .toArray();
        return new Training(
                IntStream.of(rows).map(row -> trials.stimulus()[row]).toArray(),
                IntStream.of(rows).map(trials::taught).toArray());
    }

    int length() {
        return stimulus.length;
    }

    /** Takes a new observer through so many of these trials. */
    void teach(Categorizer observer, double[][] points, int trials) {
        observer.foresee(Sequence.of(
                IntStream.range(0, trials)
                        .mapToObj(trial -> points[stimulus[trial]])
                        .toArray(double[][]::new),
                Arrays.copyOf(category, trials)));
        for (int trial = 0; trial < trials; trial++) {
            observer.logProbabilities(points[stimulus[trial]]);
            observer.learn(points[stimulus[trial]], category[trial]);
        }
    }

    /** As fits.json has it. Numbers in one text take a third of the room of a list, and far less memory to read. */
    Map<String, String> describe() {
        return new TreeMap<>(Map.of("stimuli", join(stimulus), "categories", join(category)));
    }

    private static String join(int[] numbers) {
        return IntStream.of(numbers).mapToObj(Integer::toString).collect(Collectors.joining(" "));
    }

    static Training parse(String stimuli, String categories, StimulusSet set) {
        var training = new Training(
                positions(stimuli, set.size()),
                positions(categories, set.categories().size()));
        if (training.category.length != training.length()) {
            throw new IllegalArgumentException("each stimulus needs its category");
        }
        return training;
    }

    private static int[] positions(String text, int count) {
        return Pattern.compile(" ")
                .splitAsStream(text)
                .filter(word -> !word.isEmpty())
                .mapToInt(word -> Objects.checkIndex(Integer.parseInt(word), count))
                .toArray();
    }
}
