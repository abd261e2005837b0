package org.roamkit.io;

import static java.util.Objects.requireNonNull;
import static org.roamkit.Prose.quote;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import org.roamkit.InputException;
import org.roamkit.Message;
import org.roamkit.Setting;
import org.roamkit.study.Names;
import org.roamkit.study.Stimulus;
import org.roamkit.study.StimulusSet;
import org.roamkit.study.Timeline;
import org.roamkit.study.Trials;

/**
 * The rows of one person, or of all who are pooled, as a record on a set whose exemplars are still to be found.
 *
 * @param set its stimuli have the categories that a table gives them, or none
 * @param trials with nothing scored
 */
record Transcript(StimulusSet set, Trials trials) {
    /** So many of a person's first rows. */
    record Part(SubjectRows rows, int length) {}

    static Transcript of(List<Part> parts, Catalogue catalogue, boolean isSequence) {
        Timeline timeline = timeline(parts, isSequence);
        SubjectRows.Key key = parts.getFirst().rows.key;
        String name = key.set();
        Optional<StimulusSet> listed = catalogue.listing(key).map(StimuliFile.Listing::set);
        List<String> categories = listed.map(StimulusSet::categories)
                .filter(labels -> !labels.isEmpty())
                .orElseGet(() -> categories(parts));
        if (catalogue.listing(key).filter(table -> !table.isPersonal()).isPresent()) {
            var set = listed.get().categories().isEmpty()
                    ? new StimulusSet(
                            name,
                            listed.get().features(),
                            categories,
                            listed.get().stimuli())
                    : listed.get();
            return new Transcript(set, trials(parts, timeline, categories, each -> each.rank));
        }
        IdentityHashMap<Showing, Integer> positions = new IdentityHashMap<>();
        List<Stimulus> stimuli = place(parts, positions);
        return new Transcript(
                new StimulusSet(name, catalogue.features(key), categories, stimuli),
                trials(parts, timeline, categories, each -> requireNonNull(positions.get(each))));
    }

    /** The labels that were taught, and any others that were answered with; or, if those are no choice, all. */
    private static List<String> categories(List<Part> parts) {
        Set<String> taught = new HashSet<>();
        Set<String> all = new HashSet<>();
        Set<String> answers = new HashSet<>();
        for (Part part : parts) {
            for (int row = 0; row < part.rows.size; row++) {
                String label = part.rows.showing[row].label;
                (row < part.length && part.rows.occasion[row].hasFeedback() ? taught : all).add(label);
                if (row < part.length) {
                    answers.add(part.rows.answer[row].label());
                }
            }
        }
        taught.remove("");
        all.remove("");
        List<String> given = List.copyOf(answers);
        boolean isChoice = taught.size() > 1;
        all.stream()
                .filter(label -> !isChoice || Names.indexOf(given, label) >= 0)
                .forEach(taught::add);
        return taught.stream().sorted().toList();
    }

    /** The stimuli that were shown, in order, and the position among them of each showing. */
    private static List<Stimulus> place(List<Part> parts, IdentityHashMap<Showing, Integer> positions) {
        for (Part part : parts) {
            IntStream.range(0, part.length).forEach(row -> positions.put(part.rows.showing[row], 0));
        }
        List<Stimulus> stimuli = new ArrayList<>();
        int rank = -1;
        for (Showing each : positions.keySet().stream()
                .sorted(Comparator.comparingInt(one -> one.rank))
                .toList()) {
            if (each.rank != rank) {
                if (rank >= 0 && stimuli.getLast().id().equals(each.stimulus.id())) {
                    throw new InputException(Message.of(
                            parts.getFirst().rows.place(0) + ": stimulus " + quote(each.stimulus.id())
                                    + " has different coordinates on different rows;"
                                    + " without ",
                            Setting.COLUMN.at("stimulus", ""),
                            ", stimuli are told apart by their coordinates"));
                }
                stimuli.add(each.stimulus);
                rank = each.rank;
            }
            positions.put(each, stimuli.size() - 1);
        }
        return stimuli;
    }

