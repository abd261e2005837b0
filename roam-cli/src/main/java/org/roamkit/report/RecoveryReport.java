package org.roamkit.report;

import static org.roamkit.Prose.count;
import static org.roamkit.report.Plot.PANEL;
import static org.roamkit.report.Words.when;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.DoubleBinaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.roamkit.Prose;
import org.roamkit.Wording;
import org.roamkit.inference.Confusion;
import org.roamkit.inference.Confusion.Recovered;
import org.roamkit.inference.Measure;
import org.roamkit.inference.Recovery;
import org.roamkit.io.OutputFolder;
import org.roamkit.model.Model;
import org.roamkit.model.Parameter;
import org.roamkit.report.Block.Folded;
import org.roamkit.report.Block.Heading;
import org.roamkit.report.Block.Headline;
import org.roamkit.report.Block.Paragraph;
import org.roamkit.report.Grid.Cell;
import org.roamkit.results.RecoveryTables;
import org.roamkit.study.StimulusSet;
import org.roamkit.study.Study;
import org.roamkit.study.Unit;

/** The report of {@code roam recover}: whether a design tells the models apart, and pins down their parameters. */
public final class RecoveryReport {
    private static final int MOST_PARAMETERS = 10;
    private static final int MOST_DOTS = 200;

    private final Recovery recovery;
    private final List<Confusion> confusions;

    /** Their titles. */
    private final List<String> models;

    private final DataSection data;
    private final Glossary glossary = new Glossary();

    private RecoveryReport(Recovery recovery, Wording wording) {
        data = new DataSection(recovery.study(), RecoveryTables.provenance(recovery), wording);
        this.recovery = recovery;
        confusions = recovery.confusions();
        models = confusions.getFirst().titles();
    }

    /** Writes report.html, figures/ and tables/, for the caller to commit. */
    public static void write(Recovery recovery, OutputFolder folder) {
        new RecoveryReport(recovery, folder.wording()).page().write(folder);
    }

    private Page page() {
        List<Block> blocks = new ArrayList<>();
        blocks.add(new Headline(confusions.getLast().verdict()));
        Confusion most = confusions.getLast();
        if (models.size() > 1) {
            blocks.add(table(most));
        }
        blocks.add(new Block.Subheading("What each model claims"));
        blocks.add(Glossary.claims(most.models().stream()
                .map(spec -> Model.parse(spec).on(recovery.study().sets()))
                .toList()));
        blocks.addAll(data.blocks(
                "Which design was simulated",
                new Block.Definition(
                        "Simulated observers",
                        recovery.plan().simulations() + " from each model, with parameters " + source() + "."),
                new Block.Definition("Their trials", design())));
        if (models.size() > 1) {
            blocks.add(new Heading("Which model is found"));
            if (confusions.size() > 1) {
                blocks.add(byTrials());
            }
            for (Confusion confusion : confusions.reversed()) {
                blocks.add(matrices(confusion));
                if (confusion.trials() != most.trials()) {
                    blocks.add(new Folded("The same as a table", List.of(table(confusion))));
                }
            }
            glossary.measures(List.of(Measure.NLL, Measure.AIC));
        }
        blocks.add(new Heading("How well parameters are found"));
        List<Recovered> parameters = confusions.getLast().parameters();
        for (int m = 0; m < models.size(); m++) {
            String model = confusions.getLast().models().get(m);
            Model parsed = Model.parse(model);
            List<Recovered> own = parameters.stream()
                    .filter(each -> each.model().equals(model) && ParameterAxis.isDrawn(parsed, each.parameter()))
                    .sorted(Comparator.comparing(each -> parsed.hasKind(each.parameter(), Parameter.Kind.EXEMPLAR)))
                    .toList();
            if (!own.isEmpty()) {
                blocks.add(parameters(m, parsed, own));
            }
        }
        blocks.addAll(glossary.blocks());
        blocks.addAll(List.of(new Heading("Methods"), new Paragraph(methods())));
        String about = count(recovery.plan().simulations(), "simulated observer") + " from each of "
                + count(models.size(), "model");
        return new Page(data.title("Model recovery"), about, true, blocks);
    }

    private static String trials(Confusion confusion) {
        return confusion.trials() == 0 ? "the study's own trials" : count(confusion.trials(), "trial") + " a stimulus";
    }

    private String name(String file, Confusion confusion) {
        return file + when(confusions.size() > 1, "-" + confusion.trials());
    }

