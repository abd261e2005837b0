package org.roamkit.scaling;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.roamkit.Message;
import org.roamkit.study.Space;

/**
 * Everything that scaling a study found.
 *
 * @param solutions by unit and then by rising number of dimensions, so one unit's are its scree plot
 * @param mainDims the number of dimensions that space.csv holds
 * @param agreements for each subject who did both tasks and then, where there are several, for all of a set's together
 * @param comparisons for each set and number of dimensions, where there is a target and subjects did both tasks
 * @param notes sentences for the user, the study's own included
 */
public record ScaleResult(
        SimilarityStudy study,
        ScalePlan plan,
        List<Solution> solutions,
        int mainDims,
        List<TaskAgreement> agreements,
        List<TaskComparison> comparisons,
        List<Message> notes) {
    /**
     * One unit in one number of dimensions.
     *
     * @param heldOut how well triads are predicted by spaces fitted without them
     * @param test how well a separate table of triads is predicted
     */
    public record Solution(
            SimilarityStudy.JudgedSet unit,
            Coverage coverage,
            Embedding embedding,
            Optional<Match> match,
            Optional<Prediction> heldOut,
            Optional<Prediction> test) {
        /** The points as space.csv has them: on the target if there is one, and otherwise on their principal axes. */
        public Space.Configuration configuration() {
            double[][] coordinates = match.map(Match::points).orElse(embedding.points());
            List<String> features = match.map(Match::features).orElse(List.of());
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
    public record TaskAgreement(String subject, String set, Agreement agreement) {}

    /** The t-test of pairs against triads. */
    public record TaskComparison(String set, int dims, RsdComparison test) {}

    /** The kinds of judgement that were scaled: matrix, pairs, triads. */
    public List<String> tasks() {
        return study.units().stream()
                .map(SimilarityStudy.JudgedSet::task)
                .distinct()
                .toList();
    }

    /** For each set, all subjects together or the only one. */
    public List<TaskAgreement> overallAgreements() {
        Map<String, TaskAgreement> bySet = new LinkedHashMap<>();
        for (TaskAgreement each : agreements) {
            if (!each.agreement().bins().isEmpty()) {
                bySet.merge(each.set(), each, (first, later) -> later.subject().equals(Space.POOLED) ? later : first);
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
