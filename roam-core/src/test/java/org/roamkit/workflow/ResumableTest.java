package org.roamkit.workflow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.roamkit.Simulated;
import org.roamkit.fit.Search;
import org.roamkit.inference.FitPlan;
import org.roamkit.inference.RecoveryPlan;
import org.roamkit.io.FitTables;
import org.roamkit.io.OutputFolder;
import org.roamkit.model.Model;
import org.roamkit.numeric.Seed;
import org.roamkit.population.PopulationPlan;
import org.roamkit.population.Posterior;
import org.roamkit.results.Provenance;
import org.roamkit.study.StimulusSet;
import org.roamkit.study.Study;
import org.roamkit.study.Trials;
import org.roamkit.study.Unit;

class ResumableTest implements Progress {
    private static final int UNLIMITED = Integer.MAX_VALUE;
    private static final FitPlan PLAN = FitPlan.DEFAULT.withModels("gcm", "pbi");

    @TempDir
    Path root;

    private final List<String> notes = new ArrayList<>();
    private int computed;

    @Override
    public void update(String label, int done, int total) {}

    @Override
    public void note(String sentence) {
        notes.add(sentence);
    }

    /** An executor that records at once, counts the parts that it computes, and fails after so many. */
    private Resumable stoppingAfter(int most, Path directory) {
        computed = 0;
        var workers = new Executor() {
            @Override
            public <R> void run(String label, int parts, Job<R> job, Consumer<? super R> inOrder) {
                for (int part = 0; part < parts; part++) {
                    if (computed == most) {
                        throw new CancellationException();
                    }
                    computed++;
                    inOrder.accept(job.run(part));
                }
            }
        };
        return new Resumable(workers, directory, this, Duration.ZERO);
    }

    private static Study study(long secondSubject) {
        StimulusSet set = Simulated.set(1, 2, 5, 5);
        return Simulated.study(List.of(Simulated.unit(set, "gcm", 9, 1), Simulated.unit(set, "pbi", 9, secondSubject)));
    }

    private static void fit(Study study, FitPlan plan, Executor executor, OutputFolder folder) {
        FitTables.write(new FitStudy(study, plan).run(executor), folder);
    }

    private void run(String name, int most, Function<OutputFolder, Consumer<Executor>> work) {
        try (var folder = new OutputFolder(root.resolve(name));
                var executor = stoppingAfter(most, folder.finishedWork("job"))) {
            work.apply(folder).accept(executor);
            folder.commit(new Provenance("job", Seed.DEFAULT, Map.of(), List.of()));
        } catch (CancellationException _) {
            assertThat(computed).isEqualTo(most);
        }
    }

    private void assertSameFiles(String one, String other) {
        String[] names = root.resolve(one).toFile().list();
        assertThat(root.resolve(other).toFile().list()).hasSizeGreaterThan(3).containsExactlyInAnyOrder(names);
        for (String name : names) {
            assertThat(root.resolve(other).resolve(name))
                    .hasSameBinaryContentAs(root.resolve(one).resolve(name));
        }
    }

    private void assertRepeatsNothing(Function<OutputFolder, Consumer<Executor>> work) {
        run("unbroken", UNLIMITED, work);
        int parts = computed;
        for (int most : new int[] {1, 3, 4}) {
            run("broken", most, work);
        }
        run("broken", UNLIMITED, work);
        assertThat(computed).isEqualTo(parts - 8).isPositive();
        assertSameFiles("unbroken", "broken");
        assertThat(notes).isNotEmpty().allMatch(note -> note.contains("carrying on"));
    }

    @Test
    void fitsAndTheirBootstrapCarryOn() {
        assertRepeatsNothing(
                folder -> executor -> fit(study(2), PLAN.withCrossValidation(2).withBootstrap(20), executor, folder));
    }

    @Test
    void recoveryCarriesOn() {
        var plan = new RecoveryPlan(PLAN.models(), Search.DEFAULT, 6, List.of(), 0.85);
        assertRepeatsNothing(folder -> executor -> new RecoverModels(study(2), plan).run(executor, folder));
    }

    private static Study inOrder() {
        StimulusSet set = Simulated.set(1, 2, 5, 5);
        return Simulated.study(Stream.of("one", "two")
                .map(name -> {
                    RandomGenerator random = Seed.DEFAULT.with(name).random();
                    Trials trials = Trials.inRandomOrder(set, 40, random);
                    int[] responses = IntStream.of(trials.label())
                            .map(k -> random.nextInt(5) == 0 ? 1 - k : k)
                            .toArray();
                    return new Unit(name, List.of(), set, trials.answering(responses));
                })
                .toList());
    }

    @Test
    void learnersFitsCarryOn() {
        FitPlan plan =
                PLAN.withModels("sustain", "rxl2", "gcm").withCrossValidation(2).withBootstrap(2);
        assertRepeatsNothing(folder -> executor -> fit(inOrder(), plan, executor, folder));
    }

