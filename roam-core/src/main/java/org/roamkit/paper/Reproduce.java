package org.roamkit.paper;

import static org.roamkit.paper.PaperData.EXPERIMENT1;
import static org.roamkit.paper.PaperData.EXPERIMENT2;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import org.roamkit.Message;
import org.roamkit.Prose;
import org.roamkit.fit.Search;
import org.roamkit.inference.FitPlan;
import org.roamkit.inference.StudyFits;
import org.roamkit.io.FitTables;
import org.roamkit.io.ImageSets;
import org.roamkit.io.OutputFolder;
import org.roamkit.numeric.Seed;
import org.roamkit.results.HmaxTables;
import org.roamkit.results.Provenance;
import org.roamkit.results.ScaleTables;
import org.roamkit.scaling.ScalePlan;
import org.roamkit.scaling.ScaleResult;
import org.roamkit.stimulus.Design;
import org.roamkit.stimulus.DrawnSet;
import org.roamkit.study.Names;
import org.roamkit.study.Space;
import org.roamkit.study.StimulusSet;
import org.roamkit.study.Study;
import org.roamkit.study.Unit;
import org.roamkit.task.Task;
import org.roamkit.vision.ImageSpace;
import org.roamkit.workflow.FitStudy;
import org.roamkit.workflow.ImagesToSpace;
import org.roamkit.workflow.ScaleStudy;
import org.roamkit.workflow.Simulate;
import org.roamkit.workflow.Threads;

/**
 * The whole analysis of Peters, Gabbiani and Koch (2003): scaling, HMAX, and every model in every space. Each step leaves
 * a folder like that of its own command.
 */
public final class Reproduce {
    static final String HMAX = "HMAX";
    static final String FITS = "fits/";
    static final String SCALED_SPACES = "scaled-spaces";

    /** One of each family. Twenty stimuli cannot support the larger roaming models; the paper left them all out. */
    private static final List<String> ONE_OF_EACH =
            List.of("gcm", "adm", "wpsm", "wpm", "wcvm", "wfcvm", "pbi", "qbi", "rxm1", "spc2");

    /** Adds to the folder of a step before it is committed, as a report does. */
    public interface Extras {
        Extras NONE = new Extras() {};

        default void add(StudyFits fits, OutputFolder folder) {}

        default void add(ScaleResult scaling, OutputFolder folder) {}
    }

    private final PaperData data;
    private final Seed seed;
    private final Threads threads;
    private final OutputFolder folder;
    private final Extras extras;
    private final ImagesToSpace vision;
    private final List<DrawnSet> builtIn = Design.OF_THE_PAPER.stream()
            .flatMap(name -> PaperData.design(name).drawnSets().stream())
            .toList();
    private final List<ImageSpace> seen = new ArrayList<>();
    private final Set<Message> notes = new LinkedHashSet<>();

    private Reproduce(PaperData data, Seed seed, Threads threads, OutputFolder folder, Extras extras) {
        this.data = data;
        this.seed = seed;
        this.threads = threads;
        this.folder = folder;
        this.extras = extras;
        vision = new ImagesToSpace(
                ImagesToSpace.PAPER.preset(), ImagesToSpace.PAPER.dims(), false, OptionalInt.empty(), seed);
    }

    /** Every file that a run may write, for {@link OutputFolder#reserve}, given those that a report consists of. */
    public static List<String> files(boolean simulates, List<String> report) {
        List<String> files = new ArrayList<>(List.of("table1.csv", "table2.csv", "table3.csv", "findings.csv"));
        files.addAll(report);
        for (List<String> outputs : List.of(ScaleTables.FILES, report)) {
            files.addAll(OutputFolder.namesWithin("scaling", outputs));
        }
        for (List<String> outputs : List.of(FitTables.FILES, report)) {
            files.addAll(OutputFolder.namesWithin("fits/*", outputs));
        }
        files.addAll(OutputFolder.namesWithin("hmax/*", HmaxTables.FILES));
        if (simulates) {
            for (Task task : Task.values()) {
                files.addAll(OutputFolder.namesWithin("simulated/*", Simulate.files(task)));
            }
        }
        return files;
    }

