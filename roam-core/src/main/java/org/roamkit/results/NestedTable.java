package org.roamkit.results;

import static org.roamkit.results.Columns.SET;
import static org.roamkit.table.Column.integer;
import static org.roamkit.table.Column.number;
import static org.roamkit.table.Column.text;

import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.roamkit.inference.LikelihoodRatio;
import org.roamkit.inference.Lineup;
import org.roamkit.inference.NestedTests;
import org.roamkit.inference.NestedTests.Sum;
import org.roamkit.inference.StudyFits;
import org.roamkit.inference.UnitFits;
import org.roamkit.table.ResultTable;
import org.roamkit.table.Schema;
import org.roamkit.table.TableWriter;

/** The table of likelihood-ratio tests. */
record NestedTable(Lineup lineup, KeyColumns keys) {
    private static final Schema SCHEMA = Schema.of(
            "nested",
            "a likelihood-ratio test of one model against another that includes it, for one subject or summed",
            text("subject", "whose test it is; blank for a sum over subjects"),
            SET,
            text("general", "the spec of the model with more free parameters"),
            text("restricted", "the spec of the same model with parameters fixed or shared"),
            number("chi2", "twice the difference in nll"),
            integer("df", "the difference in k"),
            number("p", "small if the restriction fits worse than chance would explain; missing if the note says so"),
            text("method", "where p comes from: chi-square or bootstrap"),
            integer("subjects", "the number of subjects in the test"),
            text("note", "why p does not come from chi-square"));

    /** There is none unless some models are nested. */
    static Optional<ResultTable> of(StudyFits fits) {
        List<Sum> sums = NestedTests.of(fits).sums();
        var own = new NestedTable(fits.lineup(), KeyColumns.of(fits));
        return sums.isEmpty()
                ? Optional.empty()
                : Optional.of(
                        new ResultTable(own.keys.after(SCHEMA), table -> sums.forEach(sum -> own.write(table, sum))));
    }

    private void write(TableWriter table, Sum whole) {
        for (UnitFits unit : whole.units()) {
            row(table, unit.subject(), unit.of(0).set(), unit.group(), new Sum(whole.pair(), List.of(unit)));
        }
        List<Sum> conditions = whole.byCondition();
        if (conditions.size() > 1) {
            for (Sum sum : conditions) {
                row(
                        table,
                        "",
                        sum.units().getFirst().set(),
                        sum.units().getFirst().group(),
                        sum);
            }
        }
        row(table, "", "", Collections.nCopies(keys.groupColumns().size(), ""), whole);
    }

    private void row(TableWriter table, String subject, String set, List<String> group, Sum sum) {
        LikelihoodRatio test = sum.total();
        table.row(
                List.of(
                        subject,
                        set,
                        lineup.spec(sum.pair().general()),
                        lineup.spec(sum.pair().restricted())),
                List.of(test.chi2(), test.df(), test.p(), test.method(), sum.subjects(), test.note()),
                keys.cells(sum.units().getFirst().space(), group));
    }
}
