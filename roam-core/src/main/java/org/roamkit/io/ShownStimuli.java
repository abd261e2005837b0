package org.roamkit.io;

import static java.util.Objects.requireNonNull;
import static org.roamkit.InputException.quote;

import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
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

    private static final class Shown {
        final int code;
        final String id;
        final double[] point;
        List<String> categories = List.of();

        Shown(int code, String id, double[] point) {
            this.code = code;
            this.id = id;
            this.point = point;
        }

        void label(String category) {
            if (!category.isEmpty() && !categories.contains(category)) {
                categories = categories.isEmpty()
                        ? List.of(category)
                        : Stream.concat(categories.stream(), Stream.of(category))
                                .sorted()
                                .toList();
            }
        }
    }

    private final Request request;
    private final Notes notes;
    private final Labels labels;
    private final Map<Owner, Map<String, Shown>> shown = new LinkedHashMap<>();
    private final Map<Owner, Seen> seen = new HashMap<>();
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
        int id = features.length == 0 || request.columns.containsKey(Role.STIMULUS)
                ? request.column(table, Role.STIMULUS)
                : -1;
        int set = request.column(table, Role.SET);
        int category = request.column(table, Role.CATEGORY);
        Supplier<String> setName = () -> table.isMissing(set) ? "" : table.text(set);
        Supplier<Integer> code = () -> {
            if (features.length == 0
                    ? table.text(id).isEmpty()
                    : Arrays.stream(features).allMatch(table::isMissing)) {
                return NO_STIMULUS;
            }
            Shown stimulus = stimulus(table, new Owner(subject.owner(), setName.get()), id, features);
            stimulus.label(
                    labels.trained(table, table.isMissing(category) ? "" : recoder.category(table.text(category))));
            return stimulus.code;
        };
        int[] key = Responses.join(features, recoder.columns(), new int[] {subject.column(), set, id, category});
        return new Binding(new int[] {set}, setName, table.memo(code, key), List.of(request.categories));
    }

    private Shown stimulus(Table table, Owner owner, int idColumn, int[] features) {
        double[] point = new double[features.length];
        var name = new StringJoiner(" ");
        for (int i = 0; i < point.length; i++) {
            point[i] = table.number(features[i]) + 0.0; // Makes -0 into 0.
            name.add(request.features.get(i) + "=" + TableWriter.format(point[i]));
        }
        String id = idColumn < 0 ? name.toString() : StimuliFile.id(table, idColumn);
        Map<String, Shown> known = shown.computeIfAbsent(owner, _ -> new HashMap<>());
        Shown stimulus = known.computeIfAbsent(id, _ -> new Shown(known.size(), id, point));
        if (!Arrays.equals(stimulus.point, point)) {
            throw table.error("stimulus " + quote(id) + " had other coordinates on an earlier row;"
                    + " without --column stimulus=, stimuli are told apart by their coordinates");
        }
        return stimulus;
    }

    @Override
    public void finish(String files) {
        source = files;
        labels.finish(source, notes);
        List<String> ambiguous = shown.values().stream()
                .flatMap(stimuli -> stimuli.values().stream())
                .filter(each -> each.categories.size() > 1)
                .map(each -> each.id)
                .distinct()
                .sorted(NaturalOrder.IDS)
                .toList();
        if (!ambiguous.isEmpty()) {
            notes.add(
                    "Shown under several labels, and so an exemplar of each: " + InputException.list(ambiguous) + ".");
        }
    }

    @Override
    public Seen seenBy(String subject, String set) {
        return seen.computeIfAbsent(new Owner(subject, set), this::gather);
    }

    private Seen gather(Owner owner) {
        Shown[] stimuli = requireNonNull(shown.get(owner)).values().toArray(Shown[]::new);
        Arrays.sort(stimuli, Comparator.comparing(each -> each.id, NaturalOrder.IDS));
        int[] positions = new int[stimuli.length];
        for (int i = 0; i < positions.length; i++) {
            positions[stimuli[i].code] = i;
        }
        StimulusSet set = StimulusSet.of(
                owner.set,
                request.features,
                Arrays.stream(stimuli)
                        .map(each -> new Stimulus(each.id, each.categories, each.point, ""))
                        .toList());
        if (set.categories().size() < 2) {
            throw new InputException(
                    source + ", subject " + quote(owner.subject) + ": " + Advice.tooFewCategories(set));
        }
        return new Seen(set, code -> positions[code]);
    }

    /** For each set, everything that any subject was shown. */
    @Override
    public List<StimulusSet> sets() {
        Map<String, Map<String, Stimulus>> sets = new TreeMap<>();
        seen.entrySet().stream()
                .sorted(Comparator.comparing(each -> each.getKey().subject, NaturalOrder.IDS))
                .map(each -> each.getValue().set())
                .forEach(set -> {
                    Map<String, Stimulus> all = sets.computeIfAbsent(set.name(), _ -> new LinkedHashMap<>());
                    set.stimuli()
                            .forEach(each -> all.merge(each.id(), each, (one, other) -> one.isTrained() ? one : other));
                });
        return sets.entrySet().stream()
                .map(each -> StimulusSet.of(
                        each.getKey(),
                        request.features,
                        List.copyOf(each.getValue().values())))
                .toList();
    }
}
