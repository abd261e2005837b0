package org.roamkit.io;

import static java.util.Objects.requireNonNull;
import static org.roamkit.Prose.quote;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.roamkit.InputException;
import org.roamkit.study.NaturalOrder;
import org.roamkit.study.Stimulus;
import org.roamkit.study.StimulusSet;
import org.roamkit.table.Table;
import org.roamkit.table.TableWriter;

/**
 * Stimuli that trial files describe on every row. Equal coordinates are one stimulus. Each subject's set holds what
 * that subject was shown, so that a fit does not depend on who else is in the run.
 */
final class ShownStimuli implements Catalogue {
    private record Owner(String subject, String set) {}

    /** A stimulus under one label, shared by everyone who was shown it so. */
    private static final class Showing {
        final int code;
        final Stimulus stimulus;
        /** Its place among all showings in the order of ids, once all are read. */
        int rank;
        /** The last list that it was added to, which spares that list most repeats. */
        IntStream.@Nullable Builder lastList;

        Showing(int code, Stimulus stimulus) {
            this.code = code;
            this.stimulus = stimulus;
        }
    }

    private record ShowingKey(String id, String coordinates, String category) {}

    private final Request request;
    private final Notes notes;
    private final Labels labels;
    private final Map<ShowingKey, Showing> known = new HashMap<>();
    private final List<Showing> byCode = new ArrayList<>();
    private final Map<Owner, IntStream.Builder> codesShown = new LinkedHashMap<>();
    private final Map<Owner, Seen> seen = new HashMap<>();
    private final Map<String, BitSet> ranksOfSet = new TreeMap<>();
    private List<Showing> byRank = List.of();
    private String source = "";

    ShownStimuli(Request request, Notes notes) {
        this.request = request;
        this.notes = notes;
        labels = new Labels(request);
    }

    @Override
    public Binding bind(Table table, SubjectColumn subject, Recoder recoder) {
        Advice.requireTrialColumns(table, request, recoder);
        Coordinates.refusePastLimit(table, request.features.size());
        int[] features = request.features.stream().mapToInt(table::require).toArray();
        // Experiment programs fill a column called stimulus with HTML, so it names stimuli only if the user says so.
        boolean hasIds = features.length == 0 || request.columns.containsKey(Role.STIMULUS);
        int id = hasIds ? request.column(table, Role.STIMULUS) : -1;
        int set = request.column(table, Role.SET);
        int category = request.column(table, Role.CATEGORY);
        Supplier<String> setName = () -> StimuliFile.setName(table, set);
        Supplier<Optional<Showing>> showing = table.memo(
                () -> (features.length == 0
                                ? table.text(id).isEmpty()
                                : Arrays.stream(features).allMatch(table::isMissing))
                        ? Optional.empty()
                        : Optional.of(showing(
                                table,
                                id,
                                features,
                                labels.trained(table, category, setName.get(), recoder::category))),
                Responses.join(features, recoder.columns(), new int[] {set, id, category}));
        Supplier<IntStream.Builder> list = table.memo(
                () -> codesShown.computeIfAbsent(new Owner(subject.owner(), setName.get()), _ -> IntStream.builder()),
                Responses.join(subject.columns(), new int[] {set}));
        return new Binding(new int[] {set}, setName, () -> record(showing.get(), list), List.of(request.categories));
    }

    private static int record(Optional<Showing> found, Supplier<IntStream.Builder> ownersList) {
        if (found.isEmpty()) {
            return NO_STIMULUS;
        }
        Showing showing = found.get();
        IntStream.Builder list = ownersList.get();
        if (!list.equals(showing.lastList)) {
            showing.lastList = list.add(showing.code);
        }
        return showing.code;
    }

