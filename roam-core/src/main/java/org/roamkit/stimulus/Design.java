package org.roamkit.stimulus;

import java.util.List;
import java.util.Optional;
import org.roamkit.study.StimulusSet;

/** The stimulus sets of an experiment, each with the means to draw it. */
public record Design(List<DrawnSet> drawnSets) {
    /** The designs of Peters, Gabbiani and Koch (2003). */
    public static final List<String> OF_THE_PAPER = List.of("experiment1", "experiment2");

    public static final List<String> BUILT_IN =
            List.of("experiment1", "experiment2", "shepard", "rule-based", "information-integration");

    public Design {
        drawnSets = List.copyOf(drawnSets);
    }

    public static Optional<Design> builtIn(String name) {
        return switch (name) {
            case "experiment1" -> Optional.of(Experiment1.design());
            case "experiment2" -> Optional.of(Experiment2.design());
            case "shepard" -> Optional.of(ClassicDesigns.shepard());
            case "rule-based" -> Optional.of(ClassicDesigns.ruleBased());
            case "information-integration" -> Optional.of(ClassicDesigns.informationIntegration());
            default -> Optional.empty();
        };
    }

    public List<StimulusSet> sets() {
        return drawnSets.stream().map(DrawnSet::set).toList();
    }

    /** The kind and the pictures of the set of this name. */
    public Optional<DrawnSet> drawn(String set) {
        return drawnSets.stream().filter(each -> each.set().name().equals(set)).findFirst();
    }
}
