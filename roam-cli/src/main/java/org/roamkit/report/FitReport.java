package org.roamkit.report;

import static org.roamkit.Prose.count;
import static org.roamkit.report.Words.when;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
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
import org.roamkit.io.OutputFolder;
import org.roamkit.model.Flag;
import org.roamkit.report.Block.Folded;
import org.roamkit.report.Block.Heading;
import org.roamkit.report.Block.Items;
import org.roamkit.report.Block.Paragraph;
import org.roamkit.study.Unit;

/** The report of {@code roam fit} and {@code roam learn}: the answer and its doubts first, then the figures, and last the methods. */
public final class FitReport {
    /** So many conditions get a section each; any more are in the overview alone. */
    private static final int MOST_SCOPES = 12;

    /** Beyond so many conditions, the overview gives each a few words in place of a paragraph. */
    private static final int MOST_TOLD_IN_FULL = 4;

    private static final int MOST_NOTES_OPEN = 6;

    private final StudyFits fits;
    private final List<Verdict> sections;
    private final List<Scope> scopes;
    private final List<Block> blocks = new ArrayList<>();
    private final List<String> notes;

    private FitReport(StudyFits fits, Wording wording) {
        notes = wording.sentences(fits.notes());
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
            addOverview(wholes.get(s), when(wholes.size() > 1, "-" + (s + 1)));
        }
        if (scopes.size() < sections.size()) {
            blocks.add(
                    new Paragraph(
                            "The first " + scopes.size() + " of " + sections.size()
                                    + " conditions have a section below. comparison.csv has all, and --where picks one for a report of its own."));
        }
        var nested = new NestedSection(fits);
        blocks.addAll(nested.blocks());
        addDoubts();
        if (fits.hasSeveralSpaces()) {
            blocks.addAll(
                    List.of(new Heading("Which space"), ComparisonFigures.spaces(fits), ComparisonTables.spaces(fits)));
        }
        if (fits.study().isSequence()) {
            for (int s = 0; s < Math.min(wholes.size(), MOST_SCOPES); s++) {
                blocks.addAll(LearningSections.of(
                        fits, scope(wholes.get(s), when(wholes.size() > 1, "-" + (s + 1)), 1.0 / wholes.size())));
            }
        }
        for (Scope scope : scopes) {
            if (scopes.size() > 1) {
                blocks.addAll(List.of(
                        new Heading("In " + scope.label()),
                        new Block.Headline(scope.verdict().sentences()),
                        standings(scope)));
            }
            addFigures(scope);
        }
        List<Block> pictures = Thumbnails.of(fits.study().sets());
        if (!pictures.isEmpty()) {
            blocks.add(new Heading("The stimuli"));
            blocks.addAll(pictures);
        }
        blocks.add(new Heading("Methods"));
        blocks.add(new Paragraph(Methods.of(fits) + nested.methods()));
        return new Page(
                Page.titled(
                        fits.study().isSequence() ? "Models of category learning" : "Models of categorization",
                        fits.study().inputs()),
                about(),
                fits.study().simulated(),
                blocks);
    }

    private String about() {
        List<Unit> units = fits.study().units();
        long sets = units.stream().map(unit -> unit.set().name()).distinct().count();
        return Words.join(
                Methods.isPooled(units)
                        ? "Subjects pooled"
                        : count(units.stream().map(Unit::subject).distinct().count(), "subject"),
                when(sets > 1, sets + " stimulus sets"),
                count(units.stream().mapToLong(unit -> unit.trials().total()).sum(), "trial"),
                count(fits.lineup().rivals().size(), "model") + " and guessing");
    }

    private void addOverview(Verdict whole, String suffix) {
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
        Optional<Strategies> strategies = fits.strategiesOf(whole).filter(Strategies::areWorthTelling);
        if (strategies.isPresent()) {
            blocks.addAll(GroupSections.of(strategies.get(), fits.label(whole), suffix));
        } else if (!parts.isEmpty()) {
            blocks.add(
                    VerdictTables.conditions(VerdictTables.nameOfConditions(whole) + suffix, fits.label(whole), parts));
        }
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
            if (!where.isEmpty()) {
                items.add("In " + Prose.list(where) + ", " + flag.meaning() + " (" + flag + ").");
            }
        }
        items.addAll(doubts.ofBounds());
        items.addAll(doubts.ofSubjects());
        blocks.add(items.isEmpty() ? new Paragraph("No fit of the models named above was flagged.") : new Items(items));
        if (notes.size() > MOST_NOTES_OPEN) {
            blocks.add(new Folded(notes.size() + " notes on the data and the models", List.of(new Items(notes))));
        } else if (!notes.isEmpty()) {
            blocks.add(new Paragraph(String.join(" ", notes)));
        }
        GroupSections.leftOut(fits.study().screening()).ifPresent(blocks::add);
    }

    private void addFigures(Scope scope) {
        var comparing = new ComparisonFigures(scope);
        var fitting = new FitFigures(scope);
        boolean hasRivals = !scope.lineup().rivals().isEmpty();
        if (hasRivals) {
            heading(scope, "Which model");
            blocks.add(comparing.differences());
            comparing.storedExemplars().ifPresent(blocks::add);
        }
        addTables(scope);
        if (scope.isSequence()) {
            // A learner's boundary moves with every trial, so its curves stand for it.
            fitting.attention().ifPresent(blocks::add);
        } else {
            heading(scope, "What the fits look like");
            blocks.add(fitting.observedAgainstPredicted());
            fitting.attention().ifPresent(blocks::add);
            blocks.addAll(Boundaries.of(scope));
        }
        if (hasRivals || fits.plan().bootstrap() > 0) {
            heading(scope, "Whether to trust the verdict");
        }
        if (hasRivals) {
            blocks.add(comparing.criteria());
            if (scope.subjects() > 1) {
                blocks.add(comparing.randomEffects());
            }
            if (fits.plan().crossValidatesAll() && fits.plan().criterion() != Criterion.CV) {
                blocks.add(
                        comparing.crossValidation(fits.plan().crossValidation().folds()));
            }
        }
        if (fits.plan().bootstrap() > 0) {
            blocks.addAll(List.of(fitting.intervals(), fitting.testOfFit()));
        }
    }

    /** Where there are several scopes, their names are the headings. */
    private void heading(Scope scope, String text) {
        if (scope.label().isEmpty()) {
            blocks.add(new Heading(text));
        }
    }

    private void addTables(Scope scope) {
        if (scope.drawn().size() > 1 && scope.verdict().canTest()) {
            blocks.add(new Folded("Every pair of models, head to head", List.of(VerdictTables.headToHead(scope))));
        }
        if (!scope.lineup().rivals().isEmpty() && scope.units().size() > 1) {
            blocks.add(new Folded("Each subject's best model", List.of(ComparisonTables.bySubject(scope))));
        }
    }
}
