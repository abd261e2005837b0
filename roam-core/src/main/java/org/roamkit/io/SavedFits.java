package org.roamkit.io;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.AbstractCollection;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.roamkit.InputException;
import org.roamkit.Prose;
import org.roamkit.inference.CheckedFit;
import org.roamkit.inference.StudyFits;
import org.roamkit.model.FeatureUse;
import org.roamkit.model.Model;
import org.roamkit.model.Parameters;
import org.roamkit.study.Stimulus;
import org.roamkit.study.StimulusSet;
import org.roamkit.study.Unit;
import org.roamkit.table.Json;

/**
 * The file fits.json: each fitted observer with the set that they were trained on, which is all that a later prediction
 * or simulation needs. It stands apart from the tables so that saving those from a spreadsheet does it no harm.
 *
 * @param observers may be gone through any number of times
 */
public record SavedFits(KeyColumns keys, List<StimulusSet> sets, Iterable<Observer> observers) {
    public static final String FILE = "fits.json";

    /** A release reads every format up to its own. */
    private static final int FORMAT = 2;

    /** One model's parameters for one unit. */
    public record Observer(
            String subject, String space, List<String> group, StimulusSet set, Model model, Parameters parameters) {
        /** Why this observer cannot judge these stimuli, if that is so. */
        public Optional<String> lacks(StimulusSet stimuli) {
            List<String> missing = new FeatureUse(model)
                    .needs(set, parameters).stream()
                            .filter(feature -> !stimuli.features().contains(feature))
                            .toList();
            return missing.isEmpty()
                    ? Optional.empty()
                    : Optional.of("the stimuli need a numeric column for " + Prose.list(missing));
        }

        /** The probabilities of this observer's categories for other stimuli, whose features are matched by name. */
        public double[][] predict(StimulusSet stimuli) {
            int[] columns = set.features().stream()
                    .mapToInt(stimuli.features()::indexOf)
                    .toArray();
            double[][] points = Arrays.stream(stimuli.points())
                    .map(point -> Arrays.stream(columns)
                            .mapToDouble(j -> j < 0 ? 0 : point[j])
                            .toArray())
                    .toArray(double[][]::new);
            return model.predict(set, parameters, points);
        }
    }

    static SavedFits of(StudyFits fits) {
        IdentityHashMap<StimulusSet, Boolean> seen = new IdentityHashMap<>();
        List<StimulusSet> sets = fits.results().stream()
                .flatMap(result -> result.fit().units().stream())
                .map(Unit::set)
                .filter(set -> seen.put(set, true) == null)
                .toList();
        var keys = new KeyColumns(
                fits.hasSeveralSpaces(),
                fits.study().groupColumns(),
                fits.study().simulated());
        return new SavedFits(
                keys,
                sets,
                () -> fits.results().stream().flatMap(SavedFits::observers).iterator());
    }

    private static Stream<Observer> observers(CheckedFit result) {
        List<Parameters> parameters = result.fit().parametersByUnit();
        return IntStream.range(0, parameters.size())
                .mapToObj(u -> new Observer(
                        result.subject(),
                        result.space(),
                        result.group(),
                        result.fit().units().get(u).set(),
                        result.fit().model(),
                        parameters.get(u)));
    }

    void write(OutputFolder folder) {
        IdentityHashMap<StimulusSet, Integer> numbers = new IdentityHashMap<>();
        sets.forEach(set -> numbers.put(set, numbers.size()));
        // Lazily, so that a hundred thousand fits are never all in memory as text.
        Collection<Object> fits = new AbstractCollection<>() {
            @Override
            public Iterator<Object> iterator() {
                return StreamSupport.stream(observers.spliterator(), false)
                        .<Object>map(each -> object(
                                "subject",
                                each.subject,
                                "space",
                                each.space,
                                "group",
                                each.group,
                                "set",
                                numbers.getOrDefault(each.set, -1),
                                "model",
                                each.model.spec(),
                                "parameters",
                                each.parameters.values()))
                        .iterator();
            }

            @Override
            public int size() {
                return (int)
                        StreamSupport.stream(observers.spliterator(), false).count();
            }
        };
        Json.write(
                folder.file(FILE),
                object(
                        "format", FORMAT,
                        "simulated", keys.simulated(),
                        "several_spaces", keys.hasSpace(),
                        "group_columns", keys.groupColumns(),
                        "sets", sets.stream().map(SavedFits::describe).toList(),
                        "fits", fits));
    }

