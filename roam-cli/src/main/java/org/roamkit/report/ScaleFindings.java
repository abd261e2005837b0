package org.roamkit.report;

import static org.roamkit.Prose.count;
import static org.roamkit.Prose.inSet;
import static org.roamkit.report.Words.number;
import static org.roamkit.report.Words.percent;
import static org.roamkit.report.Words.significant;
import static org.roamkit.report.Words.when;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleFunction;
import java.util.function.Function;
import org.roamkit.Message;
import org.roamkit.Prose;
import org.roamkit.Setting;
import org.roamkit.Wording;
import org.roamkit.inference.Ranking;
import org.roamkit.numeric.Quantile;
import org.roamkit.scaling.Choices;
import org.roamkit.scaling.Dimensionality;
import org.roamkit.scaling.Embedding;
import org.roamkit.scaling.HeldOut;
import org.roamkit.scaling.IndividualScaling;
import org.roamkit.scaling.RsdComparison;
import org.roamkit.scaling.ScaleResult;
import org.roamkit.scaling.ScaleResult.Match;
import org.roamkit.scaling.ScaleResult.Solution;
import org.roamkit.scaling.SharedSpace;
import org.roamkit.scaling.SimilarityStudy;
import org.roamkit.scaling.SimilarityStudy.JudgedSet;
import org.roamkit.scaling.Transform;
import org.roamkit.scaling.Triads;
import org.roamkit.study.Space;

/** What a scaling found, in sentences for the report and the terminal. */
public record ScaleFindings(ScaleResult result, Wording wording) {
    private static final int MOST_TOLD = 4;

    /** How well a space accounts for the judgements. */
    public String fit(SharedSpace space) {
        Solution chosen = space.chosen();
        Embedding fit = chosen.embedding();
        boolean isWeighted = chosen.weights().isPresent();
        String opening = "A space of " + count(space.dims(), "dimension")
                + when(isWeighted, ", which each subject stretches in their own way,") + " ";
        if (fit.choices().isEmpty()) {
            double r = space.agreement(space.unit());
            return opening + "fits " + whose(space) + " with a stress-1 of "
                    + number(fit.shepard().stress1(), 3) + " (0 is perfect)."
                    + when(
                            Double.isFinite(r) && result.plan().options().transform() != Transform.ORDINAL,
                            " Its distances correlate with the "
                                    + when(space.members().size() > 1, "mean ") + "dissimilarities at r = "
                                    + number(r, 2) + ".");
        }
        return opening + "predicts " + percent(fit.choices().get().accuracy(), 1) + " of the choices in " + whose(space)
                + ", where guessing would get " + (space.unit().judgements() instanceof Triads ? "50%" : "33%") + "."
                + chosen.heldOut()
                        .flatMap(HeldOut::choices)
                        .map(held ->
                                " Of choices held out of the fit, it predicts " + percent(held.accuracy(), 1) + ".")
                        .orElse("")
                + chosen.test()
                        .map(test -> " Of " + count(test.trials(), "separate test trial") + ", it predicts "
                                + percent(test.accuracy(), 1) + ".")
                        .orElse("");
    }

    private String whose(SharedSpace space) {
        JudgedSet unit = space.unit();
        String what = unit.task().equals("pairs")
                ? "ratings"
                : unit.task().equals("matrix") && space.members().size() > 1
                        ? "matrices"
                        : SimilarityStudy.noun(unit.task());
        boolean isPooled = unit.subject().equals(Space.POOLED);
        String group = result.study().describe(unit.group());
        return "the " + when(isPooled && !(result.plan().individual() && space.subjects() > 1), "pooled ") + what
                + (space.subjects() > 1
                        ? " of " + count(space.subjects(), "subject")
                        : when(!isPooled && !unit.subject().isEmpty(), " of subject " + unit.subject()))
                + inSet(unit.set()) + when(!group.isEmpty(), " (" + group + ")");
    }

