package org.roamkit.results;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.AbstractCollection;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;
import org.roamkit.InputException;
import org.roamkit.Prose;
import org.roamkit.fit.Fit;
import org.roamkit.inference.CheckedFit;
import org.roamkit.inference.StudyFits;
import org.roamkit.model.Model;
import org.roamkit.model.Parameters;
import org.roamkit.study.Projection;
import org.roamkit.study.Stimulus;
import org.roamkit.study.StimulusSet;
import org.roamkit.study.Timeline;
import org.roamkit.study.Trials;
import org.roamkit.study.Unit;
import org.roamkit.table.Json;

/**
 * The file fits.json: each fitted observer with the set that they were trained on and, for a learner, the order of
 * that training. That is all that a later prediction or simulation needs.
 * It stands apart from the tables so that saving those from a spreadsheet does it no harm.
 *
 * @param nominal the words of the features that were given as words, by which to read new stimuli
 * @param observers may be gone through any number of times
 */
public record SavedFits(
        KeyColumns keys, List<StimulusSet> sets, Map<String, List<String>> nominal, Iterable<SavedObserver> observers) {
    public static final String FILE = "fits.json";

    /** A release reads every format up to its own. */
    private static final int FORMAT = 2;

    /** What a unit's learners were taught: the set with every exemplar of its record, and each person's trials. */
    private record Taught(StimulusSet set, List<Training> trainings, List<Integer> lived) {}

    public static SavedFits of(StudyFits fits) {
        IdentityHashMap<Unit, Taught> byUnit = new IdentityHashMap<>();
        // The blocks of one record are units of their own, but share its arrays.
        IdentityHashMap<int[], List<Training>> byRecord = new IdentityHashMap<>();
        Function<CheckedFit, Stream<SavedObserver>> observers =
                result -> observers(result, unit -> byUnit.computeIfAbsent(unit, _ -> taught(unit, byRecord)));
        IdentityHashMap<StimulusSet, Boolean> seen = new IdentityHashMap<>();
        List<StimulusSet> sets = fits.results().stream()
                .map(CheckedFit::fit)
                .flatMap(fit -> fit.units().stream()
                        .map(unit -> fit.model().learns()
                                ? byUnit.computeIfAbsent(unit, _ -> taught(unit, byRecord)).set
                                : unit.set()))
                .filter(set -> seen.put(set, true) == null)
                .toList();
        return new SavedFits(
                KeyColumns.of(fits),
                sets,
                fits.study().reading().nominal(),
                () -> fits.results().stream().flatMap(observers).iterator());
    }

    private static Stream<SavedObserver> observers(CheckedFit result, Function<Unit, Taught> teaching) {
        Fit fit = result.fit();
        List<Parameters> parameters = fit.parametersByUnit();
        return IntStream.range(0, parameters.size()).mapToObj(u -> {
            Unit unit = fit.units().get(u);
            Taught taught = fit.model().learns() ? teaching.apply(unit) : new Taught(unit.set(), List.of(), List.of());
            return new SavedObserver(
                    result.subject(),
                    result.space(),
                    unit.group(),
                    taught.set,
                    fit.model(),
                    parameters.get(u),
                    taught.trainings,
                    taught.lived);
        });
    }

    /** A learner lives through its whole record, unless it stands for one part of it, such as a block. */
    private static Taught taught(Unit unit, IdentityHashMap<int[], List<Training>> byRecord) {
        Trials trials = unit.trials();
        List<Timeline.Person> people = trials.timeline().people();
        List<Training> trainings = byRecord.computeIfAbsent(
                trials.stimulus(),
                _ -> people.stream().map(person -> Training.of(trials, person)).toList());
        List<Integer> lived = people.stream()
                .map(person -> trials.feedback()
                        .get(
                                person.from(),
                                unit.group().isEmpty()
                                        ? person.to()
                                        : Math.max(
                                                person.from(), trials.scored().previousSetBit(person.to() - 1) + 1))
                        .cardinality())
                .toList();
        boolean knowsAll = trials.feedback().stream()
                .allMatch(
                        row -> unit.set().stimuli().get(trials.stimulus()[row]).isTrained());
        return new Taught(knowsAll ? unit.set() : unit.curriculum(), trainings, lived);
    }

    public void write(Path file) {
        IdentityHashMap<StimulusSet, Integer> setNumbers = new IdentityHashMap<>();
        sets.forEach(set -> setNumbers.put(set, setNumbers.size()));
        IdentityHashMap<Training, Integer> numbers = new IdentityHashMap<>();
        List<Training> trainings = new ArrayList<>();
        ToIntFunction<Training> number = training -> numbers.computeIfAbsent(training, _ -> {
            trainings.add(training);
            return trainings.size() - 1;
        });
        List<Projection> projections = sets.stream()
                .map(StimulusSet::projection)
                .filter(each -> !each.isNone())
                .distinct()
                .toList();
        // The trainings are numbered as the fits are written, and so come after them.
        Json.write(
                file,
                object(
                        "format",
                        FORMAT,
                        "simulated",
                        keys.simulated(),
                        "several_spaces",
                        keys.hasSpace(),
                        "group_columns",
                        keys.groupColumns(),
                        "sets",
                        sets.stream().map(set -> describe(set, projections)).toList(),
                        "projections",
                        projections.stream().map(SavedFits::describe).toList(),
                        "nominal",
                        nominal,
                        "fits",
                        lazily(observers, each -> describe(each, setNumbers.getOrDefault(each.set(), -1), number)),
                        "trainings",
                        lazily(trainings, Training::describe)));
    }

    /** So that a hundred thousand fits are never all in memory as text. */
    private static <T> Collection<Object> lazily(Iterable<T> items, Function<T, Object> description) {
        return new AbstractCollection<>() {
            @Override
            public Iterator<Object> iterator() {
                return StreamSupport.stream(items.spliterator(), false)
                        .map(description)
                        .iterator();
            }

            @Override
            public int size() {
                return (int) StreamSupport.stream(items.spliterator(), false).count();
            }
        };
    }

    private static Map<String, Object> describe(SavedObserver each, int set, ToIntFunction<Training> number) {
        Map<String, Object> fit = object(
                "subject", each.subject(),
                "space", each.space(),
                "group", each.group(),
                "set", set,
                "model", each.model().spec(),
                "parameters", each.parameters().values());
        if (each.model().learns()) {
            fit.put(
                    "trainings",
                    each.trainings().stream().map(number::applyAsInt).toList());
            fit.put("lived", each.lived());
        }
        return fit;
    }

    private static Map<String, Object> describe(Projection projection) {
        return object(
                "features",
                projection.features(),
                "centre",
                listOf(projection.centre()),
                "loadings",
                Arrays.stream(projection.loadings()).map(SavedFits::listOf).toList(),
                "share",
                projection.share());
    }

    private static List<Double> listOf(double[] numbers) {
        return Arrays.stream(numbers).boxed().toList();
    }

    private static Map<String, Object> describe(StimulusSet set, List<Projection> projections) {
        List<Map<String, Object>> stimuli = set.stimuli().stream()
                .map(each -> object(
                        "id",
                        each.id(),
                        "categories",
                        each.categories(),
                        "shown",
                        each.shown(),
                        "at",
                        listOf(each.features())))
                .toList();
        Map<String, Object> described = object(
                "name", set.name(), "features", set.features(), "categories", set.categories(), "stimuli", stimuli);
        if (!set.projection().isNone()) {
            described.put("projection", projections.indexOf(set.projection()));
        }
        return described;
    }

    private static Map<String, Object> object(Object... namesAndValues) {
        Map<String, Object> object = new LinkedHashMap<>();
        for (int i = 0; i < namesAndValues.length; i += 2) {
            object.put(namesAndValues[i].toString(), namesAndValues[i + 1]);
        }
        return object;
    }

    /** The saved fits in a folder that {@code roam fit} or {@code roam learn} wrote. */
    public static Path fileIn(Path results) {
        Path file = Files.isDirectory(results) ? results.resolve(FILE) : results;
        if (!Files.isRegularFile(file) || !file.toString().endsWith(".json")) {
            throw new InputException(
                    results + ": no saved fits; give the folder that roam fit or roam learn wrote, with its " + FILE);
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
            List<Projection> projections = saved.containsKey("projections")
                    ? objects(saved, "projections")
                            .map(SavedFits::readProjection)
                            .toList()
                    : List.of();
            List<StimulusSet> sets =
                    objects(saved, "sets").map(set -> readSet(set, projections)).toList();
            var keys = new KeyColumns(
                    Boolean.parseBoolean(text(saved, "several_spaces")),
                    texts(saved, "group_columns"),
                    Boolean.parseBoolean(text(saved, "simulated")));
            Map<Integer, Training> trainings = new HashMap<>();
            BiFunction<Integer, StimulusSet, Training> training =
                    (number, set) -> trainings.computeIfAbsent(number, _ -> {
                        var own = (Map<?, ?>) ((List<?>) field(saved, "trainings")).get(number);
                        return Training.parse(text(own, "stimuli"), text(own, "categories"), set);
                    });
            Map<String, List<String>> nominal = new HashMap<>();
            if (saved.get("nominal") instanceof Map<?, ?> words) {
                words.keySet().forEach(feature -> nominal.put(text(feature), texts(words, text(feature))));
            }
            return new SavedFits(
                    keys,
                    sets,
                    nominal,
                    objects(saved, "fits")
                            .map(fit -> readObserver(fit, sets, training))
                            .toList());
        } catch (ClassCastException | IllegalArgumentException | IndexOutOfBoundsException e) {
            throw new InputException(file + ": not as Roam wrote it; fit again to make a new one", e);
        }
    }

    private static Projection readProjection(Map<?, ?> projection) {
        List<String> features = texts(projection, "features");
        return new Projection(
                features,
                numbers(field(projection, "centre"), features.size()),
                ((List<?>) field(projection, "loadings"))
                        .stream().map(each -> numbers(each, features.size())).toArray(double[][]::new),
                Double.parseDouble(text(projection, "share")));
    }

    private static double[] numbers(Object list, int count) {
        return IntStream.range(0, count)
                .mapToDouble(j -> Double.parseDouble(text(((List<?>) list).get(j))))
                .toArray();
    }

    private static StimulusSet readSet(Map<?, ?> set, List<Projection> projections) {
        List<String> features = texts(set, "features");
        List<Stimulus> stimuli = new ArrayList<>();
        objects(set, "stimuli").forEach(each -> {
            double[] point = numbers(field(each, "at"), features.size());
            List<String> categories = texts(each, "categories");
            // Format 1 has no weights: each exemplar counted once.
            List<Double> shown = each.containsKey("shown")
                    ? texts(each, "shown").stream().map(Double::valueOf).toList()
                    : Collections.nCopies(categories.size(), 1.0);
            stimuli.add(new Stimulus(text(each, "id"), categories, shown, point, ""));
        });
        Projection projection = set.containsKey("projection")
                ? projections.get(Integer.parseInt(text(set, "projection")))
                : Projection.NONE;
        return new StimulusSet(text(set, "name"), features, texts(set, "categories"), stimuli, projection);
    }

    /** The function gives the training of a number, checked against a set. */
    private static SavedObserver readObserver(
            Map<?, ?> fit, List<StimulusSet> sets, BiFunction<Integer, StimulusSet, Training> training) {
        Map<String, Double> values = new LinkedHashMap<>();
        ((Map<?, ?>) field(fit, "parameters"))
                .forEach((name, value) -> values.put((String) name, Double.valueOf(text(value))));
        StimulusSet set = sets.get(Integer.parseInt(text(fit, "set")));
        Model model = model(text(fit, "model"));
        List<Training> trainings = new ArrayList<>();
        List<Integer> lived = new ArrayList<>();
        if (model.learns()) {
            texts(fit, "trainings").forEach(number -> trainings.add(training.apply(Integer.valueOf(number), set)));
            for (String trials : texts(fit, "lived")) {
                lived.add(Objects.checkIndex(
                        Integer.parseInt(trials), trainings.get(lived.size()).length() + 1));
            }
            Objects.checkIndex(trainings.size() - 1, lived.size());
        }
        return new SavedObserver(
                text(fit, "subject"),
                text(fit, "space"),
                texts(fit, "group"),
                set,
                model,
                new Parameters(values),
                trainings,
                lived);
    }

    private static Model model(String spec) {
        try {
            return Model.parse(spec);
        } catch (InputException e) {
            throw new InputException(
                    "these fits include " + Prose.quote(spec)
                            + ", a model that does not come with Roam, and hold only its parameters.\nIf it is a function in R or Python, call Roam from there and give it among the models; if it is in a jar, name that in ROAM_CLASSPATH.",
                    e);
        }
    }

    private static Object field(Map<?, ?> object, String name) {
        Object value = object.get(name);
        if (value == null) {
            throw new IllegalArgumentException("no " + name);
        }
        return value;
    }

    private static String text(Map<?, ?> object, String name) {
        return text(field(object, name));
    }

    /** A number may be stored as text, as Infinity must be. */
    private static String text(@Nullable Object value) {
        if (value == null || value instanceof Map || value instanceof List) {
            throw new IllegalArgumentException("not a single value");
        }
        return value.toString();
    }

    private static List<String> texts(Map<?, ?> object, String name) {
        return ((List<?>) field(object, name)).stream().map(each -> text(each)).toList();
    }

    private static Stream<Map<?, ?>> objects(Map<?, ?> object, String name) {
        return ((List<?>) field(object, name)).stream().map(each -> (Map<?, ?>) each);
    }
}
