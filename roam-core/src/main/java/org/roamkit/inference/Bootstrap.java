package org.roamkit.inference;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;
import org.roamkit.fit.Fit;
import org.roamkit.fit.Fitter;
import org.roamkit.fit.Search;
import org.roamkit.model.Model;
import org.roamkit.model.Parameters;
import org.roamkit.numeric.Quantile;
import org.roamkit.study.Unit;

/**
 * The parametric bootstrap of one fit: responses are simulated from it, and the model is fitted to each such sample.
 * Resampling the observed trials instead would show no variation at one trial a stimulus.
 *
 * @param intervals the 2.5th to the 97.5th percentile of each parameter
 * @param p the share of samples that the model fits as badly, by deviance, as it does the subject; small means misfit
 * @param ratios for the spec of each more general model that was fitted too, the likelihood-ratio statistic in each sample
 */
public record Bootstrap(int samples, Map<String, Interval> intervals, double p, Map<String, double[]> ratios) {
    public record Interval(double lower, double upper) {}

    /** The refit to one sample, with its exemplars matched to the original's. */
    public record Replicate(Parameters parameters, double deviance, Map<String, Double> ratios)
            implements Serializable {}

    /** The fit that samples are simulated from, with what each of them needs to know of it. */
    public record Origin(Fit fit, List<Parameters> parameters, List<double[][]> predicted) implements Serializable {
        public Origin(Fit fit) {
            this(fit, fit.parametersByUnit(), fit.predicted());
        }
    }

    /** The sample of this number, which is the same whatever else is run. These more general models are fitted to it too. */
    public static Replicate replicate(Origin origin, List<Model> generals, int number, Search search) {
        Fit fit = origin.fit;
        Unit first = fit.units().getFirst();
        RandomGenerator random = search.seed()
                .with("bootstrap")
                .with(List.of(first.subject(), first.set().name(), first.group())
                        .toString())
                .with(number)
                .random();
        List<Unit> sample = new ArrayList<>();
        for (int u = 0; u < fit.units().size(); u++) {
            sample.add(SimulatedResponses.respond(
                    fit.units().get(u), origin.predicted.get(u), SimulatedResponses.AS_OBSERVED, random));
        }
        var fitter = new Fitter(sample, search.with(Search.Purpose.SAMPLE));
        Fit refit = fitter.fit(fit.model());
        Map<String, Double> ratios = new HashMap<>();
        for (Model general : generals) {
            ratios.put(
                    general.spec(),
                    LikelihoodRatio.chi2(refit.estimate().nll()
                            - fitter.fit(general).estimate().nll()));
        }
        Parameters parameters = refit.reportedBeside(origin.parameters);
        if (fit.model().fitsExemplars()) {
            parameters = ExemplarMatching.align(parameters, origin.parameters.getFirst(), fit.model(), first.set());
        }
        return new Replicate(parameters, refit.deviance(), ratios);
    }

    public static Bootstrap of(Fit fit, List<Replicate> replicates) {
        Map<String, Interval> intervals = new LinkedHashMap<>();
        for (String name : fit.reported().values().keySet()) {
            // A conjunctive rule may choose other features in some samples.
            double[] values = replicates.stream()
                    .filter(each -> each.parameters().has(name))
                    .mapToDouble(each -> each.parameters().get(name))
                    .toArray();
            if (values.length > 0) {
                intervals.put(name, new Interval(Quantile.of(values, 0.025), Quantile.of(values, 0.975)));
            }
        }
        double observed = fit.deviance() - Wilcoxon.NO_DIFFERENCE;
        long asBad =
                replicates.stream().filter(each -> each.deviance() >= observed).count();
        Map<String, double[]> ratios = new HashMap<>();
        for (String general : replicates.getFirst().ratios().keySet()) {
            ratios.put(
                    general,
                    replicates.stream()
                            .mapToDouble(each -> each.ratios().getOrDefault(general, 0.0))
                            .toArray());
        }
        return new Bootstrap(replicates.size(), intervals, (1.0 + asBad) / (1 + replicates.size()), ratios);
    }
}
