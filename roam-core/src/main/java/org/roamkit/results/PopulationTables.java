package org.roamkit.results;

import static org.roamkit.results.Columns.MODEL;
import static org.roamkit.results.Columns.PARAMETER;
import static org.roamkit.table.Column.bool;
import static org.roamkit.table.Column.integer;
import static org.roamkit.table.Column.number;
import static org.roamkit.table.Column.text;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.roamkit.model.Model;
import org.roamkit.population.Interval;
import org.roamkit.population.LeaveOneOut;
import org.roamkit.population.Participants;
import org.roamkit.population.PopulationFit;
import org.roamkit.population.PopulationFits;
import org.roamkit.population.PopulationPlan;
import org.roamkit.population.Posterior;
import org.roamkit.population.PredictiveCheck;
import org.roamkit.population.Priors;
import org.roamkit.population.Quantity;
import org.roamkit.study.Unit;
import org.roamkit.table.Column;
import org.roamkit.table.ResultTable;
import org.roamkit.table.Schema;
import org.roamkit.table.TableWriter;

/** The tables of {@code roam population}. */
public final class PopulationTables {
    /** Every file that it may write, for an output folder to reserve. */
    public static final List<String> FILES = List.of("population.csv", "draws.csv", "checks.csv", "comparison.csv");

    private static final Column SUBJECT = text("subject", "the subject's id; empty in a row on the population");
    private static final Column SET = text("set", "the subject's stimulus set; empty in a row on the population");
    private static final Column CONVERGED =
            bool("converged", "whether the model's chains converged; if not, do not use the row");

    private static final Schema POPULATION = Schema.of(
            "population",
            "one quantity of one parameter of one model",
            MODEL,
            text("quantity", "mean, sd, sd_subject (where people have several records), difference or subject"),
            PARAMETER,
            text("condition", "the condition; for a difference two, as A - B; empty for an sd"),
            SUBJECT,
            number("estimate", "the posterior mean, on the free scale"),
            number("posterior_sd", "the posterior's standard deviation"),
            number("lower", "the 2.5% point of the posterior"),
            number("upper", "its 97.5% point"),
            number("rhat", "rank-normalised split R-hat; near 1 if the chains agree"),
            number("ess", "the bulk effective number of draws"),
            number("value_median", "the posterior median in the user's units; missing for an sd"),
            number("value_lower", "the 2.5% point in those units"),
            number("value_upper", "the 97.5% point in those units"),
            text("scale", "the free scale: itself, log, logit, logit_of_log, log_ratio or centred_log"),
            bool(
                    "clear",
                    "whether a difference is clearly not 0, allowing for all of its parameter's pairs of conditions"),
            CONVERGED,
            SET);
    private static final Schema CHECKS = Schema.of(
            "checks",
            "one posterior predictive check of a model whose chains converged",
            MODEL,
            text("check", "what was checked: stimuli, blocks, normality or subject"),
            text("parameter", "the parameter, in a check of normality"),
            text("condition", "the condition"),
            SUBJECT,
            number("p", "the share of simulations that depart from the model as far as the data; small is bad"),
            SET);
    private static final Schema COMPARISON = Schema.of(
            "comparison",
            "one model",
            MODEL,
            number("elpd_loo", "the sum over trials of ln P, with that trial left out (PSIS-LOO); higher is better"),
            number("se", "its standard error over trials"),
            number("p_loo", "the effective number of parameters"),
            number("elpd_diff", "elpd_loo less that of the best model"),
            number("se_diff", "the standard error of that difference, over trials"),
            number("se_diff_subjects", "the same over subjects"),
            integer("trials", "the number of trials"),
            integer("pareto_k_high", "the number of trials whose Pareto k is above 0.7, and whose score is unreliable"),
            number("pareto_k_max", "the greatest Pareto k"),
            CONVERGED);

    private final PopulationFits all;
    private final Participants who;
    private final KeyColumns keys;

    private PopulationTables(PopulationFits all) {
        this.all = all;
        who = all.participants();
        keys = new KeyColumns(false, all.study().groupColumns(), all.study().simulated());
    }

    /** The tables by name: population, draws, checks and, with several models, comparison. */
    public static Map<String, ResultTable> of(PopulationFits all) {
        var own = new PopulationTables(all);
        List<ResultTable> tables = new ArrayList<>(List.of(
                new ResultTable(own.keys.after(POPULATION), own::population),
                own.draws(),
                new ResultTable(own.keys.after(CHECKS), own::checks)));
        if (!all.comparison().isEmpty()) {
            tables.add(new ResultTable(COMPARISON.andIf(own.keys.simulated(), Columns.SIMULATED), own::comparison));
        }
        return ResultTable.byName(tables);
    }

    private void population(TableWriter table) {
        for (PopulationFit fit : all.fits()) {
            Posterior posterior = fit.posterior();
            for (Quantity each : fit.quantities()) {
                int unit = each.kind() == Quantity.Kind.SUBJECT ? each.place() : Quantity.NOWHERE;
                Interval free = each.free();
                Interval value = each.value();
                table.row(
                        posterior.model().spec(),
                        each.kind(),
                        fit.parameter(each),
                        each.condition(who.conditions(), who),
                        subject(unit),
                        new double[] {free.middle(), each.posteriorSd(), free.lower(), free.upper()},
                        new double[] {
                            each.convergence().rhat(), each.convergence().bulkEss()
                        },
                        new double[] {value.middle(), value.lower(), value.upper()},
                        posterior.free().link(each.parameter()).name().toLowerCase(Locale.ROOT),
                        each.kind() == Quantity.Kind.DIFFERENCE && posterior.converged()
                                ? Optional.of(fit.clear().contains(each))
                                : Optional.empty(),
                        posterior.converged(),
                        setAndKeys(unit));
            }
        }
    }

