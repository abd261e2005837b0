package org.roamkit.report;

import static org.roamkit.Prose.count;
import static org.roamkit.Prose.listAll;
import static org.roamkit.Prose.whole;
import static org.roamkit.report.Words.when;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.roamkit.Wording;
import org.roamkit.fit.Fit;
import org.roamkit.fit.Search;
import org.roamkit.io.OutputFolder;
import org.roamkit.model.Model;
import org.roamkit.population.Findings;
import org.roamkit.population.Participants;
import org.roamkit.population.PopulationFit;
import org.roamkit.population.PopulationFits;
import org.roamkit.population.Posterior;
import org.roamkit.population.PredictiveCheck;
import org.roamkit.population.Priors;
import org.roamkit.report.Block.Heading;
import org.roamkit.report.Block.Headline;
import org.roamkit.report.Block.Items;
import org.roamkit.report.Block.Paragraph;
import org.roamkit.results.PopulationTables;

/** The report of {@code roam population}. A model whose chains did not converge shows only its diagnostics. */
public final class PopulationReport {
    private final PopulationFits all;
    private final Participants who;
    private final Wording wording;
    private final List<Block> blocks = new ArrayList<>();

    private PopulationReport(PopulationFits all, Wording wording) {
        this.all = all;
        this.wording = wording;
        who = all.participants();
    }

    /**
     * Writes report.html, figures/ and tables/, for the caller to commit.
     *
     * @param alone each unit's maximum-likelihood fit, as models by units
     */
    public static void write(PopulationFits all, List<List<Fit>> alone, OutputFolder folder) {
        new PopulationReport(all, folder.wording()).page(alone).write(folder);
    }

    private Page page(List<List<Fit>> alone) {
        boolean areSeveral = all.fits().size() > 1;
        if (areSeveral) {
            blocks.add(new Headline(Findings.comparison(all)));
            if (all.haveConverged()) {
                blocks.add(PopulationGrids.comparison(all));
            }
        }
        all.fits().stream().map(Findings::new).forEach(this::summary);
        var data = new DataSection(all.study(), PopulationTables.provenance(all), wording);
        blocks.add(new Block.Subheading(areSeveral ? "What each model claims" : "What the model claims"));
        blocks.add(Glossary.claims(
                all.plan().models().stream().map(model -> model.on(who.sets())).toList()));
        // The findings are about parameters, so their meanings cannot wait for the end of the page.
        var parameters = new Glossary();
        all.fits()
                .forEach(fit -> parameters.parameters(
                        fit.posterior().model(), fit.posterior().parameters()));
        blocks.addAll(List.of(
                new Block.Subheading("What the parameters mean"), new Block.Definitions(parameters.ofParameters())));
        blocks.addAll(data.blocks(
                "Which data were analysed",
                new Block.Definition("Conditions", when(hasConditions(), inEachCondition()))));
        for (int m = 0; m < all.fits().size(); m++) {
            PopulationFit fit = all.fits().get(m);
            details(fit, alone.get(m), when(areSeveral, "-" + (m + 1)), when(areSeveral, ": " + fit.title()));
        }
        blocks.addAll(glossary());
        blocks.addAll(List.of(new Heading("Methods"), new Paragraph(methods())));
        return new Page(
                data.title("Population"),
                Words.join(
                        data.summary(),
                        when(hasConditions(), count(who.conditions().size(), "condition"))),
                all.study().simulated(),
                blocks);
    }

    private List<Block> glossary() {
        return new Glossary()
                .term("prior", "what is assumed of a value before the data are seen")
                .term("posterior", "where the value probably lies, given the prior and the data")
                .term("95% interval", "holds the value with a posterior probability of 0.95")
                .term(
                        "free scale",
                        "a parameter stretched over the whole number line, as by its logarithm; people are taken to be normally distributed there")
                .term("mean, sd", "a parameter's mean over people, and its standard deviation between them")
                .term(
                        "chains",
                        "independent runs of the sampler that draws from the posterior; they have converged when they agree")
                .blocks();
    }

    private String inEachCondition() {
        return listAll(IntStream.range(0, who.conditions().size())
                .mapToObj(c -> who.subjectsIn(c).size() + " in "
                        + all.fits().getFirst().conditions().get(c))
                .toList());
    }

    private boolean hasConditions() {
        return who.conditions().size() > 1;
    }

    private long trials() {
        return who.units().stream().mapToLong(unit -> unit.trials().total()).sum();
    }

    private void summary(Findings findings) {
        blocks.add(new Headline(findings.headline().in(wording)));
        if (!findings.differences().isEmpty()) {
            blocks.addAll(List.of(new Items(findings.differences()), new Paragraph(findings.scaleOfDifferences())));
        }
        if (!findings.doubts().isEmpty()) {
            blocks.addAll(List.of(new Paragraph("Read this with care:"), new Items(findings.doubts())));
        }
    }

