package org.roamkit.report;

import static org.roamkit.Prose.count;
import static org.roamkit.report.Words.when;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.roamkit.Prose;
import org.roamkit.scaling.Chance;
import org.roamkit.scaling.Dissimilarities;
import org.roamkit.scaling.OddOneOut;
import org.roamkit.scaling.Ratings;
import org.roamkit.scaling.ScalePlan;
import org.roamkit.scaling.ScaleResult;
import org.roamkit.scaling.ScaleResult.Solution;
import org.roamkit.scaling.SimilarityStudy;
import org.roamkit.scaling.SimilarityStudy.JudgedSet;
import org.roamkit.scaling.Transform;
import org.roamkit.scaling.TriadMethod;
import org.roamkit.scaling.Triads;
import org.roamkit.study.Space;

/** Which judgements were scaled, and how, in words that could go into a paper. */
record ScaleMethods(ScaleResult result) {
    List<String> data() {
        SimilarityStudy study = result.study();
        List<String> sentences = new ArrayList<>(List.of("Read from " + files(study.inputs()) + "."));
        result.tasks().forEach(task -> sentences.add(amount(task)));
        sentences.addAll(study.reading());
        if (!study.groupColumns().isEmpty()) {
            sentences.add("The judgements were split by " + Prose.listAll(study.groupColumns()) + ".");
        }
        result.plan()
                .test()
                .ifPresent(test -> sentences.add(
                        "The test trials, which took no part in the fit, are from " + files(test.inputs()) + "."));
        result.plan()
                .target()
                .ifPresent(target -> sentences.add(
                        "The target is " + target.source().replaceFirst(".*[/\\\\]", "") + ", with the features "
                                + Prose.list(result.solutions()
                                        .getFirst()
                                        .match()
                                        .orElseThrow()
                                        .features()) + "."));
        return sentences;
    }

    /** A path would tell of the user's machine. */
    private static String files(List<Path> paths) {
        return Prose.list(
                paths.stream().map(path -> String.valueOf(path.getFileName())).toList());
    }

    private String amount(String task) {
        List<Solution> own = result.chosen().stream()
                .filter(each -> each.unit().task().equals(task))
                .toList();
        List<JudgedSet> units = own.stream().map(Solution::unit).toList();
        List<String> subjects =
                units.stream().map(JudgedSet::subject).distinct().toList();
        List<String> sets = units.stream()
                .map(JudgedSet::set)
                .filter(set -> !set.isEmpty())
                .distinct()
                .toList();
        long trials =
                units.stream().mapToLong(unit -> unit.judgements().trials()).sum();
        String what = switch (units.getFirst().judgements()) {
            case Ratings ratings ->
                count(trials, "rating") + " of pairs, from "
                        + Prose.plain(ratings.scale().unlike()) + " (least alike) to "
                        + Prose.plain(ratings.scale().identical()) + " (most alike)";
            case Triads _ -> count(trials, "triad") + " (which of two stimuli is more like a third, the anchor?)";
            case OddOneOut _ ->
                count(trials, "odd-one-out trial") + " (which of three stimuli is least like the others?)";
            case Dissimilarities _ ->
                Prose.whole(trials) + " dissimilarities in "
                        + (units.size() == 1 ? "a matrix" : units.size() + " matrices");
        };
        String times = Words.span(own.stream()
                .flatMapToLong(each ->
                        LongStream.of(each.coverage().fewest(), each.coverage().most())));
        return what
                + (subjects.size() > 1
                        ? ", by " + count(subjects.size(), "subject")
                        : when(
                                !List.of("", Space.POOLED).contains(subjects.getFirst()),
                                ", by subject " + subjects.getFirst()))
                + when(!sets.isEmpty(), ", in " + (sets.size() == 1 ? "set " : "sets ") + Prose.list(sets)) + ". "
                + (units.size() > 1 ? "Each subject's judgements" : "They") + " cover "
                + Words.span(own.stream().mapToLong(each -> each.coverage().shown())) + " of the "
                + Words.span(own.stream().mapToLong(each -> each.coverage().possible())) + " pairs of "
                + Words.span(units.stream()
                        .mapToLong(unit -> unit.judgements().stimuli().size())) + " stimuli, "
                + (times.equals("1") ? "once" : times + " times") + " each.";
    }

