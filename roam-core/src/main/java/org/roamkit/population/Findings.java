package org.roamkit.population;

import static org.roamkit.Prose.count;
import static org.roamkit.Prose.list;
import static org.roamkit.Prose.quote;
import static org.roamkit.Prose.whole;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;
import org.hipparchus.distribution.discrete.BinomialDistribution;
import org.roamkit.Message;
import org.roamkit.Setting;
import org.roamkit.population.PredictiveCheck.Aspect;
import org.roamkit.population.PredictiveCheck.Share;
import org.roamkit.population.PredictiveCheck.Test;
import org.roamkit.population.Quantity.Kind;

/** What one model's hierarchical fit found, in sentences. Chains that did not converge find nothing. */
public record Findings(PopulationFit fit) {
    /** Of one parameter's differences; the rest are counted. */
    private static final int MOST_TOLD = 3;

    private static final Set<FreeModel.Link> BOUNDED =
            Set.of(FreeModel.Link.LOGIT, FreeModel.Link.LOGIT_OF_LOG, FreeModel.Link.LOG_RATIO);

    /** With a greater sd on a logit scale, over half of a centred population lies in the outer eighths of the range. */
    private static final double SD_OF_TWO_CAMPS = 3;

    /** The answer, in a sentence or two. */
    public Message headline() {
        String under = "Under " + quote(fit.title()) + ", ";
        if (!fit.posterior().converged()) {
            return unconverged();
        } else if (conditions().size() == 1) {
            return Message.of(under + "the average person has "
                    + list(fit.all(Kind.MEAN).stream()
                            .map(mean ->
                                    fit.parameter(mean) + " = " + mean.value().text())
                            .toList())
                    + ". These are medians with 95% intervals, in your own units.");
        }
        List<String> differing = names(true);
        String between = conditions().size() == 2
                ? list(conditions())
                : "the " + count(conditions().size(), "condition");
        return Message.of(under
                + (differing.isEmpty()
                        ? "no parameter clearly differs between " + between
                                + ". That does not show that they are alike."
                        : between + " differ in " + list(differing)
                                + (names(false).isEmpty()
                                        ? "."
                                        : ", but not clearly in " + String.join(" or ", names(false)) + ".")));
    }

    private Message unconverged() {
        int steps = fit.posterior().steps();
        return Message.of(
                "The chains for " + quote(fit.title()) + " did not converge within the budget of "
                        + count(steps, "step") + ", so nothing can be concluded from them. " + diagnostics(),
                steps < PopulationPlan.MOST_BUDGET
                        ? Message.of(
                                " Allow more, as with ",
                                Setting.BUDGET.to(Integer.toString(Math.clamp(
                                        5L * steps, PopulationPlan.DEFAULT_BUDGET, PopulationPlan.MOST_BUDGET))),
                                ", or fix a parameter that the data say little about.")
                        : " Fix a parameter that the data say little about, or narrow its prior.");
    }

    public String diagnostics() {
        return Double.isNaN(fit.greatestRhat())
                ? "Some mean or sd never moved."
                : String.format(
                        Locale.ROOT,
                        "For the population's means and sds, R-hat is at most %.3f (it must be under %s) and the effective number of"
                                + " draws at least %s (it must reach %s).",
                        fit.greatestRhat(),
                        Posterior.MOST_RHAT,
                        whole((long) fit.leastEss()),
                        whole(Posterior.LEAST_ESS));
    }

    /** A sentence on each parameter, with those that differ first; none without conditions. */
    public List<String> differences() {
        return !fit.posterior().converged() || conditions().size() == 1
                ? List.of()
                : parameters()
                        .boxed()
                        .sorted(Comparator.comparing(p -> clear(p).isEmpty()))
                        .map(this::difference)
                        .toList();
    }

    private String difference(int parameter) {
        List<Quantity> all = fit.all(Kind.DIFFERENCE, parameter);
        List<Quantity> clear = clear(parameter);
        String name = fit.parameter(all.getFirst());
        if (clear.isEmpty()) {
            return name + " does not clearly differ"
                    + (all.size() == 1
                            ? ": " + conditions().getLast() + " minus "
                                    + conditions().getFirst() + " is "
                                    + withInterval(all.getFirst().free()) + "."
                            : " in any of " + count(all.size(), "comparison") + ".");
        }
        List<String> told = clear.stream().limit(MOST_TOLD).map(this::higher).toList();
        return name + " is higher " + String.join("; ", told)
                + (clear.size() > told.size()
                        ? "; and differs in " + (clear.size() - told.size()) + " more of its "
                                + count(all.size(), "comparison")
                        : "")
                + "." + meansOf(parameter);
    }

