package org.roamkit.lab;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.roamkit.InputException;
import org.roamkit.Message;
import org.roamkit.Prose;
import org.roamkit.io.DesignSource;
import org.roamkit.stimulus.DrawnSet;
import org.roamkit.stimulus.Style;
import org.roamkit.study.Stimulus;
import org.roamkit.study.StimulusSet;

/** The pictures of an experiment's sets, and a background on which they can be seen. */
final class Pictures {
    /** The server holds every picture in memory. */
    private static final int MOST_MEGABYTES = 200;

    private final Map<String, DrawnSet> drawn = new HashMap<>();
    private final Map<String, List<Picture>> bySet = new HashMap<>();
    private final Map<Path, Picture> photographs = new LinkedHashMap<>();
    private final List<Message> notes = new ArrayList<>();
    private final Background background;

    /** Drawings are vectors, which the page scales to the size that it is told. */
    private final Style style;

    /** @param chosen the background, unless it is left to the pictures */
    Pictures(List<StimulusSet> sets, List<DesignSource> sources, Optional<Background> chosen) {
        for (DesignSource source : sources) {
            notes.addAll(source.notes());
            sets.stream()
                    .filter(source.sets()::contains)
                    .forEach(set -> source.design().drawn(set.name()).ifPresent(each -> drawn.put(set.name(), each)));
        }
        read(imageFiles(
                sets.stream().filter(set -> !drawn.containsKey(set.name())).toList()));
        background = chosen.orElseGet(this::fittingBackground);
        if (!hiddenOn(background).isEmpty()) {
            notes.add(Message.of("Warning: " + invisibility(background) + "; set another background."));
        }
        style = Style.of(Style.STANDARD.size(), background == Background.WHITE);
        for (StimulusSet set : sets) {
            bySet.put(
                    set.name(),
                    set.stimuli().stream()
                            .map(each -> picture(set.name(), each))
                            .toList());
        }
    }

    static List<Path> imageFiles(List<StimulusSet> sets) {
        return sets.stream()
                .flatMap(set -> set.stimuli().stream())
                .map(Stimulus::image)
                .filter(image -> !image.isEmpty())
                .map(Path::of)
                .distinct()
                .toList();
    }

    private void read(List<Path> files) {
        if (files.stream().mapToLong(file -> file.toFile().length()).sum() > (long) MOST_MEGABYTES << 20) {
            throw new InputException(files.getFirst() + " and the other images pass the limit of " + MOST_MEGABYTES
                    + " MB in all; save smaller copies");
        }
        files.forEach(file -> photographs.put(file, Picture.read(file)));
    }

    private Background fittingBackground() {
        Background usual =
                drawn.values().stream().anyMatch(each -> each.kind().isOnGrey()) ? Background.GREY : Background.BLACK;
        Background fitting = Stream.concat(Stream.of(usual), Stream.of(Background.values()))
                .filter(each -> hiddenOn(each).isEmpty())
                .findFirst()
                .orElseThrow(() -> new InputException(
                        invisibility(usual) + ", and other backgrounds hide others; save them without transparency"));
        if (fitting != usual) {
            notes.add(Message.of("The background is " + fitting + ", since " + invisibility(usual) + "."));
        }
        return fitting;
    }

    private List<Path> hiddenOn(Background colour) {
        return photographs.entrySet().stream()
                .filter(each -> each.getValue().hiddenOn().contains(colour))
                .map(Map.Entry::getKey)
                .toList();
    }

    private String invisibility(Background colour) {
        List<Path> hidden = hiddenOn(colour);
        return Prose.count(hidden.size(), "transparent image") + " can hardly be seen on " + colour + " ("
                + hidden.getFirst() + (hidden.size() > 1 ? " and so on)" : ")");
    }

    private Picture picture(String set, Stimulus stimulus) {
        return isDrawn(set)
                ? Picture.ofSvg(svg(set, stimulus))
                : Objects.requireNonNull(photographs.get(Path.of(stimulus.image())));
    }

    boolean isDrawn(String set) {
        return drawn.containsKey(set);
    }

    /** A drawing of any stimulus with the features of this set. */
    String svg(String set, Stimulus stimulus) {
        return Objects.requireNonNull(drawn.get(set)).svg(stimulus, style);
    }

    /** In the set's order. */
    List<Picture> of(String set) {
        return bySet.getOrDefault(set, List.of());
    }

    Background background() {
        return background;
    }

    /** Sentences for the experimenter on how the stimuli were read. */
    List<Message> notes() {
        return notes;
    }
}
