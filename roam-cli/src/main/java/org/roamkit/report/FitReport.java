package org.roamkit.report;

import static org.roamkit.Prose.count;
import static org.roamkit.report.Words.when;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.roamkit.Prose;
import org.roamkit.Wording;
import org.roamkit.inference.Comparison;
import org.roamkit.inference.Criterion;
import org.roamkit.inference.Doubts;
import org.roamkit.inference.Strategies;
import org.roamkit.inference.StudyFits;
import org.roamkit.inference.Verdict;
import org.roamkit.io.FitTables;
import org.roamkit.io.OutputFolder;
import org.roamkit.model.Flag;
import org.roamkit.report.Block.Folded;
import org.roamkit.report.Block.Heading;
import org.roamkit.report.Block.Items;
import org.roamkit.report.Block.Paragraph;
import org.roamkit.workflow.FitStudy;

/** The report of {@code roam fit} and {@code roam learn}: the answer and its doubts first, then the figures, and last the methods. */
public final class FitReport {
    /** So many conditions get a section each; any more are in the overview alone. */
    private static final int MOST_SCOPES = 12;

    /** Beyond so many conditions, the overview gives each a few words in place of a paragraph. */
    private static final int MOST_TOLD_IN_FULL = 4;

    private final StudyFits fits;
    private final List<Verdict> sections;
    private final List<Scope> scopes;
    private final List<Block> blocks = new ArrayList<>();
    private final DataSection data;
    private final Glossary glossary = new Glossary();

    private FitReport(StudyFits fits, Wording wording) {
        data = new DataSection(fits.study(), FitTables.provenance(fits, List.of()), wording);
        this.fits = fits;
        sections = fits.overall().stream()
                .map(Comparison::decision)
                .flatMap(FitReport::unblended)
                .toList();
        int shown = Math.min(sections.size(), MOST_SCOPES);
        scopes = IntStream.range(0, shown)
                .mapToObj(s -> scope(sections.get(s), when(shown > 1, "-" + (s + 1)), 1.0 / shown))
                .toList();
    }

    /** A figure over sets that disagree would give a second verdict, so each then has its own. */
    private static Stream<Verdict> unblended(Verdict overSets) {
        return overSets.isDivided() ? overSets.parts().stream() : Stream.of(overSets);
    }

    private Scope scope(Verdict verdict, String suffix, double share) {
        return new Scope(fits.comparisonOf(verdict), fits.label(verdict), suffix, share);
    }

    /** Writes report.html, figures/ and tables/, for the caller to commit. */
    public static void write(StudyFits fits, OutputFolder folder) {
        new FitReport(fits, folder.wording()).page().write(folder);
    }

    private Page page() {
        List<Verdict> wholes = fits.verdicts().wholes();
        for (int s = 0; s < wholes.size(); s++) {
            addVerdict(wholes.get(s), suffix(s));
            if (s == 0) {
                addClaims();
            }
        }
        blocks.addAll(data.blocks(
                "Which data were analysed",
                new Block.Definition(
                        "Spaces",
                        when(
                                !fits.spaces().equals(List.of(FitStudy.PHYSICAL.source())),
                                Prose.listAll(fits.spaces())))));
        addDoubts();
        for (int s = 0; s < wholes.size(); s++) {
            addStrategies(wholes.get(s), suffix(s));
        }
        var nested = new NestedSection(fits);
        blocks.addAll(nested.blocks());
        if (fits.hasSeveralSpaces()) {
            blocks.addAll(SpacesSection.of(fits));
        }
        if (fits.study().isSequence()) {
            for (int s = 0; s < Math.min(wholes.size(), MOST_SCOPES); s++) {
                blocks.addAll(LearningSections.of(fits, scope(wholes.get(s), suffix(s), 1.0 / wholes.size())));
            }
        }
        blocks.addAll(new PeopleTables(fits, glossary).blocks());
        scopes.forEach(this::addFigures);
        if (scopes.size() < sections.size()) {
            blocks.add(
                    new Paragraph(
                            "The first " + scopes.size() + " of " + sections.size()
                                    + " conditions have a section above. comparison.csv has all, and --where picks one for a report of its own."));
        }
        List<Block> pictures = Thumbnails.of(fits.study().sets());
        if (!pictures.isEmpty()) {
            blocks.add(new Heading("The stimuli"));
            blocks.addAll(pictures);
        }
        addGlossary();
        blocks.add(new Heading("Methods"));
        blocks.addAll(FitMethods.of(fits, nested));
        return new Page(
                data.title(fits.study().isSequence() ? "Models of category learning" : "Models of categorization"),
                Words.join(data.summary(), count(fits.lineup().rivals().size(), "model") + " and guessing"),
                fits.study().simulated(),
                blocks);
    }

    /** What tells one space's files from the others'. */
    private String suffix(int space) {
        return when(fits.hasSeveralSpaces(), "-" + (space + 1));
    }

    private void addClaims() {
        blocks.add(new Block.Subheading("What each model claims"));
        blocks.add(Glossary.claims(Scope.inOrder(fits.verdicts().wholes().getFirst()).stream()
                .map(fits.lineup().models()::get)
                .toList()));
    }

