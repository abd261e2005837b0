package org.roamkit.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.roamkit.cli.SimulatedLearnersTest.SHEPARD;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code roam recover} with models that learn. */
class RecoveredLearnersTest {
    @TempDir
    Path out;

    private String recover(Object study, String options) {
        return Run.ok(Stream.concat(Stream.of("recover", study, "--out", out), Stream.of(options.split(" ")))
                .toArray());
    }

    private double share(String generating, String fitted) {
        return Run.rows(out.resolve("confusion.csv")).stream()
                .filter(row -> row.get("generating").equals(generating)
                        && row.get("fitted").equals(fitted))
                .mapToDouble(row -> Double.parseDouble(row.get("share")))
                .findFirst()
                .orElseThrow();
    }

    private double[] nll(String fitted) {
        return Run.rows(out.resolve("simulations.csv")).stream()
                .filter(row -> row.get("fitted").equals(fitted))
                .mapToDouble(row -> Double.parseDouble(row.get("nll")))
                .toArray();
    }

    @Test
    void oneTraceTwoAndAllAreToldApart() {
        recover(
                Run.ROOT.resolve("examples/exceptions"),
                "--models rxl1,rxl2,recency --accuracy 0.7 --simulations 20 --no-report");
        Stream.of("rxl1", "rxl2", "recency")
                .forEach(model -> assertThat(share(model, model)).isGreaterThan(0.5));
    }

    @Test
    void aLearnerAndARivalThatDoesNotLearnAreToldApartInTheStudysOwnOrders() throws IOException {
        recover(SHEPARD, "--set type4 --models alcove,gcm --simulations 12");
        assertThat(share("alcove", "alcove")).isGreaterThan(0.5);
        assertThat(share("gcm", "gcm")).isGreaterThan(0.5);
        assertThat(Files.readString(out.resolve("report.html")))
                .contains("in the same order, with the same feedback")
                .doesNotContain("coefficient included");
    }

    /** A learner who never learns has an nll of ln 2 for each trial that is scored. */
    @Test
    void theTrialsAreThoseThatWereAskedFor() throws IOException {
        String idle = "delta:rate=0:phi=1";
        String options = "--models " + idle + " --simulations 1 --no-report";
        recover(SHEPARD, options);
        assertThat(nll(idle)).containsExactly(new double[] {128 * Math.log(2)}, within(1e-9));
        recover(SHEPARD, options + " --score block=7,8");
        assertThat(nll(idle)).containsExactly(new double[] {32 * Math.log(2)}, within(1e-9));
        recover(SHEPARD, options + " --trials 3,5");
        assertThat(nll(idle)).containsExactly(new double[] {24 * Math.log(2), 40 * Math.log(2)}, within(1e-9));
        Path stimuli = Files.writeString(out.resolve("design.txt"), "stimulus,category,x\na,A,0\nb,B,1\nc,,2\n");
        recover(stimuli, options);
        assertThat(nll(idle)).containsExactly(new double[] {3 * 16 * Math.log(2)}, within(1e-9));
    }

    @Test
    void aFewSimulationsGiveNoCorrelation() {
        recover(SHEPARD.resolve("stimuli.csv"), "--set type1 --models delta --simulations 4 --no-report");
        assertThat(Run.rows(out.resolve("recovery-summary.csv")))
                .hasSize(2)
                .allMatch(row -> row.get("correlation").isEmpty());
    }

    @Test
    void whatCannotBeSimulatedIsRefused() {
        assertThat(Run.refused(
                        "recover", SHEPARD, "--models", "delta", "--trials", 4, "--score", "block=1", "--out", out))
                .contains("no --trials");
        assertThat(Run.refused("recover", "experiment2", "--models", "delta", "--trials", 100_000, "--out", out))
                .contains("a million trials");
    }
}
