package org.roamkit.io;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.codec.digest.DigestUtils;
import org.roamkit.InputException;
import org.roamkit.Message;
import org.roamkit.Prose;
import org.roamkit.Setting;
import org.roamkit.study.IdSorter;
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
    /** An id spells out this many coordinates. For more, it has the first two and a hash of all. */
    private static final int MOST_IN_AN_ID = 20;

    /** Beyond so many, stimuli are kept for looking up only as far as some prove to repeat. */
    private static final int KNOWN_ON_TRUST = 10_000;

    private record Key(String id, double[] point, String label, String missingWord) {
        @Override
        public boolean equals(Object other) {
            return other instanceof Key key
                    && Arrays.equals(point, key.point)
                    && id.equals(key.id)
                    && label.equals(key.label)
                    && missingWord.equals(key.missingWord);
        }

        @Override
        public int hashCode() {
            return 31 * Arrays.hashCode(point) + id.hashCode();
        }
    }

    private static final Comparator<Stimulus> BY_ID =
            Comparator.comparing(Stimulus::id, NaturalOrder.IDS).thenComparing(Stimulus::features, Arrays::compare);

    private final Request request;
    private final Notes notes;
    private final Labels labels;
    private final FirstSpellings setNames = new FirstSpellings();
    private final FirstSpellings ids = new FirstSpellings();
    private final List<Showing> all = new ArrayList<>();

    /** Lets rows share a showing. That only saves memory, since equal stimuli get one rank in the end. */
    private final Map<Key, Showing> known = new HashMap<>();

    private long repeats;

    private final Map<Integer, Levels> nominal = new TreeMap<>();

    /** The features' columns, as the first table with a trial has them, and what results call them. */
    private List<String> columns = List.of();

    private List<String> titles = List.of();
    private String firstFile = "";

    ShownStimuli(Request request, Notes notes) {
        this.request = request;
        this.notes = notes;
        labels = new Labels(request);
    }

    @Override
    public Binding bind(Table table, Recoder recoder) {
        Advice.requireTrialColumns(table, request, recoder);
        int[] features = featuresOf(table);
        // Experiment programs fill a column called stimulus with HTML, so it names stimuli only if the user says so.
        boolean hasIds = features.length == 0 || request.columns.containsKey(Role.STIMULUS);
        int id = hasIds ? request.column(table, Role.STIMULUS) : -1;
        int set = request.column(table, Role.SET);
        int category = request.column(table, Role.CATEGORY);
        Supplier<String> setName = () -> setNames.of(StimuliFile.setName(table, set));
        Supplier<Optional<Showing>> showing = table.memo(
                () -> {
                    if (features.length == 0
                            ? table.text(id).isEmpty()
                            : Arrays.stream(features).allMatch(table::isMissing)) {
                        return Optional.empty();
                    }
                    String label = labels.trained(table, category, setName.get(), recoder::category);
                    return Optional.of(showing(table, id, features, label, Labels.missingWord(table, category, label)));
                },
                Responses.join(features, recoder.columns(), new int[] {set, id, category}));
        return new Binding(new int[] {set}, setName, showing, () -> true, List.of(request.categories));
    }

    /** A range or a pattern must mean the same columns in every file, in whatever order. */
    private int[] featuresOf(Table table) {
        List<String> own = Features.in(table, request, all.isEmpty() ? notes : new Notes());
        Coordinates.refusePastLimit(table, own.size());
        if (all.isEmpty()) {
            columns = own;
            titles = own.stream().map(name -> Features.title(table, name)).toList();
            firstFile = String.valueOf(table.file().getFileName());
        }
        int[] features = columns.stream().mapToInt(table::require).toArray();
        if (!IntStream.of(features)
                .boxed()
                .collect(Collectors.toSet())
                .equals(own.stream().map(table::find).collect(Collectors.toSet()))) {
            throw new InputException(Message.of(
                    table.file() + ": ",
                    Setting.FEATURES,
                    " means " + Prose.count(own.size(), "column") + " here (" + Prose.list(own)
                            + "), which are not the " + columns.size() + " of " + firstFile
                            + "; name the features one by one"));
        }
        return features;
    }

    private Showing showing(Table table, int idColumn, int[] features, String label, String missingWord) {
        double[] point = new double[features.length];
        for (int i = 0; i < point.length; i++) {
            // The first trial says which features are nominal.
            if (all.isEmpty() && Levels.isWord(table, features[i])) {
                nominal.putIfAbsent(i, new Levels(titles.get(i), List.of()));
            }
            Levels levels = nominal.isEmpty() ? null : nominal.get(i);
            point[i] = levels == null
                    ? table.number(features[i]) + 0.0
                    : levels.code(table, features[i]); // Makes -0 into 0.
        }
        String id = idColumn < 0 ? "" : ids.of(StimuliFile.id(table, idColumn));
        var key = new Key(id, point, label, missingWord);
        Showing showing = known.get(key);
        if (showing != null) {
            repeats++;
            return showing;
        }
        all.add(new Showing(Stimulus.of(id.isEmpty() ? idOf(point) : id, "", point), label, missingWord));
        if (known.size() < KNOWN_ON_TRUST + 10 * repeats) {
            known.put(key, all.getLast());
        }
        return all.getLast();
    }

    private String idOf(double[] point) {
        boolean isLong = point.length > MOST_IN_AN_ID;
        var id = new StringJoiner(" ");
        for (int i = 0; i < (isLong ? 2 : point.length); i++) {
            Levels levels = nominal.get(i);
            id.add(titles.get(i) + "=" + (levels == null ? Csv.format(point[i]) : levels.word((int) point[i])));
        }
        if (isLong) {
            var bytes = ByteBuffer.allocate(Double.BYTES * point.length);
            bytes.asDoubleBuffer().put(point);
            id.add("#" + DigestUtils.sha256Hex(bytes.array()).substring(0, 12));
        }
        return id.toString();
    }

    @Override
    public void finish(String source) {
        labels.finish(source, notes);
        nominal.values().forEach(levels -> levels.explain(notes));
        titles = Levels.names(titles, nominal);
        if (!nominal.isEmpty()) {
            all.forEach(each -> each.stimulus = each.stimulus.at(Levels.point(each.stimulus.features(), nominal)));
        }
        List<Showing> inOrder =
                IdSorter.sort(all, each -> each.stimulus.id(), Comparator.comparing(each -> each.stimulus, BY_ID));
        known.clear();
        all.clear();
        for (int i = 1; i < inOrder.size(); i++) {
            Showing last = inOrder.get(i - 1);
            Showing next = inOrder.get(i);
            boolean isSame = Arrays.equals(last.stimulus.features(), next.stimulus.features())
                    && last.stimulus.id().equals(next.stimulus.id());
            next.rank = last.rank + (isSame ? 0 : 1);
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
    public Optional<StimuliFile.Listing> listing(SubjectRows.Key key) {
        return Optional.empty();
    }

    @Override
    public List<String> features(SubjectRows.Key key) {
        return titles;
    }

    @Override
    public List<StimulusSet> sets(List<Unit> units) {
        return Catalogue.unions(units);
    }

    @Override
    public Map<String, List<String>> nominal() {
        return Levels.words(nominal.values());
    }
}
