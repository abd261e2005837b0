package org.roamkit.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.roamkit.numeric.Normal;
import org.roamkit.numeric.Seed;

class PopulationCommandTest {
    @TempDir
    Path dir;

    private Path out;

    /** Simulated boundaries on a feature with mean 10 and SD 2. Per SD, its weight is 0.4 under load and else 1.2. */
    @BeforeEach
    void simulate() throws IOException {
        out = dir.resolve("out");
        double[] z = {-1.4, -0.2, 0.2, 1.4};
        RandomGenerator random = Seed.DEFAULT.random();
        var rows = new StringBuilder("subject,group,trial,stimulus,response\n");
        for (int s = 0; s < 20; s++) {
            double weight = (s < 10 ? 0.4 : 1.2) + 0.25 * random.nextGaussian();
            double threshold = (s % 10 - 4.5) / 10;
            for (int trial = 0; trial < 80; trial++) {
                boolean isA = random.nextDouble() < Normal.cdf(weight * z[trial % 4] - threshold);
                rows.append("s" + s + (s < 10 ? ",load," : ",<none>,") + (trial + 1) + "," + trial % 4
                        + (isA ? ",A\n" : ",B\n"));
            }
        }
        Files.createDirectory(dir.resolve("study"));
        Files.writeString(
                dir.resolve("study/stimuli.csv"), "stimulus,category,x\n0,B,7.2\n1,B,9.6\n2,A,10.4\n3,A,12.8\n");
        Files.writeString(dir.resolve("study/responses.csv"), rows);
    }

    private Object[] command(String options) {
        return Stream.concat(Stream.of("population", dir.resolve("study"), "--out", out), Stream.of(options.split(" ")))
                .toArray();
    }

    private Map<String, String> row(String quantity, String parameter) {
        return Run.rows(out.resolve("population.csv")).stream()
                .filter(row -> row.get("quantity").equals(quantity)
                        && row.get("parameter").equals(parameter))
                .findFirst()
                .orElseThrow();
    }

    private static double number(Map<String, String> row, String column) {
        return Double.parseDouble(row.get(column));
    }

    @Test
    void findsTheParameterThatDiffersAndTheModelThatIsTrue() throws IOException {
        String printed = Run.ok(command("--models pbi,guess,glc --condition group"));
        assertThat(printed)
                .startsWith("The model \"linear boundary\" predicts left-out trials clearly better than \"guessing\"")
                .contains(
                        "differ in b.x, but not clearly in t.",
                        "b.x is higher in group <none> than in load",
                        "t also depends on b.x",
                        "glc is the same model as pbi");

        Map<String, String> difference = row("difference", "b.x");
        assertThat(difference.keySet())
                .startsWith("model,quantity,parameter,condition,subject,estimate,posterior_sd,lower,upper,rhat,ess"
                        .split(","));
        assertThat(difference).containsEntry("condition", "load - <none>").containsEntry("clear", "true");
        assertThat(-0.8).isBetween(number(difference, "lower"), number(difference, "upper"));
        assertThat(number(difference, "value_median")).isCloseTo(number(difference, "estimate") / 2, within(0.01));

        List<Map<String, String>> draws = Run.rows(out.resolve("draws.csv"));
        assertThat(draws.getLast()).containsEntry(".chain", "4").containsEntry(".draw", "" + draws.size());
        assertThat(draws.stream()
                        .mapToDouble(draw -> number(draw, "pbi:sd[t]"))
                        .average()
                        .orElseThrow())
                .isCloseTo(number(row("sd", "t"), "estimate"), within(0.01));

        // Guessing at a rate near a half gives each of 1,600 trials about ln 0.5.
        assertThat(number(Run.rows(out.resolve("comparison.csv")).getLast(), "elpd_loo") / 1600)
                .isCloseTo(Math.log(0.5), within(0.03));
        assertThat(Files.readString(out.resolve("report.html")))
                .contains("Priors and posteriors", "&lt;none&gt;", "Normal(0, 2.5)")
                .doesNotContain("<none>", "Could not be drawn");
    }

    @Test
    void repeatsAtAnyThreadCountAndKeepsThePriorsThatItWasGiven() throws IOException {
        String options = "--models pbi --no-report --prior-mean t=3,0.01 --prior-sd 1.5 --threads ";
        assertThat(Run.ok(command(options + 1)))
                .contains("the average person has", "The prior influences the mean of t");
        assertThat(number(row("mean", "t"), "estimate")).isCloseTo(3, within(0.02));
        assertThat(Files.readString(out.resolve("run.json")))
                .containsPattern("(?s)\"t\".{1,20}\"mean_centre\" ?: ?3.*\"sd_scale\" ?: ?1.5");
        String before = Files.readString(out.resolve("population.csv")) + Files.readString(out.resolve("checks.csv"));
        Run.ok(command(options + 3));
        assertThat(Files.readString(out.resolve("population.csv")) + Files.readString(out.resolve("checks.csv")))
                .isEqualTo(before);
    }

    @Test
    void theReportMarksAPersonWhomTheModelDoesNotDescribe() throws IOException {
        // No straight boundary gives A to the outer two stimuli and B to the inner two.
        var rows = new StringBuilder();
        for (int trial = 0; trial < 80; trial++) {
            rows.append("odd,load," + (trial + 1) + "," + trial % 4 + (trial % 4 % 3 == 0 ? ",A\n" : ",B\n"));
        }
        Files.writeString(dir.resolve("study/responses.csv"), rows, StandardOpenOption.APPEND);
        Run.ok(command("--models pbi"));
        assertThat(Files.readString(out.resolve("report.html"))).contains(">odd *<", ">s0<");
    }

    @Test
    void chainsThatDoNotConvergeMakeNoClaim() throws IOException {
        String printed = Run.ok(command("--models pbi,delta --condition group --budget 20"));
        assertThat(printed)
                .startsWith("The models cannot be compared")
                .contains("nothing can be concluded", "--budget");
        assertThat(printed + Files.readString(out.resolve("report.html")))
                .doesNotContain("differ in", "is higher", "clearly", "average person");
        assertThat(row("difference", "b.x")).containsEntry("converged", "false").containsEntry("clear", "");
    }

    @Test
    void blocksOfTheSamePeopleAreConditionsWithinThem() {
        Run.ok(command("--models pbi --blocks 40 --condition block --budget 20 --no-report"));
        assertThat(row("difference", "t")).containsEntry("condition", "2 - 1");
        assertThat(number(row("sd_subject", "b.x"), "estimate")).isPositive();
    }

    @Test
    void refusesWhatHasNoPopulation() {
        assertThat(Run.refused(command("--models pbi --where subject=s1"))).contains("at least two subjects");
        assertThat(Run.refused(command(
                        "--models pbi --condition group --where subject=s1 --where subject=s2 --where subject=s15")))
                .contains("only one person, \"s15\"");
        assertThat(Run.refused(command("--models pbi,rxm1"))).contains("fitted exemplar");
        assertThat(Run.refused(command("--models pbi --prior-mean 1"))).contains("takes 2 numbers");
        assertThat(Run.refused(command("--models pbi --prior-sd b.y=1"))).contains("did you mean b.x?");
        assertThat(out.resolve("population.csv")).doesNotExist();
    }

    @Test
    void leavesAUsersOwnFileAlone() throws IOException {
        Path own = Files.writeString(Files.createDirectory(out).resolve("draws.csv"), "mine");
        assertThat(Run.refused(command("--models pbi"))).contains("draws.csv");
        assertThat(own).hasContent("mine");
    }
}
