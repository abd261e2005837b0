package org.roamkit.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.roamkit.cli.SimulatedLearnersTest.SHEPARD;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.roamkit.io.StudyReader;
import org.roamkit.model.Replay;
import org.roamkit.results.SavedFits;
import org.roamkit.results.SavedObserver;
import org.roamkit.study.Trials;
import org.roamkit.study.Unit;

/** {@code roam predict} from what {@code roam learn} saved. */
class PredictedLearnersTest {
    private static final Path FORMAT_2 = Run.ROOT.resolve("roam-cli/src/test/resources/fits-format-2");

    @TempDir
    Path dir;

    private List<Map<String, String>> predict(Path fits, Path stimuli) {
        Run.ok("predict", fits, "--stimuli", stimuli, "--out", dir.resolve("predict"));
        return Run.rows(dir.resolve("predict/predictions.csv"));
    }

    private static double[] ofFirstCategory(Stream<Map<String, String>> rows) {
        return rows.filter(row -> row.get("category").equals("A"))
                .mapToDouble(row -> Double.parseDouble(row.get("predicted")))
                .toArray();
    }

    /** Each subject does two sets, and then a test without feedback, whose predictions are those after training. */
    @ParameterizedTest
    @ValueSource(strings = {"--score=phase=test", "--joint", "--pool"})
    void aLearnerAnswersAsItDidInTheTestThatFollowedItsTraining(String option) throws IOException {
        Path study = dir.resolve("study");
        Run.ok(
                "simulate",
                SHEPARD,
                "--set=type2,type4",
                "--model=alcove",
                "--subjects=2",
                "--blocks=2",
                "--block-trials=12",
                "--trials=1",
                "--out",
                study);
        Path responses = study.resolve("responses.csv");
        Files.writeString(
                responses, Files.readString(responses).replace("sim03", "sim01").replace("sim04", "sim02"));
        StudyReader reader = new StudyReader().withLearning(true).withPool(option.equals("--pool"));
        List<Unit> units = reader.read(study).units();
        Path fits = dir.resolve("fits");
        Run.ok("learn", study, option, "--models=learners,gcm", "--no-report", "--out", fits);
        List<Map<String, String>> predicted = predict(fits, study.resolve("stimuli.csv"));

        assertThat(predicted).hasSize(units.size() * 7 * 8 * 2);
        for (SavedObserver saved : SavedFits.read(fits).observers()) {
            Unit unit = units.stream()
                    .filter(each -> each.subject().equals(saved.subject())
                            && each.set().name().equals(saved.set().name()))
                    .findFirst()
                    .orElseThrow();
            Trials trials = unit.trials();
            double[] expected = new double[8];
            new Replay(saved.model(), unit, saved.parameters())
                    .run((row, logP, _) -> expected[trials.stimulus()[row]] += trials.feedback()
                                    .get(row)
                            ? 0
                            : Math.exp(logP[0]) / trials.timeline().people().size());
            assertThat(ofFirstCategory(predicted.stream()
                            .filter(row -> List.of(row.get("subject"), row.get("set"), row.get("model"))
                                    .equals(List.of(
                                            saved.subject(),
                                            saved.set().name(),
                                            saved.model().spec())))))
                    .containsExactly(expected, within(1e-9));
        }
    }

    /** With one feature, u = (2x - 1, 1). Taught A at x = 0, w = (-1, 1) / 4; and then B at x = 1, w = (-2, 0) / 4. */
    private static double deltaAtTwo(int lived) {
        double output = lived == 1 ? -0.5 : -1.5;
        return 1 / (1 + Math.exp(-2 * output));
    }

    @Test
    void aFitToOneBlockAnswersAsAtThatBlocksEnd() throws IOException {
        Path trials = Files.writeString(
                dir.resolve("trials.csv"), "block,trial,x,category,response\n1,1,10,A,A\n2,2,20,B,B\n");
        Path fits = dir.resolve("fits");
        Run.ok(
                "learn",
                trials,
                "--features=x",
                "--by=block",
                "--models=delta:rate=0.5:phi=1",
                "--no-report",
                "--out",
                fits);
        Path stimuli = Files.writeString(dir.resolve("new.csv"), "stimulus,x\nn1,30\n");
        assertThat(ofFirstCategory(predict(fits, stimuli).stream()))
                .containsExactly(new double[] {deltaAtTwo(1), deltaAtTwo(2)}, within(1e-12));
    }

    @Test
    void savedFitsOfFormatTwoStillPredict() throws IOException {
        Path stimuli = Files.writeString(dir.resolve("new.csv"), "stimulus,x\nn1,30\n");
        // The exemplars are 20 and 10 away, and the first was shown three times as often.
        double first = 3 * Math.exp(-2);
        assertThat(ofFirstCategory(predict(FORMAT_2, stimuli).stream()))
                .containsExactly(
                        new double[] {deltaAtTwo(2), (deltaAtTwo(1) + deltaAtTwo(2)) / 2, first / (first + Math.exp(-1))
                        },
                        within(1e-12));
    }

    @ParameterizedTest
    @ValueSource(strings = {"\"stimuli\" : \"0 7\"", "\"stimuli\" : \"0\"", "\"stimuli\" : \"0 b\""})
    void aDamagedTrainingIsRefused(String damage) throws IOException {
        String saved = Files.readString(FORMAT_2.resolve("fits.json"));
        Path fits = Files.writeString(dir.resolve("fits.json"), saved.replace("\"stimuli\" : \"0 1\"", damage));
        Path stimuli = Files.writeString(dir.resolve("new.csv"), "stimulus,x\nn1,30\n");
        assertThat(Run.refused("predict", fits, "--stimuli", stimuli, "--out", dir.resolve("out")))
                .contains("not as Roam wrote it");
    }
}
