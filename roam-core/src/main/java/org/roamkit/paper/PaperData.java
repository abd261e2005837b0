package org.roamkit.paper;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.roamkit.InputException;
import org.roamkit.Message;
import org.roamkit.Setting;
import org.roamkit.fit.TypicalObserver;
import org.roamkit.io.OutputFolder;
import org.roamkit.io.SimilarityReader;
import org.roamkit.io.StudyReader;
import org.roamkit.model.Model;
import org.roamkit.numeric.Seed;
import org.roamkit.results.Provenance;
import org.roamkit.scaling.Ratings;
import org.roamkit.scaling.SimilarityStudy;
import org.roamkit.stimulus.Design;
import org.roamkit.study.StimulusSet;
import org.roamkit.study.Study;
import org.roamkit.table.ReadOptions;
import org.roamkit.task.DistanceObserver;
import org.roamkit.task.Procedure;
import org.roamkit.task.Protocol;
import org.roamkit.task.Task;
import org.roamkit.workflow.Executor;
import org.roamkit.workflow.Population;
import org.roamkit.workflow.Simulate;

/**
 * The responses that the paper's analyses are run on. Any part may be missing.
 *
 * @param experiment1 for Table 1
 * @param experiment2 for Tables 2 and 3
 * @param similarity for Figure 5
 * @param generator the model that gave the categorizations, if this run simulated them
 * @param inputs the user's files
 */