    private static Trials trials(
            List<Part> parts, Timeline timeline, List<String> categories, ToIntFunction<Showing> position) {
        int size = parts.stream().mapToInt(Part::length).sum();
        var trials = new Trials(
                new int[size], new int[size], new int[size], new int[size], new BitSet(), new BitSet(), timeline);
        Map<String, Integer> known = new HashMap<>();
        int at = 0;
        for (Part part : parts) {
            SubjectRows rows = part.rows;
            for (int row = 0; row < part.length; row++, at++) {
                trials.stimulus()[at] = position.applyAsInt(rows.showing[row]);
                trials.response()[at] = find(rows.answer[row].label(), categories, known);
                trials.label()[at] = find(rows.showing[row].label, categories, known);
                trials.count()[at] = rows.count(row);
                if (rows.teaches(row) && trials.label()[at] != Trials.NONE) {
                    trials.feedback().set(at);
                }
            }
        }
        return trials;
    }

    private static int find(String label, List<String> categories, Map<String, Integer> known) {
        Integer at = known.get(label);
        return at != null ? at : known.computeIfAbsent(label, _ -> Names.indexOf(categories, label));
    }

    private static Timeline timeline(List<Part> parts, boolean isSequence) {
        List<Timeline.Person> people = new ArrayList<>();
        for (Part part : parts) {
            int from = people.isEmpty() ? 0 : people.getLast().to();
            people.add(new Timeline.Person(part.rows.key.person(), from, from + part.length));
        }
        if (!isSequence) {
            return new Timeline(people, new int[0], new int[0]);
        }
        for (Part part : parts) {
            if (!part.rows.whyUnordered.isEmpty()) {
                throw new InputException(
                        part.rows.place(0) + ": a model that learns needs the trials in their order, but "
                                + part.rows.whyUnordered
                                + "\nGive each trial a row, and its number in a column called trial; or use roam fit, which needs no order.");
            }
        }
        List<int[]> blocks = parts.stream().map(Transcript::blocks).toList();
        return new Timeline(
                people,
                blocks.stream().anyMatch(each -> each.length == 0)
                        ? new int[0]
                        : blocks.stream().flatMapToInt(IntStream::of).toArray(),
                parts.stream().flatMapToInt(Transcript::numbers).toArray(),
                phases(parts));
    }

    private static List<Timeline.Phase> phases(List<Part> parts) {
        List<Timeline.Phase> phases = new ArrayList<>();
        int at = 0;
        for (Part part : parts) {
            for (int row = 0; row < part.length; row++, at++) {
                String name = part.rows.occasion[row].phase();
                if (!name.equals(phases.isEmpty() ? "" : phases.getLast().name())) {
                    phases.add(new Timeline.Phase(name, at));
                }
            }
        }
        return phases;
    }

    /** The data's own blocks or, where those begin again, their count so far; none if any row lacks one. */
    private static int[] blocks(Part part) {
        Occasion[] when = part.rows.occasion;
        if (part.rows.rows().anyMatch(row -> Double.isNaN(when[row].block()))) {
            return new int[0];
        }
        boolean keepsOwn = part.rows
                .rows()
                .allMatch(row -> when[row].block() == (int) when[row].block()
                        && (row == 0
                                || when[row].block() > when[row - 1].block()
                                || (part.rows.areCut && when[row].block() == when[row - 1].block())
                                || TrialOrder.BY_BLOCK.compare(when[row], when[row - 1]) == 0));
        int[] blocks = new int[part.length];
        for (int row = 0; row < blocks.length; row++) {
            boolean isNew = row == 0
                    || TrialOrder.BY_BLOCK.compare(when[row], when[row - 1]) != 0
                    || !when[row].stage().equals(when[row - 1].stage());
            blocks[row] = keepsOwn ? (int) when[row].block() : (row == 0 ? 0 : blocks[row - 1]) + (isNew ? 1 : 0);
        }
        return blocks;
    }

    /** The data's own numbers if they run right through, and otherwise each trial's place. */
    private static IntStream numbers(Part part) {
        double[] own = part.rows.trial;
        boolean runThrough =
                part.rows.rows().allMatch(row -> own[row] == (int) own[row] && (row == 0 || own[row] > own[row - 1]));
        return IntStream.range(0, part.length).map(row -> runThrough ? (int) own[row] : row + 1);
    }
}
