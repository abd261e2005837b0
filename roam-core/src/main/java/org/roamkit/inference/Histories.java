package org.roamkit.inference;

import java.util.IdentityHashMap;
import java.util.List;
import org.roamkit.study.Blocks;
import org.roamkit.study.Study;

/** The {@link History} of every fit of a named model; none where the study's responses were fitted as counts. */
public final class Histories {
    private final IdentityHashMap<CheckedFit, List<History>> byFit = new IdentityHashMap<>();
    private final Blocks blocks;

    Histories(Study study, List<UnitFits> units, int named) {
        blocks = Blocks.of(study.units());
        if (study.isSequence()) {
            units.parallelStream()
                    .flatMap(unit -> {
                        List<int[]> own = unit.of(0).fit().units().stream()
                                .map(blocks::ofRows)
                                .toList();
                        return unit.results().stream().limit(named).map(fit -> History.of(fit, own));
                    })
                    .toList()
                    .forEach(own -> byFit.put(own.getFirst().fit(), own));
        }
    }

    /** One for each of the fit's units. */
    public List<History> of(CheckedFit fit) {
        return byFit.getOrDefault(fit, List.of());
    }

    public Blocks blocks() {
        return blocks;
    }
}