    private void checks(TableWriter table) {
        for (PopulationFit fit : all.fits()) {
            for (PredictiveCheck.Test test :
                    fit.check().map(PredictiveCheck::tests).orElse(List.of())) {
                int unit = test.aspect() == PredictiveCheck.Aspect.SUBJECT ? test.place() : Quantity.NOWHERE;
                table.row(
                        fit.posterior().model().spec(),
                        test.aspect(),
                        test.parameter() == Quantity.NOWHERE
                                ? ""
                                : fit.posterior().parameters().get(test.parameter()),
                        who.conditions().get(unit == Quantity.NOWHERE ? test.place() : who.conditionOf()[unit]),
                        subject(unit),
                        test.p(),
                        setAndKeys(unit));
            }
        }
    }

    private String subject(int unit) {
        return unit == Quantity.NOWHERE ? "" : who.units().get(unit).subject();
    }

    private List<Object> setAndKeys(int unit) {
        if (unit == Quantity.NOWHERE) {
            return List.of(
                    "", keys.cells("", Collections.nCopies(keys.groupColumns().size(), "")));
        }
        Unit own = who.units().get(unit);
        return List.of(own.set().name(), keys.cells("", own.group()));
    }

    /**
     * A column for each variable and nothing but numbers, which is what R's posterior takes. So with several models
     * their names lead the columns', and longer chains are thinned evenly to the length of the shortest.
     */
    private ResultTable draws() {
        List<Column> columns = new ArrayList<>(List.of(
                integer(".chain", "the chain, from 1"),
                integer(".iteration", "the draw's number in its chain, from 1"),
                integer(".draw", "its number among all draws, from 1")));
        List<double[][]> variables = new ArrayList<>();
        for (PopulationFit fit : all.fits()) {
            String model = all.fits().size() > 1 ? fit.posterior().model().spec() + ":" : "";
            for (Quantity each : fit.sampled()) {
                String condition = each.kind() == Quantity.Kind.MEAN
                        ? "," + who.conditions().get(each.place())
                        : "";
                columns.add(number(
                        model + each.kind() + "[" + fit.parameter(each) + condition + "]",
                        "a draw of the " + each.kind() + ", on the free scale"));
                variables.add(each.draws(fit.posterior()));
            }
        }
        List<Integer> label = keys.simulated() ? List.of(1) : List.of();
        Schema schema = new Schema("draws", "one draw from the posterior", columns)
                .andIf(keys.simulated(), integer(Columns.SIMULATED.name(), "1, since the responses were simulated"));
        int length =
                variables.stream().mapToInt(chains -> chains[0].length).min().orElseThrow();
        return new ResultTable(schema, table -> {
            double[] row = new double[variables.size()];
            for (int draw = 0; draw < Posterior.CHAINS * length; draw++) {
                for (int v = 0; v < row.length; v++) {
                    double[] chain = variables.get(v)[draw / length];
                    row[v] = chain[(int) ((long) (draw % length) * chain.length / length)];
                }
                table.row(1 + draw / length, 1 + draw % length, 1 + draw, row, label);
            }
        });
    }

    private void comparison(TableWriter table) {
        for (int m = 0; m < all.fits().size(); m++) {
            Posterior posterior = all.fits().get(m).posterior();
            LeaveOneOut own = all.comparison().get(m);
            table.row(
                    posterior.model().spec(),
                    new double[] {own.elpd(), own.se(), own.effectiveParameters()},
                    new double[] {own.difference(), own.differenceSe(), own.differenceSeBySubject()},
                    own.trials(),
                    own.unreliable(),
                    own.greatestK(),
                    posterior.converged(),
                    keys.cells("", List.of()));
        }
    }

    /** What to commit the folder with. */
    public static Provenance provenance(PopulationFits all) {
        PopulationPlan plan = all.plan();
        Map<String, Object> priors = new LinkedHashMap<>();
        Map<String, Object> chains = new LinkedHashMap<>();
        for (PopulationFit fit : all.fits()) {
            Posterior posterior = fit.posterior();
            posterior
                    .parameters()
                    .forEach(name -> priors.put(name, describe(plan.priors().of(name))));
            chains.put(
                    posterior.model().spec(),
                    new TreeMap<>(Map.of(
                            "chains", Posterior.CHAINS,
                            "warm_up", posterior.warmUp(),
                            "steps", posterior.steps(),
                            "converged", posterior.converged())));
        }
        Map<String, Object> settings = new HashMap<>(Provenance.ofSample(all.study()));
        settings.putAll(Map.of(
                "models",
                plan.models().stream().map(Model::spec).toList(),
                "condition",
                plan.condition(),
                "priors",
                priors,
                "budget",
                plan.budget(),
                "sampling",
                chains,
                "by",
                all.study().groupColumns(),
                "simulated",
                all.study().simulated(),
                "notes",
                all.notes()));
        return new Provenance("population", plan.seed(), settings, all.study().inputs());
    }

    private static Map<String, Double> describe(Priors.Prior prior) {
        return new TreeMap<>(
                Map.of("mean_centre", prior.centre(), "mean_spread", prior.spread(), "sd_scale", prior.sdScale()));
    }
}
