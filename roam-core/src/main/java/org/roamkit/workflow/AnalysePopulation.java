package org.roamkit.workflow;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.roamkit.Message;
import org.roamkit.Prose;
import org.roamkit.Setting;
import org.roamkit.fit.Fit;
import org.roamkit.fit.Search;
import org.roamkit.inference.Lineup;
import org.roamkit.model.Model;
import org.roamkit.population.LeaveOneOut;
import org.roamkit.population.Participants;
import org.roamkit.population.PopulationFit;
import org.roamkit.population.PopulationFits;
import org.roamkit.population.PopulationPlan;
import org.roamkit.population.Posterior;
import org.roamkit.population.Quantities;
import org.roamkit.population.Quantity;
import org.roamkit.population.Replications;
import org.roamkit.study.Blocks;
import org.roamkit.study.Study;
import org.roamkit.study.Unit;

/**
 * The job of {@code roam population}: samples as {@link FitPopulation} does, and then sums up, checks and compares the
 * posteriors. Read the study {@code withBy(plan.byColumns())}.
 */
public record AnalysePopulation(Study study, PopulationPlan plan) {
    public PopulationFits run(Threads threads) {
        return run(threads, threads);
    }

    /** The executor runs the chains. Their draws are then on this machine, and so its threads do the rest. */
    public PopulationFits run(Executor executor, Threads threads) {
        Participants who = Participants.of(study, plan.condition());
        Lineup lineup = Lineup.of(plan.models(), who.sets());
        List<Model> distinct = IntStream.range(0, lineup.named())
                .filter(m -> lineup.firsts().get(m) == m)
                .mapToObj(plan.models()::get)
                .toList();
        var once = new PopulationPlan(distinct, plan.condition(), plan.priors(), plan.budget(), plan.seed());
        List<Posterior> posteriors = new FitPopulation(study, once).run(executor);
        List<PopulationFit> fits =
                posteriors.stream().map(each -> sumUp(each, threads)).toList();
        List<LeaveOneOut> comparison = posteriors.size() == 1
                ? List.of()
                : LeaveOneOut.compare(
                        posteriors.stream().map(each -> leaveOut(each, threads)).toList());
        return new PopulationFits(study, once, fits, comparison, notes(who, lineup));
    }

    private PopulationFit sumUp(Posterior posterior, Threads threads) {
        int units = posterior.participants().units().size();
        var summary = new Quantities(posterior);
        List<Quantity> quantities = new ArrayList<>(summary.ofPopulation());
        threads.run("Summing up", units, summary::ofUnit, quantities::addAll);
        if (!posterior.converged()) {
            return new PopulationFit(posterior, plan.condition(), quantities, List.of(), Optional.empty());
        }
        var replications = new Replications(posterior, plan.seed());
        threads.run("Checking", units, replications::simulate, replications::add);
        return new PopulationFit(
                posterior, plan.condition(), quantities, summary.clear(quantities), Optional.of(replications.check()));
    }

    private static List<LeaveOneOut.Alike> leaveOut(Posterior posterior, Threads threads) {
        List<LeaveOneOut.Alike> trials = new ArrayList<>();
        int units = posterior.participants().units().size();
        threads.run("Comparing", units, unit -> LeaveOneOut.ofUnit(posterior, unit), trials::addAll);
        return trials;
    }

    private List<Message> notes(Participants who, Lineup lineup) {
        List<Message> notes = new ArrayList<>(study.messages());
        notes.addAll(lineup.notes());
        notes.addAll(Blocks.of(who.units()).notes());
        if (plan.condition().isEmpty() && who.sets().size() > 1) {
            notes.add(Message.of(
                    "All " + Prose.count(who.sets().size(), "set") + " were taken as one population; ",
                    Setting.CONDITION.to(PopulationPlan.SET),
                    " compares them."));
        }
        if (who.conditions().size() > Quantities.MOST_CONDITIONS_PAIRED) {
            notes.add(Message.of("With more than " + Quantities.MOST_CONDITIONS_PAIRED
                    + " conditions, each is compared only with the one before it."));
        }
        return notes;
    }

    /** Each unit's own maximum-likelihood fit, as models by units; none for a model whose chains did not converge. */
    public static List<List<Fit>> fitAlone(PopulationFits all, Executor executor) {
        List<List<Unit>> cases =
                all.participants().units().stream().map(List::of).toList();
        Search search = Search.DEFAULT.with(all.plan().seed());
        List<List<Fit>> alone = new ArrayList<>();
        for (PopulationFit each : all.fits()) {
            Model model = each.posterior().model();
            List<Fit> fits = new ArrayList<>();
            if (each.posterior().converged()) {
                executor.run(
                        "Fitting each person alone",
                        cases.size(),
                        new FitStudy.FitJob(cases, List.of(model), search),
                        own -> fits.add(new Fit(
                                cases.get(fits.size()), model, own.estimates().getFirst())));
            }
            alone.add(fits);
        }
        return alone;
    }
}
