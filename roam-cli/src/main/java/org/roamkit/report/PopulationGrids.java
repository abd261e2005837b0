package org.roamkit.report;

import static org.roamkit.report.Words.when;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.roamkit.Prose;
import org.roamkit.fit.Fit;
import org.roamkit.model.Flag;
import org.roamkit.population.Findings;
import org.roamkit.population.Interval;
import org.roamkit.population.LeaveOneOut;
import org.roamkit.population.Participants;
import org.roamkit.population.PopulationFit;
import org.roamkit.population.PopulationFits;
import org.roamkit.population.PredictiveCheck;
import org.roamkit.population.PredictiveCheck.Aspect;
import org.roamkit.population.Priors;
import org.roamkit.population.Quantity;
import org.roamkit.population.Quantity.Kind;
import org.roamkit.report.Grid.Cell;
import org.roamkit.study.Unit;

/** The tables in the report of one model's hierarchical fit. */
public final class PopulationGrids {
    /** Units by parameters. */
    private static final int MOST_ESTIMATES = 8000;

    /** More parameters than this do not fit across the page. */
    private static final int MOST_IN_A_RECORD = 3;

    private final PopulationFit fit;
    private final List<String> parameters;

    /** Ends the name of each file. */
    private final String suffix;

    PopulationGrids(PopulationFit fit, String suffix) {
        this.fit = fit;
        this.suffix = suffix;
        parameters = fit.posterior().parameters();
    }

    /** The means and sds with their 95% intervals, for a terminal. */
    public static List<List<String>> populationAsText(PopulationFit fit) {
        return new PopulationGrids(fit, "").population().asText();
    }

    private static Cell cell(Interval interval) {
        return Cell.number(
                Double.isNaN(interval.middle()) ? Words.NONE : interval.text().replaceAll("(?<!e)-", "−"));
    }

    private static List<Cell> headings(String... texts) {
        return List.of(texts).stream().map(Cell::text).toList();
    }

    private String label(Quantity quantity) {
        boolean hasConditions = fit.posterior().participants().conditions().size() > 1;
        return quantity.kind() + when(hasConditions && quantity.kind() == Kind.MEAN, " in " + fit.condition(quantity));
    }

    Grid parameters() {
        var grid = new Grid(
                        "parameters" + suffix,
                        "The parameters",
                        "Each is stretched over the whole number line, which is its free scale, and is taken to be normally distributed over people there."
                                + when(
                                        !fit.posterior().model().learns(),
                                        " On the free scale every feature has a mean of 0 and an SD of 1 over the stimuli.")
                                + " " + fit.firstCategory())
                .row("parameter", headings("meaning", "free scale", "prior of a mean", "prior of an sd"));
        for (int p = 0; p < parameters.size(); p++) {
            Priors.Prior prior = fit.posterior().priors().of(parameters.get(p));
            grid.row(
                    parameters.get(p),
                    headings(fit.meaning(p), fit.posterior().free().link(p).words(), ofMean(prior), ofSd(prior)));
        }
        return grid;
    }

    static String ofMean(Priors.Prior prior) {
        return "Normal(" + Prose.plain(prior.centre()) + ", " + Prose.plain(prior.spread()) + ")";
    }

    static String ofSd(Priors.Prior prior) {
        return "HalfNormal(" + Prose.plain(prior.sdScale()) + ")";
    }

    Grid population() {
        var grid = new Grid(
                        "population" + suffix,
                        "The population",
                        "Posterior means on the free scale and medians in your own units, with 95% intervals. A mean is the average person's value, and "
                                + (fit.posterior().participants().isWithin()
                                        ? "sd_subject is how much people differ from each other; sd is how much one person's records differ besides."
                                        : "the sd is how much people differ within a condition.")
                                + new Findings(fit).entanglements())
                .row(
                        "parameter",
                        List.of(
                                Cell.text("quantity"),
                                Cell.number("free scale (95% interval)"),
                                Cell.number("in your units")));
        for (int p = 0; p < parameters.size(); p++) {
            for (Quantity each : fit.sampled()) {
                if (each.parameter() == p) {
                    grid.row(parameters.get(p), List.of(Cell.text(label(each)), cell(each.free()), cell(each.value())));
                }
            }
        }
        return grid;
    }

    Grid differences() {
        var grid = new Grid(
                        "differences" + suffix,
                        "Differences between conditions",
                        "The first condition's mean less the second's, with 95% intervals. Those in bold are clearly not 0"
                                + when(fit.conditions().size() > 2, ", even allowing for the number of pairs") + ".")
                .row(
                        "parameter",
                        List.of(
                                Cell.text("conditions"),
                                Cell.number("free scale (95% interval)"),
                                Cell.number("in your units")));
        for (Quantity each : fit.all(Kind.DIFFERENCE)) {
            var free = new Cell(cell(each.free()).text(), true, fit.clear().contains(each), false);
            grid.row(fit.parameter(each), List.of(Cell.text(fit.condition(each)), free, cell(each.value())));
        }
        return grid;
    }

    /** Whether the responses alone leave a fit's parameters at zero or infinity. */
    static boolean isAtALimit(Fit alone) {
        return alone.estimate().flags().contains(Flag.UNBOUNDED)
                || alone.estimate().flags().contains(Flag.SEPARABLE);
    }

