package org.roamkit.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.roamkit.InputException;
import org.roamkit.study.Screening.LeftOut;
import org.roamkit.study.Screening.Rule;
import org.roamkit.study.Study;
import org.roamkit.study.Unit;

/** Blocks, ranges, exclusions, and the rules that leave people out. All data are invented. */
final class ChoosingTrialsTest {
    private static final StudyReader X = new StudyReader().withFeatures(List.of("x"));
    private static final StudyReader BY_BLOCK = X.withBy(List.of("block"));

    @TempDir
    Path folder;

    /** So many trials that alternate between two stimuli and are answered rightly, each after its own first cells. */
    private static String trials(int count, IntFunction<String> cells) {
        return IntStream.range(0, count)
                .mapToObj(t -> cells.apply(t) + (t % 2 == 0 ? ",1,A,A\n" : ",2,B,B\n"))
                .collect(Collectors.joining());
    }

    private Study read(StudyReader reader, String columns, String rows) throws IOException {
        return reader.read(Files.writeString(folder.resolve("p.csv"), columns + ",x,category,response\n" + rows));
    }

    private static List<String> scored(Study study) {
        return study.units().stream()
                .map(unit -> unit.group() + "" + unit.trials().scored())
                .toList();
    }

    private static List<String> subjects(Study study) {
        return study.units().stream().map(Unit::subject).toList();
    }

    private void refused(StudyReader reader, String columns, String rows, String... words) {
        assertThatThrownBy(() -> read(reader, columns, rows))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll(words);
    }

    @Test
    void blocksFollowTheTrialNumbersAndCountMisses() throws IOException {
        String rows = trials(7, t -> "" + (7 - t)) + "0,1,A,\n";
        Study study = read(BY_BLOCK.withBlocks(3), "trial", rows);
        assertThat(scored(study)).containsExactly("[1]{0, 1, 2}", "[2]{3, 4, 5}", "[3]{6, 7}");
        assertThat(study.units().getFirst().trials().total()).isEqualTo(2);
        Study later = read(X.withBlocks(3).withWhere("block", "2-3"), "trial", rows);
        assertThat(scored(later)).containsExactly("[]{3, 4, 5, 6, 7}");
        assertThat(later.notes()).contains("Left out 3 rows by `where`.").noneMatch(note -> note.contains("missed"));
        assertThat(scored(read(BY_BLOCK.withBlocks(3).withWhere("trial", "4-6"), "trial", rows)))
                .containsExactly("[2]{4, 5}", "[3]{6}");
        refused(X.withBlocks(3).withWhere("block", "4"), "trial", rows, "no row has block \"4\"");
        refused(X.withBlocks(3).withFeedback("block", "1"), "trial", rows, "`feedback` cannot go by the blocks");
    }

    @Test
    void onlyThePhasesThatAreFittedCountTogether() throws IOException {
        String rows = trials(7, t -> t < 3 ? "train" : "test");
        assertThat(scored(read(BY_BLOCK.withBlocks(2), "phase", rows))).containsExactly("[1]{3, 4}", "[2]{5, 6}");
        assertThat(scored(read(X.withBy(List.of("phase", "block")).withBlocks(2), "phase", rows)))
                .containsExactly("[test, 1]{3, 4}", "[test, 2]{5, 6}", "[train, 1]{0, 1}", "[train, 2]{2}");
        Unit learner = read(X.withLearning(true).withBlocks(2).withScore("block", "2"), "phase", rows)
                .units()
                .getFirst();
        assertThat(learner.trials().timeline().block()).containsExactly(1, 1, 2, 2, 3, 3, 4);
        assertThat(learner.trials().answeredRows()).containsExactly(2, 3);
    }

    @Test
    void blocksReplaceTheDatasOwnAndRunThroughSessions() throws IOException {
        Study study = read(X.withLearning(true).withBlocks(4), "session,block", trials(6, t -> t / 3 + "," + t % 3));
        assertThat(study.units().getFirst().trials().timeline().block()).containsExactly(1, 1, 1, 1, 2, 2);
        assertThat(study.notes()).anyMatch(note -> note.contains("take the place of the data's own"));
    }

