package org.roamkit.io;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.stream.Stream;
import org.roamkit.InputException;
import org.roamkit.scaling.SimilarityStudy;
import org.roamkit.study.Names;
import org.roamkit.table.ReadOptions;
import org.roamkit.table.Table;

/** Which image file shows each stimulus, for a study whose judgements name the stimuli by id alone. */
public final class StimulusImages {
    public static final StimulusImages NONE = new StimulusImages(Map.of());

    /** By set, and then by id; an empty set's serve every set. */
    private final Map<String, Map<String, String>> files;

    private StimulusImages(Map<String, Map<String, String>> files) {
        this.files = files;
    }

    /** From a table with the columns stimulus and image; there are none if it lacks either. */
    public static StimulusImages ofTable(Path file, ReadOptions options) {
        Map<String, Map<String, String>> files = new HashMap<>();
        try (Table table = Table.open(file, SpaceFile.forStimuli(options))) {
            int id = table.find("stimulus");
            int set = table.find("set");
            int image = table.find("image");
            while (id >= 0 && image >= 0 && table.next()) {
                if (!table.isMissing(image)) {
                    files.computeIfAbsent(Names.idKey(StimuliFile.setName(table, set)), _ -> new HashMap<>())
                            .put(Names.idKey(table.text(id)), StimuliFile.imagePath(table, image));
                }
            }
        }
        return new StimulusImages(files);
    }

    /** From a folder whose PNG and JPEG files are named for the stimuli, with or without their endings. */
    public static StimulusImages ofFolder(Path folder) {
        Map<String, String> files = new HashMap<>();
        try (Stream<Path> all = Files.list(folder)) {
            all.sorted().forEach(file -> {
                Matcher name = ImageFile.NAME.matcher(String.valueOf(file.getFileName()));
                if (name.matches()) {
                    files.putIfAbsent(Names.idKey(name.group(1)), file.toString());
                    files.put(name.group(), file.toString());
                }
            });
        } catch (IOException e) {
            throw new InputException(folder + ": this folder cannot be read", e);
        }
        return new StimulusImages(Map.of("", files));
    }

    /** The files of those of a unit's stimuli that have one. An id such as img/hog.png is known by its last part. */
    public Map<String, String> of(SimilarityStudy.JudgedSet unit) {
        Map<String, String> known = unit.set().isEmpty() && files.size() == 1
                ? files.values().iterator().next()
                : files.getOrDefault(Names.idKey(unit.set()), files.getOrDefault("", Map.of()));
        Map<String, String> found = new HashMap<>();
        for (String id : unit.judgements().stimuli()) {
            String file = known.getOrDefault(Names.idKey(id), known.get(id.replaceFirst(".*[/\\\\]", "")));
            if (file != null) {
                found.put(id, file);
            }
        }
        return found;
    }
}
