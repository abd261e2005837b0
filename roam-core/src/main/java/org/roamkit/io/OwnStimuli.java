package org.roamkit.io;

import static java.util.Objects.requireNonNull;
import static org.roamkit.Prose.quote;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.roamkit.InputException;
import org.roamkit.io.StimuliFile.Listing;
import org.roamkit.study.StimulusSet;
import org.roamkit.study.Unit;
import org.roamkit.table.Table;

/** Stimuli from a table for each subject, which goes with its responses by name, as p1_stim.csv does with p1_resp.csv. */
final class OwnStimuli implements Catalogue {
    private static final Pattern WORD_OR_NUMBER = Pattern.compile("\\p{L}+|\\d+");

    private final Map<Path, ListedStimuli> ofTable = new HashMap<>();
    private final Map<String, List<String>> nominal;
    private final Map<Path, Path> tableOfResponses = new HashMap<>();
    private final Map<String, Path> tableOfOwner = new HashMap<>();

    /** One catalogue for all, unless the tables disagree. */
    static Catalogue of(StudyFiles files, Request request, Notes notes) {
        List<Listing> all = StimuliFile.read(files.stimuli(), request, notes);
        boolean shareFeatures = all.stream()
                        .map(each -> List.of(each.set().name(), each.set().features()))
                        .distinct()
                        .count()
                == all.stream().map(each -> each.set().name()).distinct().count();
        return ListedStimuli.firstThatDiffers(all).isEmpty() || !shareFeatures
                ? new ListedStimuli(all, "", request, notes)
                : new OwnStimuli(files, all, request, notes);
    }

    private OwnStimuli(StudyFiles files, List<Listing> all, Request request, Notes notes) {
        nominal = StimuliFile.nominal(all);
        Function<Path, String> name = files.shortNames();
        boolean idsDiffer = idsMeanDifferentPoints(all);
        all.stream().collect(Collectors.groupingBy(Listing::file)).forEach((table, listings) -> {
            String stem = name.apply(table.resolveSibling(Folders.stem(table)));
            ofTable.put(table, new ListedStimuli(listings, idsDiffer ? stem + "/" : "", request, notes));
        });
        Map<List<String>, Path> byKey = new HashMap<>();
        keys(files.stimuli()).forEach((table, key) -> {
            Path other = byKey.put(key, table);
            if (other != null) {
                throw new InputException(
                        table + ": its name does not tell it from " + other + "; put the subject's id in each");
            }
        });
        Map<Path, List<Path>> byFolder =
                files.stimuli().stream().collect(Collectors.groupingBy(table -> table.resolveSibling("")));
        keys(files.responses()).forEach((responses, key) -> {
            List<Path> beside = byFolder.getOrDefault(responses.resolveSibling(""), List.of());
            Path table = beside.size() == 1 ? beside.getFirst() : byKey.get(key);
            if (table != null) {
                tableOfResponses.put(responses, table);
            }
        });
        tableOfResponses.entrySet().stream()
                .min(Map.Entry.comparingByKey())
                .ifPresent(first -> notes.add("Each file of responses has its own table of stimuli, as "
                        + name.apply(first.getKey()) + " has " + name.apply(first.getValue()) + "."));
    }

    /** Results are summed by id, so one that is a different stimulus for each subject then needs its table's name too. */
    private static boolean idsMeanDifferentPoints(List<Listing> listings) {
        Map<List<String>, double[]> points = new HashMap<>();
        return listings.stream()
                .map(Listing::set)
                .anyMatch(set -> set.stimuli().stream()
                        .anyMatch(each -> !Arrays.equals(
                                points.computeIfAbsent(List.of(set.name(), each.id()), _ -> each.features()),
                                each.features())));
    }

    /** What is left of each file's path without the words that all begin and end with. */
    private static Map<Path, List<String>> keys(List<Path> files) {
        Map<Path, List<String>> keys = new LinkedHashMap<>();
        for (Path file : files) {
            String path = file.toAbsolutePath()
                    .normalize()
                    .resolveSibling(Folders.stem(file))
                    .toString();
            keys.put(
                    file,
                    WORD_OR_NUMBER
                            .matcher(path.toLowerCase(Locale.ROOT))
                            .results()
                            .map(word -> word.group().replaceFirst("^0+(?=\\d)", ""))
                            .toList());
        }
        for (int end = 0; end < 2; end++) {
            while (keys.values().stream().noneMatch(List::isEmpty)
                    && keys.values().stream().map(List::getFirst).distinct().count() == 1) {
                keys.replaceAll((_, words) -> words.subList(1, words.size()));
            }
            keys.replaceAll((_, words) -> words.reversed());
        }
        return keys;
    }

    private Path tableFor(Path responses) {
        Path table = tableOfResponses.get(responses);
        if (table == null) {
            throw new InputException(
                    responses + ": the tables of stimuli differ, and none is named like this file"
                            + "\nName each subject's two files alike, as p1_stim.csv and p1_resp.csv, or give the sets different names.");
        }
        return table;
    }

    private ListedStimuli of(Path table) {
        return requireNonNull(ofTable.get(table));
    }

    @Override
    public Binding bind(Table table, Recoder recoder) {
        return of(tableFor(table.file())).bind(table, recoder);
    }

    @Override
    public void meet(SubjectRows.Key key, Path responses) {
        Path table = tableFor(responses);
        Path earlier = tableOfOwner.computeIfAbsent(key.owner(), _ -> table);
        if (!earlier.equals(table)) {
            throw new InputException(
                    table + ": the stimuli differ from those of " + earlier + ", and both are for subject "
                            + quote(key.owner()) + "; give the sets different names, or fit them apart");
        }
    }

    @Override
    public void finish(String source) {
        new LinkedHashSet<>(tableOfOwner.values()).forEach(table -> of(table).finish(source));
    }

    @Override
    public Optional<Listing> listing(SubjectRows.Key key) {
        return of(requireNonNull(tableOfOwner.get(key.owner()))).listing(key);
    }

    @Override
    public List<String> features(SubjectRows.Key key) {
        return listing(key).orElseThrow().set().features();
    }

    @Override
    public List<StimulusSet> sets(List<Unit> units) {
        return Catalogue.unions(units);
    }

    @Override
    public Map<String, List<String>> nominal() {
        return nominal;
    }
}