public record PaperData(
        Optional<Study> experiment1,
        Optional<Study> experiment2,
        Optional<Similarity> similarity,
        Optional<Model> generator,
        List<Path> inputs) {
    static final String EXPERIMENT1 = "experiment1";
    static final String EXPERIMENT2 = "experiment2";

    /** The paper's number in the similarity tasks, which Roam uses for every set of Experiment 1. */
    private static final int SUBJECTS = 10;

    /** Pairs or triads or both, and the stimuli's own features, with which their spaces are aligned. */
    public record Similarity(SimilarityStudy judgements, Study stimuli) {}

    /**
     * Runs simulated observers through both experiments, with the defaults of {@code roam simulate}. Their trials are
     * written into simulated/, and read from there as anyone's would be.
     */
    public static PaperData simulate(Model model, Seed seed, Executor executor, OutputFolder folder) {
        record Run(String name, Task task, List<StimulusSet> sets, int subjects) {}
        List<StimulusSet> first = design(EXPERIMENT1).sets();
        List<Path> written = new ArrayList<>();
        for (Run run : List.of(
                new Run(EXPERIMENT1, Task.CATEGORIZATION, first, SUBJECTS),
                new Run(EXPERIMENT2, Task.CATEGORIZATION, design(EXPERIMENT2).sets(), 1),
                new Run("pairs", Task.PAIRS, first.subList(0, 1), SUBJECTS),
                new Run("triads", Task.TRIADS, first.subList(0, 1), SUBJECTS))) {
            boolean categorizes = run.task == Task.CATEGORIZATION;
            Population population = categorizes
                    ? Population.drawn(model, TypicalObserver.ACCURACY)
                    : Population.judges(DistanceObserver.NOISE);
            Map<String, Object> settings = new HashMap<>(
                    categorizes
                            ? Map.of("model", model.spec(), "accuracy", TypicalObserver.ACCURACY)
                            : Map.of("noise", DistanceObserver.NOISE));
            settings.putAll(Map.of("task", run.task, "subjects", run.subjects, "simulated", true));
            written.add(folder.within("simulated/" + run.name, own -> {
                new Simulate(Procedure.of(run.sets, Protocol.of(run.task), seed), population, run.subjects)
                        .write(executor, own);
                own.commit(new Provenance("simulate", seed, settings, List.of()));
                return own.path();
            }));
        }
        PaperData read = read(written, ReadOptions.DETECT);
        return new PaperData(read.experiment1, read.experiment2, read.similarity, Optional.of(model), List.of());
    }

    /** Reads whichever studies, pairs and triads are in a folder or directly below it. */
    public static PaperData read(Path folder, ReadOptions options) {
        if (!Files.isDirectory(folder)) {
            throw new InputException(Message.of(
                    folder + ": no such folder; ",
                    Setting.DATA,
                    " takes a study's folder, or one that holds experiment1/, experiment2/, pairs/ or triads/"));
        }
        PaperData data = read(
                Stream.concat(Stream.of(folder), entries(folder).filter(Files::isDirectory))
                        .toList(),
                options);
        if (data.inputs.isEmpty()) {
            throw new InputException(
                    folder + ": no responses.csv, pairs.csv or triads.csv is in this folder or directly below it");
        }
        return data;
    }

    private static PaperData read(List<Path> folders, ReadOptions options) {
        var reader = new StudyReader().withOptions(options);
        Map<String, Study> studies = new HashMap<>();
        List<Path> inputs = new ArrayList<>();
        for (Path folder :
                folders.stream().filter(each -> has(each, "responses")).toList()) {
            Study study = reader.read(folder);
            inputs.addAll(study.inputs());
            for (String experiment : experimentsOf(folder, study)) {
                Study other = studies.put(experiment, study);
                if (other != null) {
                    throw new InputException(Message.of(
                            folder + ": this study and " + other.inputs().getLast()
                                    + " would both stand for " + experiment
                                    + "; name their folders experiment1 and experiment2, or give ",
                            Setting.DATA,
                            " one of them"));
                }
            }
        }
        Optional<Study> first = Optional.ofNullable(studies.get(EXPERIMENT1));
        Optional<Study> second = Optional.ofNullable(studies.get(EXPERIMENT2));
        Optional<Similarity> similarity = readSimilarity(folders, options, first.or(() -> second));
        similarity.ifPresent(found -> {
            inputs.addAll(found.judgements.inputs());
            inputs.addAll(found.stimuli.inputs());
        });
        return new PaperData(
                first,
                second,
                similarity,
                Optional.empty(),
                inputs.stream().distinct().toList());
    }

    /** A study is known by its folder's name, or else by its sets'. Any other design gets the analyses of both. */
    private static List<String> experimentsOf(Path folder, Study study) {
        String name = name(folder.toAbsolutePath().normalize());
        if (Design.OF_THE_PAPER.contains(name)) {
            return List.of(name);
        }
        List<String> known = Design.OF_THE_PAPER.stream()
                .filter(experiment -> {
                    Design design = design(experiment);
                    return study.sets().stream()
                            .allMatch(set -> design.drawn(set.name()).isPresent());
                })
                .toList();
        return known.isEmpty() ? Design.OF_THE_PAPER : known;
    }

    private static Optional<Similarity> readSimilarity(List<Path> folders, ReadOptions options, Optional<Study> study) {
        List<Path> judged = folders.stream()
                .filter(folder ->
                        Stream.of("pairs.csv", "triads.csv").anyMatch(name -> Files.exists(folder.resolve(name))))
                .toList();
        if (judged.isEmpty()) {
            return Optional.empty();
        }
        List<Path> withStimuli =
                judged.stream().filter(folder -> has(folder, "stimuli")).toList();
        Study stimuli = withStimuli.isEmpty()
                ? study.orElseThrow(
                        () -> new InputException(
                                judged.getFirst()
                                        + ": no stimuli.csv is here; add one, with the features that the scaled spaces are aligned with"))
                : new StudyReader().withOptions(options).readStimuli(withStimuli.subList(0, 1));
        // The paper's task fixes the scale and its direction.
        var reading = new SimilarityReader.Options(
                options,
                Map.of(),
                List.of(),
                List.of(),
                false,
                Optional.of(Ratings.Scale.ONE_TO_NINE),
                false,
                true,
                List.of());
        return Optional.of(new Similarity(SimilarityReader.read(judged, reading), stimuli));
    }

    private static boolean has(Path folder, String table) {
        return entries(folder).anyMatch(file -> name(file).startsWith(table + "."));
    }

    private static Stream<Path> entries(Path folder) {
        try (Stream<Path> all = Files.list(folder)) {
            return all.filter(each -> !name(each).startsWith(".")).sorted().toList().stream();
        } catch (IOException e) {
            throw new InputException(folder + ": this folder cannot be read", e);
        }
    }

    private static String name(Path path) {
        return String.valueOf(path.getFileName()).toLowerCase(Locale.ROOT);
    }

    static Design design(String experiment) {
        return Design.builtIn(experiment).orElseThrow();
    }

    /** Whether any of the responses were given by no person. */
    public boolean isSimulated() {
        return Stream.concat(experiment1.stream(), experiment2.stream()).anyMatch(Study::simulated)
                || similarity.stream().anyMatch(found -> found.judgements.simulated());
    }
}