    Grid people(List<Fit> alone, PredictiveCheck check) {
        Set<Integer> misfits = check.failures(Aspect.SUBJECT).stream()
                .map(PredictiveCheck.Test::place)
                .collect(Collectors.toSet());
        Participants who = fit.posterior().participants();
        int shown = Math.min(alone.size(), MOST_ESTIMATES / parameters.size());
        List<String> headings = new ArrayList<>();
        parameters.forEach(name -> headings.addAll(List.of(name, name + " alone")));
        var grid = new Grid(
                        "people" + suffix,
                        "Each person",
                        "In your own units: the posterior median with its 95% interval, and beside it the maximum-likelihood estimate from that person alone."
                                + when(
                                        alone.stream().anyMatch(PopulationGrids::isAtALimit),
                                        " † Alone, some parameter runs off to zero or infinity, and the values are only where the search stopped.")
                                + when(
                                        !misfits.isEmpty(),
                                        " * The model does not reproduce this person's responses (posterior predictive p below "
                                                + PredictiveCheck.LEVEL + ").")
                                + when(
                                        shown < alone.size(),
                                        " These are the first " + shown + "; population.csv has all."))
                .header("subject", headings);
        List<Quantity> estimates = fit.all(Kind.SUBJECT);
        for (int u = 0; u < shown; u++) {
            var own = alone.get(u).parameters();
            List<Cell> cells = new ArrayList<>();
            for (int p = 0; p < parameters.size(); p++) {
                cells.add(cell(estimates.get(u * parameters.size() + p).value()));
                cells.add(Cell.number(Words.significant(own.values().getOrDefault(parameters.get(p), Double.NaN), 3)));
            }
            Unit unit = who.units().get(u);
            grid.row(
                    Words.join(
                                    unit.subject(),
                                    when(who.sets().size() > 1, unit.set().name()),
                                    String.join(", ", unit.group()))
                            + when(isAtALimit(alone.get(u)), " †")
                            + when(misfits.contains(u), " *"),
                    cells);
        }
        return parameters.size() <= MOST_IN_A_RECORD ? grid.records() : grid;
    }

    Grid checks(PredictiveCheck check) {
        List<String> conditions = fit.conditions();
        var grid = new Grid(
                        "checks" + suffix,
                        "Posterior predictive checks",
                        "p is the share of " + check.draws()
                                + " simulated studies that depart from the model as far as the real one does. A star marks a failure, p below "
                                + PredictiveCheck.LEVEL
                                + ". With thousands of trials a small misfit fails too, so judge its size from the figure. checks.csv also has each person's p.")
                .row("what is checked", List.of(Cell.text("condition"), Cell.number("p")));
        for (PredictiveCheck.Test test : check.tests()) {
            if (test.aspect() != Aspect.SUBJECT) {
                String what = test.aspect() == Aspect.NORMALITY
                        ? parameters.get(test.parameter()) + " is normal over people"
                        : test.aspect() == Aspect.BLOCKS ? "right answers in each block" : "responses to each stimulus";
                String p = test.p() == 0 ? "< " + Words.number(1.0 / check.draws(), 3) : Words.number(test.p(), 3);
                grid.row(
                        what, List.of(Cell.text(conditions.get(test.place())), new Cell(p, true, false, test.fails())));
            }
        }
        return grid;
    }

    Grid diagnostics() {
        var grid = new Grid(
                        "diagnostics" + suffix,
                        "Convergence",
                        "R-hat is near 1 when the chains agree. The effective number is how many independent draws theirs are worth.")
                .row("parameter", List.of(Cell.text("quantity"), Cell.number("R-hat"), Cell.number("effective draws")));
        for (Quantity each : fit.sampled()) {
            grid.row(
                    fit.parameter(each),
                    List.of(
                            Cell.text(label(each)),
                            Cell.number(each.convergence().rhat(), 3),
                            Cell.number(each.convergence().bulkEss(), 0)));
        }
        return grid;
    }

    static Grid comparison(PopulationFits all) {
        var grid = new Grid(
                        "comparison",
                        "Predicting left-out trials",
                        "elpd is the sum over trials of ln P, each trial being predicted from all the others (PSIS-LOO); higher is better. The difference from the best model has a standard error (SE) over trials and one over subjects, and a star marks a difference of more than twice the greater. A trial's score is unreliable if its Pareto k is above "
                                + LeaveOneOut.MOST_K + ".")
                .header(
                        "model",
                        List.of(
                                "elpd",
                                "SE",
                                "effective parameters",
                                "difference",
                                "SE, trials",
                                "SE, subjects",
                                "unreliable trials"));
        for (int m = 0; m < all.fits().size(); m++) {
            LeaveOneOut own = all.comparison().get(m);
            grid.row(
                    all.fits().get(m).title(),
                    List.of(
                            new Cell(Words.number(own.elpd(), 1), true, own.difference() == 0, false),
                            Cell.number(own.se(), 1),
                            Cell.number(own.effectiveParameters(), 1),
                            new Cell(Words.number(own.difference(), 1), true, false, own.isBeaten()),
                            Cell.number(own.differenceSe(), 1),
                            Cell.number(own.differenceSeBySubject(), 1),
                            Cell.number(Prose.whole(own.unreliable()))));
        }
        return grid;
    }
}
