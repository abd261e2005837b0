package org.roamkit.workflow;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.roamkit.InputException;
import org.roamkit.numeric.Seed;
import org.roamkit.scaling.Chance;
import org.roamkit.scaling.Embedding;
import org.roamkit.scaling.Procrustes;
import org.roamkit.scaling.ScaleResult;
import org.roamkit.scaling.SimilarityStudy.JudgedSet;
import org.roamkit.study.Space;
import org.roamkit.study.Stimulus;
import org.roamkit.study.StimulusSet;

/** Finds each unit's target, and draws the chance distribution once for all the units that share one. */
final class Targets {
    private record Shape(List<Double> coordinates, int stimuli, int dims) {}

    private final Space target;
    private final List<String> sets;
    private final boolean mayReflect;
    private final Seed seed;
    private final Map<Shape, Chance> chances = new HashMap<>();

    Targets(Space target, boolean mayReflect, Seed seed) {
        this.mayReflect = mayReflect;
        this.target = target;
        this.seed = seed;
        sets = target.sets();
    }

    /** Where the target puts the stimuli that a unit judged. */
    StimulusSet of(JudgedSet unit) {
        return of(unit, unit.judgements().stimuli());
    }

    private StimulusSet of(JudgedSet unit, List<String> stimuli) {

        // Judgements that name no set can only mean the one set that there is.
        String set = unit.set().isEmpty() && sets.size() == 1 ? sets.getFirst() : unit.set();
        List<Stimulus> judged = stimuli.stream().map(id -> Stimulus.of(id, "")).toList();
        StimulusSet placed = target.place(StimulusSet.of(set, List.of(), judged), unit.subject());
        double[][] points = placed.points();
        if (Arrays.stream(points).allMatch(point -> Arrays.equals(point, points[0]))) {
            throw new InputException(target.source() + ": every stimulus of " + unit.name()
                    + " has the same coordinates; a target needs a feature that varies");
        }
        return placed;
    }

    /** The same for a group's space, which has no target where each subject has their own. */
    Optional<ScaleResult.Match> matchIfPlaced(JudgedSet unit, Embedding fit) {
        try {
            return Optional.of(match(unit, fit));
        } catch (InputException _) {
            return Optional.empty();
        }
    }

    ScaleResult.Match match(JudgedSet unit, Embedding fit) {
        StimulusSet placed = of(unit, fit.stimuli());
        double[][] goal = fit.stimuli().stream()
                .map(id -> placed.stimuli().get(placed.indexOf(id)).features())
                .toArray(double[][]::new);
        var shape = new Shape(
                Arrays.stream(goal).flatMapToDouble(Arrays::stream).boxed().toList(), goal.length, fit.dims());
        Chance chance =
                chances.computeIfAbsent(shape, _ -> Chance.of(goal, fit.dims(), mayReflect, Chance.DRAWS, seed));
        Procrustes aligned = Procrustes.align(fit.points(), goal, mayReflect);
        return new ScaleResult.Match(
                placed.features(), goal, aligned.points(), aligned.rsd(), chance, chance.p(aligned.rsd()));
    }
}
