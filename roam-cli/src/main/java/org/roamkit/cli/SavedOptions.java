package org.roamkit.cli;

import static java.util.Objects.requireNonNull;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.roamkit.InputException;
import org.roamkit.Message;
import org.roamkit.Prose;
import org.roamkit.io.StudyReader;
import org.roamkit.table.SettingsFile;
import org.roamkit.table.Zips;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParseResult;

/**
 * The file roam.toml, in which a study's folder keeps its reading options. They are added to the words that the user
 * typed, so they mean exactly what they would there, and run.json records them with the command.
 */
final class SavedOptions {
    static final String FILE = "roam.toml";
    static final String OPTION = "--options";
    static final String NONE = "none";

    private static final List<String> OF_TABLES =
            List.of("encoding", "separator", "decimal", "sheet", "header_line", "names", "column", "where");
    private static final List<String> OF_TRIALS = Stream.concat(
                    OF_TABLES.stream(),
                    Stream.of(
                            "features",
                            "recode",
                            "categories",
                            "feedback",
                            "skip_invalid",
                            "skip_files",
                            "blocks",
                            "min_accuracy",
                            "min_trials"))
            .toList();

    /** Judgements have other columns than trials do, and so a part of the file to themselves. */
    private static final String SCALE = "scale";

    private static final List<String> OF_JUDGEMENTS = Stream.concat(
                    OF_TABLES.stream(), Stream.of("scale", "similarities", "keep_direction", "choices"))
            .toList();

    /** Typing one of these replaces only what was saved for the same role or column. */
    private static final Set<String> BY_COLUMN = Set.of("column", "where");

    private static final Set<String> NAME_DATA = Set.of("--stimuli", "--data");

    private final ParseResult typed;

    /** @param typed the subcommand and its arguments */
    SavedOptions(ParseResult typed) {
        this.typed = typed;
    }

    /** The words to add to the command, the file's own name first. */
    List<String> words() {
        Optional<Path> file = find().filter(each ->
                !isSaving() || Files.exists(each) || Zips.around(each).isPresent());
        if (file.isEmpty()) {
            return List.of();
        }
        SettingsFile whole = SettingsFile.read(file.get());
        whole.allowOnly(Stream.concat(OF_TRIALS.stream(), Stream.of(SCALE)).toList());
        SettingsFile own =
                typed.commandSpec().name().equals(SCALE) ? whole.table(SCALE).allowOnly(OF_JUDGEMENTS) : whole;
        List<String> words = new ArrayList<>();
        for (String key : own.keys()) {
            OptionSpec option = typed.commandSpec().findOption(flag(key));
            if (option != null && !meansSomethingElse(key)) {
                words.addAll(untyped(own, key, option));
            }
        }
        if (!words.isEmpty() && !typed.hasMatchedOption(OPTION)) {
            words.addFirst(OPTION + "=" + file.get());
        }
        return words;
    }

    /** The saved number is the length of a block, and simulate's --blocks is how many blocks to train for. */
    private boolean meansSomethingElse(String key) {
        return key.equals("blocks") && typed.commandSpec().name().equals("simulate");
    }

    private List<String> untyped(SettingsFile saved, String key, OptionSpec option) {
        boolean isTyped = typed.hasMatchedOption(option);
        if (option.typeInfo().isBoolean()) {
            return saved.flag(key, false) && !isTyped ? List.of(flag(key)) : List.of();
        }
        if (!option.isMultiValue() && saved.isList(key)) {
            throw saved.error(key, key + " takes one value, and not a list");
        }
        List<String> values = saved.words(key);
        if (BY_COLUMN.contains(key)) {
            Set<String> replaced =
                    pairs(key, option.stringValues()).map(SavedOptions::column).collect(Collectors.toSet());
            values = pairs(key, values)
                    .filter(pair -> !replaced.contains(column(pair)))
                    .toList();
        } else if (isTyped) {
            return List.of();
        } else if (!option.splitRegex().isEmpty() && !values.isEmpty()) {
            values = List.of(String.join(",", values));
        }
        return values.stream().map(value -> flag(key) + "=" + value).toList();
    }

    private static Stream<String> pairs(String key, List<String> values) {
        return key.equals("column")
                ? RowOptions.pairs(values, flag(key), "ROLE=NAME").entrySet().stream()
                        .map(each -> each.getKey() + "=" + each.getValue())
                : values.stream();
    }

