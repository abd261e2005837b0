package org.roamkit.io;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.io.IOCase;
import org.roamkit.InputException;
import org.roamkit.table.Zips;

/** Finds the tables in folders and zip files, and keeps the names of whatever else there might have been data. */
final class Folders {
    private static final String TABLES = "csv|tsv|txt|dat|xlsx|json|jsonl";
    private static final Pattern TABLE = Pattern.compile("(?is).*\\.(" + TABLES + ")(\\.gz)?");
    private static final Pattern EXTENSION = Pattern.compile("(?i)\\.(" + TABLES + "|mat)(\\.gz)?$");

    /** These often lie beside a text file of the same trials, or hold a session's settings. */
    private static final Pattern MAT = Pattern.compile("(?is).*\\.mat");

    /** Opening one of these says how to bring it in. */
    private static final Pattern OTHER_DATA = Pattern.compile(
            "(?is).*\\.(zip|rds|rda|rdata|sav|dta|xls|ods|edat[23]?|psydat|parquet|feather|np[yz]|h5|pkl)");

    private static final Pattern MORE_RESPONSES = Pattern.compile("(?is)responses[^.].*\\.(" + TABLES + ")(\\.gz)?");

    private static final int DEEPEST = 8;

    /** The files and folders that a pattern of the user's left out. */
    final Set<Path> skipped = new LinkedHashSet<>();

    /** Files and folders beside those that are read. */
    final Set<Path> unread = new LinkedHashSet<>();

    private final List<String> skip;
    private final Predicate<Path> isAboutTheStudy;
    private final Set<String> unmatched;
    private final Map<Path, Set<Path>> withinZips = new HashMap<>();
    private long met;

    /**
     * @param skip patterns for the files to leave out
     * @param isAboutTheStudy whether a file is a README or the like
     */
    Folders(List<String> skip, Predicate<Path> isAboutTheStudy) {
        this.skip = skip;
        this.isAboutTheStudy = isAboutTheStudy;
        unmatched = new LinkedHashSet<>(skip);
    }

    Folders() {
        this(List.of(), _ -> false);
    }

    /** A file's name without its extension. */
    static String stem(Path file) {
        return EXTENSION.matcher(String.valueOf(file.getFileName())).replaceFirst("");
    }

    static boolean isNamed(Path file, String name) {
        return stem(file).equalsIgnoreCase(name);
    }

    boolean isFolder(Path path) {
        Zips.around(path).ifPresent(this::index);
        return withinZips.containsKey(path) || Files.isDirectory(path) || Zips.isZip(path);
    }

    /** The table of this name in a folder, in whatever format. */
    Optional<Path> named(Path folder, String name) {
        List<Path> contents = contents(folder);
        return isWrapped(folder) ? named(contents.getFirst(), name) : named(folder, contents, name);
    }

    /** Zipping a folder puts it inside the zip file. */
    private boolean isWrapped(Path folder) {
        List<Path> contents = Zips.isZip(folder) ? contents(folder) : List.of();
        return contents.size() == 1 && isFolder(contents.getFirst());
    }

    private static Optional<Path> named(Path folder, List<Path> contents, String name) {
        List<Path> found = matching(contents, TABLE).stream()
                .filter(file -> isNamed(file, name))
                .toList();
        Path usual = folder.resolve(name + ".csv");
        if (found.size() > 1 && !found.contains(usual)) {
            throw new InputException(folder + ": both " + found.get(0).getFileName() + " and "
                    + found.get(1).getFileName() + " are here; keep one, or name the files to read");
        }
        return found.size() > 1 ? Optional.of(usual) : found.stream().findFirst();
    }

    /** A study's two tables; or else the folder's own tables; or, where it has none, those of the folders in it. */
    List<Path> tablesIn(Path folder) {
        List<Path> found = tablesIn(folder, 0);
        if (!found.isEmpty()) {
            return found;
        }
        // Whatever these are called, they are all that there is.
        List<Path> rest = unread.stream()
                .filter(file -> file.startsWith(folder) && !isFolder(file))
                .sorted(Comparator.comparing(file -> !is(file, OTHER_DATA)))
                .toList();
        rest.forEach(unread::remove);
        return rest;
    }

