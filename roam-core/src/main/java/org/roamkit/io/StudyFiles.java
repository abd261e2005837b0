package org.roamkit.io;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.roamkit.InputException;
import org.roamkit.study.NaturalOrder;

/** Which of the paths that a user gave are tables of stimuli, and which hold responses. */
record StudyFiles(List<Path> stimuli, List<Path> responses) {
    static final String STIMULI = "stimuli";
    static final String RESPONSES = "responses";

    private static final Pattern EXTENSION = Pattern.compile("(?i)\\.(csv|tsv|txt|dat|xlsx|json|jsonl)(\\.gz)?$");

    static StudyFiles find(List<Path> paths) {
        if (paths.isEmpty()) {
            throw new InputException("no study was given; name a folder, or trial files");
        }
        // A file given twice, however it is spelt, counts once; and the order in which they are given does not matter.
        Map<Path, Path> files = new TreeMap<>(Comparator.comparing(Path::toString, NaturalOrder.IDS));
        for (Path path : paths) {
            filesAt(path).forEach(file -> files.putIfAbsent(realPath(file), file));
        }
        Map<Path, Path> byStem = new HashMap<>();
        files.forEach((real, file) -> {
            Path twin = byStem.put(real.resolveSibling(stem(real)), file);
            if (twin != null) {
                throw new InputException(file + ": " + twin.getFileName()
                        + " may hold the same trials; name only one kind, as with *.csv");
            }
        });
        return new StudyFiles(
                files.values().stream().filter(file -> isNamed(file, STIMULI)).toList(),
                files.values().stream().filter(file -> !isNamed(file, STIMULI)).toList());
    }

    /** Each path as a table of stimuli: itself, or the one in that folder. */
    static List<Path> stimuliTables(List<Path> paths) {
        return paths.stream()
                .map(path -> !Files.isDirectory(path)
                        ? path
                        : named(path, STIMULI).orElseThrow(() -> missing(path, STIMULI)))
                .toList();
    }

    List<Path> requireResponses() {
        if (responses.isEmpty()) {
            throw missing(folderOf(stimuli.getFirst()), RESPONSES);
        }
        return responses;
    }

    boolean repeatNames() {
        return responses.stream().map(StudyFiles::stem).distinct().count() < responses.size();
    }

    List<Path> all() {
        return Stream.concat(stimuli.stream(), responses.stream()).toList();
    }

    /** A file's name without its extension. */
    static String stem(Path file) {
        return EXTENSION.matcher(String.valueOf(file.getFileName())).replaceFirst("");
    }

    static boolean isNamed(Path file, String name) {
        return stem(file).equalsIgnoreCase(name);
    }

    private static List<Path> filesAt(Path path) {
        if (!Files.exists(path)) {
            throw new InputException(path + ": no such file or folder");
        }
        if (!Files.isDirectory(path)) {
            Optional<Path> beside = isNamed(path, RESPONSES) ? named(folderOf(path), STIMULI) : Optional.empty();
            return Stream.concat(Stream.of(path), beside.stream()).toList();
        }
        List<Path> study = Stream.of(STIMULI, RESPONSES)
                .flatMap(name -> named(path, name).stream())
                .toList();
        List<Path> found = study.isEmpty() ? tablesIn(path) : study;
        if (found.isEmpty()) {
            throw new InputException(path + ": no stimuli.csv and responses.csv here, and no trial files");
        }
        return found;
    }

    static Optional<Path> named(Path folder, String name) {
        List<Path> found =
                tablesIn(folder).stream().filter(file -> isNamed(file, name)).toList();
        Path usual = folder.resolve(name + ".csv");
        if (found.size() > 1 && !found.contains(usual)) {
            throw new InputException(folder + ": both " + found.get(0).getFileName() + " and "
                    + found.get(1).getFileName() + " are here; keep one, or name the files to read");
        }
        return found.size() > 1 ? Optional.of(usual) : found.stream().findFirst();
    }

    /** Hidden files, and the lock files of open workbooks, are not data. */
    private static List<Path> tablesIn(Path folder) {
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(file -> {
                        String name = String.valueOf(file.getFileName());
                        return EXTENSION.matcher(name).find() && !name.startsWith(".") && !name.startsWith("~$");
                    })
                    .filter(Files::isRegularFile)
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw new InputException(folder + ": this folder cannot be read", e);
        }
    }

    private static Path folderOf(Path file) {
        return Objects.requireNonNullElse(file.getParent(), Path.of(""));
    }

    private static Path realPath(Path file) {
        try {
            return file.toRealPath();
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