    private String higher(Quantity difference) {
        boolean isFirst = difference.free().lower() > 0;
        return "in " + conditions().get(isFirst ? difference.place() : difference.less()) + " than in "
                + conditions().get(isFirst ? difference.less() : difference.place()) + ", by "
                + withInterval(isFirst ? difference.free() : difference.free().negated());
    }

    /** "Higher" misleads where a weight is below 0, and the higher one is the weaker. */
    private String meansOf(int parameter) {
        List<Quantity> means = fit.all(Kind.MEAN, parameter);
        boolean isWeaker = fit.posterior().free().link(parameter) == FreeModel.Link.ITSELF
                && means.stream().allMatch(mean -> mean.free().middle() < 0);
        return (means.size() > 2
                        ? ""
                        : " Its mean is "
                                + list(means.stream()
                                        .map(mean -> mean.free()
                                                        .rounded(mean.free().middle()) + " in " + fit.condition(mean))
                                        .toList())
                                + ".")
                + (isWeaker ? " The means are negative, so the higher one is closer to 0." : "");
    }

    private static String withInterval(Interval interval) {
        return interval.rounded(interval.middle()) + " (95% interval " + interval.ends() + ")";
    }

    /** From the surest down. */
    private List<Quantity> clear(int parameter) {
        return fit.clear().stream()
                .filter(each -> each.parameter() == parameter)
                .sorted(Comparator.comparingDouble(each -> -Math.abs(each.free().middle()) / each.posteriorSd()))
                .toList();
    }

    private List<String> names(boolean differ) {
        return parameters()
                .filter(p -> clear(p).isEmpty() != differ)
                .mapToObj(fit.posterior().parameters()::get)
                .toList();
    }

    /** How to read the differences: their scale, and their number. */
    public String scaleOfDifferences() {
        int pairs = fit.all(Kind.DIFFERENCE, 0).size();
        return "Differences are on the free scale"
                + (fit.posterior().model().learns() ? "." : ", where each feature has a mean of 0 and an SD of 1.")
                + entanglements()
                + (pairs > 1 ? " What counts as clear allows for the " + pairs + " pairs of conditions." : "")
                + (fit.posterior().parameters().size() > 1
                        ? " Each parameter is judged by itself, so about 1 in 20 of those that do not differ will seem to."
                        : "");
    }

    /** A sentence, after a space, for each parameter that is another quantity in the user's units. */
    public String entanglements() {
        var quantities = new Quantities(fit.posterior());
        var text = new StringBuilder();
        for (int p = 0; p < fit.posterior().parameters().size(); p++) {
            List<String> others = quantities.entangledWith(p);
            if (!others.isEmpty()) {
                text.append(" In your own units " + fit.posterior().parameters().get(p) + " also depends on "
                        + list(others) + ", and so can differ merely because "
                        + (others.size() == 1 ? "that does." : "they do."));
            }
        }
        return text.toString();
    }

    /** Reasons to read the estimates with care; none if there are no estimates to read. */
    public List<String> doubts() {
        List<String> doubts = new ArrayList<>();
        fit.check().ifPresent(check -> {
            misfit(check, Aspect.STIMULI, "how often each stimulus got each response", doubts);
            misfit(check, Aspect.BLOCKS, "the share of right answers in each block", doubts);
            ofPeople(check, doubts);
            ofExtremes(doubts);
            ofPriors(doubts);
        });
        return doubts;
    }

    private void misfit(PredictiveCheck check, Aspect aspect, String what, List<String> doubts) {
        List<Integer> failed = check.failures(aspect).stream().map(Test::place).toList();
        List<Share> shares = check.shares(aspect).stream()
                .filter(share -> failed.contains(share.condition()))
                .toList();
        if (!failed.isEmpty()) {
            double miss = shares.stream()
                    .mapToDouble(share ->
                            Math.abs(share.observed() - share.simulated().middle()))
                    .average()
                    .orElseThrow();
            doubts.add("The model does not reproduce " + what + in(failed) + " (posterior predictive p < "
                    + PredictiveCheck.LEVEL + "): "
                    + whole(shares.stream().filter(Share::isOutside).count()) + " of " + count(shares.size(), "share")
                    + String.format(
                            Locale.ROOT,
                            " fall outside its 95%% intervals, and it misses by %.1f percentage points on average.",
                            100 * miss));
        }
    }

