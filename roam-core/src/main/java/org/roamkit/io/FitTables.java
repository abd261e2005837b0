package org.roamkit.io;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.roamkit.inference.CheckedFit;
import org.roamkit.inference.FitPlan;
import org.roamkit.inference.StudyFits;
import org.roamkit.results.Provenance;
import org.roamkit.results.SavedFits;
import org.roamkit.results.StudyFitTables;
import org.roamkit.table.ResultTable;

/** The files of {@code roam fit} and {@code roam learn}. */
public final class FitTables {
    /** Every file that it may write, for {@link OutputFolder#reserve}. */
    public static final List<String> FILES = List.of(
            "fits.csv",
            "parameters.csv",
            "predictions.csv",
            "comparison.csv",
            "head-to-head.csv",
            "subjects.csv",
            "spaces.csv",
            "nested.csv",
            "strategies.csv",
            "transitions.csv",
            "group-tests.csv",
            "fits.json");

    /** The same, for a study that is a sequence of trials. */
    public static final List<String> FILES_OF_LEARNING =
            Stream.concat(FILES.stream(), Stream.of("curves.csv", "states.csv")).toList();

    private FitTables() {}

    /** The tables by name, such as "fits" and "parameters", for a caller who wants no folder. */
    public static Map<String, ResultTable> of(StudyFits fits) {
        return StudyFitTables.of(fits);
    }

    /** Writes the tables and fits.json, for the caller to commit. */
    public static void write(StudyFits fits, OutputFolder folder) {
        List<Runnable> files = new ArrayList<>();
        of(fits).values().forEach(table -> files.add(() -> table.writeTo(folder)));
        files.add(() -> SavedFits.of(fits).write(folder.file(SavedFits.FILE)));
        files.parallelStream().forEach(Runnable::run);
    }

    /** What to commit the folder with. The other inputs are any files besides the study's, such as spaces. */
    public static Provenance provenance(StudyFits fits, List<Path> otherInputs) {
        FitPlan plan = fits.plan();
        Map<String, Object> settings = new HashMap<>(plan.search()
                .settingsAnd(Map.of(
                        "joint",
                        plan.joint(),
                        "criterion",
                        plan.criterion(),
                        "cross_validate",
                        plan.folds(),
                        "bootstrap",
                        plan.bootstrap(),
                        "models",
                        fits.results().stream()
                                .map(CheckedFit::model)
                                .distinct()
                                .toList(),
                        "spaces",
                        fits.spaces(),
                        "by",
                        fits.study().groupColumns(),
                        "simulated",
                        fits.study().simulated(),
                        "notes",
                        fits.notes())));
        settings.put("components", plan.components());
        settings.putAll(Provenance.ofSample(fits.study()));
        List<Path> inputs = Stream.concat(fits.study().inputs().stream(), otherInputs.stream())
                .toList();
        return new Provenance(
                fits.study().isSequence() ? "learn" : "fit", plan.search().seed(), settings, inputs);
    }
}