    private Showing showing(Table table, int idColumn, int[] features, String category) {
        double[] point = new double[features.length];
        var name = new StringJoiner(" ");
        for (int i = 0; i < point.length; i++) {
            point[i] = table.number(features[i]) + 0.0; // Makes -0 into 0.
            name.add(request.features.get(i) + "=" + TableWriter.format(point[i]));
        }
        String coordinates = name.toString();
        String id = idColumn < 0 ? coordinates : StimuliFile.id(table, idColumn);
        return known.computeIfAbsent(new ShowingKey(id, coordinates, category), _ -> {
            byCode.add(new Showing(byCode.size(), Stimulus.of(id, category, point)));
            return byCode.getLast();
        });
    }

    @Override
    public void finish(String files) {
        source = files;
        labels.finish(source, notes);
        known.clear();
        byRank = byCode.stream()
                .sorted(Comparator.comparing((Showing each) -> each.stimulus.id(), NaturalOrder.IDS)
                        .thenComparing(each -> each.stimulus.features(), Arrays::compare))
                .toList();
        for (int rank = 0; rank < byRank.size(); rank++) {
            byRank.get(rank).rank = rank;
        }
        codesShown.forEach((owner, codes) -> seen.put(owner, gather(owner, codes.build())));
        notes.name(
                "Shown under several labels, and so an exemplar of each",
                seen.values().stream()
                        .flatMap(each -> each.set().stimuli().stream())
                        .filter(each -> each.categories().size() > 1)
                        .map(Stimulus::id)
                        .distinct());
        if (request.features.isEmpty()) {
            notes.add("These trials have no features; name their columns with --features, or give a --space.");
        }
    }

    private Seen gather(Owner owner, IntStream codes) {
        int[] ranks = codes.map(code -> byCode.get(code).rank).sorted().toArray();
        int[] positions = new int[ranks.length];
        BitSet ofSet = ranksOfSet.computeIfAbsent(owner.set, _ -> new BitSet());
        List<Stimulus> stimuli = new ArrayList<>();
        for (int i = 0; i < ranks.length; i++) {
            Stimulus next = byRank.get(ranks[i]).stimulus;
            if (!addOrJoin(stimuli, next)) {
                throw error(
                        owner.subject,
                        "stimulus " + quote(next.id()) + " has different coordinates on different rows;"
                                + " without --column stimulus=, stimuli are told apart by their coordinates");
            }
            positions[i] = stimuli.size() - 1;
            ofSet.set(ranks[i]);
        }
        return new Seen(
                StimulusSet.of(owner.set, request.features, stimuli),
                code -> positions[Arrays.binarySearch(ranks, byCode.get(code).rank)]);
    }

    /** Adds a stimulus, or gives its label to the last one if that has its id. False if their coordinates differ. */
    private static boolean addOrJoin(List<Stimulus> stimuli, Stimulus next) {
        if (stimuli.isEmpty() || !stimuli.getLast().id().equals(next.id())) {
            return stimuli.add(next);
        }
        Stimulus last = stimuli.getLast();
        if (!last.categories().containsAll(next.categories())) {
            List<String> both = Stream.concat(last.categories().stream(), next.categories().stream())
                    .sorted()
                    .toList();
            stimuli.set(stimuli.size() - 1, new Stimulus(last.id(), both, last.features(), ""));
        }
        return Arrays.equals(last.features(), next.features());
    }

    @Override
    public Seen seenBy(String subject, String set) {
        Seen own = requireNonNull(seen.get(new Owner(subject, set)));
        if (own.set().categories().size() < 2) {
            throw error(subject, Advice.tooFewCategories(own.set()));
        }
        return own;
    }

    private InputException error(String subject, String message) {
        return new InputException(source + ", subject " + quote(subject) + ": " + message);
    }

    /** For each set, everything that any subject was shown, under every label that it had. */
    @Override
    public List<StimulusSet> sets() {
        List<StimulusSet> sets = new ArrayList<>();
        ranksOfSet.forEach((name, ranks) -> {
            List<Stimulus> stimuli = new ArrayList<>();
            ranks.stream().forEach(rank -> addOrJoin(stimuli, byRank.get(rank).stimulus));
            sets.add(StimulusSet.of(name, request.features, stimuli));
        });
        return sets;
    }
}