    /** With any exclamation mark, so that asking for one subject does not bring back another who is left out. */
    private static String column(String pair) {
        return pair.split("=", 2)[0].replace(" ", "").toLowerCase(Locale.ROOT);
    }

    /** Says what was taken, as it would be typed. */
    Message note(List<String> words) {
        return Message.of("Options from " + find().orElseThrow() + ": "
                + words.stream()
                        .filter(word -> !word.startsWith(OPTION + "="))
                        .map(word -> word.replaceFirst("=", " "))
                        .collect(Collectors.joining(" ")));
    }

    private boolean isSaving() {
        return typed.hasMatchedOption("--save");
    }

    /** The file that the user names, or else the one with the data. */
    private Optional<Path> find() {
        if (typed.commandSpec().findOption(OPTION) == null) {
            return Optional.empty();
        }
        String named = typed.matchedOptionValue(OPTION, "");
        if (!named.isEmpty()) {
            return named.equals(NONE) ? Optional.empty() : Optional.of(Path.of(named));
        }
        Map<Path, Path> found = new LinkedHashMap<>();
        List<Path> data = data();
        data.stream()
                .map(path -> Zips.isZip(path) ? within(path).orElse(path.resolveSibling(FILE)) : beside(List.of(path)))
                .distinct()
                .filter(file -> Files.isRegularFile(file) || Zips.around(file).isPresent())
                .forEach(file -> found.putIfAbsent(file.toAbsolutePath().normalize(), file));
        if (found.size() > 1) {
            throw new InputException(
                    Prose.list(found.values().stream().map(Path::toString).toList())
                            + " each hold options; choose one with --options FILE, or none with --options none");
        }
        return data.isEmpty()
                ? Optional.empty()
                : found.values().stream()
                        .findFirst()
                        .or(() -> Optional.of(beside(data)).filter(Files::isRegularFile));
    }

    private static Optional<Path> within(Path zip) {
        return Zips.filesIn(zip).stream()
                .filter(file -> file.endsWith(FILE) && zip.relativize(file).getNameCount() <= 2)
                .findFirst();
    }

    /** The paths among the arguments. A design or an experiment file has settings of its own. */
    private List<Path> data() {
        List<String> words = Stream.<ArgSpec>concat(
                        typed.matchedPositionalsSet().stream(),
                        typed.matchedOptionsSet().stream().filter(option -> NAME_DATA.contains(option.longestName())))
                .map(ArgSpec::stringValues)
                .flatMap(List::stream)
                .toList();
        return words.stream()
                .filter(word -> !word.endsWith(".toml"))
                .filter(word -> new File(word).exists())
                .map(Path::of)
                .toList();
    }

    /** Where the file is for these folders and tables: in the innermost folder that has them all. */
    private static Path beside(List<Path> data) {
        List<Path> folders = data.stream()
                .map(path -> Files.isDirectory(path) ? path : path.resolveSibling(""))
                .distinct()
                .toList();
        return (folders.size() == 1 ? folders.getFirst() : StudyReader.commonFolder(data)).resolve(FILE);
    }

    /** Writes the command's reading options, and returns the file. What else it held stays as it was written. */
    Path save() {
        if (typed.matchedOptionValue(OPTION, "").equals(NONE) && Files.exists(beside(data()))) {
            throw new InputException(beside(data()) + ": to save other options in place of these, delete it first");
        }
        Path file = find().orElseGet(() -> beside(data()));
        if (Zips.around(file).isPresent()) {
            throw new InputException(file + ": Roam does not write into a zip file; give --options FILE as well");
        }
        Map<String, String> lines = new LinkedHashMap<>();
        for (String key : OF_TRIALS) {
            OptionSpec option = typed.matchedOption(flag(key));
            if (option != null) {
                lines.put(key, toml(option));
            }
        }
        if (lines.isEmpty()) {
            throw new InputException("--save has nothing to keep; give it with the options that read the study");
        }
        SettingsFile.update(
                file,
                "# How Roam reads this study. Each line is an option of roam check; one that is typed comes first.",
                lines);
        return file;
    }

    private static String toml(OptionSpec option) {
        if (option.isMultiValue()) {
            return option.stringValues().stream().map(SettingsFile::quoted).collect(Collectors.joining(", ", "[", "]"));
        }
        Object value = requireNonNull(option.getValue());
        return value instanceof String text ? SettingsFile.quoted(text) : value.toString();
    }

    private static String flag(String key) {
        return "--" + key.replace('_', '-');
    }
}