    private void details(PopulationFit fit, List<Fit> alone, String suffix, String ofModel) {
        var grids = new PopulationGrids(fit, suffix);
        var figures = new PopulationFigures(fit, suffix);
        fit.check().ifPresent(check -> {
            blocks.addAll(List.of(
                    new Heading("The population" + ofModel),
                    grids.parameters(),
                    grids.population(),
                    figures.posteriors()));
            if (hasConditions()) {
                blocks.addAll(List.of(
                        new Heading("Differences between conditions" + ofModel),
                        figures.differences(),
                        grids.differences()));
            }
            blocks.addAll(
                    List.of(new Heading("Each person" + ofModel), figures.people(alone), grids.people(alone, check)));
            blocks.addAll(List.of(new Heading("Checks against the data" + ofModel), figures.stimuli(check)));
            if (!check.shares(PredictiveCheck.Aspect.BLOCKS).isEmpty()) {
                blocks.add(figures.blocks(check));
            }
            blocks.add(grids.checks(check));
        });
        Posterior posterior = fit.posterior();
        blocks.addAll(List.of(
                new Heading("Diagnostics" + ofModel),
                new Paragraph("The chains " + (posterior.converged() ? "converged after " : "had not converged after ")
                        + count(posterior.steps(), "step") + " each. " + new Findings(fit).diagnostics()),
                grids.diagnostics()));
    }

    private String methods() {
        List<Model> models = all.plan().models();

        return "We analysed " + whole(trials()) + when(all.study().simulated(), " simulated") + " responses of "
                + count(who.subjects().size(), "subject") + when(hasConditions(), " (" + inEachCondition() + ")")
                + " with a hierarchical Bayesian model." + DataSection.methods(all.study())
                + Methods.components(who.sets()) + " "
                + new Methods(models, who.sets(), Search.DEFAULT, all.study().isSequence()).theories()
                + when(
                        models.stream().anyMatch(model -> !model.learns()),
                        " Features were standardised over all stimuli"
                                + when(all.study().isSequence(), " for the models that do not learn") + ".")
                + " Each parameter was taken as "
                + grouped((posterior, p) -> posterior.free().link(p).words())
                + ". On that scale people's values were normally distributed, independently of the other parameters"
                + when(hasConditions(), ", with a mean for each condition and one standard deviation") + "."
                + when(
                        who.isWithin(),
                        " Each person also had a normally distributed offset, which all of their records shared.")
                + " The priors were " + grouped((posterior, p) -> PopulationGrids.ofMean(prior(posterior, p)))
                + " for the means, and "
                + grouped((posterior, p) -> PopulationGrids.ofSd(prior(posterior, p)))
                + " for the standard deviations. "
                + sampling()
                + " Intervals are central 95% credible intervals"
                + when(
                        hasConditions(),
                        ", and a difference was called clear if its interval excluded 0"
                                + when(
                                        who.conditions().size() > 2,
                                        " even when widened to hold simultaneously for all of that parameter's comparisons")
                                + "; no correction was made for the number of parameters")
                + "."
                + checking()
                + when(
                        models.size() > 1,
                        " Models were compared by Pareto-smoothed leave-one-out cross-validation over trials (Vehtari, Gelman & Gabry, 2017); a difference was called clear beyond two standard errors, taken over trials or over subjects, whichever was greater.")
                + " " + Methods.software(all.plan().seed().value());
    }

    private static Priors.Prior prior(Posterior posterior, int parameter) {
        return posterior.priors().of(posterior.parameters().get(parameter));
    }

    /** What holds of every parameter or, if they differ, as in "its logarithm for c; itself for t and b.size". */
    private String grouped(BiFunction<Posterior, Integer, String> describe) {
        Map<String, Set<String>> names = new LinkedHashMap<>();
        for (PopulationFit fit : all.fits()) {
            List<String> own = fit.posterior().parameters();
            for (int p = 0; p < own.size(); p++) {
                names.computeIfAbsent(describe.apply(fit.posterior(), p), _ -> new LinkedHashSet<>())
                        .add(own.get(p));
            }
        }
        return names.entrySet().stream()
                .map(each -> each.getKey() + when(names.size() > 1, " for " + listAll(each.getValue())))
                .collect(Collectors.joining("; "));
    }

    private String sampling() {
        return "We ran " + Posterior.CHAINS
                + " Markov chains until every mean and standard deviation had a rank-normalised split R-hat under "
                + Posterior.MOST_RHAT + " and a bulk effective sample size of " + whole(Posterior.LEAST_ESS)
                + " (Vehtari et al., 2021)."
                + all.fits().stream()
                        .map(fit -> (all.fits().size() > 1 ? " For \"" + fit.title() + "\", this " : " This ")
                                + (fit.posterior().converged() ? "was so" : "was not so") + " after "
                                + count(fit.posterior().steps(), "step")
                                + " in each chain, which followed "
                                + whole(fit.posterior().warmUp()) + " of warm-up"
                                + (fit.posterior().converged() ? "." : ", and no conclusion was drawn."))
                        .collect(Collectors.joining());
    }

    private String checking() {
        return all.fits().stream()
                .flatMap(fit -> fit.check().stream())
                .findFirst()
                .map(
                        check -> " For posterior predictive checks, the study was simulated " + check.draws()
                                + " times; response counts were compared by the Freeman–Tukey discrepancy, and the normality of people's values by the correlation in their normal quantile plot.")
                .orElse("");
    }
}