    private Figure byTrials() {
        String caption = "The share of each model's simulated subjects for whom AIC picks that model. Run as many"
                + " trials as it takes to lift the models that you must tell apart above the dashed line (0.8); a line"
                + " that stays low calls for other stimuli.";
        return new Figure("recovery-by-trials", "Recovery by number of trials", caption, () -> {
            var lines = new Layer("line", "x", "y", "color").with("size", 0.9).with("show_legend", false);
            var points = new Layer("point", "x", "y", "fill", "shape")
                    .with("color", Palette.INK)
                    .with("stroke", 0.6)
                    .with("size", 4.5);
            for (int m = 0; m < models.size(); m++) {
                for (int level = 0; level < confusions.size(); level++) {
                    lines.row(level, confusions.get(level).share(m, m), m);
                    points.row(level, confusions.get(level).share(m, m), m, m);
                }
            }
            return new Plot(720, Math.max(340, 90 + 24 * Math.min(models.size(), 15)))
                    .add(Charts.rule("hline", 0.8), lines, points)
                    .columns(confusions.stream()
                            .map(each -> Integer.toString(each.trials()))
                            .toList())
                    .key("true model", models, "fill", "shape", "color")
                    .scale("y", "limits", List.of(0, 1))
                    .axes("trials of each stimulus", "share found");
        });
    }

    private Figure matrices(Confusion confusion) {
        String caption =
                "In the first panel each row sums to 1: when its model is true, how often each model wins on AIC. In the second each"
                        + " column does: when its model wins, how often each was true, all being as likely beforehand. That is"
                        + " how far to trust a winner. A good design has dark diagonals; a dash marks a model that never won.";
        return new Figure(name("confusion", confusion), "Confusion, with " + trials(confusion), caption, () -> {
            var tiles = new Layer("tile", "x", "y", PANEL, "fill")
                    .with("color", Palette.PAPER)
                    .with("size", 0.6);
            var labels = new Layer("text", "x", "y", PANEL, "label")
                    .with("size", models.size() > 8 ? 5.5 : 6.5)
                    .with("color", "#000000");
            int size = models.size();
            for (int cell = 0; cell < 2 * size * size; cell++) {
                int panel = cell / (size * size);
                int truth = cell / size % size;
                double share = panel == 0 ? confusion.share(truth, cell % size) : confusion.inverse(truth, cell % size);
                tiles.row(cell % size, -truth, panel, Double.isNaN(share) ? 0 : share);
                labels.row(cell % size, -truth, panel, Words.number(share, 2));
            }
            int across = size > 10 ? 1 : 2;
            boolean isCrowded = size
                            * Math.min(
                                    20,
                                    models.stream()
                                            .mapToInt(String::length)
                                            .max()
                                            .orElseThrow())
                    > 90 / across;
            return new Plot(Plot.WIDE, (isCrowded ? 230 : 120) + Math.max(170, 32 * size) * (3 - across))
                    .add(tiles, labels)
                    .panels(List.of("P(wins | true)", "P(true | wins)"), across, "fixed")
                    .columns(models)
                    .rows(models)
                    .shades("share", Palette.PAPER, Palette.SKY)
                    .theme("axis_text_x", Plot.map("angle", isCrowded ? 90 : 0))
                    .theme("panel_grid", "blank")
                    .stretched()
                    .axes("best model by AIC", "true model");
        });
    }

    private Grid table(Confusion confusion) {
        var grid = new Grid(
                        name("confusion", confusion),
                        "Model recovery, with " + trials(confusion),
                        "The share of the subjects simulated from the row's model for whom the column's has the lowest AIC. Bold is where the true model is found.")
                .header("true model", models);
        for (int m = 0; m < models.size(); m++) {
            int truth = m;
            grid.row(
                    models.get(m),
                    IntStream.range(0, models.size())
                            .mapToObj(fitted -> new Cell(
                                    Words.number(confusion.share(truth, fitted), 2), true, fitted == truth, false))
                            .toList());
        }
        return grid;
    }