    @Test
    void learnersRecoveryCarriesOn() {
        var plan = new RecoveryPlan(List.of("delta", "rxl1", "gcm"), Search.DEFAULT, 3, List.of(), 0.85);
        assertRepeatsNothing(folder -> executor -> new RecoverModels(inOrder(), plan).run(executor, folder));
    }

    @Test
    void otherInputsOrSettingsStartAfresh() {
        List<FitStudy> others = List.of(
                new FitStudy(study(3), PLAN),
                new FitStudy(study(2), PLAN.withSearch(Search.DEFAULT.with(new Seed(1)))),
                new FitStudy(study(2), PLAN.withSearch(Search.DEFAULT.with(Search.Counting.PAPER))),
                new FitStudy(study(2), PLAN.withModels("gcm:c=2", "pbi")));
        for (FitStudy other : others) {
            notes.clear();
            run("out", 1, folder -> executor -> fit(study(2), PLAN, executor, folder));
            run("out", UNLIMITED, folder -> executor -> fit(other.study(), other.plan(), executor, folder));
            assertThat(computed).isEqualTo(2);
            assertThat(notes).singleElement().asString().startsWith("Starting afresh");
        }
    }

    @Test
    void otherFoldsKeepTheFitsButNotTheCrossValidation() {
        run("out", 3, folder -> executor -> fit(study(2), PLAN.withCrossValidation(2), executor, folder));
        run("out", UNLIMITED, folder -> executor -> fit(study(2), PLAN.withCrossValidation(3), executor, folder));
        assertThat(computed).isEqualTo(2);
        assertThat(notes).map(note -> note.split(":", 2)[0]).containsExactly("Fitting", "Starting afresh");
    }

    @Test
    void aShortRunWritesNothing() {
        Path directory = root.resolve("work");
        var executor = new Resumable(Threads.allCores(), directory, this, Duration.ofDays(1));
        assertThat(new FitStudy(study(2), PLAN).run(executor).results()).hasSize(4);
        assertThat(directory).doesNotExist();
    }

    @Test
    @Timeout(30)
    void aResultIsWrittenWithoutWaitingForTheNext() {
        Path file = root.resolve("journal");
        var journal = new Journal<>(file, Seed.class);
        try (var recorder = new Recorder<>(() -> journal, 0, System.nanoTime())) {
            recorder.add(Seed.DEFAULT);
            while (file.toFile().length() == 0 && !Thread.currentThread().isInterrupted()) {
                LockSupport.parkNanos(1_000_000);
            }
        }
        assertThat(journal.replay(_ -> {})).isOne();
    }

    @Test
    void workThatCannotBeRecordedStopsTheRun() throws IOException {
        Path notADirectory = Files.createFile(root.resolve("file"));
        assertThatThrownBy(() -> new FitStudy(study(2), PLAN).run(stoppingAfter(UNLIMITED, notADirectory)))
                .isInstanceOf(UncheckedIOException.class);
    }

    @Test
    void aFingerprintGoesByValue() {
        record Names(List<List<String>> names) implements Executor.Job<Seed> {
            @Override
            public Seed run(int part) {
                return Seed.DEFAULT;
            }
        }
        List<String> one = List.of("a", "b");
        String shared = Fingerprint.of(new Names(List.of(one, one)), 1);
        assertThat(Fingerprint.of(new Names(List.of(one, new ArrayList<>(one))), 1))
                .isEqualTo(shared);
        assertThat(List.of(
                        Fingerprint.of(new Names(List.of(one, one)), 2),
                        Fingerprint.of(new Names(List.of(one, List.of("ab"))), 1),
                        Fingerprint.of(new Names(List.of(List.of("a"), List.of("b", "a", "b"))), 1)))
                .doesNotContain(shared);
    }

    @Test
    void chainsCarryOnToTheSameDraws() {
        StimulusSet set = Simulated.set(1, 2, 4, 4);
        Study people = Simulated.study(IntStream.range(0, 2)
                .mapToObj(s -> new Unit("s" + s, List.of(), set, Trials.inRandomOrder(set, 8, new Seed(s).random())))
                .toList());
        var job = new FitPopulation(
                people,
                PopulationPlan.of(List.of(Model.parse("pbi"), Model.parse("delta")))
                        .withBudget(40));
        List<Posterior> whole = job.run(Threads.allCores());
        assertThatThrownBy(() -> job.run(stoppingAfter(6, root))).isInstanceOf(CancellationException.class);
        List<Posterior> resumed = job.run(stoppingAfter(UNLIMITED, root));
        assertThat(computed).isEqualTo(2);
        for (int m = 0; m < whole.size(); m++) {
            assertThat(Arrays.deepEquals(
                            resumed.get(m).population(), whole.get(m).population()))
                    .isTrue();
            assertThat(Arrays.deepEquals(resumed.get(m).people(), whole.get(m).people()))
                    .isTrue();
        }
    }
}