    String methods() {
        List<String> tasks = result.tasks();
        ScalePlan plan = result.plan();
        boolean hasChoices = tasks.contains("triads") || tasks.contains("odd-one-out");
        boolean hasPairs = tasks.contains("pairs") || tasks.contains("matrix");
        boolean byLikelihood = plan.options().method() == TriadMethod.LIKELIHOOD;
        return "We scaled " + when(result.study().simulated(), "simulated ") + "similarity judgements in "
                + ScaleFindings.range(plan.dims())
                + " Euclidean dimension" + when(!plan.dims().equals(List.of(1)), "s")
                + (plan.individual()
                        ? ", with one space for the group and a weight for each subject and dimension (Carroll & Chang, 1970). The loss was summed over subjects, and each axis was given a standard deviation of 1; the maps stretch it by its typical weight. Whether subjects differed was tested by regressing each one's ranked dissimilarities on the ways of stretching the pooled space, with their own coefficients and with common ones (an approximate likelihood-ratio test)"
                        : when(result.hasGroupSpace(), ", for each subject alone and for their pooled judgements"))
                + "."
                + when(
                        tasks.contains("pairs"),
                        " A pair's dissimilarity was the distance of its mean rating, over both orders, from the most similar end of the scale.")
                + when(
                        byLikelihood && tasks.contains("triads"),
                        " Triads were scaled by maximum likelihood, an option being chosen with a probability that is the standard normal distribution function of how much nearer it lies to the anchor.")
                + when(
                        byLikelihood && tasks.contains("odd-one-out"),
                        " Odd-one-out trials were scaled by maximum likelihood, a pair at distance d being left with a probability proportional to exp(−d).")
                + when(
                        hasChoices && !byLikelihood,
                        " In choices, a pair's dissimilarity was the share of its trials on which it was not taken as the most alike.")
                + when(
                        hasPairs || !byLikelihood,
                        " Dissimilarities were scaled by minimising stress, the sum of squared misfits of the distances, at the "
                                + plan.options().transform() + " level.")
                + " Each search began from "
                + (plan.individual() ? "the space of the pooled judgements" : "classical scaling")
                + when(
                        plan.options().starts() != 1,
                        plan.individual() ? " and from random rotations of it" : " and from random configurations")
                + " (starts: "
                + Words.span(result.solutions().stream()
                        .mapToLong(each -> each.embedding().starts())) + ")."
                + when(
                        plan.folds() > 0,
                        " The spaces were cross-validated in " + plan.folds()
                                + " folds, with all judgements of the same stimuli held out together"
                                + when(
                                        (hasPairs || !byLikelihood)
                                                && plan.options().transform() == Transform.RATIO,
                                        ", taking the better of the ratio and interval levels")
                                + ".")
                + when(
                        result.shared().getFirst().evidence().isPresent(),
                        " The data were taken to support the fewest dimensions whose held-out error was within one standard error, or 0.002, of the least.")
                + when(
                        plan.target().isPresent(),
                        " Each space was aligned with the target by translation, one scale factor and "
                                + (plan.mayReflect() ? "rotation, reflection allowed" : "rotation, without reflection")
                                + ". The remaining sum of squared distances (rsd) was compared with that of "
                                + Prose.whole(Chance.DRAWS)
                                + " uniformly random configurations, aligned in the same way (" + Methods.PAPER + ").")
                + when(
                        !result.overallAgreements().isEmpty(),
                        " To compare the tasks, triads were binned by the difference between the same subject's ratings of their two pairs, and that difference was correlated with the share of choices over the bins.")
                + " " + Methods.software(plan.seed().value());
    }
}
