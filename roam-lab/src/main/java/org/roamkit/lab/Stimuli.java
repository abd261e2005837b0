package org.roamkit.lab;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.roamkit.InputException;
import org.roamkit.io.DesignSource;
import org.roamkit.io.ImageSets;
import org.roamkit.io.StudyReader;
import org.roamkit.stimulus.Design;
import org.roamkit.stimulus.DrawingKind;
import org.roamkit.study.StimulusSet;
import org.roamkit.table.ReadOptions;

/** Opens stimuli that can be shown: drawings, or the user's own image files. */
record Stimuli(@Nullable DrawingKind kind, ReadOptions options, Folders folders) {
    /** What the folders within a folder of images stand for. */
    enum Folders {
        CATEGORIES,
        SETS
    }

    DesignSource open(String argument) {
        StudyReader reader = new StudyReader().withOptions(options);
        boolean isFolder = new File(argument).isDirectory();
        if (kind == null
                && isFolder
                && !Files.exists(Path.of(argument, "stimuli.csv"))
                && !Design.BUILT_IN.contains(argument)) {
            return ofImages(argument, reader);
        }
        DesignSource source = DesignSource.open(argument, kind, reader, options);
        if (!source.design().drawnSets().isEmpty()) {
            return source;
        }
        if (!isFolder && Pictures.imageFiles(source.sets()).isEmpty()) {
            throw new InputException(argument
                    + ": there is nothing to show; add a column image, or say how to draw the rows with --kind");
        }
        return ofImages(argument, reader);
    }

    private DesignSource ofImages(String argument, StudyReader reader) {
        ImageSets images = ImageSets.open(Path.of(argument), reader);
        boolean isFiled = folders == Folders.CATEGORIES && images.tables().isEmpty();
        List<StimulusSet> sets = isFiled ? CategoryFolders.of(images.sets()) : images.sets();
        if (isFiled && sets.stream().allMatch(set -> set.categories().isEmpty())) {
            throw new InputException(argument + ": its images have no categories; put each category's images in a"
                    + " folder of its own, or list them in a table with the columns image and category");
        }
        return new DesignSource(sets, new Design(List.of()), images.notes(), images.tables());
    }
}
