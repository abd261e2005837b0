package org.roamkit.results;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.commons.codec.digest.DigestUtils;
import org.roamkit.Message;
import org.roamkit.Version;
import org.roamkit.Wording;
import org.roamkit.numeric.Seed;
import org.roamkit.study.Reading;
import org.roamkit.study.Screening;
import org.roamkit.study.Study;

/**
 * Where a folder of results came from: the content of its run.json.
 *
 * @param job the kind of work, such as "fit"
 * @param settings everything but the inputs and the seed that the results depend on
 */
public record Provenance(String job, Seed seed, Map<String, ?> settings, List<Path> inputs) {
    public static final String FILE = "run.json";

    /** The layout of the files in a results folder. A release reads every format up to its own. */
    public static final int FORMAT = 1;

    /** The settings that say which of a study's rows were read and how, how they were cut into blocks, and who was left out. */
    public static Map<String, Object> ofSample(Study study) {
        Screening screening = study.screening();
        List<Map<String, Object>> leftOut = new ArrayList<>();
        for (Screening.LeftOut each : screening.leftOut()) {
            Map<String, Object> person = new LinkedHashMap<>();
            person.put("subject", each.subject());
            person.put("reason", screening.reason(each.rule()));
            person.put("trials", each.trials());
            if (!Double.isNaN(each.accuracy())) {
                person.put("accuracy", each.accuracy());
            }
            leftOut.add(person);
        }
        screening
                .incomplete()
                .forEach(each -> leftOut.add(new TreeMap<>(Map.of(each.kind(), each.name(), "reason", each.reason()))));
        screening.named().forEach(name -> leftOut.add(new TreeMap<>(Map.of("subject", name, "reason", "by name"))));
        Reading reading = study.reading();
        return Map.of(
                "where",
                reading.where().stream().map(Reading.Rows::words).toList(),
                "score",
                reading.score().stream().map(Reading.Rows::words).toList(),
                "feedback",
                reading.feedback().stream().map(Reading.Rows::words).toList(),
                "recode",
                reading.recodings().stream().map(Reading.Recoded::words).toList(),
                "columns",
                reading.columns(),
                "blocks",
                study.blockLength(),
                "min_accuracy",
                screening.minAccuracy(),
                "min_trials",
                screening.minTrials(),
                "left_out",
                leftOut);
    }

    /** What the run had to tell its user: the sentences in its setting "notes". */
    public List<String> notes(Wording wording) {
        return settings.get("notes") instanceof List<?> notes
                ? notes.stream().map(note -> worded(note, wording).toString()).toList()
                : List.of();
    }

    /** The content of run.json. */
    public Map<String, Object> describe(List<String> command, Wording wording, List<String> outputs) {
        Map<String, Object> run = new LinkedHashMap<>();
        run.put("version", Version.number());
        run.put("format", FORMAT);
        run.put("job", job);
        run.put("command", command);
        run.put("seed", seed.value());
        Map<String, Object> worded = new TreeMap<>(settings);
        worded.replaceAll((_, value) -> worded(value, wording));
        run.put("settings", worded);
        run.put(
                "inputs",
                inputs.parallelStream().distinct().map(Provenance::describe).toList());
        run.put("outputs", outputs);
        // The last digit of exp and log can differ between processors.
        run.put(
                "platform",
                "Java " + Runtime.version() + ", " + System.getProperty("os.name") + " "
                        + System.getProperty("os.arch"));
        return run;
    }

    private static Object worded(Object value, Wording wording) {
        return switch (value) {
            case Message note -> note.in(wording);
            case List<?> values ->
                values.stream().map(each -> worded(each, wording)).toList();
            default -> value;
        };
    }

    private static Map<String, String> describe(Path input) {
        return new TreeMap<>(Map.of("file", input.toString(), "sha256", sha256(input)));
    }

    /** A file's SHA-256 hash in hexadecimal. */
    public static String sha256(Path file) {
        try (InputStream bytes = Files.newInputStream(file)) {
            return DigestUtils.sha256Hex(bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
