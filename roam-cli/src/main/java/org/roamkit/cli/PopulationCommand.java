package org.roamkit.cli;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.roamkit.InputException;
import org.roamkit.Prose;
import org.roamkit.inference.Components;
import org.roamkit.inference.ModelChoice;
import org.roamkit.io.OutputFolder;
import org.roamkit.io.StudyReader;
import org.roamkit.model.Model;
import org.roamkit.population.Findings;
import org.roamkit.population.PopulationFit;
import org.roamkit.population.PopulationFits;
import org.roamkit.population.PopulationPlan;
import org.roamkit.report.PopulationGrids;
import org.roamkit.report.PopulationReport;
import org.roamkit.results.PopulationTables;
import org.roamkit.study.Study;
import org.roamkit.workflow.AnalysePopulation;
import org.roamkit.workflow.Threads;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "population",
        description = {
            "Fit a model to all subjects at once, and say whether conditions differ.",
            "This is a hierarchical Bayesian fit: each person's parameters are drawn from a population."
        },
        footer = {
            "%nExamples:",
            "  roam population examples/two-tasks --models pbi --condition set",
            "  roam population my-study --models gcm:rule=luce,wpsm:rule=luce --where phase=test",
            "  roam population my-study --models alcove --condition age_group --prior-sd 1"
        })
final class PopulationCommand implements Runnable {
    @Spec
    private CommandSpec command;

    @Option(
            names = "--models",
            split = ",",
            required = true,
            paramLabel = "SPEC",
            description = "The model to fit (roam models lists them), or several to compare. Not rxm or spc.")
    private List<String> specs = new ArrayList<>();

    @Option(
            names = "--condition",
            paramLabel = "COLUMN",
            description =
                    "The column that gives the conditions to compare, such as set. They may be between or within subjects.")
    private String condition = "";

    @Mixin
    private PriorOptions priors;

    @Option(
            names = "--budget",
            paramLabel = "STEPS",
            description =
                    "The most steps that each MCMC chain may take before Roam gives up (default: ${DEFAULT-VALUE}).")
    private int budget = PopulationPlan.DEFAULT_BUDGET;

    @Mixin
    private ScoreOption score;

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

    @Override
    public void run() {
        var plan = new PopulationPlan(ModelChoice.named(specs), condition.strip(), priors.priors(), budget, run.seed());
        Study study = new Components(components.count())
                .of(sample.appliedTo(reader(plan)).read(input.paths()));
        Threads threads = run.threads();
        try (OutputFolder folder = run.openFolder();
                var executor = longRun.executor(command.name(), threads, folder)) {
            folder.reserve(command.name(), report.filesWith(PopulationTables.FILES), study.inputs());
            PopulationFits fits = new AnalysePopulation(study, plan).run(executor, threads);
            PopulationTables.of(fits).values().parallelStream().forEach(table -> table.writeTo(folder));
            report.write(
                    folder, into -> PopulationReport.write(fits, AnalysePopulation.fitAlone(fits, executor), into));
            folder.commit(PopulationTables.provenance(fits));
            PrintWriter out = command.commandLine().getOut();
            print(fits, out);
            report.sayWhere(folder, out);
        }
    }

    private StudyReader reader(PopulationPlan plan) {
        List<String> more = plan.byColumns().stream()
                .filter(column -> input.by().stream().noneMatch(column::equalsIgnoreCase))
                .toList();
        StudyReader reader = input.reader()
                .withBy(Stream.concat(input.by().stream(), more.stream()).toList());
        if (plan.models().stream().anyMatch(Model::learns)) {
            return score.inOrder(reader);
        } else if (score.isGiven()) {
            throw new InputException("--score is for models that learn; choose the trials with --where");
        }
        return reader;
    }

    private static void print(PopulationFits all, PrintWriter out) {
        if (all.study().simulated()) {
            out.println("These responses are simulated.");
        }
        if (!all.comparison().isEmpty()) {
            Roam.caller().conclude(Findings.comparison(all), out);
            out.println();
        }
        for (PopulationFit fit : all.fits()) {
            var findings = new Findings(fit);
            Roam.caller().conclude(findings.headline().in(Roam.caller().wording()), out);
            findings.differences().forEach(sentence -> Roam.caller().conclude("  " + sentence, out));
            if (!findings.differences().isEmpty()) {
                out.println(findings.scaleOfDifferences());
            }
            out.println();
            if (fit.posterior().converged()) {
                TextTable.of(PopulationGrids.populationAsText(fit)).print(out);
                out.println();
                Map<String, List<String>> byMeaning = new LinkedHashMap<>();
                List<String> names = fit.posterior().parameters();
                for (int p = 0; p < names.size(); p++) {
                    byMeaning
                            .computeIfAbsent(fit.meaning(p), _ -> new ArrayList<>())
                            .add(names.get(p));
                }
                byMeaning.forEach((meaning, own) -> out.println("  " + Prose.list(own) + ": " + meaning));
                out.println("  " + fit.firstCategory());
                out.println();
                findings.doubts().forEach(out::println);
                out.println("The chains converged. " + findings.diagnostics());
                out.println();
            }
        }
        Roam.caller().note(all.notes(), out);
    }
}
