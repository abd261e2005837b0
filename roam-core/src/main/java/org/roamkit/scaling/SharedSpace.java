package org.roamkit.scaling;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.roamkit.numeric.Correlation;
import org.roamkit.scaling.ScaleResult.Solution;
import org.roamkit.scaling.SimilarityStudy.JudgedSet;

/**
 * The space that stands for everyone who judged a set in one task: that of their pooled judgements, the one whose
 * dimensions they weight or, for a subject who is alone, their own.
 *
 * @param solutions by rising number of dimensions
 * @param evidence what held-out judgements say of those numbers, if there are several and they were tested
 * @param dims the number that was chosen for this space
 * @param memberDims the number for each member's own. One person's judgements may support fewer than everyone's.
 */
public record SharedSpace(
        List<JudgedSet> members,
        List<Solution> solutions,
        Optional<Dimensionality> evidence,
        int dims,
        int memberDims) {
    /** Everyone's judgements together. */
    public JudgedSet unit() {
        return solutions.getFirst().unit();
    }

    /** How many people it stands for. Under weights, one person may be a member once for each group. */
    public int subjects() {
        return (int) members.stream().map(JudgedSet::subject).distinct().count();
    }

    public Solution chosen() {
        return solutions.stream()
                .filter(each -> each.embedding().dims() == dims)
                .findFirst()
                .orElseThrow();
    }

    /** Whether any number of dimensions predicted held-out judgements clearly better than chance. It needs the evidence. */
    public boolean predictsHeldOut() {
        double guessing = unit().judgements() instanceof Triads ? 1.0 / 2 : 1.0 / 3;
        return evidence.orElseThrow().heldOut().stream().anyMatch(each -> each.isAboveChance(guessing));
    }

    /**
     * How far one member is like the group: the share of their choices that this space predicts or, for ratings and
     * matrices, the correlation of their dissimilarities with its distances.
     */
    public double agreement(JudgedSet member) {
        Embedding fit = chosen().embedding();
        double[][] points = Arrays.stream(Positions.of(member.judgements().stimuli(), fit.stimuli()))
                .mapToObj(i -> fit.points()[i])
                .toArray(double[][]::new);
        if (member.judgements() instanceof Choices choices) {
            return ChoiceLikelihood.of(choices).assess(points).accuracy();
        }
        Dissimilarities judged = member.judgements().dissimilarities();
        return Correlation.ifEnoughPoints(judged.values(), judged.distances(points));
    }
}
