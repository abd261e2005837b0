package org.roamkit.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.roamkit.fit.TypicalObserver;
import org.roamkit.io.StudyReader;
import org.roamkit.model.Model;
import org.roamkit.model.Replay;
import org.roamkit.numeric.Seed;
import org.roamkit.study.Stimulus;
import org.roamkit.study.Study;
import org.roamkit.study.Unit;

/** From an experiment file to a study that needs no options. */
class SimulatedExperimentTest {
    @TempDir
    Path folder;

    private Path simulate(String toml, String model) throws IOException {
        Path out = folder.resolve("study");
        Run.ok(
                "simulate",
                Files.writeString(folder.resolve("experiment.toml"), toml),
                "--model",
                model,
                "--subjects",
                2,
                "--out",
                out);
        return out;
    }

    @Test
    void eachSubjectHasTheirOwnStimuliAndWasTaughtOnlyThoseWithFeedback() throws IOException {
        Path out = simulate("""
                stimuli = "information-integration"
                block_trials = 20
                phases = [{name = "learning", blocks = 2}, {name = "transfer", blocks = 1, feedback = "none"}]
                """, "pbi");
        Study study = new StudyReader().read(out);
        assertThat(study.notes()).first().asString().contains("the trials of phase transfer are fitted");
        assertThat(study.units()).hasSize(2).allSatisfy(unit -> {
            assertThat(unit.set().features()).containsExactly("frequency", "orientation");
            assertThat(unit.set().stimuli())
                    .hasSize(60)
                    .allMatch(each -> each.id().startsWith(unit.subject() + "-"));
            assertThat(unit.set().stimuli()).filteredOn(Stimulus::isTrained).hasSize(40);
            assertThat(unit.marked()).isEqualTo(20);
            assertThat(unit.accuracy()).isGreaterThan(0.6);
        });
        assertThat(new StudyReader().withLearning(true).read(out).units())
                .allMatch(unit ->
                        unit.trials().total() == 60 && unit.trials().feedback().cardinality() == 40);
    }

    /** Replaying the written trials must give the probabilities that made the responses, which here are 0 or 1. */
    @ParameterizedTest
    @ValueSource(strings = {"stimuli = 'rule-based'", "stimuli = 'shepard'\nsets = ['type1']"})
    void aLearnerIsTaughtTheFeedbackThatTheStudyRecords(String stimuli) throws IOException {
        String spec = "delta:rate=0.5:phi=1e9";
        Path out = simulate(stimuli + "\nblocks = 1\nrepeats = 0\nconditions.unsure.feedback_validity = 0.7", spec);
        assertThat(Run.rows(out.resolve("responses.csv")))
                .allMatch(row -> "unsure".equals(row.get("condition")))
                .filteredOn(row -> !Objects.equals(row.get("category"), row.get("true_category")))
                .hasSizeBetween(35, 85);
        assertThat(new StudyReader().read(out).units())
                .allMatch(unit -> unit.trials().total() == 100);
        Model model = Model.parse(spec);
        for (Unit unit : new StudyReader().withLearning(true).read(out).units()) {
            double[][] logP = new Replay(
                            model, unit, new TypicalObserver(model, unit.set()).draw(0.85, Seed.DEFAULT.random()))
                    .logProbabilities();
            assertThat(IntStream.range(0, 100))
                    .allMatch(row -> logP[row][unit.trials().response()[row]] > -1);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"1", "0.8"})
    void someoneWhoLeftAfterOneTrialDoesNotStopTheStudy(String validity) throws IOException {
        Path responses = simulate(
                        "stimuli = 'rule-based'\nblocks = 1\nconditions = {a = {}, b = {}}\nfeedback_validity = "
                                + validity,
                        "pbi")
                .resolve("responses.csv");
        List<String> lines = new ArrayList<>(Files.readAllLines(responses));
        lines.subList(2, 101).clear();
        Study study = new StudyReader().read(Files.write(responses, lines));
        assertThat(study.units()).map(Unit::subject).containsExactly("sim02", "sim03", "sim04");
        assertThat(study.notes()).anyMatch(note -> note.contains("sim01"));
    }

    @Test
    void phasesThatLeaveADoubtAreAskedAbout() throws IOException {
        Path out = simulate(
                "stimuli = 'shepard'\nphases = [{name = 'practice', blocks = 1}, {name = 'main', blocks = 1}]", "gcm");
        assertThat(Run.refused("check", out)).contains("the phases are main and practice");
    }

    @Test
    void theFilesSeedHoldsUnlessOneIsTyped() throws IOException {
        Path out = simulate("stimuli = 'rule-based'\nseed = 5\nblocks = 1", "pbi");
        Path typed = folder.resolve("typed");
        Run.ok("simulate", "rule-based", "--blocks", 1, "--seed", 5, "--model", "pbi", "--subjects", 2, "--out", typed);
        assertThat(typed.resolve("stimuli.csv")).hasSameTextualContentAs(out.resolve("stimuli.csv"));
    }

    @Test
    void stimuliAndRecoverTakeDistributions() {
        assertThat(Run.ok(
                        "stimuli",
                        Run.ROOT.resolve("examples/gratings/experiment.toml"),
                        "--format",
                        "svg",
                        "--out",
                        folder))
                .contains("The best possible accuracy is 95.1%");
        assertThat(folder.resolve("sheets/scatter-rule-based.svg")).exists();
        assertThat(Run.ok(
                        "recover",
                        "rule-based",
                        "--models",
                        "pbi,guess",
                        "--simulations",
                        1,
                        "--no-report",
                        "--out",
                        folder.resolve("recover")))
                .contains("With 1 trial a stimulus");
    }
}
