package org.roamkit.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.roamkit.io.DesignSource;
import org.roamkit.study.Reading;
import org.roamkit.study.Study;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The arguments of the commands that simulate, which take a design as well as a study. */
final class DesignOptions {
    @Option(names = "--set", split = ",", paramLabel = "NAME", description = "Use only these sets.")
    private List<String> sets = new ArrayList<>();

    @Mixin
    private StudyOptions study;

    Study readWithAnyResponses() {
        return read(!isDesign() && study.hasResponses());
    }

    /** With any responses in their order, and only those scored that these COLUMN=VALUES name, if any do. */
    Study readInOrder(List<String> scored) {
        return isDesign() || !study.hasResponses()
                ? read(false)
                : chosen(LearnCommand.inOrder(study.reader(), scored).read(study.paths()));
    }

    /** Trial files have no table of stimuli, so theirs come from the trials. */
    Study readStimuli() {
        return read(!isDesign() && !study.paths().stream().allMatch(Files::isDirectory) && study.hasResponses());
    }

    private Study read(boolean withResponses) {
        return chosen(isDesign() ? design() : withResponses ? study.read() : study.readStimuli());
    }

    private Study chosen(Study whole) {
        return sets.isEmpty() ? whole : whole.only(sets);
    }

    private boolean isDesign() {
        Path first = study.paths().getFirst();
        return study.paths().size() == 1
                && (!Files.exists(first)
                        || first.toString().toLowerCase(Locale.ROOT).endsWith(".toml"));
    }

    private Study design() {
        DesignSource design = DesignSource.open(study.paths().getFirst().toString(), null);
        return new Study(design.sets(), List.of(), List.of(), design.inputs(), false, design.notes())
                .readWith(
                        Reading.ofDesign(String.valueOf(study.paths().getFirst().getFileName())));
    }
}
