package org.roamkit.cli;

import static org.roamkit.Prose.quote;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.roamkit.InputException;
import org.roamkit.io.OutputFolder;
import org.roamkit.io.SimilarityReader;
import org.roamkit.io.SpaceFile;
import org.roamkit.io.StimulusImages;
import org.roamkit.report.ScaleFindings;
import org.roamkit.report.ScaleReport;
import org.roamkit.results.ScaleTables;
import org.roamkit.scaling.ScalePlan;
import org.roamkit.scaling.ScaleResult;
import org.roamkit.scaling.Scaling;
import org.roamkit.scaling.SimilarityStudy;
import org.roamkit.scaling.Transform;
import org.roamkit.scaling.TriadMethod;
import org.roamkit.table.ReadOptions;
import org.roamkit.workflow.ScaleStudy;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "scale",
        description = "Turn pair ratings, triads, odd-one-out trials or a matrix into a psychological space.",
        footer = {
            "%nExamples:",
            "  roam scale pairs.csv triads.csv --target stimuli.csv",
            "  roam scale pairs.csv --individual --dims 2",
            "  roam scale matrix.csv --type ordinal --dims 1-6"
        })
final class ScaleCommand implements Runnable {
    private static final Pattern RANGE = Pattern.compile("(\\d{1,9})(?:[-:](\\d{1,9}))?");
    private static final int FOLDS_FOR_A_RANGE = 5;
    private static final int MOST_FOLDS = 100;

    @Parameters(
            arity = "1..*",
            paramLabel = "FILE",
            description =
                    "Tables of pairs, triads or odd-one-out trials, matrices, or a folder with pairs.csv and triads.csv.")
    private List<Path> files;

    @Option(
            names = "--dims",
            split = ",",
            paramLabel = "N",
            description =
                    "How many dimensions: a number (default: 4), or a list or range such as 1-6, from which the data choose.")
    private List<String> dims = new ArrayList<>();

    @Option(
            names = "--individual",
            description = "Fit one space for the group, and a weight for each subject and dimension (INDSCAL).")
    private boolean individual;

    @Option(
            names = "--target",
            paramLabel = "FILE",
            description = "A stimuli table or a space to align with and to test against chance.")
    private @Nullable Path target;

    @Option(
            names = "--features",
            split = ",",
            paramLabel = "NAME",
            description = "The target's feature columns (default: every numeric column).")
    private List<String> features = new ArrayList<>();

    @Option(names = "--no-reflection", description = "Only turn a space to meet the target, and never mirror it.")
    private boolean noReflection;

    @Option(
            names = "--images",
            paramLabel = "PATH",
            description =
                    "Pictures for the report's map: a folder of images named for the stimuli, or a table with an image column (default: the target's).")
    private @Nullable Path images;

    @Option(
            names = "--type",
            paramLabel = "TYPE",
            description = "How distances follow dissimilarities: ratio (default), interval or ordinal.")
    private Transform type = Transform.RATIO;

    @Option(
            names = "--method",
            paramLabel = "METHOD",
            description = "How choices are scaled: likelihood (default) or proportions.")
    private TriadMethod method = TriadMethod.LIKELIHOOD;

    @Option(names = "--starts", paramLabel = "N", description = "How many starts to make (default: as needed).")
    private @Nullable Integer starts;

    @Option(
            names = "--folds",
            paramLabel = "N",
            description = "Cross-validate in N folds (default: 5 with several --dims, otherwise 0).")
    private @Nullable Integer folds;

    @Option(names = "--test", paramLabel = "FILE", description = "Further triads or odd-one-out trials to predict.")
    private @Nullable Path test;

    @Mixin
    private JudgementOptions reading;

    @Mixin
    private RunOptions run;

    @Mixin
    private ReportOption report;

    @Spec
    private CommandSpec spec;

