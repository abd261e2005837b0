package org.roamkit.io;

import static org.roamkit.Prose.quote;
import static org.roamkit.io.Folders.isNamed;
import static org.roamkit.io.Folders.stem;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.roamkit.InputException;
import org.roamkit.Message;
import org.roamkit.Setting;
import org.roamkit.study.NaturalOrder;
import org.roamkit.table.Zips;

/**
 * Which of the paths that a user gave are tables of stimuli, and which hold responses.
 *
 * @param skipped what the user left out by name
 * @param unread what lies beside the tables and might be data too
 */
record StudyFiles(List<Path> stimuli, List<Path> responses, List<Path> skipped, List<Path> unread) {
    static final String STIMULI = "stimuli";
    static final String RESPONSES = "responses";

    /** What JATOS, BIDS and people put beside the trials. */
    private static final Pattern ABOUT_THE_STUDY =
            Pattern.compile("(?i)(read[ _-]?me.*|licen[cs]e|changes|changelog|notes"
                    + "|code[ _-]?book|metadata|dataset_description|participants|demographics)(\\.\\w+)?");

    /** JATOS has a folder for each run of a study, and within it one for each of the study's components. */
    private static final Pattern JATOS_RUN = Pattern.compile("study_result_\\d+");

    static StudyFiles find(List<Path> paths, Request request) {
        if (paths.isEmpty()) {
            throw new InputException("no study was given; name a folder, or trial files");
        }
        var kinds = new TableKinds(request);
        Predicate<Path> isAbout = file ->
                ABOUT_THE_STUDY.matcher(String.valueOf(file.getFileName())).matches() && !kinds.headsResponses(file);
        var folders = new Folders(request.skippedFiles, isAbout);
        List<Path> given = new ArrayList<>();
        for (Path path : paths) {
            if (!Files.exists(path) && Zips.around(path).isEmpty()) {
                throw new InputException(path + ": no such file or folder");
            } else if (folders.isFolder(path)) {
                given.addAll(inFolder(path, folders, kinds));
            } else if (paths.size() > 1 && isAbout.test(path)) {
                folders.unread.add(path);
            } else if (!isOptions(path, paths) && folders.isKept(path)) {
                given.add(path);
                if (isNamed(path, RESPONSES)) {
                    folders.named(folderOf(path), STIMULI).ifPresent(given::add);
                }
            }
        }
        // A study's saved options may be used on a part of its files, but a slip would leave in what was meant to go.
        if (!folders.unmatched().isEmpty() && paths.stream().allMatch(folders::isFolder)) {
            throw new InputException(Message.of(
                    paths.getFirst() + ": no file is called "
                            + quote(folders.unmatched().iterator().next()) + ", which ",
                    Setting.SKIP_FILES,
                    " leaves out"));
        }
        if (given.isEmpty()) {
            throw new InputException(paths.getFirst() + ": no file is left to read");
        }
        List<Path> files = once(given);
        Set<Path> stimuli = Zips.whileOpen(files, () -> kinds.ofStimuli(files));
        files.forEach(folders.unread::remove);
        return new StudyFiles(
                files.stream().filter(stimuli::contains).toList(),
                files.stream().filter(file -> !stimuli.contains(file)).toList(),
                List.copyOf(folders.skipped),
                List.copyOf(folders.unread));
    }

    /** A shell's data/* takes in the folder's file of options. */
    private static boolean isOptions(Path path, List<Path> paths) {
        return paths.size() > 1 && path.toString().endsWith(".toml");
    }

    /** Beside a stimuli.csv there may be trial files, or only a space and the like. */
    private static List<Path> inFolder(Path folder, Folders folders, TableKinds kinds) {
        List<Path> found = folders.tablesIn(folder);
        if (found.isEmpty()) {
            throw new InputException(folder + ": no stimuli.csv and responses.csv here, and no trial files; if theirs"
                    + " is an unusual extension, name them, as with "
                    + folder.resolve("NAME").toString().replace("NAME", "*.out"));
        }
        Optional<Path> stimuli = found.stream()
                .filter(file -> isNamed(file, STIMULI) && folderOf(file).equals(folder))
                .findFirst();
        return stimuli.isPresent()
                        && found.stream()
                                .noneMatch(file -> isNamed(file, RESPONSES)
                                        || (!isNamed(file, STIMULI) && kinds.holdsResponses(file)))
                ? List.of(stimuli.get())
                : found;
    }

