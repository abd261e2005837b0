package org.roamkit.folder;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Finds what lies where a file is to go. Letter case is ignored on every system, since folders get copied to those that
 * ignore it. Only the folders on the way are listed, and no link is followed.
 */
final class FolderListing {
    private final Path folder;
    private final Map<String, Map<String, List<String>>> listed = new HashMap<>();

    FolderListing(Path folder) {
        this.folder = folder;
    }

    static boolean isPattern(String name) {
        return name.contains("*");
    }

    /** Whatever has this name or fits this pattern, and any file or link that stands where it needs a folder. */
    List<String> inTheWayOf(String name) {
        List<String> found = new ArrayList<>();
        search("", List.of(name.split("/")), found);
        return found;
    }

    private void search(String directory, List<String> steps, List<String> found) {
        String step = steps.getFirst();
        Map<String, List<String>> entries = listed.computeIfAbsent(directory, this::list);
        List<String> fitting = isPattern(step)
                ? entries.values().stream()
                        .flatMap(List::stream)
                        .filter(entry -> FileNames.matches(entry, step))
                        .toList()
                : entries.getOrDefault(step.toLowerCase(Locale.ROOT), List.of());
        for (String entry : fitting) {
            String name = directory + entry;
            if (steps.size() == 1) {
                found.add(name);
            } else if (Files.isDirectory(folder.resolve(name), NOFOLLOW_LINKS)) {
                search(name + "/", steps.subList(1, steps.size()), found);
            } else if (!isPattern(step)) {
                found.add(name);
            }
        }
    }

    private Map<String, List<String>> list(String directory) {
        try (Stream<Path> entries = Files.list(folder.resolve(directory))) {
            return entries.map(entry -> entry.getFileName().toString())
                    .collect(Collectors.groupingBy(name -> name.toLowerCase(Locale.ROOT)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
