package org.roamkit.io;

import static org.roamkit.Prose.quote;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.roamkit.InputException;
import org.roamkit.Message;
import org.roamkit.Prose;
import org.roamkit.Setting;
import org.roamkit.io.Transcript.Part;
import org.roamkit.study.Stimulus;
import org.roamkit.study.StimulusSet;
import org.roamkit.study.Timeline;
import org.roamkit.study.Trials;
import org.roamkit.study.Unit;

/**
 * Makes units of the rows that were read. A unit's exemplars are the stimuli that were shown with feedback, up to its
 * last scored trial, each as often as it was. Where the rows do not hold the training, a table of stimuli says.
 */
final class Units {
    private static final int MOST_SHARED = 5000;
    private static final int MOST_TIMES_SHARED = 64;

    private final Request request;
    private final Catalogue catalogue;

    /** How often each response that is no category was left out. */
    private final Map<String, Long> invalid = new TreeMap<>();

    /** Stimuli that a table labels, but that were never shown with feedback. */
    private final Set<String> neverTaught = new HashSet<>();

    /** For each stimulus, its copies as an exemplar of one category, by how often they were taught. */
    private final IdentityHashMap<Stimulus, Stimulus[]> shared = new IdentityHashMap<>();

    Units(Request request, Catalogue catalogue) {
        this.request = request;
        this.catalogue = catalogue;
    }

    Map<String, Long> invalid() {
        return invalid;
    }

    Set<String> neverTaught() {
        return neverTaught;
    }

    /** A unit for each group of one person's rows on a set, or of all who are pooled. */
    List<Unit> of(List<SubjectRows> people) {
        Map<List<String>, Map<SubjectRows, BitSet>> groups = new LinkedHashMap<>();
        for (SubjectRows person : people) {
            person.scoredByGroup()
                    .forEach((group, rows) -> groups.computeIfAbsent(group, _ -> new LinkedHashMap<>())
                            .put(person, rows));
        }
        SubjectRows.Key key = people.getFirst().key;
        Optional<StimuliFile.Listing> listing = catalogue.listing(key);
        // In a trial file, later rows would bring stimuli and categories of their own into the set.
        boolean keepsLaterRows = request.learning
                || listing.filter(table -> !table.set().categories().isEmpty()).isPresent();
        Map<List<Part>, Transcript> transcripts = new HashMap<>();
        Map<List<Part>, Boolean> holdTraining = new HashMap<>();
        List<Unit> units = new ArrayList<>();
        groups.forEach((group, scored) -> {
            List<Part> parts = scored.entrySet().stream()
                    .map(each -> new Part(
                            each.getKey(),
                            keepsLaterRows ? each.getKey().size : each.getKey().past(each.getValue())))
                    .toList();
            if (scored.entrySet().stream()
                    .allMatch(each -> each.getValue().stream()
                            .allMatch(row -> each.getKey().answer[row].label().isEmpty()))) {
                return;
            }
            Transcript whole = transcripts.computeIfAbsent(parts, _ -> transcribe(parts));
            Trials trials = whole.trials().scoring(score(whole, scored));
            boolean followsTable = listing.isPresent()
                    && !holdTraining.computeIfAbsent(parts, _ -> holdsTraining(whole, parts, listing.get()));
            if (trials.total() > 0) {
                units.add(new Unit(key.owner(), group, followsTable ? whole.set() : remembered(whole, scored), trials));
            }
        });
        return units;
    }

    private Transcript transcribe(List<Part> parts) {
        Transcript whole = Transcript.of(parts, catalogue, request.learning);
        if (whole.set().categories().size() < 2) {
            String where = catalogue
                    .listing(parts.getFirst().rows().key)
                    .map(table -> table.file().toString())
                    .orElseGet(() -> parts.getFirst().rows().place(0));
            throw new InputException(Message.of(where + ": ", Advice.tooFewCategories(whole.set())));
        }
        return whole;
    }