    /** How many dimensions the data support, and how surely. */
    public String dimensions(SharedSpace space) {
        List<Integer> tried = result.plan().dims();
        if (space.evidence().isEmpty()) {
            return wording.sentences(
                            List.of(
                                    tried.size() == 1
                                            ? Message.of(
                                                    "No other number of dimensions was tried; ",
                                                    Setting.DIMS.to("1-"
                                                            + Math.min(
                                                                    Math.max(6, space.dims() + 2),
                                                                    space.unit()
                                                                                    .judgements()
                                                                                    .stimuli()
                                                                                    .size()
                                                                            - 1)),
                                                    " finds how many the data support.")
                                            : Message.of(
                                                    "Nothing was held out, so it is not known how many dimensions the data support.")))
                    .getFirst();
        }
        if (!space.predictsHeldOut()) {
            return "No space of " + range(tried)
                    + " dimensions predicts held-out judgements clearly better than chance, so this one may show only noise.";
        }
        Dimensionality evidence = space.evidence().get();
        int supported = evidence.supported();
        return "Of " + range(tried) + " dimensions, the data support " + supported + ": "
                + (supported == tried.getLast()
                        ? "that is the most that were tried, so more might do better"
                        : supported == tried.getFirst()
                                ? "more do not predict held-out judgements clearly better"
                                : "fewer predict held-out judgements worse, and more do not predict them clearly better")
                + "."
                + when(
                        !evidence.possible().isEmpty(),
                        " But "
                                + Prose.listAll(evidence.possible().stream()
                                        .map(Object::toString)
                                        .toList()) + " cannot be ruled out.")
                + when(supported != space.dims(), " The space has " + space.dims() + ", to suit the target.")
                + when(
                        space.memberDims() != space.dims(),
                        " Taken one at a time, subjects' judgements support " + space.memberDims()
                                + ", and their own spaces have that many.");
    }

    static String range(List<Integer> dims) {
        return dims.size() > 2 && dims.getLast() - dims.getFirst() == dims.size() - 1
                ? dims.getFirst() + " to " + dims.getLast()
                : Prose.listAll(dims.stream().map(Object::toString).toList());
    }

    /** How the members differ; empty for a space that is one subject's. */
    public String subjects(SharedSpace space) {
        List<Map.Entry<JudgedSet, Double>> agreements = space.members().stream()
                .filter(_ -> space.members().size() > 1)
                .map(each -> Map.entry(each, space.agreement(each)))
                .filter(each -> Double.isFinite(each.getValue()))
                .sorted(Map.Entry.comparingByValue())
                .toList();
        if (agreements.size() < 2) {
            return weights(space).strip();
        }
        boolean areChoices = space.unit().judgements() instanceof Choices;
        DoubleFunction<String> shown = value -> areChoices ? percent(value, 0) : "r = " + number(value, 2);
        Function<Map.Entry<JudgedSet, Double>, String> one =
                each -> shown.apply(each.getValue()) + " (" + member(each.getKey()) + ")";
        return (areChoices
                        ? "The group's space predicts the median subject's choices at "
                        : "The median subject's dissimilarities correlate with the group's distances at ")
                + shown.apply(Quantile.median(
                        agreements.stream().mapToDouble(Map.Entry::getValue).toArray()))
                + "; the range is from " + one.apply(agreements.getFirst()) + " to " + one.apply(agreements.getLast())
                + "." + weights(space);
    }

    private String weights(SharedSpace space) {
        if (!result.plan().individual() || space.dims() == 1) {
            return "";
        }
        if (space.chosen().embedding().flags().contains(Embedding.SAME_WEIGHTS)) {
            return " No clear difference was found in their weights, so the direction of the axes may be arbitrary.";
        }
        List<String> unequal = result.chosen(space).stream()
                .sorted(Comparator.comparingDouble(each -> -lean(each.weights().orElseThrow())))
                .limit(Math.clamp(space.members().size() / 3, 1, 5))
                .map(each -> member(each.unit()))
                .toList();
        return " They differ in their weights by more than noise would make them (p < " + IndividualScaling.SIGNIFICANT
                + "). The most unequal weights are those of " + Prose.listAll(unequal) + ".";
    }

