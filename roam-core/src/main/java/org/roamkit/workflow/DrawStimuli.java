package org.roamkit.workflow;

import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.roamkit.InputException;
import org.roamkit.Message;
import org.roamkit.Setting;
import org.roamkit.folder.FileNames;
import org.roamkit.io.DesignSource;
import org.roamkit.io.ImageFile;
import org.roamkit.io.OutputFolder;
import org.roamkit.numeric.Seed;
import org.roamkit.results.Provenance;
import org.roamkit.results.StimulusTables;
import org.roamkit.stimulus.DrawingKind;
import org.roamkit.stimulus.DrawnSet;
import org.roamkit.stimulus.Scatter;
import org.roamkit.stimulus.Sheets;
import org.roamkit.stimulus.Style;
import org.roamkit.study.Stimulus;
import org.roamkit.study.StimulusSet;

/** Draws a design into a folder: images/, sheets/, and a stimuli.csv that names the images. */
public record DrawStimuli(Style style, Set<Format> formats) {
    /** Every file that it may write, for {@link OutputFolder#reserve}. */
    private static final List<String> FILES = List.of(
            "stimuli.csv",
            "images/*.png",
            "images/*.svg",
            "images/*/*.png",
            "images/*/*.svg",
            "sheets/contact*.svg",
            "sheets/overlay*.svg",
            "sheets/scatter*.svg");

    /** Where both are written, stimuli.csv names the first. */
    public enum Format {
        PNG,
        SVG;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public DrawStimuli {
        formats = Collections.unmodifiableSet(EnumSet.copyOf(formats));
    }

    /** Writes and commits the folder. */
    public void run(DesignSource source, Seed seed, Threads threads, OutputFolder folder) {
        List<DrawnSet> sets = source.design().drawnSets();
        if (sets.isEmpty()) {
            throw new InputException(Message.of(
                    source.inputs().getFirst() + ": say what to draw with ",
                    Setting.KIND,
                    ": " + DrawingKind.choices()));
        }
        folder.reserve("stimuli", FILES, source.inputs());
        Map<String, String> setNames =
                FileNames.of(sets.stream().map(each -> each.set().name()).toList());
        List<StimulusSet> pictured = new ArrayList<>();
        for (DrawnSet drawn : sets) {
            String name = Objects.requireNonNull(setNames.get(drawn.set().name()));
            pictured.add(drawImages(drawn, name.isEmpty() ? "images/" : "images/" + name + "/", threads, folder));
            String ending = (name.isEmpty() ? "" : "-" + name) + ".svg";
            folder.text("sheets/contact" + ending, Sheets.contactSheet(drawn));
            if (drawn.distributions().isPresent() && drawn.set().features().size() > 1) {
                folder.text("sheets/scatter" + ending, Scatter.of(drawn.set()));
            }
            // Gratings would hide one another.
            if (!drawn.set().categories().isEmpty() && !drawn.kind().isOnGrey()) {
                folder.text("sheets/overlay" + ending, Sheets.overlay(drawn));
            }
        }
        StimulusTables.writeStimuli(folder, pictured);
        Map<String, Object> settings = Map.of(
                "kinds",
                sets.stream().map(DrawnSet::kind).distinct().toList(),
                "size",
                style.size(),
                "line_width",
                style.lineWidth(),
                "on_white",
                style.onWhite(),
                "formats",
                formats);
        folder.commit(new Provenance("stimuli", seed, settings, source.inputs()));
    }

    private StimulusSet drawImages(DrawnSet drawn, String directory, Threads threads, OutputFolder folder) {
        StimulusSet set = drawn.set();
        Map<String, String> names =
                FileNames.of(set.stimuli().stream().map(Stimulus::id).toList());
        List<Stimulus> stimuli = threads.collect(("Drawing " + set.name()).strip(), set.size(), i -> {
            Stimulus stimulus = set.stimuli().get(i);
            String stem = directory + names.get(stimulus.id()) + ".";
            if (formats.contains(Format.PNG)) {
                ImageFile.writePng(drawn.image(stimulus, style), folder.file(stem + Format.PNG));
            }
            if (formats.contains(Format.SVG)) {
                folder.text(stem + Format.SVG, drawn.svg(stimulus, style));
            }
            return stimulus.withImage(
                    folder.path().resolve(stem + formats.iterator().next()).toString());
        });
        return new StimulusSet(set.name(), set.features(), set.categories(), stimuli);
    }
}
