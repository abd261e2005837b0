package org.roamkit.report;

import static org.roamkit.Prose.count;
import static org.roamkit.report.Words.when;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.roamkit.Prose;
import org.roamkit.Wording;
import org.roamkit.fit.TypicalObserver;
import org.roamkit.inference.Comparison;
import org.roamkit.inference.Measure;
import org.roamkit.inference.StudyFits;
import org.roamkit.inference.Verdict;
import org.roamkit.io.OutputFolder;
import org.roamkit.model.Model;
import org.roamkit.paper.Finding;
import org.roamkit.paper.PaperData;
import org.roamkit.paper.PaperTables;
import org.roamkit.paper.Published;
import org.roamkit.paper.Reproduce;
import org.roamkit.paper.Reproduction;
import org.roamkit.report.Block.Definition;
import org.roamkit.report.Block.Heading;
import org.roamkit.report.Block.Headline;
import org.roamkit.report.Block.Items;
import org.roamkit.report.Block.Paragraph;
import org.roamkit.scaling.ScaleResult;
import org.roamkit.task.DistanceObserver;

/** The report of {@code roam reproduce}. It keeps what is truly checked apart from what rests on its observers. */
public final class ReproduceReport {
    /** Gives each step's folder the report of its own command. */
    public static final Reproduce.Extras OF_EACH_STEP = new Reproduce.Extras() {
        @Override
        public void add(StudyFits fits, OutputFolder folder) {
            FitReport.write(fits, folder);
        }

        @Override
        public void add(ScaleResult scaling, OutputFolder folder) {
            ScaleReport.write(scaling, folder);
        }
    };

    private final Reproduction result;
    private final boolean isSimulated;
    private final List<Block> blocks = new ArrayList<>();
    private final List<String> notes;

    private ReproduceReport(Reproduction result, Wording wording) {
        notes = result.provenance().notes(wording);
        this.result = result;
        isSimulated = result.data().isSimulated();
    }

    /** Writes report.html, figures/ and tables/, for the caller to commit. */
    public static void write(Reproduction result, OutputFolder folder) {
        new ReproduceReport(result, folder.wording()).page().write(folder);
    }

    private Page page() {
        addVerdict();
        addFailures();
        addModels();
        addData();
        addChecks();
        addFindings();
        addSteps();
        blocks.add(new Heading("The stimuli and the models"));
        blocks.addAll(PaperFigures.stimuli());
        blocks.add(ModelSketch.figure());
        result.scaling().ifPresent(this::addSimilarity);
        addGlossary();
        blocks.add(new Heading("How this was run"));
        blocks.add(new Paragraph("Each step's report has a methods paragraph of its own. "
                + Methods.software(result.seed().value())));
        return new Page("The paper, run again", Published.CITATION, isSimulated, blocks);
    }

    private static long agreeing(List<Finding> findings) {
        return findings.stream().filter(Finding::agrees).count();
    }

    private void addVerdict() {
        List<Finding> findings = result.findings();
        blocks.add(new Headline("Of " + count(result.checks().size(), "check") + " that need no human data, "
                + agreeing(result.checks()) + " reproduce and "
                + (result.checks().size() - agreeing(result.checks()))
                + " do not."
                + when(
                        !findings.isEmpty(),
                        " Of " + count(findings.size(), "claim") + " about people, the pattern is the same for "
                                + agreeing(findings) + " in " + result.observers()
                                + (isSimulated
                                        ? "; that tests Roam's pipeline, and says nothing about people."
                                        : "."))));
    }

    private void addChecks() {
        blocks.add(new Heading("What needs no human data, and so is truly checked"));
        blocks.add(PaperGrids.findings(
                new Grid(
                        "",
                        "Claims that follow from the designs and the models",
                        "The rsd is of 100,000 uniform configurations aligned with the first set of Experiment 1. rxm1 and"
                                + " spc1 are each computed by its own formula, on the faces of Experiment 2. The paper's"
                                + " counts of parameters are those that its Table 2 implies, as AIC / 2 + ln L. The HMAX"
                                + " figures are medians over the twelve sets of Experiment 2. The criteria are Roam's."),
                result.checks(),
                "reproduced"));
    }

