package org.roamkit.report;

import static org.roamkit.Prose.count;
import static org.roamkit.report.Words.when;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.roamkit.Prose;
import org.roamkit.Wording;
import org.roamkit.io.OutputFolder;
import org.roamkit.io.StimulusImages;
import org.roamkit.model.Flag;
import org.roamkit.report.Block.Folded;
import org.roamkit.report.Block.Heading;
import org.roamkit.report.Block.Headline;
import org.roamkit.report.Block.Items;
import org.roamkit.report.Block.Paragraph;
import org.roamkit.report.NamedMap.Size;
import org.roamkit.scaling.Embedding;
import org.roamkit.scaling.ScaleResult;
import org.roamkit.scaling.ScaleResult.Solution;
import org.roamkit.scaling.SharedSpace;
import org.roamkit.scaling.SimilarityStudy;
import org.roamkit.study.Space;

/** The report of {@code roam scale}: the group's space, how far to trust it, and how each subject differs from it. */
public final class ScaleReport {
    private static final int MOST_SPACES = 8;
    private static final int MOST_HEADLINES = 4;
    private static final int MOST_ROWS_OPEN = 24;
    private static final int MOST_OWN_MAPS = 6;

    /** A shared space that the page shows, with its title and the end of its files' names. */
    private record Shown(SharedSpace space, String title, String suffix, SpaceMaps maps) {}

    private final ScaleResult result;
    private final Wording wording;
    private final ScaleFindings findings;
    private final ScaleFigures figures;
    private final ScaleGrids grids;
    private final List<Shown> shown = new ArrayList<>();
    private final List<Block> blocks = new ArrayList<>();

    private ScaleReport(ScaleResult result, StimulusImages images, Wording wording) {
        this.result = result;
        this.wording = wording;
        findings = new ScaleFindings(result, wording);
        figures = new ScaleFigures(result);
        grids = new ScaleGrids(result);
        for (SharedSpace space : result.shared().stream().limit(MOST_SPACES).toList()) {
            String which = figures.title(space);
            String title = (space.members().size() > 1 ? "The group's space" : "The space")
                    + when(!which.isEmpty(), " (" + which + ")");
            String suffix = when(!shown.isEmpty(), "-space" + (shown.size() + 1));
            var maps = new SpaceMaps(
                    title,
                    suffix,
                    space.chosen(),
                    shown.stream().findFirst().map(Shown::maps),
                    images.of(space.unit()));
            shown.add(new Shown(space, title, suffix, maps));
        }
    }

    /** Writes report.html, figures/ and tables/, for the caller to commit. */
    public static void write(ScaleResult result, OutputFolder folder) {
        write(result, StimulusImages.NONE, folder);
    }

    /** The same, with pictures of the stimuli beside their names. */
    public static void write(ScaleResult result, StimulusImages images, OutputFolder folder) {
        new ScaleReport(result, images, folder.wording()).page().write(folder);
    }

    private Page page() {
        addAnswer();
        addDimensions();
        addSubjects();
        addFit();
        addDoubts();
        var methods = new ScaleMethods(result);
        blocks.addAll(List.of(new Heading("The data"), new Items(methods.data())));
        blocks.addAll(List.of(new Heading("Methods"), new Paragraph(methods.methods())));
        blocks.addAll(List.of(new Heading("Terms"), grids.terms()));
        List<SimilarityStudy.JudgedSet> units = result.study().units();
        long subjects = units.stream()
                .map(SimilarityStudy.JudgedSet::subject)
                .distinct()
                .count();
        String about = Words.join(
                Words.span(result.shared().stream()
                                .mapToLong(each ->
                                        each.unit().judgements().stimuli().size())) + " stimuli",
                count(
                        units.stream()
                                .mapToLong(each -> each.judgements().trials())
                                .sum(),
                        "judgement"),
                when(subjects > 1, count(subjects, "subject")));
        return new Page(
                Page.titled("Similarity scaling", result.study().inputs()),
                about,
                result.study().simulated(),
                blocks);
    }

    private void addAnswer() {
        SharedSpace first = shown.getFirst().space();
        blocks.add(new Headline(headline(first)));
        blocks.add(shown.getFirst().maps().maps(Size.PAGE).getFirst());
        for (Shown other : shown.subList(1, shown.size())) {
            blocks.add(
                    shown.size() <= MOST_HEADLINES
                            ? new Headline(headline(other.space()))
                            : new Paragraph(headline(other.space())));
            blocks.add(other.maps().maps(Size.PAGE).getFirst());
        }
        if (shown.size() < result.shared().size()) {
            blocks.add(new Paragraph("This page shows the first " + shown.size() + " of "
                    + Prose.whole(result.shared().size()) + " spaces; summary.csv has all."));
        }
        say(findings.betweenTasks());
    }

