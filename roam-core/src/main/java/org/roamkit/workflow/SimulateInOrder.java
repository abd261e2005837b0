package org.roamkit.workflow;

import java.util.ArrayList;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.roamkit.InputException;
import org.roamkit.Message;
import org.roamkit.Setting;
import org.roamkit.numeric.Seed;
import org.roamkit.results.RecordTables;
import org.roamkit.study.NaturalOrder;
import org.roamkit.study.Study;
import org.roamkit.study.Trials;
import org.roamkit.study.Unit;
import org.roamkit.table.Column;
import org.roamkit.table.TableSink;
import org.roamkit.task.Phase;
import org.roamkit.task.Trial;

/**
 * Runs simulated observers through the very trials that a study's subjects had, with their feedback and their misses.
 *
 * @param study read with the trials in their order, and neither pooled nor split
 * @param subjects how many do each set, taking turns through its real subjects; if empty, one for each of those
 */
public record SimulateInOrder(Study study, Population source, OptionalInt subjects, Seed seed) {
    /** A simulated observer's number in their set, and the real unit that they stand in for. */
    private record Turn(int number, Unit real) {}

    private record Outcome(Unit simulated, Population.Member truth, String order) {}

    public SimulateInOrder {
        subjects.ifPresent(Simulate::requireSubjects);
        if (!study.isSequence()) {
            throw new InputException(
                    Message.of(Setting.ORDER.to("study"), " needs a study with responses, whose trials have an order"));
        }
        if (!study.groupColumns().isEmpty()
                || study.units().stream()
                        .anyMatch(unit -> unit.trials().timeline().people().size() > 1)) {
            throw new InputException(Message.of(
                    Setting.ORDER.to("study"),
                    " gives each observer all of one subject's trials; leave out ",
                    Setting.BY,
                    " and ",
                    Setting.POOL));
        }
    }

    /** Writes a whole study and the table truth. A folder is the caller's to commit. */
    public Simulate.Summary write(Executor executor, TableSink sink) {
        List<Turn> turns = turns();
        var training = new IntSummaryStatistics();
        try (var records = new RecordTables(sink, study);
                var truth = new TruthTable(
                        sink, List.of(Column.text("order", "the subject whose trials the observer went through")))) {
            executor.run(
                    "Simulating",
                    turns.size(),
                    number -> run(turns.get(number), Simulate.name(number, turns.size())),
                    outcome -> {
                        Unit unit = outcome.simulated;
                        records.add(unit);
                        truth.add(unit.subject(), unit.set(), outcome.truth, List.of(outcome.order));
                        Trials trials = unit.trials();
                        trials.feedback().stream()
                                .forEach(row -> training.accept(trials.response()[row] == trials.label()[row] ? 1 : 0));
                    });
        }
        return new Simulate.Summary(
                turns.size(),
                turns.stream().mapToLong(turn -> turn.real.trials().rows()).sum(),
                training.getCount() == 0 ? Double.NaN : training.getAverage());
    }

    private List<Turn> turns() {
        Map<String, List<Unit>> bySet = new TreeMap<>(NaturalOrder.IDS);
        study.units()
                .forEach(unit -> bySet.computeIfAbsent(unit.set().name(), _ -> new ArrayList<>())
                        .add(unit));
        Simulate.requireRows(bySet.values().stream()
                .mapToDouble(units -> subjects.orElse(units.size())
                        * units.stream()
                                .mapToInt(unit -> unit.trials().rows())
                                .average()
                                .orElseThrow())
                .sum());
        return bySet.values().stream()
                .flatMap(units -> IntStream.range(0, subjects.orElse(units.size()))
                        .mapToObj(number -> new Turn(number, units.get(number % units.size()))))
                .toList();
    }

    private Outcome run(Turn turn, String name) {
        Unit real = turn.real;
        Seed own = seed.with(real.set().name()).with(turn.number);
        Population.Member member = source.member(
                real.curriculum(),
                real.subject(),
                turn.number,
                own.with("truth").random());
        RandomGenerator random = own.with("responses").random();
        Trials trials = real.trials();
        int[] responses = new int[trials.rows()];
        for (int row = 0; row < responses.length; row++) {
            boolean teaches = trials.feedback().get(row);
            var trial = new Trial(
                    teaches ? Phase.TRAINING : Phase.TEST,
                    1,
                    row + 1,
                    new int[] {trials.stimulus()[row]},
                    teaches ? trials.label()[row] : Trial.NONE);
            int response = member.observer().respond(trial, random);
            responses[row] = trials.response()[row] == Trials.NONE ? Trials.NONE : response;
        }
        return new Outcome(new Unit(name, List.of(), real.set(), trials.answering(responses)), member, real.subject());
    }
}
