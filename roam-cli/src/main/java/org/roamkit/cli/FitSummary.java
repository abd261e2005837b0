package org.roamkit.cli;

import static org.roamkit.Prose.count;
import static org.roamkit.cli.TextTable.number;

import java.io.PrintWriter;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.roamkit.inference.Doubts;
import org.roamkit.inference.Measure;
import org.roamkit.inference.SpaceContrast;
import org.roamkit.inference.Strategies;
import org.roamkit.inference.StudyFits;
import org.roamkit.inference.Verdict;
import org.roamkit.report.GroupSections;
import org.roamkit.report.NestedSection;
import org.roamkit.report.VerdictTables;

/** What {@code roam fit} and {@code roam learn} print: the verdict in sentences, its table, and then what deserves doubt or was left out. */
record FitSummary(StudyFits fits, PrintWriter out) {
    /** Beyond so many conditions, each gets a few words in place of a paragraph. */
    private static final int MOST_TOLD_IN_FULL = 8;

    private static final String MARKS = ". [ ] marks a row's winner, and * a model that another beats there.";
    private static final String LOWER_IS_BETTER = "For -ln L, AIC and BIC, lower is better.";

    void print() {
        if (fits.study().simulated()) {
            out.println("These responses are simulated.");
        }
        fits.verdicts().wholes().forEach(this::print);
        fits.contrasts().stream().filter(each -> each.model().isEmpty()).forEach(this::print);
        var nested = new NestedSection(fits);
        if (!nested.isEmpty()) {
            out.println("Likelihood-ratio tests:");
            print(nested.asText(), String.join("\n", nested.key()));
        }
        var doubts = new Doubts(fits);
        doubts.ofAdequacy().forEach(out::println);
        doubts.ofModels().stream().filter(model -> model.flagged() > 0).forEach(this::print);
        doubts.ofModels().stream()
                .flatMap(model -> model.counts().keySet().stream())
                .distinct()
                .forEach(flag -> out.println("  " + flag + ": " + flag.meaning() + "."));
        doubts.ofBounds().forEach(out::println);
        doubts.ofSubjects().forEach(out::println);
        Roam.caller().note(fits.notes(), out);
    }

    private void print(Verdict whole) {
        List<Verdict> parts = fits.toldApart(whole);
        Roam.caller().conclude(fits.opening(whole) + whole.sentences(), out);
        out.println();
        boolean areOfOne = !parts.isEmpty() && VerdictTables.areOfOneSubject(parts);
        boolean isInFull = parts.size() <= MOST_TOLD_IN_FULL;
        for (Verdict part : parts.subList(0, Math.min(parts.size(), VerdictTables.MOST_CONDITIONS))) {
            Roam.caller().conclude(fits.opening(part) + (isInFull ? part.sentences() : part.gist() + "."), out);
            if (isInFull && !areOfOne) {
                out.println();
            }
        }
        if (parts.size() > VerdictTables.MOST_CONDITIONS) {
            out.println("comparison.csv has the other " + (parts.size() - VerdictTables.MOST_CONDITIONS) + ".");
        }
        if (!isInFull || areOfOne) {
            out.println();
        }
        if (!whole.isDivided()) {
            printStandings(whole);
        }
        Optional<Strategies> strategies = fits.strategiesOf(whole);
        if (strategies.filter(Strategies::areWorthTelling).isPresent()) {
            printCounts(strategies.get());
        } else if (!parts.isEmpty()) {
            String criterion = whole.criterion().title();
            print(
                    VerdictTables.conditionsAsText(parts),
                    areOfOne
                            ? whole.criterion().measure().title()
                                    + " in each condition. [ ] marks the lowest, which is the best."
                            : "Subjects for whom each model is best by " + criterion + MARKS);
        }
        strategies.stream().flatMap(each -> each.paragraphs().stream()).forEach(paragraph -> {
            out.println(paragraph);
            out.println();
        });
    }

    private void printCounts(Strategies strategies) {
        int unlisted = strategies.groups().size() - VerdictTables.MOST_CONDITIONS;
        print(
                GroupSections.countsAsText(strategies),
                "Subjects for whom each model is best by "
                        + strategies.whole().criterion().title()
                        + MARKS
                        + (unlisted > 0 ? " strategies.csv has " + count(unlisted, "more group") + "." : ""));
    }

    private void printStandings(Verdict verdict) {
        List<Measure> measures = fits.plan().measures().stream()
                .filter(measure -> measure != Measure.AICC
                        || measure == verdict.criterion().measure())
                .toList();
        int subjects = verdict.subjects().size();
        print(
                VerdictTables.standingsAsText(fits.comparisonOf(verdict), measures),
                subjects == 1
                        ? "Subject " + verdict.subjects().getFirst() + ". k: free parameters. " + LOWER_IS_BETTER
                        : "best for: the subjects whom it fits best. share: its estimated share of the population."
                                + " k: free parameters.\nThe measures of fit are medians over "
                                + count(subjects, "subject") + ". " + LOWER_IS_BETTER);
    }

    private void print(List<List<String>> rows, String key) {
        TextTable.of(rows).print(out);
        out.println(key);
        out.println();
    }

    private void print(Doubts.OfModel model) {
        out.println("Flagged for \"" + model.title() + "\": " + model.flagged() + " of " + count(model.fits(), "fit")
                + model.counts().entrySet().stream()
                        .map(each -> each.getValue() + " " + each.getKey())
                        .collect(Collectors.joining(", ", " (", ").")));
    }

    private void print(SpaceContrast contrast) {
        out.println("Against " + contrast.reference() + ", fits in " + contrast.space() + " explain "
                + number(Math.abs(contrast.varianceLoss()), 1) + " points "
                + (contrast.varianceLoss() > 0 ? "less" : "more")
                + " of the variance"
                + (Double.isNaN(contrast.correlation())
                        ? ""
                        : " (correlation " + number(contrast.correlation(), 2) + ")")
                + (contrast.isWorse() ? ", and are significantly worse." : "."));
    }
}
