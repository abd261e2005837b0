package org.roamkit.lab;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.roamkit.InputException;
import org.roamkit.Message;
import org.roamkit.io.DesignSource;
import org.roamkit.io.ImageSets;
import org.roamkit.io.StudyReader;
import org.roamkit.stimulus.Design;
import org.roamkit.stimulus.DrawingKind;
import org.roamkit.stimulus.Style;
import org.roamkit.study.Stimulus;
import org.roamkit.study.StimulusSet;
import org.roamkit.table.ReadOptions;

/** Stimulus sets and the means to picture them: drawings, or the user's own image files. */
record Stimuli(List<StimulusSet> sets, BiFunction<StimulusSet, Stimulus, Picture> picture, List<Message> notes) {
    /** The server holds every picture in memory, and a page loads its set's before the first trial. */
    private static final int MOST_MEGABYTES = 200;

    static Stimuli open(String argument, @Nullable DrawingKind kind, ReadOptions options, boolean onWhite) {
        StudyReader reader = new StudyReader().withOptions(options);
        Path path = Path.of(argument);
        if (kind == null
                && Files.isDirectory(path)
                && !Files.exists(path.resolve("stimuli.csv"))
                && !Design.BUILT_IN.contains(argument)) {
            return ofImages(path, reader);
        }
        DesignSource source = DesignSource.open(argument, kind, reader, options);
        if (!source.design().drawnSets().isEmpty()) {
            // Drawings are vectors, which the page scales to the size that it is told.
            Style style = Style.of(Style.STANDARD.size(), onWhite);
            return new Stimuli(
                    source.sets(),
                    (set, stimulus) -> Picture.ofSvg(
                            source.design().drawn(set.name()).orElseThrow().svg(stimulus, style)),
                    source.notes());
        }
        if (!Files.isDirectory(path) && imageFiles(source.sets()).isEmpty()) {
            throw new InputException(
                    argument
                            + ": there is nothing to show; add a column image, or say how to draw the rows with --kind brunswik, cartoon or fish");
        }
        return ofImages(path, reader);
    }

    private static Stimuli ofImages(Path path, StudyReader reader) {
        ImageSets images = ImageSets.open(path, reader);
        if (imageFiles(images.sets()).stream()
                        .mapToLong(file -> file.toFile().length())
                        .sum()
                > (long) MOST_MEGABYTES << 20) {
            throw new InputException(
                    path + ": the images pass the limit of " + MOST_MEGABYTES + " MB in all; save smaller copies");
        }
        return new Stimuli(images.sets(), (_, stimulus) -> Picture.read(Path.of(stimulus.image())), images.notes());
    }

    private static List<Path> imageFiles(List<StimulusSet> sets) {
        return sets.stream()
                .flatMap(set -> set.stimuli().stream())
                .map(Stimulus::image)
                .filter(image -> !image.isEmpty())
                .map(Path::of)
                .toList();
    }

    List<String> names() {
        return sets.stream().map(StimulusSet::name).toList();
    }

    Stimuli only(List<String> names) {
        return new Stimuli(
                sets.stream().filter(set -> names.contains(set.name())).toList(), picture, notes);
    }

    /** The pictures by the name of their set, in its order. */
    Map<String, List<Picture>> pictures() {
        return sets.stream()
                .collect(Collectors.toMap(
                        StimulusSet::name,
                        set -> set.stimuli().stream()
                                .map(each -> picture.apply(set, each))
                                .toList()));
    }
}
