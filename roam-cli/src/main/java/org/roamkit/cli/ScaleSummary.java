package org.roamkit.cli;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.LongSummaryStatistics;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.roamkit.Prose;
import org.roamkit.report.ScaleFindings;
import org.roamkit.results.ScaleTables;
import org.roamkit.scaling.Coverage;
import org.roamkit.scaling.Embedding;
import org.roamkit.scaling.HeldOut;
import org.roamkit.scaling.Prediction;
import org.roamkit.scaling.ScaleResult;
import org.roamkit.scaling.ScaleResult.Match;
import org.roamkit.scaling.ScaleResult.Solution;
import org.roamkit.scaling.SharedSpace;
import org.roamkit.scaling.SimilarityStudy;

/** What {@code roam scale} prints. */
final class ScaleSummary {
    private record Column(String heading, Function<Solution, String> cell) {}

    private static final int MOST_ROWS = 30;
    private static final int MOST_TOLD = 4;

    private static final List<Column> COLUMNS = List.of(
            new Column("subject", each -> each.unit().subject()),
            new Column("set", each -> each.unit().set()),
            new Column("group", each -> String.join(", ", each.unit().group())),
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
            accuracy("held out", each -> each.heldOut().flatMap(HeldOut::choices)),
            number("held-out r", "%.3f", each -> each.heldOut().map(HeldOut::correlation)),
            accuracy("test", Solution::test),
            number("rsd", "%.4g", each -> each.match().map(Match::rsd)),
            number(
                    "chance",
                    "%.4g",
                    each -> each.match().map(match -> match.chance().mean())),
            number("p", "%.5f", each -> each.match().map(Match::p)),
            new Column(
                    "weights",
                    each -> each.weights().stream()
                            .flatMapToDouble(Arrays::stream)
                            .mapToObj(weight -> TextTable.number(weight, 2))
                            .collect(Collectors.joining(" "))),
            new Column(
                    "flags",
                    each -> String.join(
                            " ",
                            each.embedding().flags().stream()
                                    .map(Object::toString)
                                    .toList())));

    private final ScaleFindings findings;
    private final ScaleResult result;
    private final PrintWriter out;

    ScaleSummary(ScaleFindings findings, PrintWriter out) {
        this.findings = findings;
        this.out = out;
        result = findings.result();
    }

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
        printFindings();
        Embedding.FLAGS.stream()
                .filter(flag -> result.solutions().stream()
                        .anyMatch(each -> each.embedding().flags().contains(flag)))
                .forEach(flag -> out.println(flag + ": " + flag.meaning() + "."));
        Roam.caller().note(result.notes(), out);
        String task = result.tasks().getFirst();
        String dims = result.shared().stream()
                .filter(each -> each.unit().task().equals(task))
                .map(each -> each.memberDims() + "-D")
                .distinct()
                .collect(Collectors.joining(" or "));
        out.println("Wrote " + folder + ": space.csv holds " + (result.hasGroupSpace() ? "each subject's " : "the ")
                + dims + " space of the " + SimilarityStudy.noun(task)
                + (result.hasGroupSpace() ? ", and group-space.csv the group's." : "."));
        String last = ScaleTables.spaceFile(
                result, result.tasks().getLast(), result.plan().dims().getFirst());
        if (!last.equals("space.csv")) {
            out.println("Every space is also in a file of its own, such as " + last + ".");
        }
    }

    private void printTask(String task) {
        // Many subjects in many numbers of dimensions would bury the ones that count.
        List<Solution> own = (result.solutions().size() > MOST_ROWS ? result.chosen() : result.solutions())
                .stream().filter(each -> each.unit().task().equals(task)).toList();
        String times = span(own, each -> timesShown(each.coverage()));
        out.println(String.format(
                Locale.ROOT,
                "%s (%s): %s stimuli, %s of %s pairs compared, each %s",
                task,
                result.plan().options().describe(own.getFirst().unit().judgements()),
                span(
                        own,
                        each -> List.of(
                                (long) each.unit().judgements().stimuli().size())),
                span(own, each -> List.of(each.coverage().shown())),
                span(own, each -> List.of(each.coverage().possible())),
                times.equals("1") ? "once" : times + " times"));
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

    /** The sentences of the report, in a terminal's plain signs. */
    private void printFindings() {
        for (SharedSpace space : result.shared().stream().limit(MOST_TOLD).toList()) {
            say(findings.fit(space));
            if (space.members().size() > 1
                    && Double.isFinite(space.chosen().embedding().shepard().stress())) {
                say(String.format(
                        Locale.ROOT,
                        "Its stress%s is %.7g.",
                        result.plan().individual() ? ", summed over subjects," : "",
                        space.chosen().embedding().shepard().stress()));
            }
            say(space.evidence().isPresent() ? findings.dimensions(space) : "");
            say(findings.subjects(space));
        }
        say(findings.betweenTasks());
    }

    private void say(String sentences) {
        if (!sentences.isEmpty()) {
            out.println(sentences.replace('−', '-').replaceAll("(?<=\\.) (?=[A-Z])", "\n"));
        }
    }
}