    private void addFailures() {
        blocks.add(new Heading("What does not reproduce"));
        addFailures("Claims that need no human data", result.checks());
        addFailures("Claims about people, put to " + result.observers(), result.findings());
        blocks.add(new Block.Subheading("Why some things differ"));
        List<Published.Median> recounted = PaperTables.publishedAicInFull();
        blocks.add(new Paragraph("The count of parameters decides the paper's headline. Its training exemplars span all"
                + " four dimensions, so Roam counts four numbers for a fitted exemplar where the paper counts three. The"
                + " published median AIC of one roaming exemplar (rxm1) then becomes " + median(recounted, "rxm1")
                + ", against "
                + median(recounted, "pbi") + " for the linear boundary (pbi)."));
        blocks.add(
                new Paragraph("Some things cannot be the same as in the paper. Its raw data are not public. It gives no"
                        + " constants for its HMAX, so Roam takes the standard model's, untuned. The 60 transfer faces of"
                        + " Experiment 2 are not on record, and are Roam's. It only cites its method for triads, which Roam scales by"
                        + " maximum likelihood."));
    }

    private void addFailures(String heading, List<Finding> findings) {
        List<String> failures = findings.stream()
                .filter(each -> !each.agrees())
                .map(each -> each.claim() + ". Here: " + each.ours() + ". In the paper: " + each.published() + ".")
                .toList();
        if (!failures.isEmpty()) {
            blocks.addAll(List.of(new Block.Subheading(heading), new Items(failures)));
        }
    }

    private void addData() {
        PaperData data = result.data();
        List<Definition> facts = new ArrayList<>();
        data.experiment1()
                .ifPresent(study ->
                        facts.add(new Definition("Experiment 1", new DataSection(study, List.of()).inALine())));
        data.experiment2()
                .ifPresent(study ->
                        facts.add(new Definition("Experiment 2", new DataSection(study, List.of()).inALine())));
        result.scaling()
                .ifPresent(scaling ->
                        facts.add(new Definition("Similarity", "judgements of " + Prose.list(scaling.tasks()))));
        facts.add(new Definition(
                "Source",
                data.generator()
                        .map(model -> "simulated in this run, from \"" + model.title() + '"')
                        .orElseGet(() -> Prose.list(data.inputs().stream()
                                .map(file -> file.toAbsolutePath().normalize())
                                .map(file -> file.subpath(Math.max(0, file.getNameCount() - 2), file.getNameCount())
                                        .toString())
                                .toList()))));
        blocks.addAll(List.of(new Heading("Which data were analysed"), new Block.Definitions(facts)));
        if (!notes.isEmpty()) {
            blocks.add(new Items(notes));
        }
    }

    /** With each one's answer, since the links lead nowhere once this page is sent alone. */
    private void addSteps() {
        blocks.add(new Heading("The report of each step"));
        blocks.add(
                new Paragraph(
                        "These have every model and every person. They are files beside this one, so send the whole folder to share them."));
        result.steps().forEach((folder, fits) -> {
            Verdict physical = fits.verdicts().wholes().getFirst();
            blocks.add(new Block.Link(
                    folder + "/" + Page.FILE,
                    "fits in the space" + Words.when(fits.hasSeveralSpaces(), "s") + " " + Prose.listAll(fits.spaces())
                            + ". " + fits.opening(physical) + physical.sentences()));
        });
        result.scaling()
                .ifPresent(_ -> blocks.add(new Block.Link(
                        "scaling/" + Page.FILE, "each subject's space, from their judgements of similarity.")));
    }

    private void addModels() {
        List<Model> models = Stream.of(Published.TABLE1_MODELS, Published.TABLE2_MODELS)
                .flatMap(List::stream)
                .distinct()
                .map(Model::parse)
                .toList();
        blocks.addAll(List.of(
                new Heading(PaperGrids.MODELS),
                new Paragraph("The paper's names are in brackets."),
                Glossary.claims(models)));
    }

