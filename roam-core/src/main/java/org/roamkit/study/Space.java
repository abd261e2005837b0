package org.roamkit.study;

import static org.roamkit.Prose.quote;
import static org.roamkit.Prose.whose;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.roamkit.InputException;
import org.roamkit.Prose;

/**
 * Coordinates that replace the stimuli's features, as scaling and HMAX give them.
 *
 * @param source what to call it in a message, such as its file's name
 * @param configurations kept in the order of subject and set
 */
public record Space(String source, List<Configuration> configurations) {
    /**
     * Where one subject places the stimuli of one set.
     *
     * @param subject empty if it serves every subject
     * @param set empty if it serves every set
     * @param points coordinates by stimulus id
     */
    public record Configuration(String subject, String set, List<String> dimensions, Map<String, double[]> points) {
        /** Where it places each of a set's stimuli, however it spells a number. Empty for one that it lacks. */
        public List<Optional<double[]>> pointsOf(StimulusSet stimuli) {
            Map<String, double[]> byKey = new HashMap<>();
            if (!stimuli.stimuli().stream().map(Stimulus::id).allMatch(points::containsKey)) {
                points.forEach((id, point) -> byKey.put(Names.idKey(id), point));
            }
            return stimuli.stimuli().stream()
                    .map(Stimulus::id)
                    .map(id -> Optional.ofNullable(points.get(id))
                            .or(() -> Optional.ofNullable(byKey.get(Names.idKey(id)))))
                    .toList();
        }
    }

    /** The subject name that results carry when subjects were summed. Such a configuration serves everyone. */
    public static final String POOLED = "pooled";

    private static final Comparator<Configuration> BY_OWNER = Comparator.comparing(
                    Configuration::subject, NaturalOrder.IDS)
            .thenComparing(Configuration::set, Names.ID_ORDER);

    public Space {
        configurations = configurations.stream().sorted(BY_OWNER).toList();
    }

    /** The features of some stimulus sets, as a space for every subject. */
    public static Space ofFeatures(String source, List<StimulusSet> sets) {
        List<Configuration> configurations = new ArrayList<>();
        for (StimulusSet set : sets) {
            Map<String, double[]> points = new LinkedHashMap<>();
            set.stimuli().forEach(each -> points.put(each.id(), each.features()));
            configurations.add(new Configuration("", set.name(), set.features(), points));
        }
        return new Space(source, configurations);
    }

    /** The names of the sets that it has a configuration for. */
    public List<String> sets() {
        return configurations.stream().map(Configuration::set).distinct().toList();
    }

    /**
     * The same space, with its subjects spelt as a study spells them: its 7.0 becomes the study's 7. Where the study or the
     * space has both, they are two people, and neither may have the other's configuration.
     */
    public Space forSubjects(Stream<String> subjects) {
        Map<String, Set<String>> theirs = spellings(subjects);
        Map<String, Set<String>> ours = spellings(configurations.stream().map(Configuration::subject));
        List<Configuration> respelt = new ArrayList<>();
        for (Configuration each : configurations) {
            String key = Names.idKey(each.subject());
            Set<String> inStudy = theirs.getOrDefault(key, Set.of());
            boolean isOnePerson =
                    inStudy.size() == 1 && ours.getOrDefault(key, Set.of()).size() == 1;
            String subject = isOnePerson ? inStudy.iterator().next() : each.subject();
            respelt.add(new Configuration(subject, each.set(), each.dimensions(), each.points()));
        }
        return new Space(source, respelt);
    }

    private static Map<String, Set<String>> spellings(Stream<String> ids) {
        return ids.collect(Collectors.groupingBy(Names::idKey, Collectors.toSet()));
    }

    /** A set's stimuli as this subject sees them. */
    public StimulusSet place(StimulusSet set, String subject) {
        Configuration own = find(set.name(), subject);
        List<Optional<double[]>> points = own.pointsOf(set);
        int lacking = points.indexOf(Optional.<double[]>empty());
        if (lacking >= 0) {
            throw new InputException(source + ": no row for stimulus "
                    + quote(set.stimuli().get(lacking).id()) + whose(own.subject(), set.name())
                    + "; a space must place every stimulus");
        }
        return set.at(
                own.dimensions(), points.stream().map(Optional::orElseThrow).toArray(double[][]::new));
    }

    /** The configuration that serves this subject and set: their own, or else a shared one. */
    public Configuration find(String set, String subject) {
        for (String wantedSubject : List.of(subject, "", POOLED)) {
            int at = indexOf(wantedSubject, set);
            if (at >= 0) {
                return configurations.get(at);
            }
        }
        List<String> sets = sets();
        if (sets.stream().noneMatch(own -> own.isEmpty() || Names.areSameId(own, set))) {
            throw new InputException(source + ": no rows" + (set.isEmpty() ? " with a blank set" : whose("", set))
                    + "; its sets are " + Prose.list(sets));
        }
        throw new InputException(source + ": no rows" + whose(subject, set)
                + "; add them, or leave out the subject column to give everyone one space");
    }

    /** Where a subject's configuration for this set is, or else theirs for every set; negative if they have neither. */
    private int indexOf(String subject, String set) {
        int at = Collections.binarySearch(
                configurations, new Configuration(subject, set, List.of(), Map.of()), BY_OWNER);
        return at >= 0 || set.isEmpty() ? at : indexOf(subject, "");
    }
}
