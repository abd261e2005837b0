package org.roamkit.cli;

import static org.roamkit.InputException.quote;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.roamkit.InputException;
import org.roamkit.io.StudyReader;
import org.roamkit.study.StimulusSet;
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
            description = "A folder with stimuli.csv and responses.csv, or trial files.")
    private List<Path> paths;

    @Option(
            names = "--features",
            split = ",",
            paramLabel = "NAME",
            description = "The feature columns (default: every numeric column of stimuli.csv).")
    private List<String> features = new ArrayList<>();

    @Option(
            names = "--where",
            paramLabel = "COLUMN=VALUE",
            description = "Use only these rows. Repeat it for more values or more columns.")
    private List<String> where = new ArrayList<>();

    @Option(
            names = "--by",
            split = ",",
            paramLabel = "COLUMN",
            description = "Treat each value of this column apart, such as each block.")
    private List<String> by = new ArrayList<>();

    @Option(names = "--pool", description = "Sum over subjects.")
    private boolean pool;

    @Option(
            names = "--column",
            paramLabel = "ROLE=NAME",
            description =
                    "The column that holds the subject, set, stimulus, category, response, count, phase or block.")
    private List<String> columns = new ArrayList<>();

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

    @Option(names = "--skip-invalid", description = "Leave out, and count, responses that are no category.")
    private boolean skipInvalid;

    @Mixin
    private FileOptions files;

    Study read() {
        return reader().read(paths);
    }

    List<StimulusSet> readSets() {
        return readStimuli().sets();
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

    ReadOptions readOptions() {
        return files.readOptions();
    }

    StudyReader reader() {
        StudyReader reader = new StudyReader()
                .withOptions(readOptions())
                .withFeatures(features)
                .withBy(by)
                .withPool(pool)
                .withCategories(categories)
                .withSkipInvalid(skipInvalid);
        for (String each : where) {
            String[] sides = sides(each, "--where", "COLUMN=VALUE");
            reader = reader.withWhere(sides[0], sides[1]);
        }
        for (Map.Entry<String, String> each :
                pairs(columns, "--column", "ROLE=NAME").entrySet()) {
            reader = reader.withColumn(each.getKey(), each.getValue());
        }
        for (String each : recodings) {
            Matcher some = CONDITIONAL.matcher(each);
            reader = some.matches()
                    ? reader.withRecode(
                            some.group(1).strip(), List.of(some.group(2).strip().split(" *, *")), labels(some.group(3)))
                    : reader.withRecode(labels(each));
        }
        return reader;
    }

    private static Map<String, String> labels(String typed) {
        return pairs(List.of(typed), "--recode", "KEY=LABEL");
    }

    /** A comma parts two pairs only after an equals sign and before another, so that it can be a key itself. */
    private static Map<String, String> pairs(List<String> typed, String option, String form) {
        Map<String, String> pairs = new LinkedHashMap<>();
        for (String list : typed) {
            for (String pair : list.split("(?<=[^,]),(?=[^=]+=)", -1)) {
                String[] sides = sides(pair, option, form);
                if (pairs.put(sides[0], sides[1]) != null) {
                    throw new InputException(option + " has " + quote(sides[0]) + " twice");
                }
            }
        }
        return pairs;
    }

    private static String[] sides(String pair, String option, String form) {
        int equals = pair.indexOf('=', 1);
        if (equals < 0) {
            throw new InputException(option + " takes " + form + ", not " + quote(pair));
        }
        return new String[] {
            pair.substring(0, equals).strip(), pair.substring(equals + 1).strip()
        };
    }
}
