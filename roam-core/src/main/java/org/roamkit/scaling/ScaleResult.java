package org.roamkit.scaling;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.roamkit.Message;
import org.roamkit.study.Space;

/**
 * Everything that scaling a study found.
 *
 * @param solutions by unit and then by rising number of dimensions, so one unit's are its scree plot
 * @param shared the spaces that subjects have in common; every unit is a member of one
 * @param agreements for each subject who did both tasks and then, where there are several, for all of a set's together
 * @param comparisons for each set and number of dimensions, where there is a target and subjects did both tasks
 * @param notes sentences for the user, the study's own included
 */
public record ScaleResult(
        SimilarityStudy study,
        ScalePlan plan,
        List<Solution> solutions,
        List<SharedSpace> shared,
        List<TaskAgreement> agreements,
        List<TaskComparison> comparisons,
        List<Message> notes) {
    /**
     * One unit in one number of dimensions.
     *
     * @param weights the standard deviation along each axis, if this is a shared space stretched
     * @param heldOut how well judgements are predicted by spaces fitted without them
     * @param test how well a separate table of choices is predicted
     */
    public record Solution(
            SimilarityStudy.JudgedSet unit,
            Coverage coverage,
            Embedding embedding,
            Optional<double[]> weights,
            Optional<Match> match,
            Optional<HeldOut> heldOut,
            Optional<Prediction> test) {
        public Solution against(Optional<Match> target) {
            return new Solution(unit, coverage, embedding, weights, target, heldOut, test);
        }

        /** The points as space.csv has them: on the target if there is one, unless weights have given their axes a meaning. */
        public Space.Configuration configuration() {
            Optional<Match> aligned = match.filter(_ -> weights.isEmpty());
            double[][] coordinates = aligned.map(Match::points).orElse(embedding.points());
            List<String> features = aligned.map(Match::features).orElse(List.of());
            List<String> names = new ArrayList<>(features);
            for (int number = names.size() + 1; names.size() < coordinates[0].length; number++) {
                if (!names.contains("dim" + number)) {
                    names.add("dim" + number);
                }
            }
            Map<String, double[]> points = new LinkedHashMap<>();
            embedding.stimuli().forEach(id -> points.put(id, coordinates[points.size()]));
            return new Space.Configuration(unit.subject(), unit.set(), List.copyOf(names), points);
        }
    }

    /**
     * A configuration against its target. Rows of both arrays are the embedding's stimuli.
     *
     * @param points aligned; the first columns are the target's features, and any more are dimensions that it lacks
     * @param chance shared by the solutions that have the same target and number of dimensions
     */
    public record Match(
            List<String> features, double[][] target, double[][] points, double rsd, Chance chance, double p) {}

    /** Pairs against triads by bin. The subject is {@link Space#POOLED} for all subjects together. */
    public record TaskAgreement(String subject, String set, List<String> group, Agreement agreement) {}

    /** The t-test of pairs against triads. */
    public record TaskComparison(String set, List<String> group, int dims, RsdComparison test) {}

    /** The kinds of judgement that were scaled: matrix, pairs, triads, odd-one-out. */
    public List<String> tasks() {
        return study.units().stream()
                .map(SimilarityStudy.JudgedSet::task)
                .distinct()
                .toList();
    }

    /** Whether any space stands for more than one unit. */
    public boolean hasGroupSpace() {
        return shared.stream().anyMatch(each -> each.members().size() > 1);
    }

    /** Each unit's solution in the number of dimensions that was chosen for it. */
    public List<Solution> chosen() {
        Map<List<String>, Integer> dims = new HashMap<>();
        shared.forEach(each -> dims.put(List.of(each.unit().task(), each.unit().set()), each.memberDims()));
        return solutions.stream()
                .filter(each -> each.embedding().dims()
                        == dims.getOrDefault(
                                List.of(each.unit().task(), each.unit().set()), 0))
                .toList();
    }

    /** Those of one space's members. */
    public List<Solution> chosen(SharedSpace space) {
        Set<SimilarityStudy.JudgedSet> members = Collections.newSetFromMap(new IdentityHashMap<>());
        members.addAll(space.members());
        return solutions.stream()
                .filter(each ->
                        members.contains(each.unit()) && each.embedding().dims() == space.memberDims())
                .toList();
    }

    /** The number of dimensions of the first space in space.csv. Without a target, other sets may have other numbers. */
    public int mainDims() {
        return shared.getFirst().memberDims();
    }

    /** For each set and group, all subjects together or the only one. */
    public List<TaskAgreement> overallAgreements() {
        Map<List<Object>, TaskAgreement> bySet = new LinkedHashMap<>();
        for (TaskAgreement each : agreements) {
            if (!each.agreement().bins().isEmpty()) {
                bySet.merge(
                        List.of(each.set(), each.group()),
                        each,
                        (first, later) -> later.subject().equals(Space.POOLED) ? later : first);
            }
        }
        return List.copyOf(bySet.values());
    }

    /** Every subject's configuration from one task, ready for fitting. */
    public Space space(String task, int dims) {
        return new Space(
                task,
                solutions.stream()
                        .filter(each -> each.unit().task().equals(task)
                                && each.embedding().dims() == dims)
                        .map(Solution::configuration)
                        .toList());
    }
}
