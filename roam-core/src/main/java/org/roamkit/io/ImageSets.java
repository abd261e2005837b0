package org.roamkit.io;

import static org.roamkit.Prose.quote;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.roamkit.InputException;
import org.roamkit.Message;
import org.roamkit.Prose;
import org.roamkit.study.NaturalOrder;
import org.roamkit.study.Stimulus;
import org.roamkit.study.StimulusSet;
import org.roamkit.study.Study;

/**
 * Sets in which every stimulus has an image file.
 *
 * @param notes sentences for the user on what was left out
 * @param tables the tables that named the images, if any did
 */
public record ImageSets(List<StimulusSet> sets, List<Message> notes, List<Path> tables) {

    /**
     * Those of a study or a table with an {@code image} column; or else the PNG and JPEG files of a folder, where a
     * file's name is its id and each subfolder is a set.
     */
    public static ImageSets open(Path path, StudyReader reader) {
        if (!Files.exists(path)) {
            throw new InputException(path + ": no such folder or file");
        }
        if (!Files.isDirectory(path) && isImage(path)) {
            return new ImageSets(List.of(set("", Map.of(id(path), path))), List.of(), List.of());
        }
        if (!Files.isDirectory(path)
                || new Folders().named(path, StudyFiles.STIMULI).isPresent()) {
            Study study = reader.readStimuli(List.of(path));
            if (!Files.isDirectory(path)
                    || stimuli(study.sets()).anyMatch(each -> !each.image().isEmpty())) {
                return of(study);
            }
        }
        return ofFolder(path);
    }

    /** Every file that results depend on. */
    public List<Path> inputs() {
        return Stream.concat(tables.stream(), stimuli(sets).map(each -> Path.of(each.image())))
                .toList();
    }

    private static Stream<Stimulus> stimuli(List<StimulusSet> sets) {
        return sets.stream().flatMap(set -> set.stimuli().stream());
    }

    private static ImageSets of(Study study) {
        for (StimulusSet set : study.sets()) {
            for (Stimulus each : set.stimuli()) {
                if (each.image().isEmpty() || !Files.isRegularFile(Path.of(each.image()))) {
                    throw new InputException(study.inputs().getFirst() + ": stimulus " + quote(each.id())
                            + Prose.inSet(set.name())
                            + (each.image().isEmpty()
                                    ? " has no image"
                                    : " has the image " + each.image() + ", which is no file")
                            + "; in the column image, give its path from the table's folder");
                }
            }
        }
        return new ImageSets(study.sets(), study.messages(), study.inputs());
    }

    private static ImageSets ofFolder(Path folder) {
        Map<String, Map<String, Path>> sets = new TreeMap<>(NaturalOrder.IDS);
        List<String> others = new ArrayList<>();
        for (Path file : visibleFiles(folder)) {
            String name = FilenameUtils.separatorsToUnix(folder.relativize(file).toString());
            if (!isImage(file)) {
                others.add(name);
                continue;
            }
            String set = name.substring(0, Math.max(0, name.lastIndexOf('/')));
            Path twin = sets.computeIfAbsent(set, _ -> new HashMap<>()).put(id(file), file);
            if (twin != null) {
                throw new InputException(
                        twin + " and " + file + " would both be stimulus " + quote(id(file)) + "; rename one");
            }
        }
        if (sets.isEmpty()) {
            throw new InputException(folder + ": no PNG or JPEG files, and no stimuli.csv with a column image");
        }
        List<Message> notes = others.isEmpty()
                ? List.of()
                : List.of(Message.of("Left out " + Prose.count(others.size(), "file") + " not named as PNG or JPEG: "
                        + others.getFirst() + (others.size() > 1 ? " and so on." : ".")));
        return new ImageSets(
                sets.entrySet().stream()
                        .map(each -> set(each.getKey(), each.getValue()))
                        .toList(),
                notes,
                List.of());
    }

    private static List<Path> visibleFiles(Path folder) {
        try (Stream<Path> all = Files.find(
                folder,
                Integer.MAX_VALUE,
                (_, about) -> about.isRegularFile() || about.isSymbolicLink(),
                FileVisitOption.FOLLOW_LINKS)) {
            // Hidden files are a system's own, such as the ._face.png that macOS leaves on a shared drive.
            return all.filter(file -> !FilenameUtils.separatorsToUnix("/" + folder.relativize(file))
                            .contains("/."))
                    .sorted()
                    .toList();
        } catch (IOException | UncheckedIOException e) {
            throw new InputException(folder + ": cannot be listed (" + e.getMessage() + ")", e);
        }
    }

    private static boolean isImage(Path file) {
        return ImageFile.NAME.matcher(file.getFileName().toString()).matches();
    }

    /** Tables are read without the spaces around a cell, so an id has none either. */
    private static String id(Path file) {
        String name = file.getFileName().toString();
        return name.substring(0, name.lastIndexOf('.')).strip();
    }

    private static StimulusSet set(String name, Map<String, Path> images) {
        List<Stimulus> stimuli = images.entrySet().stream()
                .map(each ->
                        Stimulus.of(each.getKey(), "").withImage(each.getValue().toString()))
                .toList();
        return StimulusSet.of(name, List.of(), stimuli);
    }
}