    /** The scored rows of the transcript. A response there that is no category is refused, or counted. */
    private BitSet score(Transcript whole, Map<SubjectRows, BitSet> scored) {
        var all = new BitSet();
        Iterator<Timeline.Person> places = whole.trials().timeline().people().iterator();
        scored.forEach((person, rows) -> {
            int from = places.next().from();
            int[] responses = whole.trials().response();
            for (int start = rows.nextSetBit(0), end; start >= 0; start = rows.nextSetBit(end)) {
                end = rows.nextClearBit(start);
                all.set(from + start, from + end);
                for (int row = start; row < end; row++) {
                    if (responses[from + row] == Trials.NONE
                            && !person.answer[row].label().isEmpty()) {
                        requireSkipping(person.answer[row], whole.set());
                        invalid.merge(person.answer[row].given(), (long) person.count(row), Long::sum);
                    }
                }
            }
        });
        return all;
    }

    private void requireSkipping(SubjectRows.Answer answer, StimulusSet set) {
        if (!request.skipInvalid) {
            throw new InputException(Message.of(
                    answer.place() + ": response " + quote(answer.given())
                            + (answer.given().equals(answer.label())
                                    ? ""
                                    : ", recoded to " + quote(answer.label()) + ",")
                            + " is not a category; they are " + Prose.list(set.categories())
                            + "\nTurn it into one with ",
                    Setting.RECODE,
                    ", give it a training exemplar, or leave it out with ",
                    Setting.SKIP_INVALID,
                    "."));
        }
    }

    /** Whether the rows, and not the table of stimuli, say what was taught. */
    private boolean holdsTraining(Transcript whole, List<Part> parts, StimuliFile.Listing listing) {
        if (listing.set().categories().isEmpty()) {
            return true;
        }
        Trials trials = whole.trials();
        boolean[] categories = new boolean[whole.set().categories().size()];
        boolean[] stimuli = new boolean[whole.set().size()];
        for (int row = 0; row < trials.rows(); row++) {
            if (trials.feedback().get(row)) {
                categories[trials.label()[row]] = true;
                stimuli[trials.stimulus()[row]] = true;
            }
        }
        if (listing.saysHowOften()
                || IntStream.range(0, categories.length).anyMatch(k -> !categories[k])
                || !parts.stream().map(Part::rows).allMatch(Feedback::showTraining)) {
            return false;
        }
        IntStream.range(0, whole.set().size())
                .filter(i -> !stimuli[i])
                .mapToObj(whole.set().stimuli()::get)
                .filter(Stimulus::isTrained)
                .forEach(each -> neverTaught.add(each.id()));
        return true;
    }

    /** The set as it had been taught by each person's last scored trial. */
    private StimulusSet remembered(Transcript whole, Map<SubjectRows, BitSet> scored) {
        StimulusSet set = whole.set();
        Trials trials = whole.trials();
        double[][] times = new double[set.size()][set.categories().size()];
        Iterator<Timeline.Person> places = trials.timeline().people().iterator();
        scored.forEach((person, rows) -> {
            int from = places.next().from();
            for (int row = from, end = from + person.past(rows); row < end; row++) {
                if (trials.feedback().get(row)) {
                    times[trials.stimulus()[row]][trials.label()[row]] += trials.count()[row];
                }
            }
        });
        var taught = new StimulusSet(
                set.name(),
                set.features(),
                set.categories(),
                IntStream.range(0, set.size())
                        .mapToObj(i -> taught(set.stimuli().get(i), set.categories(), times[i]))
                        .toList());
        // Subjects who were all taught just what the table says share its set.
        boolean isAsListed = !taught.isWeighted()
                && IntStream.range(0, set.size())
                        .allMatch(i -> set.stimuli()
                                .get(i)
                                .categories()
                                .equals(taught.stimuli().get(i).categories()));
        return isAsListed ? set : taught;
    }

    /** People who were taught a stimulus equally often share one copy of it, or the copies would outweigh the trials. */
    private Stimulus taught(Stimulus stimulus, List<String> categories, double[] times) {
        int most = 0;
        double total = 0;
        for (int k = 0; k < times.length; k++) {
            most = times[k] > times[most] ? k : most;
            total += times[k];
        }
        // Where very many stimuli differ, they hardly repeat.
        if (total > times[most] || total >= MOST_TIMES_SHARED || shared.size() == MOST_SHARED) {
            return stimulus.taught(categories, times);
        }
        Stimulus[] copies = shared.computeIfAbsent(stimulus, _ -> new Stimulus[MOST_TIMES_SHARED]);
        Stimulus copy = copies[(int) total];
        if (copy == null || copy.shownAs(categories.get(most)) != total) {
            copy = stimulus.taught(categories, times);
            copies[(int) total] = copy;
        }
        return copy;
    }
}
