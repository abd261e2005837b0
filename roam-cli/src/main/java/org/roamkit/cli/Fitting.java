package org.roamkit.cli;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.roamkit.inference.Criterion;
import org.roamkit.inference.FitPlan;
import org.roamkit.inference.StudyFits;
import org.roamkit.io.FitTables;
import org.roamkit.io.OutputFolder;
import org.roamkit.io.SpaceFile;
import org.roamkit.io.StudyReader;
import org.roamkit.report.FitReport;
import org.roamkit.study.Space;
import org.roamkit.study.Study;
import org.roamkit.workflow.FitStudy;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The options and the steps that fit and learn share. */
final class Fitting {
    @Spec(Spec.Target.MIXEE)
    private CommandSpec command;

    @Mixin
    private SearchOptions search;

    @Option(
            names = "--space",
            paramLabel = "FILE",
            description =
                    "Use the coordinates in this file, from roam scale or roam hmax, in place of the features. Repeat it to"
                            + " compare spaces; the name physical stands for the features.")
    private List<String> spaces = new ArrayList<>();

    @Option(
            names = "--joint",
            description =
                    "Fit all of a subject's stimulus sets (or, with one set, all --by groups) with the same parameters."
                            + " To let some differ, name them in the model, as in gcm:vary=c.")
    private boolean joint;

    @Option(
            names = "--criterion",
            description = "How models are compared: aic (default), aicc, bic, or cv (cross-validation).")
    private Criterion criterion = FitPlan.DEFAULT.criterion();

    @Option(
            names = "--cross-validate",
            paramLabel = "K",
            description = "Also test how well every model predicts responses left out of its fit, in K folds.")
    private int folds;

    @Option(
            names = "--bootstrap",
            paramLabel = "N",
            description = "Also give 95%% intervals for the parameters, and test whether each model fits at all, from N"
                    + " simulated data sets for each fit.")
    private int samples;

    @Mixin
    private StudyOptions input;

    @Mixin
    private ComponentsOption components;

    @Mixin
    private SampleOptions sample;

    @Mixin
    private RunOptions run;

    @Mixin
    private LongRunOptions longRun;

    @Mixin
    private ReportOption report;

    /** The operator makes the reader that the options describe into the one that the command needs. */
    void run(UnaryOperator<StudyReader> reading) {
        var plan = new FitPlan(
                search.models(), search.search(run.seed()), joint, folds, samples, criterion, components.count());
        Study study = reading.apply(sample.appliedTo(input.reader())).read(input.paths());

        var job = spaces.isEmpty()
                ? new FitStudy(study, plan)
                : new FitStudy(study, plan, spaces.stream().map(this::space).toList());
        try (OutputFolder folder = run.openFolder();
                var executor = longRun.executor(command.name(), run.threads(), folder)) {
            folder.reserve(
                    command.name(),
                    report.filesWith(study.isSequence() ? FitTables.FILES_OF_LEARNING : FitTables.FILES),
                    study.inputs());
            StudyFits fits = job.run(executor);
            FitTables.write(fits, folder);
            report.write(folder, into -> FitReport.write(fits, into));
            folder.commit(FitTables.provenance(
                    fits,
                    spaces.stream()
                            .filter(name -> !isPhysical(name))
                            .map(Path::of)
                            .toList()));
            PrintWriter out = command.commandLine().getOut();
            new FitSummary(fits, out).print();
            report.sayWhere(folder, out);
        }
    }

    private Space space(String name) {
        return isPhysical(name) ? FitStudy.PHYSICAL : SpaceFile.read(Path.of(name), input.readOptions());
    }

    private static boolean isPhysical(String space) {
        return space.equals(FitStudy.PHYSICAL.source());
    }
}