    private List<Path> tablesIn(Path folder, int depth) {
        Map<Boolean, List<Path>> parted =
                contents(folder).stream().filter(this::isKept).collect(Collectors.partitioningBy(this::isFolder));
        List<Path> files = parted.getOrDefault(false, List.of());
        List<Path> folders = parted.getOrDefault(true, List.of());
        List<Path> found = new ArrayList<>(
                named(folder, files, StudyFiles.STIMULI).stream().toList());
        Optional<Path> responses = named(folder, files, StudyFiles.RESPONSES);
        if (responses.isPresent()) {
            found.add(responses.get());
            // An export has tables of other kinds there, but responses_wave2.csv is more of this one.
            matching(files, MORE_RESPONSES).forEach(unread::add);
            return found;
        }
        List<Path> own = matching(files, TABLE).stream()
                .filter(file -> !isNamed(file, StudyFiles.STIMULI) && !isAboutTheStudy.test(file))
                .toList();
        List<Path> read = own.isEmpty() ? matching(files, MAT) : own;
        found.addAll(read);
        Set<String> stems = found.stream().map(Folders::stem).collect(Collectors.toSet());
        Stream.of(TABLE, MAT, OTHER_DATA)
                .flatMap(kind -> matching(files, kind).stream())
                .filter(file -> !stems.contains(stem(file))
                        && !stems.contains(FilenameUtils.getBaseName(String.valueOf(file.getFileName()))))
                .forEach(unread::add);
        boolean isWrapped = isWrapped(folder);
        for (Path inner : folders) {
            // What an earlier run wrote there, such as simulated trials, must not join the study.
            boolean isResults = !isWrapped && holdsResults(inner);
            if (read.isEmpty() && !isResults && depth < DEEPEST) {
                found.addAll(tablesIn(inner, depth + 1));
            } else if (mayHoldTrials(inner, isResults)) {
                unread.add(inner);
            }
        }
        return found;
    }

    private boolean holdsResults(Path folder) {
        Path run = folder.resolve("run.json");
        return Files.exists(run) || withinZips.getOrDefault(folder, Set.of()).contains(run);
    }

    private boolean mayHoldTrials(Path folder, boolean isResults) {
        return Zips.isZip(folder)
                || ((Files.isReadable(folder) || withinZips.containsKey(folder))
                        && contents(folder).stream()
                                .anyMatch(file -> isResults
                                        ? isNamed(file, StudyFiles.RESPONSES)
                                        : is(file, TABLE) || is(file, MAT)));
    }

    /** A pattern is for a name, or for the end of a path. */
    boolean isKept(Path path) {
        String whole = "/" + path.toString().replace('\\', '/');
        List<String> matches = skip.stream()
                .filter(pattern -> pattern.contains("/")
                        ? FilenameUtils.wildcardMatch(whole, "*/" + pattern, IOCase.INSENSITIVE)
                        : FilenameUtils.wildcardMatch(String.valueOf(path.getFileName()), pattern, IOCase.INSENSITIVE))
                .toList();
        if (!matches.isEmpty()) {
            matches.forEach(unmatched::remove);
            skipped.add(path);
        }
        return matches.isEmpty();
    }

    /** The patterns that have matched nothing. */
    Set<String> unmatched() {
        return unmatched;
    }

    /** Hidden files, the lock files of open workbooks and what macOS adds to a zip file are not data. */
    private List<Path> contents(Path folder) {
        if (Zips.isZip(folder)) {
            index(folder);
        }
        try (Stream<Path> all = withinZips.containsKey(folder) ? withinZips.get(folder).stream() : Files.list(folder)) {
            return all.filter(path -> {
                        if (++met > 2L * Zips.MOST_FILES) {
                            throw new InputException(
                                    folder + ": past the limit of 200,000 files and folders; name those to read");
                        }
                        String name = String.valueOf(path.getFileName());
                        return !name.startsWith(".") && !name.startsWith("~$") && !name.equals("__MACOSX");
                    })
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw new InputException(folder + ": this folder cannot be read", e);
        }
    }

    private void index(Path zip) {
        if (withinZips.putIfAbsent(zip, new HashSet<>()) == null) {
            for (Path file : Zips.filesIn(zip)) {
                for (Path inner = file; !inner.equals(zip); inner = requireNonNull(inner.getParent())) {
                    withinZips
                            .computeIfAbsent(inner.getParent(), _ -> new HashSet<>())
                            .add(inner);
                }
            }
        }
    }

    private static List<Path> matching(List<Path> files, Pattern name) {
        return files.stream().filter(file -> is(file, name)).toList();
    }

    private static boolean is(Path file, Pattern name) {
        return name.matcher(String.valueOf(file.getFileName())).matches();
    }
}
