package org.roamkit.results;

import static org.roamkit.results.Columns.CATEGORY;
import static org.roamkit.results.Columns.MODEL;
import static org.roamkit.results.Columns.PREDICTED;
import static org.roamkit.results.Columns.SET;
import static org.roamkit.results.Columns.STIMULUS;
import static org.roamkit.results.Columns.SUBJECT;
import static org.roamkit.table.Column.integer;
import static org.roamkit.table.Column.number;
import static org.roamkit.table.Column.text;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.roamkit.inference.CheckedFit;
import org.roamkit.inference.History;
import org.roamkit.inference.StudyFits;
import org.roamkit.model.FeatureUse;
import org.roamkit.model.State;
import org.roamkit.study.Space;
import org.roamkit.study.Timeline;
import org.roamkit.study.Trials;
import org.roamkit.study.Unit;
import org.roamkit.table.Column;
import org.roamkit.table.ResultTable;
import org.roamkit.table.Schema;
import org.roamkit.table.TableWriter;

/** The tables in which {@code roam learn} differs from fit: those that follow each fit through the trials. */
final class LearningTables {
    private static final Column BLOCK = integer("block", "the data's own block or, without one, a run of trials");
    private static final Column PERSON = text("person", "which of the pooled subjects had these trials");

    /** Writes the rows of one person under one fit, between the cells that begin and end each of them. */
    @FunctionalInterface
    private interface Rows {
        void write(TableWriter table, History history, int person, List<String> first, List<Object> last);
    }

    private final StudyFits fits;
    private final KeyColumns keys;
    private final boolean isPooled;

    private LearningTables(StudyFits fits) {
        this.fits = fits;
        keys = KeyColumns.of(fits);
        isPooled = fits.study().units().stream().allMatch(unit -> unit.subject().equals(Space.POOLED));
    }

    static List<ResultTable> of(StudyFits fits) {
        var tables = new LearningTables(fits);
        return List.of(tables.predictions(), tables.states(), tables.curves());
    }

    /** The set is named even in a joint fit, since each set has its own trials. */
    private ResultTable table(String name, String meaning, List<Column> columns, Rows rows) {
        Schema schema =
                Schema.of(name, meaning, SUBJECT, SET, MODEL).and(columns).andIf(isPooled, PERSON);
        return new ResultTable(keys.after(schema), table -> {
            for (CheckedFit fit : fits.results()) {
                for (History history : fits.histories().of(fit)) {
                    List<String> first =
                            List.of(fit.subject(), history.unit().set().name(), fit.model());
                    for (int person = 0; person < history.people().size(); person++) {
                        List<Object> last = new ArrayList<>(
                                keys.cells(fit.space(), history.unit().group()));
                        if (isPooled) {
                            last.addFirst(history.people().get(person).name());
                        }
                        rows.write(table, history, person, first, last);
                    }
                }
            }
        });
    }

    private ResultTable predictions() {
        return table(
                "predictions",
                "one fit's prediction for a scored trial and a category, made before that trial's feedback",
                List.of(
                        STIMULUS,
                        CATEGORY,
                        integer("count", "1 if the subject chose that category, and otherwise 0"),
                        integer("trials", "1, or 0 if the subject missed the trial"),
                        PREDICTED,
                        integer("trial", "the data's own number if those run right through, or else the trial's place"),
                        BLOCK),
                LearningTables::writePredictions);
    }

    private static void writePredictions(
            TableWriter table, History history, int person, List<String> first, List<Object> last) {
        Unit unit = history.unit();
        Trials trials = unit.trials();
        List<String> categories = unit.set().categories();
        Timeline.Person own = trials.timeline().people().get(person);
        double[] predicted = history.people().get(person).predicted();
        int at = 0;
        for (int row = own.from(); row < own.to(); row++) {
            for (int k = 0; k < categories.size() && trials.scored().get(row); k++) {
                table.row(
                        first,
                        unit.set().stimuli().get(trials.stimulus()[row]).id(),
                        categories.get(k),
                        trials.response()[row] == k ? 1 : 0,
                        trials.response()[row] == Trials.NONE ? 0 : 1,
                        predicted[at++],
                        trials.timeline().trial()[row],
                        history.blockOfRow()[row],
                        last);
            }
        }
    }

    private ResultTable curves() {
        return table(
                "curves",
                "one subject's accuracy in one block, and one fit's",
                List.of(
                        BLOCK,
                        integer("trials", "its scored trials that were answered and have a correct category"),
                        number("observed", "the share of those that the subject got right"),
                        number("predicted", "the model's mean probability of the correct category on them")),
                (table, history, person, first, last) -> history.people().get(person).blocks().stream()
                        .filter(block -> block.trials() > 0)
                        .forEach(block -> table.row(
                                first, block.number(), block.trials(), block.observed(), block.predicted(), last)));
    }

    private ResultTable states() {
        return table(
                "states",
                "one number that a fitted learner held at the end of a block",
                List.of(
                        BLOCK,
                        integer("trial", "the block's last trial"),
                        text(
                                "kind",
                                "attention to a feature, the count of a category's clusters or traces, or the place of one"),
                        integer("place", "for a place: which cluster or trace, numbered within the block"),
                        text("category", "for a count or a place: the category that it stands for"),
                        number("strength", "for a place: how much it counts for its category"),
                        text("feature", "for attention or a place: the feature"),
                        number(
                                "value",
                                "the attention, in the model's own terms; the count; or the place, in the feature's own units")),
                LearningTables::writeStates);
    }

    private static void writeStates(
            TableWriter table, History history, int person, List<String> first, List<Object> last) {
        if (!history.fit().fit().model().learns()) {
            return;
        }
        List<String> features = history.features();
        List<String> categories = history.unit().set().categories();
        Optional<?> none = Optional.empty();
        for (History.Block block : history.people().get(person).blocks()) {
            List<Object> when = List.of(first, block.number(), block.lastTrial());
            State state = block.state();
            for (int j = 0; j < state.attention().length; j++) {
                double attention = Math.abs(state.attention()[j]) < FeatureUse.NO_ATTENTION ? 0 : state.attention()[j];
                table.row(when, "attention", none, none, none, features.get(j), attention, last);
            }
            for (int k = 0; k < block.stored().length; k++) {
                table.row(when, "count", none, categories.get(k), none, none, block.stored()[k], last);
            }
            for (int i = 0; i < state.places().size(); i++) {
                State.Place place = state.places().get(i);
                List<Object> which = List.of("place", i + 1, categories.get(place.category()), place.strength());
                for (int j = 0; j < features.size(); j++) {
                    table.row(when, which, features.get(j), place.at()[j], last);
                }
            }
        }
    }
}