    private static Map<String, Object> describe(StimulusSet set) {
        List<Map<String, Object>> stimuli = set.stimuli().stream()
                .map(each -> object(
                        "id",
                        each.id(),
                        "categories",
                        each.categories(),
                        "shown",
                        each.shown(),
                        "at",
                        Arrays.stream(each.features()).boxed().toList()))
                .toList();
        return object(
                "name", set.name(), "features", set.features(), "categories", set.categories(), "stimuli", stimuli);
    }

    private static Map<String, Object> object(Object... namesAndValues) {
        Map<String, Object> object = new LinkedHashMap<>();
        for (int i = 0; i < namesAndValues.length; i += 2) {
            object.put(namesAndValues[i].toString(), namesAndValues[i + 1]);
        }
        return object;
    }

    /** The saved fits in a folder that {@code roam fit} wrote. */
    public static Path fileIn(Path results) {
        Path file = Files.isDirectory(results) ? results.resolve(FILE) : results;
        if (!Files.isRegularFile(file) || !file.toString().endsWith(".json")) {
            throw new InputException(
                    results + ": no saved fits; give the folder that roam fit wrote, with its " + FILE);
        }
        return file;
    }

    public static SavedFits read(Path results) {
        Path file = fileIn(results);
        Map<String, Object> saved = Json.read(file);
        try {
            if (Integer.parseInt(text(saved, "format")) > FORMAT) {
                throw new InputException(file + ": written by a later release of Roam; upgrade to read it");
            }
            List<StimulusSet> sets =
                    objects(saved, "sets").map(SavedFits::readSet).toList();
            var keys = new KeyColumns(
                    Boolean.parseBoolean(text(saved, "several_spaces")),
                    texts(saved, "group_columns"),
                    Boolean.parseBoolean(text(saved, "simulated")));
            return new SavedFits(
                    keys,
                    sets,
                    objects(saved, "fits").map(fit -> readObserver(fit, sets)).toList());
        } catch (ClassCastException | IllegalArgumentException | IndexOutOfBoundsException e) {
            throw new InputException(file + ": not as roam fit wrote it; fit again to make a new one", e);
        }
    }

    private static StimulusSet readSet(Map<?, ?> set) {
        List<String> features = texts(set, "features");
        List<Stimulus> stimuli = new ArrayList<>();
        objects(set, "stimuli").forEach(each -> {
            List<String> at = texts(each, "at");
            double[] point = IntStream.range(0, features.size())
                    .mapToDouble(j -> Double.parseDouble(at.get(j)))
                    .toArray();
            List<String> categories = texts(each, "categories");
            // Format 1 has no weights: each exemplar counted once.
            List<Double> shown = each.containsKey("shown")
                    ? texts(each, "shown").stream().map(Double::valueOf).toList()
                    : Collections.nCopies(categories.size(), 1.0);
            stimuli.add(new Stimulus(text(each, "id"), categories, shown, point, ""));
        });
        return new StimulusSet(text(set, "name"), features, texts(set, "categories"), stimuli);
    }

    private static Observer readObserver(Map<?, ?> fit, List<StimulusSet> sets) {
        Map<String, Double> values = new LinkedHashMap<>();
        ((Map<?, ?>) field(fit, "parameters"))
                .forEach((name, value) -> values.put((String) name, Double.valueOf((String) value)));
        return new Observer(
                text(fit, "subject"),
                text(fit, "space"),
                texts(fit, "group"),
                sets.get(Integer.parseInt(text(fit, "set"))),
                Model.parse(text(fit, "model")),
                new Parameters(values));
    }

    private static Object field(Map<?, ?> object, String name) {
        Object value = object.get(name);
        if (value == null) {
            throw new IllegalArgumentException("no " + name);
        }
        return value;
    }

    private static String text(Map<?, ?> object, String name) {
        return (String) field(object, name);
    }

    private static List<String> texts(Map<?, ?> object, String name) {
        return ((List<?>) field(object, name)).stream().map(String.class::cast).toList();
    }

    private static Stream<Map<?, ?>> objects(Map<?, ?> object, String name) {
        return ((List<?>) field(object, name)).stream().map(each -> (Map<?, ?>) each);
    }
}