    private Figure parameters(int model, Model parsed, List<Recovered> all) {
        List<Recovered> shown = all.subList(0, Math.min(all.size(), MOST_PARAMETERS));
        glossary.parameters(parsed, shown.stream().map(Recovered::parameter).toList());
        String caption =
                "With " + trials(confusions.getLast()) + ". Each dot is a simulated subject, and r is Spearman's"
                        + " correlation. Interpret a parameter only if its dots follow the dashed diagonal. A cross is one whose value lies beyond an axis."
                        + when(
                                shown.size() < all.size() || recovery.plan().simulations() > MOST_DOTS,
                                " Only some are drawn; recovery.csv has all.");
        return new Figure(
                "parameters-" + (model + 1),
                "True against recovered, for \"" + models.get(model) + '"',
                caption,
                () -> {
                    var dots = new Layer("point", "x", "y", PANEL)
                            .with("color", Palette.BLUE)
                            .with("alpha", 0.5)
                            .with("size", 2.2);
                    Layer beyond = ParameterAxis.beyond();
                    List<String> titles = new ArrayList<>();
                    for (Recovered each : shown) {
                        var axis = new ParameterAxis(
                                parsed, each.parameter(), ends(each, Math::min), ends(each, Math::max));
                        for (int i = 0; i < Math.min(each.truth().length, MOST_DOTS); i++) {
                            boolean isHeld = axis.holds(each.truth()[i]) && axis.holds(each.recovered()[i]);
                            (isHeld ? dots : beyond)
                                    .row(axis.at(each.truth()[i]), axis.at(each.recovered()[i]), titles.size());
                        }
                        titles.add(axis.title()
                                + when(
                                        !Double.isNaN(each.correlation()),
                                        ", r = " + Words.number(each.correlation(), 2)));
                    }
                    return Charts.panels(titles, 4, "free")
                            .add(dots, beyond, Charts.diagonal())
                            .axes("true value", "recovered value");
                });
    }

    private static double[] ends(Recovered pairs, DoubleBinaryOperator which) {
        return IntStream.range(0, pairs.truth().length)
                .mapToDouble(i -> which.applyAsDouble(pairs.truth()[i], pairs.recovered()[i]))
                .toArray();
    }

    private String design() {
        String each = String.join(
                " or ",
                confusions.stream().map(own -> Integer.toString(own.trials())).toList());
        String trials = each + " trial" + when(!each.equals("1"), "s");
        boolean areOwn = confusions.getFirst().trials() == 0;
        if (!recovery.plan().hasLearners()) {
            return "Each stimulus had " + (areOwn ? "as many trials as in the study" : trials) + ".";
        }
        if (areOwn) {
            return "Each observer went through their subject's trials in the same order, with the same feedback, and was"
                    + " scored on the same trials.";
        }
        List<StimulusSet> sets = recovery.study().sets();
        boolean isWeighted = Stream.concat(
                        sets.stream(), recovery.study().units().stream().map(Unit::set))
                .anyMatch(StimulusSet::isWeighted);
        return "Each observer was trained with feedback in a new random order, with " + trials
                + " of each training stimulus"
                + when(isWeighted, " on average, in the study's proportions")
                + when(
                        sets.stream()
                                .flatMap(set -> set.stimuli().stream())
                                .anyMatch(stimulus -> !stimulus.isTrained()),
                        ", and then answered each transfer item as often without feedback")
                + ". All trials were scored.";
    }

    private String source() {
        var plan = recovery.plan();
        return recovery.study().units().isEmpty()
                ? "drawn at random and scaled toward " + Words.number(100 * plan.accuracy(), 0)
                        + "% correct on the training stimuli"
                        + when(plan.hasLearners(), " (for a learner, over trials 151 to 200 of training)")
                : "taken in turn from that model's fits to the study's subjects";
    }

    private String methods() {
        var plan = recovery.plan();
        Study study = recovery.study();
        List<StimulusSet> sets = study.sets();
        List<String> names = sets.stream()
                .map(StimulusSet::name)
                .filter(name -> !name.isEmpty())
                .toList();
        return "The design"
                + when(
                        !study.reading().design().isEmpty(),
                        ", " + study.reading().design() + ",") + " had "
                + when(!names.isEmpty(), count(names.size(), "set") + " (" + Prose.list(names) + ") of ")
                + Words.span(sets.stream().mapToLong(StimulusSet::size)) + " stimuli in "
                + Words.span(sets.stream().mapToLong(set -> set.categories().size())) + " categories."
                + DataSection.methods(study) + Methods.components(sets) + " We simulated "
                + count(plan.simulations(), "observer")
                + " from each model, with parameters " + source() + ". " + design()
                + " Every model was fitted to every observer, and the one with the lowest AIC won, ties being shared. "
                + new Methods(
                                confusions.getFirst().models().stream()
                                        .map(Model::parse)
                                        .toList(),
                                recovery.study().sets(),
                                plan.search())
                        .fitting()
                + " " + Methods.software(plan.search().seed().value());
    }
}