    /** Writes every table into the folder, for the caller to commit. */
    public static Reproduction run(PaperData data, Seed seed, Threads threads, OutputFolder folder, Extras extras) {
        return new Reproduce(data, seed, threads, folder, extras).run();
    }

    private Reproduction run() {
        noteWhatIsMissing();
        Optional<ScaleResult> scaling = data.similarity().map(this::scale);
        Optional<StudyFits> first = data.experiment1().map(study -> fitWithHmax(EXPERIMENT1, study, ONE_OF_EACH));
        Optional<StudyFits> scaled = scaling.flatMap(
                spaces -> data.experiment1().or(data::experiment2).flatMap(study -> fitInScaledSpaces(study, spaces)));
        Optional<StudyFits> second = data.experiment2().map(study -> fitWithHmax(EXPERIMENT2, study, List.of("paper")));
        PaperTables tables = PaperTables.of(first, second);

        var findings = new ObserverFindings();
        findings.ofExperiment1(tables.table1());
        scaling.ifPresent(findings::ofScaling);
        scaled.ifPresent(findings::ofScaledSpaces);
        second.ifPresent(fits -> findings.ofExperiment2(fits, tables.table2()));
        List<Finding> checks = DesignChecks.run(
                PaperData.design(EXPERIMENT2).drawnSets().stream()
                        .map(this::see)
                        .toList(),
                seed);

        var result = new Reproduction(
                data, seed, first, second, scaled, scaling, tables, checks, findings.all(), List.copyOf(notes));
        result.resultTables().values().forEach(table -> table.writeTo(folder));
        return result;
    }

    private void noteWhatIsMissing() {
        if (data.experiment1().isEmpty()) {
            notes.add(Message.of("The data have no responses.csv for Experiment 1, so there is no Table 1."));
        }
        if (data.experiment2().isEmpty()) {
            notes.add(Message.of("The data have no responses.csv for Experiment 2, so there are no Tables 2 and 3."));
        }
        if (data.similarity().isEmpty()) {
            notes.add(Message.of("The data have no pairs.csv or triads.csv, so there is no Figure 5."));
        }
    }

    /** A step's note may end by offering an option of that step's own command, which does not apply here. */
    private void note(String step, List<Message> sentences) {
        sentences.forEach(sentence -> notes.add(Message.of(step + ": ", sentence.withoutHints())));
    }

    private ScaleResult scale(PaperData.Similarity similarity) {
        Space target = Space.ofFeatures("stimuli.csv", similarity.stimuli().sets());
        ScaleResult result = ScaleStudy.run(similarity.judgements(), ScalePlan.paper(target, seed), threads);
        note("scaling", result.notes());
        if (result.agreements().isEmpty()) {
            notes.add(Message.of("Nobody did both the pairs and the triads task, so Figure 5 has no part b."));
        }
        return folder.within("scaling", own -> {
            ScaleTables.write(result, own);
            extras.add(result, own);
            own.commit(lasting(ScaleTables.provenance(
                    result, Map.of(), similarity.stimuli().inputs())));
            return result;
        });
    }

    private StudyFits fitWithHmax(String name, Study study, List<String> models) {
        note(name, study.messages());
        List<Space> spaces = new ArrayList<>(List.of(FitStudy.PHYSICAL));
        List<ImageSpace> pictured = hmax(name, study);
        if (!pictured.isEmpty()) {
            spaces.add(new Space(
                    HMAX, pictured.stream().map(ImageSpace::configuration).toList()));
        }
        return fit(name, study, models, spaces);
    }

