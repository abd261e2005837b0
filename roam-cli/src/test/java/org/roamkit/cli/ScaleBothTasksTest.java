package org.roamkit.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.roamkit.io.OutputFolder;
import org.roamkit.io.SpaceFile;
import org.roamkit.numeric.Seed;
import org.roamkit.results.Columns;
import org.roamkit.results.Provenance;
import org.roamkit.results.StudyTables;
import org.roamkit.stimulus.Design;
import org.roamkit.study.StimulusSet;
import org.roamkit.table.ReadOptions;
import org.roamkit.task.Observer;
import org.roamkit.task.Protocol;
import org.roamkit.task.Schedule;
import org.roamkit.task.Task;

/** The paper's first analysis, on ten simulated subjects who do both tasks. */
class ScaleBothTasksTest {
    private static final StimulusSet SET =
            Design.builtIn("experiment1").orElseThrow().sets().getFirst();

    private static double distance(int one, int other) {
        double[] x = SET.stimuli().get(one).features();
        double[] y = SET.stimuli().get(other).features();
        return Math.sqrt(IntStream.range(0, x.length)
                .mapToDouble(at -> Math.pow(x[at] - y[at], 2))
                .sum());
    }

    /** Perceives distances on a scale of 0 to 8, with one step of noise. */
    private static Observer observer(Task task) {
        double step = IntStream.range(0, 400)
                        .mapToDouble(at -> distance(at / 20, at % 20))
                        .max()
                        .orElseThrow()
                / 8;
        return (trial, random) -> {
            int[] shown = trial.stimuli();
            double left = distance(shown[0], shown[1]) / step + random.nextGaussian();
            if (task == Task.PAIRS) {
                return Math.clamp(Math.round(9 - left), 1, 9);
            }
            return left < distance(shown[1], shown[2]) / step ? Task.LEFT : Task.RIGHT;
        };
    }

    private static void simulate(Path study) {
        try (var folder = new OutputFolder(study)) {
            var tables = new StudyTables(folder, List.of(SET), StudyTables.Layout.PLAIN);
            for (Task task : List.of(Task.PAIRS, Task.TRIADS)) {
                var schedule = new Schedule(SET, Protocol.of(task), Seed.DEFAULT);
                try (var table = tables.trials(task, List.of(Columns.SIMULATED))) {
                    for (int number = 1; number <= 10; number++) {
                        String subject = "s" + number;
                        Seed seed = Seed.DEFAULT.with(subject).with(task.name());
                        schedule.run(observer(task), seed).forEach(answer -> table.row(subject, "", SET, answer, true));
                    }
                }
            }
            tables.close();
            folder.commit(new Provenance("simulate", Seed.DEFAULT, Map.of(), List.of()));
        }
    }

    @Test
    void bothTasksRecoverTheDesignAndAgree(@TempDir Path study) throws IOException {
        simulate(study);
        Path out = study.resolve("scaled");
        assertThat(Run.ok("scale", study, "--target", study, "--out", out)).contains("simulated", "paired t(9)");
        assertThat(Run.rows(out.resolve("summary.csv"))).hasSize(20).allSatisfy(row -> {
            assertThat(Double.parseDouble(row.get("p"))).isLessThan(0.005);
            assertThat(row).containsEntry("simulated", "true");
        });
        Map<String, String> pooled = Run.rows(out.resolve("agreement.csv")).getLast();
        assertThat(pooled).containsEntry("subject", "pooled");
        assertThat(Double.parseDouble(pooled.get("correlation"))).isGreaterThan(0.9);
        assertThat(Files.readString(out.resolve("space-pairs.csv")))
                .isEqualTo(Files.readString(out.resolve("space.csv")));
        assertThat(SpaceFile.read(out.resolve("space-triads.csv"), ReadOptions.DETECT)
                        .place(SET, "s10")
                        .features())
                .isEqualTo(SET.features());
    }
}