    /** A file given twice, however it is spelt, counts once; and the order in which they are given does not matter. */
    private static List<Path> once(List<Path> given) {
        Map<Path, Path> files = new TreeMap<>(Comparator.comparing(Path::toString, NaturalOrder.IDS));
        given.forEach(file -> files.putIfAbsent(realPath(file), file));
        Map<Path, Path> byStem = new HashMap<>();
        files.forEach((real, file) -> {
            Path twin = byStem.put(real.resolveSibling(stem(real)), file);
            if (twin != null) {
                throw new InputException(Message.of(
                        file + ": " + twin.getFileName()
                                + " may hold the same trials; name only one kind, as with *.csv, or leave one out with ",
                        Setting.SKIP_FILES));
            }
        });
        return List.copyOf(files.values());
    }

    /** Each path as a table of stimuli: itself, or the one in that folder. */
    static List<Path> stimuliTables(List<Path> paths) {
        var folders = new Folders();
        return paths.stream()
                .map(path -> !folders.isFolder(path)
                        ? path
                        : folders.named(path, STIMULI).orElseThrow(() -> missing(path, STIMULI)))
                .toList();
    }

    List<Path> requireResponses() {
        if (responses.isEmpty()) {
            throw missing(folderOf(stimuli.getFirst()), RESPONSES);
        }
        return responses;
    }

    /**
     * Whose trials each file holds, if it has no subject column: its own name, with as many of its folders' as it takes
     * to tell the files apart.
     */
    Map<Path, String> subjects() {
        return subjects(responses);
    }

    static Map<Path, String> subjects(List<Path> responses) {
        for (int folders = 0; ; folders++) {
            Map<Path, String> names = new HashMap<>();
            Set<String> taken = new HashSet<>();
            boolean areDistinct = true;
            for (Path file : responses) {
                Path whole = file.toAbsolutePath().normalize();
                Optional<String> run = jatosRun(whole);
                String name = run.orElse(lastFolders(whole, folders) + stem(file));
                areDistinct &= run.isPresent() || taken.add(name) || folders >= whole.getNameCount();
                names.put(file, name);
            }
            if (areDistinct) {
                return names;
            }
        }
    }

    private static String lastFolders(Path file, int count) {
        int end = file.getNameCount() - 1;
        return IntStream.range(Math.max(0, end - count), end)
                .mapToObj(at -> file.getName(at) + "/")
                .collect(Collectors.joining());
    }

    static Optional<String> jatosRun(Path file) {
        return IntStream.range(1, file.getNameCount() - 1)
                .filter(at -> file.getName(at).toString().startsWith("comp-result_"))
                .mapToObj(at -> file.getName(at - 1).toString())
                .filter(JATOS_RUN.asMatchPredicate())
                .findFirst();
    }

    /** Names files from the folder that they are all in, which is shorter, and shows a reader nothing of the computer. */
    Function<Path, String> shortNames() {
        Path common = commonFolder(Stream.of(stimuli, responses, skipped, unread)
                .flatMap(List::stream)
                .toList());
        return file ->
                common.relativize(file.toAbsolutePath().normalize()).toString().replace('\\', '/');
    }

    /** The innermost folder that holds all these. */
    static Path commonFolder(List<Path> files) {
        Path common = folderOf(files.getFirst().toAbsolutePath().normalize());
        for (Path file : files) {
            while (!folderOf(file.toAbsolutePath().normalize()).startsWith(common) && common.getParent() != null) {
                common = common.getParent();
            }
        }
        return common;
    }

    List<Path> all() {
        return Stream.concat(stimuli.stream(), responses.stream()).toList();
    }

    private static Path folderOf(Path file) {
        return Objects.requireNonNullElse(file.getParent(), Path.of(""));
    }

    private static Path realPath(Path file) {
        try {
            Optional<Path> zip = Zips.around(file);
            return zip.isPresent() ? zip.get().toRealPath().resolve(zip.get().relativize(file)) : file.toRealPath();
        } catch (IOException e) {
            throw new InputException(file + ": cannot be read; give a file on a disk, not a pipe", e);
        }
    }

    private static InputException missing(Path folder, String name) {
        return new InputException(
                folder.resolve(name + ".csv")
                        + ": no such file; a study is a folder with stimuli.csv and responses.csv, or files that you name one by one");
    }
}