    /** How far weights are from equal, whatever their size: their coefficient of variation. */
    private static double lean(double[] weights) {
        double mean = Arrays.stream(weights).average().orElseThrow();
        return mean > 0
                ? Math.sqrt(Arrays.stream(weights)
                        .map(weight -> Math.pow(weight / mean - 1, 2))
                        .average()
                        .orElseThrow())
                : 0;
    }

    /** A bare number would read as a result. */
    static String subject(JudgedSet unit) {
        return when(unit.subject().matches("\\d+"), "subject ") + unit.subject();
    }

    /** What tells a member from the others of their space. */
    private String member(JudgedSet unit) {
        String name = subject(unit);
        return result.plan().individual() && !unit.group().isEmpty()
                ? name + " in " + result.study().describe(unit.group())
                : name;
    }

    /** Whether the spaces recover the target; empty if there is none. */
    String target(SharedSpace space) {
        List<Match> own = result.chosen(space).stream()
                .flatMap(each -> each.match().stream())
                .toList();
        long nearer =
                own.stream().filter(match -> match.p() < Ranking.SIGNIFICANT).count();
        String ofGroup = space.chosen()
                .match()
                .map(match -> "The " + when(own.size() > 1, "group's ") + "space is "
                        + when(match.p() >= Ranking.SIGNIFICANT, "not ") + "nearer to the target than chance ("
                        + p(match.p()) + "): the squared distances that remain (rsd) sum to "
                        + significant(match.rsd(), 4) + ", against "
                        + significant(match.chance().mean(), 4) + " for random points.")
                .orElse("");
        return (ofGroup
                        + when(
                                own.size() > 1,
                                " Of the subjects' " + own.size() + " spaces, " + nearer
                                        + (nearer == 1 ? " is" : " are")
                                        + " nearer to the target than chance (p < 0.05), with a mean rsd of "
                                        + significant(
                                                own.stream()
                                                        .mapToDouble(Match::rsd)
                                                        .average()
                                                        .orElse(Double.NaN),
                                                4)
                                        + "."))
                .strip();
    }

    private static String p(double p) {
        return "p " + when(p >= 0.001, "= ") + Words.p(p);
    }

    /** Whether pairs and triads agree; empty unless someone did both. */
    public String betweenTasks() {
        List<String> sentences = new ArrayList<>();
        result.overallAgreements().stream()
                .limit(MOST_TOLD)
                .forEach(each -> sentences.add("Differences in ratings and choices in triads"
                        + where(each.set(), each.group())
                        + (Double.isNaN(each.agreement().correlation())
                                ? " vary too little to be correlated."
                                : " correlate at r = " + number(each.agreement().correlation(), 4) + " over "
                                        + each.agreement().bins().size() + " bins.")));
        result.comparisons().stream()
                .filter(each -> each.dims() == result.mainDims()
                        && Double.isFinite(each.test().t()))
                .limit(MOST_TOLD)
                .forEach(each -> {
                    RsdComparison test = each.test();
                    sentences.add("Mean rsd" + where(each.set(), each.group()) + " is "
                            + significant(test.meanPairs(), 4) + " from pairs and "
                            + significant(test.meanTriads(), 4) + " from triads: paired t(" + test.degreesOfFreedom()
                            + ") = "
                            + number(test.t(), 2) + ", " + p(test.p()) + ".");
                });
        return String.join(" ", sentences);
    }

    private String where(String set, List<String> group) {
        return inSet(set) + when(!group.isEmpty(), " (" + result.study().describe(group) + ")");
    }
}