    private void ofPeople(PredictiveCheck check, List<String> doubts) {
        int failed = check.failures(Aspect.SUBJECT).size();
        int units = check.tests(Aspect.SUBJECT).size();
        double chance = new BinomialDistribution(units, PredictiveCheck.LEVEL).probability(failed - 1, units);
        if (failed > 0 && chance < PredictiveCheck.LEVEL) {
            doubts.add("The model fails to reproduce the responses of " + failed + " of " + units
                    + (fit.posterior().participants().isWithin() ? " records (one person in one condition)" : " people")
                    + ", where 1 in 20 at most would be chance.");
        }
        List<String> bent = new ArrayList<>();
        parameters().forEach(p -> {
            List<Integer> where = check.failures(Aspect.NORMALITY).stream()
                    .filter(test -> test.parameter() == p)
                    .map(Test::place)
                    .toList();
            if (!where.isEmpty()) {
                bent.add(fit.posterior().parameters().get(p)
                        + (conditions().size() == 1
                                ? ""
                                : where.size() == conditions().size()
                                        ? " (in every condition)"
                                        : " (" + in(where).strip() + ")"));
            }
        });
        if (!bent.isEmpty()) {
            doubts.add(
                    "People are not normally distributed in " + list(bent)
                            + ". If they fall into groups, or a few are far from the rest, a mean describes few of them; look at each person's estimate.");
        }
    }

    private void ofExtremes(List<String> doubts) {
        List<String> split = fit.all(Kind.SD).stream()
                .filter(sd -> BOUNDED.contains(fit.posterior().free().link(sd.parameter()))
                        && sd.free().middle() > SD_OF_TWO_CAMPS)
                .filter(sd -> fit.all(Kind.MEAN, sd.parameter()).stream()
                        .anyMatch(mean ->
                                Math.abs(mean.free().middle()) < sd.free().middle() / 2))
                .map(fit::parameter)
                .toList();
        if (!split.isEmpty()) {
            doubts.add("People differ so widely in " + list(split)
                    + " that most lie near one end of its range or the other, and few are like the average person.");
        }
    }

    /** A prior matters where the data did not even halve its width, or pulled a value beyond its central 95%. */
    private void ofPriors(List<String> doubts) {
        List<String> swayed = fit.sampled().stream()
                .filter(each -> {
                    Priors.Prior prior = fit.posterior().priors().of(fit.parameter(each));
                    boolean isMean = each.kind() == Kind.MEAN;
                    double width = isMean ? prior.spread() : prior.sdScale();
                    double priorSd = isMean ? width : width * Math.sqrt(1 - 2 / Math.PI);
                    return each.posteriorSd() > priorSd / 2
                            || Math.abs(each.free().middle() - (isMean ? prior.centre() : 0)) > 1.96 * width;
                })
                .map(each -> "the " + each.kind() + " of " + fit.parameter(each))
                .distinct()
                .toList();
        if (!swayed.isEmpty()) {
            doubts.add("The prior influences " + list(swayed) + "; see whether another prior changes your conclusion.");
        }
    }

    private String in(List<Integer> places) {
        return conditions().size() == 1
                ? ""
                : " in " + list(places.stream().map(conditions()::get).toList());
    }

    private List<String> conditions() {
        return fit.conditions();
    }

    private IntStream parameters() {
        return IntStream.range(0, fit.posterior().parameters().size());
    }

    /** Which of several models predicts best. */
    public static String comparison(PopulationFits all) {
        if (!all.haveConverged()) {
            return "The models cannot be compared, since the chains did not converge for "
                    + list(all.fits().stream()
                            .filter(each -> !each.posterior().converged())
                            .map(each -> quote(each.title()))
                            .toList())
                    + ".";
        }
        List<LeaveOneOut> scores = all.comparison();
        List<Integer> order = IntStream.range(0, scores.size())
                .boxed()
                .sorted(Comparator.comparingDouble(m -> -scores.get(m).elpd()))
                .toList();
        List<String> beaten = new ArrayList<>();
        List<String> close = new ArrayList<>();
        for (int m : order.subList(1, order.size())) {
            LeaveOneOut own = scores.get(m);
            (own.isBeaten() ? beaten : close)
                    .add(quote(all.fits().get(m).title())
                            + String.format(
                                    Locale.ROOT,
                                    " (by %,.1f, standard error %,.1f)",
                                    -own.difference(),
                                    own.cautiousSe()));
        }
        long unreliable =
                scores.stream().mapToLong(LeaveOneOut::unreliable).max().orElseThrow();
        return "The model " + quote(all.fits().get(order.getFirst()).title()) + " predicts left-out trials "
                + (beaten.isEmpty() ? "" : "clearly better than " + list(beaten))
                + (beaten.isEmpty() || close.isEmpty() ? "" : ", and ")
                + (close.isEmpty() ? "" : "better, but not clearly, than " + list(close)) + "."
                + (unreliable == 0
                        ? ""
                        : " The scores of up to " + whole(unreliable) + " of "
                                + count(scores.getFirst().trials(), "trial") + " are unreliable (Pareto k above "
                                + LeaveOneOut.MOST_K + ").");
    }
}
