package org.roamkit.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.roamkit.io.StudyReader;
import org.roamkit.study.Study;
import org.roamkit.table.ReadOptions;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The arguments of every command that reads a study. */
final class StudyOptions {
    /** COLUMN=VALUE,VALUE: before a list of KEY=LABEL. */
    private static final Pattern CONDITIONAL = Pattern.compile("([^=:]+)=([^=:]+):(.*=.*)");

    @Parameters(
            arity = "1..*",
            paramLabel = "STUDY",
            description =
                    "A folder with stimuli.csv and responses.csv, or trial files, or a folder or zip file of them.")
    private List<Path> paths;

    @Option(
            names = "--features",
            split = ",",
            paramLabel = "NAME",
            description =
                    "The feature columns, by name, as a range (x1-x9, x1:y9) or as a pattern ('unit*') (default: every numeric column of stimuli.csv).")
    private List<String> features = new ArrayList<>();

    @Option(
            names = "--by",
            split = ",",
            paramLabel = "COLUMN",
            description = "Analyse each value of this column separately, such as each block.")
    private List<String> by = new ArrayList<>();

    @Option(
            names = "--recode",
            paramLabel = "KEY=LABEL,...",
            description = "Turn responses into labels, as in j=A,f=B. For some rows only: subject=2,4:j=B,f=A.")
    private List<String> recodings = new ArrayList<>();

    @Option(
            names = "--categories",
            split = ",",
            paramLabel = "LABEL",
            description = "The trained labels; any other marks a transfer item.")
    private List<String> categories = new ArrayList<>();

    @Option(
            names = "--feedback",
            paramLabel = "COLUMN=VALUES",
            description =
                    "The rows that had feedback, as in phase=1,2 (default: all but a phase named like test or transfer).")
    private List<String> feedback = new ArrayList<>();

    @Option(
            names = "--skip-invalid",
            description = "Leave out, and count, responses that are not one of the categories.")
    private boolean skipInvalid;

    @Option(
            names = "--skip-files",
            split = ",",
            paramLabel = "NAME",
            description = "Files or folders to leave out, as in 'pilot*,p7.csv'.")
    private List<String> skipFiles = new ArrayList<>();

    @Mixin
    private RowOptions rows;

    @Mixin
    private FileOptions files;

    Study read() {
        return reader().read(paths);
    }

    /** The stimuli alone, with their notes and input files, as a study that has no units. */
    Study readStimuli() {
        return reader().readStimuli(paths);
    }

    boolean hasResponses() {
        return reader().hasResponses(paths);
    }

    List<Path> paths() {
        return paths;
    }

    List<String> by() {
        return by;
    }

    ReadOptions readOptions() {
        return files.readOptions();
    }

    StudyReader reader() {
        StudyReader reader = new StudyReader()
                .withOptions(readOptions())
                .withFeatures(features)
                .withBy(by)
                .withPool(rows.pool())
                .withCategories(categories)
                .withSkipFiles(skipFiles)
                .withSkipInvalid(skipInvalid);
        for (Map.Entry<String, String> each : rows.where()) {
            reader = reader.withWhere(each.getKey(), each.getValue());
        }
        for (Map.Entry<String, String> each : RowOptions.values(feedback, "--feedback")) {
            reader = reader.withFeedback(each.getKey(), each.getValue());
        }
        for (Map.Entry<String, String> each : rows.columns().entrySet()) {
            reader = reader.withColumn(each.getKey(), each.getValue());
        }
        for (String each : recodings) {
            Matcher some = CONDITIONAL.matcher(each);
            reader = some.matches()
                    ? reader.withRecode(
                            some.group(1).strip(), List.of(some.group(2).strip().split(" *, *")), labels(some.group(3)))
                    : reader.withRecode(labels(each));
        }
        return files.savedOptions().map(reader::withOptionsFrom).orElse(reader);
    }

    private static Map<String, String> labels(String typed) {
        return RowOptions.pairs(List.of(typed), "--recode", "KEY=LABEL");
    }
}
