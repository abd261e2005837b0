package org.roamkit.report;

import static org.roamkit.report.Words.significant;
import static org.roamkit.report.Words.when;

import java.util.ArrayList;
import java.util.List;
import org.roamkit.inference.RangeEnds;
import org.roamkit.inference.StudyFits;
import org.roamkit.model.Parameters;
import org.roamkit.numeric.Quantile;
import org.roamkit.report.Grid.Cell;

/** What the report of {@code roam learn} has beyond that of fit. Each figure sets a space's conditions side by side. */
final class LearningSections {
    private static final int MOST_ROWS = 200;

    private final Learners learners;
    private final List<Block> blocks = new ArrayList<>();

    private LearningSections(Learners learners) {
        this.learners = learners;
    }

    /** The scope is all of one space. */
    static List<Block> of(StudyFits fits, Scope scope) {
        var learners = new Learners(fits, scope);
        var sections = new LearningSections(learners);
        sections.add("How people learnt", new LearningCurves(learners).blocks());
        sections.add("What the models predict", new Predictions(scope, fits).blocks());
        sections.add("How many traces people keep", new TraceLimits(learners).figures());
        List<Block> held = new ArrayList<>();
        new AttentionCurves(learners).figure().ifPresent(held::add);
        held.addAll(new Places(learners).blocks());
        held.addAll(sections.parameters());
        sections.add("What the models learnt", held);
        return sections.blocks;
    }

    private void add(String heading, List<Block> section) {
        if (!section.isEmpty()) {
            String label = learners.scope.label();
            blocks.add(new Block.Heading(heading + when(!label.isEmpty(), ", in " + label)));
            blocks.addAll(section);
        }
    }

    private List<Block> parameters() {
        Scope scope = learners.scope;
        List<String> labels = new ArrayList<>();
        List<RangeEnds> rows = new ArrayList<>();
        for (int model : scope.drawn().stream().sorted().toList()) {
            if (scope.model(model).learns()) {
                List<Parameters> fitted = scope.explainedBy(model).stream()
                        .map(unit -> learners.fits
                                .histories()
                                .of(unit.of(model))
                                .getFirst()
                                .parameters())
                        .toList();
                for (RangeEnds each : RangeEnds.of(scope.model(model), fitted)) {
                    labels.add(scope.lineup().title(model));
                    rows.add(each);
                }
            }
        }
        var grid = new Grid(
                        scope.name("parameters"),
                        Words.join("The learners' parameters", scope.label()),
                        "Over the fits that are better than guessing, in all conditions together. The last two columns count"
                                + " the fits at each end of the range that was searched, which are flagged at-bound. A rate"
                                + " or a weight at its lowest says that the model does as well without it."
                                + when(rows.size() > MOST_ROWS, " These are the first; parameters.csv has all."))
                .row(
                        "model",
                        List.of(
                                Cell.text("parameter"),
                                Cell.text("range"),
                                Cell.number("fits"),
                                Cell.number("median"),
                                Cell.number("middle half"),
                                Cell.number("at lowest"),
                                Cell.number("at highest")));
        for (int row = 0; row < Math.min(rows.size(), MOST_ROWS); row++) {
            RangeEnds own = rows.get(row);
            grid.row(
                    labels.get(row),
                    List.of(
                            Cell.text(own.parameter()),
                            Cell.text(own.declared().searched().words().replace("from ", "")),
                            Cell.number(own.values().length, 0),
                            Cell.number(quantile(own, 0.5)),
                            Cell.number(quantile(own, 0.25) + " to " + quantile(own, 0.75)),
                            Cell.number((double) own.atLowest(), 0),
                            Cell.number(own.isWeight() ? Double.NaN : (double) own.atHighest(), 0)));
        }
        return rows.isEmpty()
                ? List.of()
                : List.of(new Block.Folded("The parameters, and which are at an end of their range", List.of(grid)));
    }

    private static String quantile(RangeEnds own, double share) {
        double value = Quantile.of(own.values(), share);
        return own.isWeight() ? Words.number(value, 2) : significant(value, 2);
    }
}