    /** From the study's own images if it has them, and otherwise from drawings, if its sets are the paper's. */
    private List<ImageSpace> hmax(String name, Study study) {
        List<StimulusSet> sets = study.sets();
        if (sets.stream()
                .flatMap(set -> set.stimuli().stream())
                .noneMatch(each -> each.image().isEmpty())) {
            ImagesToSpace.Spaces result = folder.within(
                    "hmax/" + name, own -> vision.run(new ImageSets(sets, List.of(), study.inputs()), threads, own));
            note(name, result.notes());
            return result.spaces();
        }
        List<DrawnSet> drawn = sets.stream().flatMap(set -> drawn(set).stream()).toList();
        if (drawn.size() < sets.size()) {
            notes.add(Message.of(
                    name + ": nothing is fitted in an HMAX space, which needs an image of every stimulus, or the set"
                            + " names and features of a built-in design."));
            return List.of();
        }
        List<ImageSpace> spaces = drawn.stream().map(this::see).toList();
        return folder.within("hmax/" + name, own -> {
            HmaxTables.write(own, spaces);
            own.commit(lasting(new Provenance(
                    "hmax", seed, Map.of("preset", vision.preset(), "dims", vision.dims()), study.inputs())));
            return spaces;
        });
    }

    private Optional<DrawnSet> drawn(StimulusSet set) {
        return builtIn.stream()
                .filter(each -> each.set().name().equals(set.name())
                        && Set.copyOf(each.set().features()).equals(Set.copyOf(set.features())))
                .findFirst()
                .map(each -> new DrawnSet(set, each.kind(), Map.of()));
    }

    /** The checks and the fits usually want the same faces, which are then run through HMAX once. */
    private ImageSpace see(DrawnSet drawn) {
        StimulusSet set = drawn.set();
        for (ImageSpace space : seen) {
            StimulusSet other = space.set();
            if (other.name().equals(set.name())
                    && other.features().equals(set.features())
                    && Arrays.deepEquals(other.points(), set.points())) {
                return new ImageSpace(set, space.components(), space.checks());
            }
        }
        seen.add(vision.run(drawn, threads));
        return seen.getLast();
    }

    /** Each subject is fitted in their own spaces, so only those who did every similarity task take part. */
    private Optional<StudyFits> fitInScaledSpaces(Study study, ScaleResult scaling) {
        List<Space> scaled = scaling.tasks().stream()
                .map(task -> scaling.space(task, scaling.mainDims()))
                .toList();
        List<Unit> units = study.units().stream()
                .filter(unit -> scaled.stream().allMatch(space -> places(space, unit)))
                .toList();
        if (units.size() < study.units().size()) {
            notes.add(Message.of("Fitted in the scaled spaces: " + units.size() + " of "
                    + study.units().size() + " units (a subject's responses to one set). The rest lack "
                    + Prose.list(scaling.tasks()) + " of all the same stimuli."));
        }
        if (units.isEmpty()) {
            return Optional.empty();
        }
        List<Space> spaces = new ArrayList<>(scaled);
        spaces.addFirst(FitStudy.PHYSICAL);
        List<Path> inputs = new ArrayList<>(study.inputs());
        inputs.addAll(scaling.study().inputs());
        var both = new Study(
                        units.stream().map(Unit::set).distinct().toList(),
                        units,
                        study.groupColumns(),
                        inputs,
                        study.simulated() || scaling.study().simulated(),
                        study.messages())
                .readWith(study.reading());
        return Optional.of(fit(SCALED_SPACES, both, ONE_OF_EACH, spaces));
    }

    private static boolean places(Space space, Unit unit) {
        return space.configurations().stream()
                .filter(own -> Names.areSameId(own.subject(), unit.subject())
                        && (own.set().isEmpty()
                                || Names.areSameId(own.set(), unit.set().name())))
                .anyMatch(own -> own.pointsOf(unit.set()).stream().allMatch(Optional::isPresent));
    }

    private StudyFits fit(String name, Study study, List<String> models, List<Space> spaces) {
        var plan = FitPlan.DEFAULT.withModels(models.toArray(String[]::new)).withSearch(Search.DEFAULT.with(seed));
        StudyFits fits = new FitStudy(study, plan, spaces).run(threads);
        return folder.within(FITS + name, own -> {
            FitTables.write(fits, own);
            extras.add(fits, own);
            own.commit(lasting(FitTables.provenance(fits, List.of())));
            return fits;
        });
    }

    /** Trials that this run simulated are not yet where they will stay, so run.json must not name them. */
    private Provenance lasting(Provenance run) {
        return new Provenance(
                run.job(),
                run.seed(),
                run.settings(),
                run.inputs().stream().filter(data.inputs()::contains).toList());
    }
}
