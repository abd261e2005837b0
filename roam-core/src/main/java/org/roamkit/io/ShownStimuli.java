package org.roamkit.io;

import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.roamkit.Setting;
import org.roamkit.study.NaturalOrder;
import org.roamkit.study.Stimulus;
import org.roamkit.study.StimulusSet;
import org.roamkit.study.Unit;
import org.roamkit.table.Csv;
import org.roamkit.table.Table;

/**
 * Stimuli that trial files describe on every row. Equal coordinates are one stimulus. Each subject's set holds what
 * that subject was shown, so that a fit does not depend on who else is in the run.
 */
final class ShownStimuli implements Catalogue {
    private record Key(String id, String coordinates, String label, String missingWord) {}

    private static final Comparator<Stimulus> BY_ID =
            Comparator.comparing(Stimulus::id, NaturalOrder.IDS).thenComparing(Stimulus::features, Arrays::compare);

    private final Request request;
    private final Notes notes;
    private final Labels labels;
    private final Map<Key, Showing> known = new HashMap<>();

    ShownStimuli(Request request, Notes notes) {
        this.request = request;
        this.notes = notes;
        labels = new Labels(request);
    }

    @Override
    public Binding bind(Table table, Recoder recoder) {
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
                () -> {
                    if (features.length == 0
                            ? table.text(id).isEmpty()
                            : Arrays.stream(features).allMatch(table::isMissing)) {
                        return Optional.empty();
                    }
                    String label = labels.trained(table, category, setName.get(), recoder::category);
                    return Optional.of(showing(table, id, features, label, labels.missingWord(table, category, label)));
                },
                Responses.join(features, recoder.columns(), new int[] {set, id, category}));
        return new Binding(new int[] {set}, setName, showing, () -> true, List.of(request.categories));
    }

    private Showing showing(Table table, int idColumn, int[] features, String label, String missingWord) {
        double[] point = new double[features.length];
        var name = new StringJoiner(" ");
        for (int i = 0; i < point.length; i++) {
            point[i] = table.number(features[i]) + 0.0; // Makes -0 into 0.
            name.add(request.features.get(i) + "=" + Csv.format(point[i]));
        }
        String coordinates = name.toString();
        String id = idColumn < 0 ? coordinates : StimuliFile.id(table, idColumn);
        return known.computeIfAbsent(
                new Key(id, coordinates, label, missingWord),
                _ -> new Showing(Stimulus.of(id, "", point), label, missingWord));
    }

    @Override
    public void finish(String source) {
        labels.finish(source, notes);
        List<Showing> inOrder = known.values().stream()
                .sorted(Comparator.comparing(each -> each.stimulus, BY_ID))
                .toList();
        known.clear();
        for (int i = 1; i < inOrder.size(); i++) {
            Showing last = inOrder.get(i - 1);
            Showing next = inOrder.get(i);
            next.rank = last.rank + (BY_ID.compare(last.stimulus, next.stimulus) == 0 ? 0 : 1);
        }
        if (request.features.isEmpty()) {
            notes.add(
                    "These trials have no features; name their columns with ",
                    Setting.FEATURES,
                    ", or give a ",
                    Setting.SPACE,
                    ".");
        }
    }

    @Override
    public Optional<StimuliFile.Listing> listing(String set) {
        return Optional.empty();
    }

    @Override
    public List<String> features(String set) {
        return request.features;
    }

    /** For each set, everything that any subject was shown. */
    @Override
    public List<StimulusSet> sets(List<Unit> units) {
        return units.stream().map(Unit::set).collect(Collectors.groupingBy(StimulusSet::name)).values().stream()
                .map(StimulusSet::union)
                .toList();
    }
}