    private void addGlossary() {
        // Titles, notes and summaries may name a parameter of a model that is nobody's best.
        fits.lineup().rivals().stream()
                .map(model -> fits.units().getFirst().of(model).fit())
                .forEach(fit -> glossary.parameters(
                        fit.model(), fit.parameters().values().keySet()));
        fits.results().forEach(result -> glossary.flags(result.flags()));
        blocks.addAll(glossary.mentioned(data.notes(), fits.lineup().models())
                .term("k", "the number of free parameters")
                .measures(fits.plan().measures())
                .term("% correct", "how often the response was right, on the trials that have a right answer")
                .blocks());
    }

    private void addVerdict(Verdict whole, String suffix) {
        blocks.add(new Block.Headline(fits.opening(whole) + whole.sentences()));
        List<Verdict> parts = fits.toldApart(whole);
        if (parts.size() <= MOST_TOLD_IN_FULL) {
            parts.forEach(part -> blocks.add(new Paragraph(fits.opening(part) + part.sentences())));
        } else {
            blocks.add(new Items(parts.stream()
                    .limit(VerdictTables.MOST_CONDITIONS)
                    .map(part -> fits.opening(part) + part.gist() + ".")
                    .toList()));
        }
        if (scopes.size() == 1) {
            blocks.add(standings(scopes.getFirst()));
        } else if (whole.condition().isAcrossGroups() && !whole.isDivided()) {
            blocks.add(standings(scope(whole, "-all" + suffix, 1)));
        }
        if (!parts.isEmpty()
                && fits.strategiesOf(whole).filter(Strategies::areWorthTelling).isEmpty()) {
            blocks.add(
                    VerdictTables.conditions(VerdictTables.nameOfConditions(whole) + suffix, fits.label(whole), parts));
        }
    }

    private void addStrategies(Verdict whole, String suffix) {
        fits.strategiesOf(whole)
                .filter(Strategies::areWorthTelling)
                .ifPresent(strategies -> blocks.addAll(GroupSections.of(strategies, fits.label(whole), suffix)));
    }

    private Grid standings(Scope scope) {
        return VerdictTables.standings(scope, fits.plan().measures(), false);
    }

    private void addDoubts() {
        blocks.add(new Heading("What deserves doubt"));
        var doubts = new Doubts(fits);
        List<String> items = new ArrayList<>(doubts.ofAdequacy());
        for (Flag flag : doubts.ofModels().stream()
                .flatMap(model -> model.counts().keySet().stream())
                .distinct()
                .sorted()
                .toList()) {
            List<String> where = doubts.ofModels().stream()
                    .filter(model -> model.counts().containsKey(flag))
                    .map(model -> model.counts().get(flag) + " of " + count(model.fits(), "fit") + " of \""
                            + model.title() + '"')
                    .toList();
            items.add("In " + Prose.list(where) + ", " + flag.meaning() + " (" + flag + ").");
        }
        items.addAll(doubts.ofBounds());
        items.addAll(doubts.ofSubjects());
        blocks.add(items.isEmpty() ? new Paragraph("No fit of the models named above was flagged.") : new Items(items));
    }

    private void addFigures(Scope scope) {
        if (scopes.size() > 1) {
            blocks.addAll(List.of(
                    new Heading("In " + scope.label()),
                    new Block.Headline(scope.verdict().sentences()),
                    standings(scope)));
        }
        // A learner's boundary moves with every trial, so its curves stand for it.
        if (!scope.isSequence()) {
            blocks.addAll(Boundaries.of(scope));
            heading("What the models predict");
            blocks.addAll(new Predictions(scope, fits).blocks());
        }
        new AttentionShares(scope).figure().ifPresent(blocks::add);
        var comparing = new ComparisonFigures(scope);
        boolean hasRivals = !scope.lineup().rivals().isEmpty();
        if (hasRivals || fits.plan().bootstrap() > 0) {
            heading("How sure the verdict is");
        }
        if (hasRivals) {
            blocks.add(comparing.differences());
            if (scope.drawn().size() > 1 && scope.verdict().canTest()) {
                blocks.add(new Folded("Every pair of models, head to head", List.of(VerdictTables.headToHead(scope))));
            }
            new StoredExemplars(scope).figure().ifPresent(blocks::add);
            blocks.add(comparing.criteria());
            if (scope.subjects() > 1 && !scope.isPooled()) {
                blocks.add(comparing.randomEffects());
            }
            if (fits.plan().crossValidatesAll() && fits.plan().criterion() != Criterion.CV) {
                blocks.add(
                        comparing.crossValidation(fits.plan().crossValidation().folds()));
            }
        }
        if (fits.plan().bootstrap() > 0) {
            var bootstrap = new BootstrapFigures(scope, glossary);
            blocks.addAll(List.of(bootstrap.intervals(), bootstrap.testOfFit()));
        }
    }

    /** Where there are several scopes, their names are the headings. */
    private void heading(String text) {
        if (scopes.size() == 1) {
            blocks.add(new Heading(text));
        }
    }
}
