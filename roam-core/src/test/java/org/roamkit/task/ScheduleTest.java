package org.roamkit.task;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.roamkit.InputException;
import org.roamkit.numeric.Seed;
import org.roamkit.study.Stimulus;
import org.roamkit.study.StimulusSet;

class ScheduleTest {
    private static final Seed SEED = Seed.DEFAULT;
    private static final StimulusSet TWENTY = onGrid(20, SEED);

    /** Half are exemplars. Steps of a tenth make ties that rounding blurs. */
    private static StimulusSet onGrid(int size, Seed seed) {
        RandomGenerator random = seed.random();
        List<Stimulus> stimuli = new ArrayList<>();
        for (int i = 0; i < size; i++) {
            double[] point =
                    random.ints(4, 0, 3).mapToDouble(level -> 0.7 + 0.1 * level).toArray();
            stimuli.add(Stimulus.of("f" + i, i >= size / 2 ? "" : i % 2 == 0 ? "A" : "B", point));
        }
        return StimulusSet.of("", List.of("w", "x", "y", "z"), stimuli);
    }

    private static List<Answer> run(Protocol protocol, Observer observer) {
        return new Schedule(TWENTY, protocol, SEED).run(observer, SEED);
    }

    private static List<Integer> shown(Trial trial) {
        return Arrays.stream(trial.stimuli()).boxed().toList();
    }

    private static Map<List<Integer>, Long> showings(List<Answer> answers, String phase) {
        return answers.stream()
                .map(Answer::trial)
                .filter(trial -> trial.phase().equals(phase))
                .collect(groupingBy(ScheduleTest::shown, counting()));
    }

    @Test
    void trainingEndsWithTheFirstBlockOf85Correct() {
        int[] correctInBlock = {0, 50, 84, 85};
        List<Answer> answers = run(Protocol.of(Task.CATEGORIZATION), (trial, _) -> {
            boolean knows = trial.hasFeedback() && (trial.number() - 1) % 100 < correctInBlock[trial.block()];
            return knows ? trial.category() : Task.MISSED;
        });
        assertThat(answers).hasSize(300 + 140);
        assertThat(showings(answers, Phase.TRAINING)).hasSize(10).allSatisfy((stimuli, count) -> {
            assertThat(TWENTY.stimuli().get(stimuli.getFirst()).isTrained()).isTrue();
            assertThat(count).isEqualTo(30);
        });
        assertThat(showings(answers, Phase.TEST).values()).hasSize(20).containsOnly(7L);
        assertThat(answers.subList(300, 440)).noneMatch(Answer::isCorrect);
        assertThat(answers.getLast().trial().number()).isEqualTo(440);
        assertThat(answers.getLast().trial().block()).isEqualTo(2);
    }

    @Test
    void anObserverWhoNeverLearnsIsTestedAfterTheCap() {
        assertThat(run(Protocol.of(Task.CATEGORIZATION), (_, _) -> 0)).hasSize(1000 + 140);
        assertThat(run(Protocol.of(Task.CATEGORIZATION).withFixedBlocks(0), (_, _) -> 0))
                .hasSize(140);
    }

    @Test
    void everyOrderedPairIsShownThreeTimes() {
        assertThat(showings(run(Protocol.of(Task.PAIRS), (_, _) -> 5), Phase.TEST)
                        .values())
                .hasSize(400)
                .containsOnly(3L);
    }

    @Test
    void theSeedChoosesAmongTiedTriads() {
        var one = showings(run(Protocol.of(Task.TRIADS), (_, _) -> 0), Phase.TEST);
        var other = new Schedule(TWENTY, Protocol.of(Task.TRIADS), new Seed(1)).run((_, _) -> 0, SEED);
        assertThat(one).hasSize(1710).isNotEqualTo(showings(other, Phase.TEST));
    }

    @Property(tries = 30, seed = "1")
    void triadsAreTheFarthestQuarterWithTheirMirrorImages(
            @ForAll @IntRange(min = 4, max = 14) int size, @ForAll long seed) {
        StimulusSet set = onGrid(size, new Seed(seed));
        var triads = showings(new Schedule(set, Protocol.of(Task.TRIADS), SEED).run((_, _) -> 0, SEED), Phase.TEST);
        assertThat(triads.values())
                .hasSize(2 * (int) Math.round(size * (size - 1) * (size - 2) / 8.0))
                .containsOnly(1L);
        long nearestUsed = triads.keySet().stream()
                .mapToLong(triad -> squaredSteps(set, triad.getFirst(), triad.getLast()))
                .min()
                .orElseThrow();
        for (List<Integer> triad : triads.keySet()) {
            assertThat(triad).doesNotHaveDuplicates();
            assertThat(triads).containsKey(triad.reversed());
        }
        for (int code = 0; code < size * size * size; code++) {
            List<Integer> triad = List.of(code % size, code / size % size, code / size / size);
            if (triad.stream().distinct().count() == 3 && !triads.containsKey(triad)) {
                assertThat(squaredSteps(set, triad.getFirst(), triad.getLast())).isLessThanOrEqualTo(nearestUsed);
            }
        }
    }

    private static long squaredSteps(StimulusSet set, int one, int other) {
        double sum = 0;
        for (int feature = 0; feature < 4; feature++) {
            sum += Math.pow(10 * (set.points()[one][feature] - set.points()[other][feature]), 2);
        }
        return Math.round(sum);
    }

    @Property(tries = 20, seed = "1")
    void aSampleHasNoRepeatsOfItsOwn(@ForAll @IntRange(min = 1, max = 500) int sample) {
        Phase test = Protocol.of(Task.PAIRS).phases().getFirst().with(new Phase.Passes(3, sample), 100);
        var pairs = showings(run(new Protocol(Task.PAIRS, List.of(test), 1, true), (_, _) -> 1), Phase.TEST);
        assertThat(pairs.values()).hasSize(Math.min(sample, 400)).containsOnly(3L);
    }

    @Property(tries = 20, seed = "1")
    void givingTheResponsesAgainResumesASession(@ForAll @IntRange(max = 339) int stop) {
        var schedule = new Schedule(TWENTY, Protocol.of(Task.CATEGORIZATION).withFixedBlocks(2), SEED);
        List<Answer> whole = schedule.run((_, random) -> random.nextInt(2), SEED);
        Session resumed = schedule.begin(SEED);
        whole.subList(0, stop).forEach(answer -> resumed.answer(answer.response()));
        int settled = stop < 200 ? (stop / 100 + 1) * 100 : 340;
        assertThat(resumed.upcoming())
                .usingRecursiveComparison()
                .isEqualTo(
                        whole.subList(stop, settled).stream().map(Answer::trial).toList());
    }

    @Test
    void refusesWhatCannotBeRun() {
        assertThatThrownBy(() -> new Schedule(onGrid(2, SEED), Protocol.of(Task.TRIADS), SEED))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("3 to 600 stimuli, not 2");
        assertThatThrownBy(() -> new Schedule(onGrid(2, SEED), Protocol.of(Task.CATEGORIZATION), SEED))
                .hasMessageContaining("at least 2 categories");
        assertThatThrownBy(() -> run(Protocol.of(Task.PAIRS).withRepeats(Integer.MAX_VALUE), (_, _) -> 1))
                .hasMessageContaining("limit");
        assertThatThrownBy(() -> run(Protocol.of(Task.PAIRS), (_, _) -> 10)).hasMessageContaining("10 is no response");
    }
}