    private String headline(SharedSpace space) {
        // Advice on what else to try is given once.
        boolean tellsDimensions =
                space.evidence().isPresent() || space.equals(result.shared().getFirst());
        List<Flag> flags = space.chosen().embedding().flags();
        return Stream.of(
                        findings.fit(space),
                        when(tellsDimensions, findings.dimensions(space)),
                        findings.target(space),
                        flags.stream()
                                .map(flag -> "Take care: " + flag.meaning() + ".")
                                .collect(Collectors.joining(" ")))
                .filter(sentence -> !sentence.isEmpty())
                .collect(Collectors.joining(" "));
    }

    private void say(String sentences) {
        if (!sentences.isEmpty()) {
            blocks.add(new Paragraph(sentences));
        }
    }

    private void addDimensions() {
        blocks.add(new Heading("The dimensions"));
        for (Shown each : shown) {
            List<Figure> maps = each.maps().maps(Size.PAGE);
            List<Block> own = new ArrayList<>(maps.subList(1, maps.size()));
            own.add(each.maps().ends());
            if (each.suffix().isEmpty()) {
                each.maps().neighbours().ifPresent(own::add);
                blocks.addAll(own);
            } else {
                blocks.add(new Folded(each.title(), own));
            }
        }
    }

    private void addSubjects() {
        if (shown.stream().anyMatch(each -> each.space().members().size() > 1)) {
            blocks.add(new Heading("Each subject"));
        }
        for (Shown each : shown) {
            SharedSpace space = each.space();
            int members = space.members().size();
            if (members == 1) {
                continue;
            }
            String which = when(shown.size() > 1, " (" + figures.title(space) + ")");
            if (shown.size() > 1) {
                blocks.add(new Block.Subheading(each.title()));
            }
            say(findings.subjects(space));
            if (result.plan().individual() && space.dims() > 1) {
                blocks.add(figures.weights(space, each.suffix()));
            }
            Grid table = grids.subjects(space, "Each subject" + which, each.suffix());
            blocks.add(
                    members <= MOST_ROWS_OPEN || shown.size() == 1
                            ? table
                            : new Folded("The table of all " + members, List.of(table)));
            if (!result.plan().individual() && members <= MOST_OWN_MAPS) {
                blocks.add(new Folded("Each subject's own map" + which, ownMaps(each)));
            }
        }
    }

    private List<Block> ownMaps(Shown group) {
        List<Block> maps = new ArrayList<>();
        for (Solution each : result.chosen(group.space())) {
            maps.add(new SpaceMaps(
                            "The space of " + figures.title(each),
                            group.suffix() + "-subject" + (maps.size() + 1),
                            each,
                            Optional.of(group.maps()),
                            Map.of())
                    .maps(Size.HALF)
                    .getFirst());
        }
        return maps;
    }

    private void addFit() {
        blocks.add(new Heading("How well it fits"));
        shown.forEach(each -> blocks.add(grids.byDims(each.space(), each.title(), each.suffix())));
        List<SharedSpace> spaces = shown.stream().map(Shown::space).toList();
        blocks.addAll(List.of(figures.scree(spaces), figures.shepard(spaces)));
        if (result.plan().target().isPresent()) {
            blocks.add(figures.chance());
        }
        if (!result.overallAgreements().isEmpty()) {
            blocks.add(figures.agreement());
        }
    }

    private void addDoubts() {
        List<String> doubts = new ArrayList<>();
        List<Solution> all = Stream.concat(
                        result.shared().stream()
                                .filter(each -> each.members().size() > 1)
                                .flatMap(each -> each.solutions().stream()),
                        result.solutions().stream())
                .toList();
        for (Flag flag : Embedding.FLAGS) {
            List<String> whose = all.stream()
                    .filter(each -> each.embedding().flags().contains(flag))
                    .map(each ->
                            figures.title(each).replace(", ", "/").replaceFirst("^" + Space.POOLED + "\\b", "the group")
                                    + when(
                                            result.plan().dims().size() > 1,
                                            " in " + each.embedding().dims() + "-D"))
                    .toList();
            if (!whose.isEmpty()) {
                doubts.add("For " + Prose.list(whose) + ", " + flag.meaning() + " (" + flag + ").");
            }
        }
        doubts.addAll(wording.sentences(result.notes()));
        blocks.add(new Heading("What deserves doubt"));
        blocks.add(
                doubts.isEmpty()
                        ? new Paragraph("No space was flagged, and nothing was left out.")
                        : new Items(doubts));
    }
}