    private void addGlossary() {
        blocks.addAll(new Glossary()
                .measures(List.of(Measure.VARIANCE, Measure.NLL, Measure.AIC))
                .term("physical space", "the stimuli placed by their own features")
                .term("scaled spaces", "the stimuli placed by a subject's ratings of pairs, or choices in triads")
                .term(
                        "HMAX space",
                        "the stimuli placed by their images' responses in HMAX, a model of the visual cortex")
                .term("EH, ES, NL, MH", "a face's eye height, eye separation, nose length and mouth height")
                .term(
                        "rsd",
                        "the residual squared distance between two spaces once they are aligned; 0 means the same shape")
                .blocks());
    }

    private static String median(List<Published.Median> row, String model) {
        return Words.number(row.get(Published.TABLE2_MODELS.indexOf(model)).value(), 2);
    }

    private void addFindings() {
        String observers = result.observers();
        blocks.add(new Heading("What rests on " + observers));
        result.data()
                .generator()
                .ifPresent(model -> blocks.add(new Paragraph("No person gave these responses. The model "
                        + model.spec()
                        + " generated the categorizations from the physical features, with parameters drawn to be"
                        + " right on about " + Math.round(100 * TypicalObserver.ACCURACY)
                        + "% of training trials. Pairs and triads"
                        + " were judged by distance in the same features, each stretched a little for each observer, with noise"
                        + " of " + DistanceObserver.NOISE
                        + " of a typical distance. Nothing was tuned toward the paper. So expect "
                        + model.spec()
                        + " and the physical space to do well, whatever people do; --model chooses another"
                        + " generator, and --data takes real responses.")));
        if (!result.findings().isEmpty()) {
            blocks.add(PaperGrids.findings(
                    new Grid(
                            "findings",
                            "The paper's claims about people, put to " + observers,
                            "Only the pattern is judged, since no two groups give the same numbers. AIC is counted as"
                                    + " the paper counts it. Losses are in points of variance explained. The scaled spaces"
                                    + " are compared on gcm, pbi and wpsm, and the HMAX space on the models of Table 2."),
                    result.findings(),
                    "same pattern"));
        }
        PaperTables tables = result.tables();
        if (!tables.table1().isEmpty()) {
            blocks.add(PaperGrids.table1(tables.table1(), observers));
        }
        result.experiment2().ifPresent(fits -> {
            blocks.add(PaperGrids.table2(tables.table2(), observers));
            blocks.add(PaperGrids.table3(tables.table3(), observers));
            Comparison physical = fits.overall().getFirst();
            new StoredExemplars(Scope.alone(physical))
                    .figure()
                    .ifPresent(figure -> blocks.add(renamed(
                            figure,
                            "stored-exemplars",
                            figure.title(),
                            " Experiment 2 in the physical space, with the full count.")));
        });
    }

    private void addSimilarity(ScaleResult scaling) {
        var figures = new ScaleFigures(scaling);
        blocks.add(new Heading("Similarity, from " + (isSimulated ? "simulated observers" : result.observers())));
        blocks.add(renamed(
                figures.chance(),
                "figure5a",
                "Figure 5a",
                " In the paper, the chance mean is " + Published.CHANCE_RSD + ", and the mean rsd is "
                        + Published.PAIRS_RSD + " from pairs and " + Published.TRIADS_RSD + " from triads."));
        if (!scaling.overallAgreements().isEmpty()) {
            blocks.add(renamed(
                    figures.agreement(),
                    "figure5b",
                    "Figure 5b",
                    " In the paper, r = " + Published.TASK_CORRELATION + "."));
        }
    }

    private Figure renamed(Figure figure, String name, String title, String more) {
        figure.draw(isSimulated);
        return Figure.ofSvg(name, title, figure.caption() + more, figure::svg);
    }
}
