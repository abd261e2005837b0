package org.roamkit.inference;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.roamkit.fit.Estimate;
import org.roamkit.fit.Fit;
import org.roamkit.model.Flag;
import org.roamkit.numeric.Quantile;

/**
 * Flags the units that have far fewer trials than their like. With less evidence the simpler models win, so such a unit
 * may seem to follow another strategy. Only the study shows this, and no single fit.
 */
final class FewTrials {
    private static final double SHARE_OF_MEDIAN = 0.5;

    private FewTrials() {}

    static List<UnitFits> flagged(List<UnitFits> units, List<String> groupColumns) {
        Map<List<String>, Double> medians = units.stream()
                .collect(Collectors.groupingBy(
                        unit -> kind(unit, groupColumns),
                        Collectors.collectingAndThen(Collectors.toList(), FewTrials::medianTrials)));
        return units.stream()
                .map(unit -> unit.of(0).trials() < SHARE_OF_MEDIAN * medians.getOrDefault(kind(unit, groupColumns), 0.0)
                        ? new UnitFits(
                                unit.set(),
                                unit.results().stream().map(FewTrials::flagged).toList())
                        : unit)
                .toList();
    }

    /** Sets and conditions may differ in length by design, but a short last block is worth a flag. */
    private static List<String> kind(UnitFits unit, List<String> groupColumns) {
        List<String> kind = new ArrayList<>(List.of(unit.set()));
        IntStream.range(0, groupColumns.size())
                .filter(g -> !groupColumns.get(g).equalsIgnoreCase("block"))
                .forEach(g -> kind.add(unit.group().get(g)));
        return kind;
    }

    private static double medianTrials(List<UnitFits> units) {
        return Quantile.median(
                units.stream().mapToDouble(unit -> (double) unit.of(0).trials()).toArray());
    }

    private static CheckedFit flagged(CheckedFit result) {
        Fit fit = result.fit();
        Estimate own = fit.estimate();
        Set<Flag> flags = new TreeSet<>(own.flags());
        flags.add(Flag.FEW_TRIALS);
        var estimate = new Estimate(own.theta(), own.k(), own.trials(), own.nll(), own.varianceExplained(), flags);
        return new CheckedFit(
                result.space(),
                result.set(),
                result.group(),
                new Fit(fit.units(), fit.model(), estimate),
                result.heldOutNll(),
                result.bootstrap());
    }
}