    @Override
    public void run() {
        SimilarityReader.Options options = reading.options();
        Optional<Path> targetFile =
                Optional.ofNullable(target).map(path -> Files.isDirectory(path) ? path.resolve("stimuli.csv") : path);
        if (targetFile.isEmpty() && !features.isEmpty()) {
            throw new InputException("--features picks columns of a target; name one with --target");
        }
        if (targetFile.isEmpty() && noReflection) {
            throw new InputException("--no-reflection says how to meet a target; name one with --target");
        }
        List<Integer> wanted = dims();
        var plan = new ScalePlan(
                wanted,
                new Scaling.Options(type, method, starts()),
                individual,
                folds(wanted),
                targetFile.map(file -> SpaceFile.readTarget(file, features, options.file())),
                !noReflection,
                Optional.ofNullable(test).map(file -> SimilarityReader.read(List.of(file), options)),
                run.seed());
        try (OutputFolder folder = run.openFolder()) {
            folder.reserve(
                    "scale",
                    report.filesWith(ScaleTables.FILES),
                    targetFile.stream().toList());
            SimilarityStudy study = SimilarityReader.read(files, options);
            StimulusImages pictures = pictures(study, targetFile, options.file());
            ScaleResult result = ScaleStudy.run(study, plan, run.threads());
            ScaleTables.write(result, folder);
            report.write(folder, into -> ScaleReport.write(result, pictures, into));
            folder.commit(ScaleTables.provenance(
                    result,
                    Map.of("reading", reading.describe(), "features", features),
                    targetFile.stream().toList()));
            new ScaleSummary(
                            new ScaleFindings(result, folder.wording()),
                            spec.commandLine().getOut())
                    .print(folder.path());
            report.sayWhere(folder, spec.commandLine().getOut());
        }
    }

    private StimulusImages pictures(SimilarityStudy study, Optional<Path> targetFile, ReadOptions options) {
        if (images == null) {
            return targetFile.map(file -> StimulusImages.ofTable(file, options)).orElse(StimulusImages.NONE);
        }
        StimulusImages found =
                Files.isDirectory(images) ? StimulusImages.ofFolder(images) : StimulusImages.ofTable(images, options);
        if (study.units().stream().allMatch(unit -> found.of(unit).isEmpty())) {
            throw new InputException(
                    images + ": no image of any stimulus, such as "
                            + quote(study.units()
                                    .getFirst()
                                    .judgements()
                                    .stimuli()
                                    .getFirst())
                            + "; --images takes a folder of PNG or JPEG files named for the stimuli, or a table with the columns stimulus and image");
        }
        return found;
    }

    private List<Integer> dims() {
        return dims.isEmpty()
                ? List.of(4)
                : dims.stream().flatMap(ScaleCommand::range).toList();
    }

    private static Stream<Integer> range(String typed) {
        Matcher range = RANGE.matcher(typed.strip());
        if (range.matches()) {
            int from = Integer.parseInt(range.group(1));
            int to = range.group(2) == null ? from : Integer.parseInt(range.group(2));
            if (from >= 1 && from <= to && to <= Scaling.MOST_DIMS) {
                return IntStream.rangeClosed(from, to).boxed();
            }
        }
        throw new InputException(
                "--dims takes numbers from 1 to " + Scaling.MOST_DIMS + ", as in 4 or 1-6, not " + quote(typed));
    }

    private int starts() {
        if (starts != null && starts < 1) {
            throw new InputException("--starts must be at least 1, not " + starts);
        }
        return starts == null ? 0 : starts;
    }

    private int folds(List<Integer> wanted) {
        if (folds == null) {
            return wanted.size() > 1 ? FOLDS_FOR_A_RANGE : 0;
        }
        if (folds < 0 || folds == 1 || folds > MOST_FOLDS) {
            throw new InputException("--folds must be from 2 to " + MOST_FOLDS + ", or 0 for none, not " + folds);
        }
        return folds;
    }
}
