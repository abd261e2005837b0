package org.roamkit.cli;

import static org.roamkit.Prose.inSet;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.LongSummaryStatistics;
import java.util.Optional;
import java.util.function.Function;
import org.roamkit.Prose;
import org.roamkit.results.ScaleTables;
import org.roamkit.scaling.Coverage;
import org.roamkit.scaling.Embedding;
import org.roamkit.scaling.Prediction;
import org.roamkit.scaling.RsdComparison;
import org.roamkit.scaling.ScaleResult;
import org.roamkit.scaling.ScaleResult.Match;
import org.roamkit.scaling.ScaleResult.Solution;

/** What {@code roam scale} prints. */
record ScaleSummary(ScaleResult result, PrintWriter out) {
    private record Column(String heading, Function<Solution, String> cell) {}

    private static final int MOST_ROWS = 30;

    private static final List<Column> COLUMNS = List.of(
            new Column("subject", each -> each.unit().subject()),
            new Column("set", each -> each.unit().set()),
            new Column("dims", each -> Integer.toString(each.embedding().dims())),
            number(
                    "stress",
                    "%.6g",
                    each -> Optional.of(each.embedding().shepard().stress())),
            number(
                    "stress1",
                    "%.4f",
                    each -> Optional.of(each.embedding().shepard().stress1())),
            number("nll", "%.2f", each -> each.embedding().choices().map(Prediction::nll)),
            accuracy("accuracy", each -> each.embedding().choices()),
            accuracy("held out", Solution::heldOut),
            accuracy("test", Solution::test),
            number("rsd", "%.4g", each -> each.match().map(Match::rsd)),
            number(
                    "chance",
                    "%.4g",
                    each -> each.match().map(match -> match.chance().mean())),
            number("p", "%.5f", each -> each.match().map(Match::p)),
            new Column(
                    "flags",
                    each -> String.join(
                            " ",
                            each.embedding().flags().stream()
                                    .map(Object::toString)
                                    .toList())));

    private static Column number(String heading, String format, Function<Solution, Optional<Double>> value) {
        return new Column(
                heading,
                each -> value.apply(each)
                        .filter(Double::isFinite)
                        .map(number -> String.format(Locale.ROOT, format, number))
                        .orElse(""));
    }

    private static Column accuracy(String heading, Function<Solution, Optional<Prediction>> of) {
        return number(heading, "%.1f%%", each -> of.apply(each).map(prediction -> 100 * prediction.accuracy()));
    }

    void print(Path folder) {
        if (result.study().simulated()) {
            out.println("These judgements are simulated.\n");
        }
        result.tasks().forEach(this::printTask);
        result.solutions().stream()
                .flatMap(each -> each.match().stream())
                .map(Match::features)
                .distinct()
                .limit(MOST_ROWS)
                .forEach(features -> out.println("Aligned with the target's " + Prose.list(features) + "."));
        printAgreement();
        Embedding.FLAGS.stream()
                .filter(flag -> result.solutions().stream()
                        .anyMatch(each -> each.embedding().flags().contains(flag)))
                .forEach(flag -> out.println(flag + ": " + flag.meaning() + "."));
        Flags.print(result.notes(), out);
        String task = result.tasks().getFirst();
        out.println(String.format(
                Locale.ROOT, "Wrote %s: space.csv holds the %d-D space of the %s.", folder, result.mainDims(), task));
        String last = ScaleTables.spaceFile(
                result, result.tasks().getLast(), result.plan().dims().getFirst());
        if (!last.equals("space.csv")) {
            out.println("Every space is also in a file of its own, such as " + last + ".");
        }
    }

    private void printTask(String task) {
        List<Solution> own = result.solutions().stream()
                .filter(each -> each.unit().task().equals(task))
                .toList();
        out.println(String.format(
                        Locale.ROOT,
                        "%s (%s): %s stimuli, %s of %s pairs compared, each %s times",
                        task,
                        result.plan().options().describe(own.getFirst().unit().judgements()),
                        span(
                                own,
                                each -> List.of(
                                        (long) each.embedding().stimuli().size())),
                        span(own, each -> List.of(each.coverage().shown())),
                        span(own, each -> List.of(each.coverage().possible())),
                        span(own, each -> timesShown(each.coverage())))
                .replace("each 1 times", "each once"));
        printTable(own.subList(0, Math.min(own.size(), MOST_ROWS)));
        if (own.size() > MOST_ROWS) {
            out.println("... and " + (own.size() - MOST_ROWS) + " more in summary.csv");
        }
        out.println();
    }

    private static List<Long> timesShown(Coverage coverage) {
        return List.of((long) coverage.fewest(), (long) coverage.most());
    }

    private static String span(List<Solution> solutions, Function<Solution, List<Long>> values) {
        LongSummaryStatistics all = solutions.stream()
                .flatMap(each -> values.apply(each).stream())
                .mapToLong(Long::longValue)
                .summaryStatistics();
        return Prose.whole(all.getMin()) + (all.getMin() == all.getMax() ? "" : "-" + Prose.whole(all.getMax()));
    }

    private void printTable(List<Solution> rows) {
        var table = new TextTable(COLUMNS.stream().map(Column::heading).toList());
        rows.forEach(row -> table.row(
                COLUMNS.stream().map(column -> column.cell().apply(row)).toList()));
        table.print(out);
    }

    private void printAgreement() {
        for (ScaleResult.TaskAgreement each : result.overallAgreements()) {
            double r = each.agreement().correlation();

            if (Double.isFinite(r)) {
                out.println(String.format(
                        Locale.ROOT,
                        "Rating differences against triad choices%s: r = %.4f over %d bins.",
                        inSet(each.set()),
                        r,
                        each.agreement().bins().size()));
            }
        }
        for (ScaleResult.TaskComparison each : result.comparisons()) {
            RsdComparison test = each.test();
            if (each.dims() == result.mainDims() && Double.isFinite(test.t())) {
                out.println(String.format(
                        Locale.ROOT,
                        "Mean rsd in %d-D%s: pairs %.4g, triads %.4g; paired t(%d) = %.2f, p = %.2g.",
                        each.dims(),
                        inSet(each.set()),
                        test.meanPairs(),
                        test.meanTriads(),
                        test.degreesOfFreedom(),
                        test.t(),
                        test.p()));
            }
        }
    }
}
