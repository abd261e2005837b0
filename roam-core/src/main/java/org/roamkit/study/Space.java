package org.roamkit.study;

import static org.roamkit.Prose.whose;
import org.roamkit.Prose;
import static org.roamkit.Prose.quote;

import java.util.List;
import java.util.Map;
import org.roamkit.InputException;

/**
 * Coordinates that replace the stimuli's features, as scaling and HMAX give them.
 *
 * @param source what to call it in a message, such as its file's name
 */
public record Space(String source, List<Configuration> configurations) {
    /**
     * Where one subject places the stimuli of one set.
     *
     * @param subject empty if it serves every subject
     * @param set empty if it serves every set
     * @param points coordinates by stimulus id
     */
    public record Configuration(String subject, String set, List<String> dimensions, Map<String, double[]> points) {}

    /** The subject name that results carry when subjects were summed. Such a configuration serves everyone. */
    public static final String POOLED = "pooled";

    /** A set's stimuli as this subject sees them. */
    public StimulusSet place(StimulusSet set, String subject) {
        Configuration own = find(set.name(), subject);
        double[][] points = new double[set.size()][];
        for (int i = 0; i < points.length; i++) {
            String id = set.stimuli().get(i).id();
            double[] point = own.points().get(id);
            if (point == null) {
                throw new InputException(source + ": no row for stimulus " + quote(id)
                        + whose(own.subject(), set.name()) + "; a space must place every stimulus");
            }
            points[i] = point;
        }
        return set.at(own.dimensions(), points);
    }

    /** The configuration that serves this subject and set: their own, or else a shared one. */
    public Configuration find(String set, String subject) {
        for (String wantedSubject : List.of(subject, "", POOLED)) {
            for (String wantedSet : List.of(set, "")) {
                for (Configuration each : configurations) {
                    if (each.subject().equals(wantedSubject) && each.set().equals(wantedSet)) {
                        return each;
                    }
                }
            }
        }
        List<String> sets =
                configurations.stream().map(Configuration::set).distinct().toList();
        if (!sets.contains(set) && !sets.contains("")) {
            throw new InputException(source + ": no rows" + (set.isEmpty() ? " with a blank set" : whose("", set))
                    + "; its sets are " + Prose.list(sets));
        }
        throw new InputException(source + ": no rows" + whose(subject, set)
                + "; add them, or leave out the subject column to give everyone one space");
    }
}