    @Test
    void blocksWithoutAnOrderAreJoinedButNeverDivided() throws IOException {
        String rows = trials(8, t -> t / 2 + ",5");
        assertThat(read(BY_BLOCK.withBlocks(20), "block,count", rows).units())
                .extracting(unit -> unit.trials().total())
                .containsExactly(20L, 20L);
        refused(BY_BLOCK.withBlocks(15), "block,count", rows, "needs the trials in their order", "joins whole ones");
        refused(BY_BLOCK.withBlocks(5), "count", trials(2, _ -> "5"), "these are counts", "Give each trial a row");
    }

    @Test
    void anIdWithADashIsNoRange() throws IOException {
        String plain = trials(2, _ -> "1") + trials(2, _ -> "2") + trials(2, _ -> "10");
        assertThat(subjects(read(X.withWhere("subject", "1-2"), "subject", plain)))
                .containsExactly("1", "2");
        assertThat(subjects(read(X.withWhereNot("subject", "1-2"), "subject", plain)))
                .containsExactly("10");
        assertThat(subjects(read(X.withWhere("subject", "1-10").withWhereNot("subject", "2"), "subject", plain)))
                .containsExactly("1", "10");
        String dashed = plain + trials(2, _ -> "1-2");
        assertThat(subjects(read(X.withWhere("subject", "1-2"), "subject", dashed)))
                .containsExactly("1-2");
        assertThat(subjects(read(X.withWhereNot("subject", "1-2"), "subject", dashed)))
                .containsExactly("1", "2", "10");
        refused(X.withWhereNot("subject", "7"), "subject", plain, "no row has subject \"7\"", "leaves out");
        refused(X.withWhere("subject", "2-1"), "subject", plain, "lower end");
    }

    @Test
    void setsAreChosenInTheSameWay() throws IOException {
        String rows = trials(6, t -> "" + t / 2);
        assertThat(read(X.withWhereNot("set", "1"), "set", rows).sets())
                .extracting(set -> set.name())
                .containsExactly("0", "2");
        assertThat(read(X.withWhere("set", "1-2"), "set", rows).sets())
                .extracting(set -> set.name())
                .containsExactly("1", "2");
    }

    @Test
    void aTrialThatWasTooFastStillTaught() throws IOException {
        Unit unit = read(X.withLearning(true).withWhere("rt_ms", "150-2000"), "rt_ms", trials(4, t -> 100 * t + ".5"))
                .units()
                .getFirst();
        assertThat(unit.trials().answeredRows()).containsExactly(2, 3);
        assertThat(unit.trials().feedback().cardinality()).isEqualTo(4);
    }

    @Test
    void peopleAreLeftOutWholeAndBeforePooling() throws IOException {
        String rows = trials(6, _ -> "good") + trials(3, _ -> "edge") + "edge,1,A,B\n".repeat(2)
                + trials(2, _ -> "poor") + "poor,1,A,B\n".repeat(3)
                + trials(4, _ -> "short") + "short,1,A,\nshort,1,A,escape\n";
        StudyReader strict = X.withMinAccuracy(0.6).withMinTrials(5);
        Study study = read(strict, "subject", rows);
        assertThat(subjects(study)).containsExactly("edge", "good");
        assertThat(study.screening().leftOut())
                .containsExactly(new LeftOut("poor", Rule.ACCURACY, 5, 0.4), new LeftOut("short", Rule.TRIALS, 4, 1));
        assertThat(study.notes())
                .contains(
                        "Left out 1 of 4 subjects with under 60% correct: poor (40.0% correct).",
                        "Left out 1 of 4 subjects with fewer than 5 valid trials: short (4 valid trials).")
                .noneMatch(note -> note.contains("no valid response") || note.contains("missed"));
        assertThat(read(strict.withPool(true), "subject", rows)
                        .units()
                        .getFirst()
                        .trials()
                        .total())
                .isEqualTo(11);
        refused(X.withMinTrials(7), "subject", rows, "no subject is left");
        assertThatThrownBy(() -> X.withMinAccuracy(60)).hasMessageContaining("0.6 for 60%");
    }
}
