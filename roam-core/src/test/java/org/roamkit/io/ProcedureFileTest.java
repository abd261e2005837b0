package org.roamkit.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.hipparchus.stat.correlation.Covariance;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.roamkit.InputException;
import org.roamkit.numeric.Seed;
import org.roamkit.results.StudyTables;
import org.roamkit.study.StimulusSet;
import org.roamkit.task.Answer;
import org.roamkit.task.FeedbackMode;
import org.roamkit.task.Phase;
import org.roamkit.task.Procedure;
import org.roamkit.task.Timing;
import org.roamkit.task.Trial;

class ProcedureFileTest {
    @TempDir
    Path folder;

    private Procedure read(String toml) throws IOException {
        Path file = Files.writeString(folder.resolve("experiment.toml"), toml);
        return ProcedureFile.open(file.toString(), new ProcedureFile.Choices(null, null, null))
                .procedure(source -> DesignSource.open(source, null), FeedbackMode.BOTH);
    }

    private static List<Trial> trials(Procedure.Group group, String subject) {
        return group.schedule().run((_, _) -> 0, Seed.DEFAULT.with(subject)).stream()
                .map(Answer::trial)
                .toList();
    }

    /** The values were taken from release 0.1.0. */
    @Test
    void aStudyBegunUnderTheFirstReleaseKeepsItsSettingsAndSequences() throws IOException {
        Procedure procedure = read("stimuli = 'experiment1'\nsets = ['fish']\nmax_training_blocks = 2\nsample = 9");
        assertThat(procedure.settings())
                .isEqualTo(Map.of(
                        "seed",
                        "2003",
                        "block_trials",
                        "100",
                        "repeats",
                        "7",
                        "sample",
                        "9",
                        "stimulus_ms",
                        "2000",
                        "blank_ms",
                        "2000",
                        "criterion",
                        "0.85",
                        "max_training_blocks",
                        "2",
                        "feedback",
                        "both"));
        List<Trial> trials = trials(procedure.groups().getFirst(), "s1");
        assertThat(trials).hasSize(263);
        assertThat(trials.stream()
                        .map(each ->
                                List.of(each.phase(), each.block(), each.number(), each.stimuli()[0], each.category()))
                        .toList()
                        .hashCode())
                .isEqualTo(-1050289680);
    }

    @Test
    void aKeyIsTakenFromThePhaseTheConditionTheTaskOrTheTop() throws IOException {
        Procedure procedure = read("""
                stimuli = "shepard"
                sets = ["type2", "type4"]
                block_trials = 16
                blank_ms = 100
                feedback = "screen"
                categorization.fixation_ms = 300
                conditions.slow.blank_ms = 900
                conditions.fast = { stimuli = "rule-based", response_ms = 800 }
                [[phases]]
                blocks = 2
                [[phases]]
                blocks = 1
                feedback = false
                blank_ms = 50
                [[phases]]
                blocks = 1
                block_trials = 8
                feedback = true
                """);
        assertThat(procedure.groups())
                .map(each -> each.condition() + " " + each.schedule().set().name())
                .containsExactly("fast rule-based", "slow type2", "slow type4");
        assertThat(procedure
                        .groups()
                        .getFirst()
                        .schedule()
                        .protocol()
                        .phases()
                        .getFirst()
                        .timing())
                .isEqualTo(new Timing(300, 0, 800, 750, 100, true));
        Procedure.Group slow = procedure.groups().getLast();
        assertThat(slow.schedule().protocol().phases())
                .map(Phase::name, Phase::feedback, phase -> phase.timing().blankMs())
                .containsExactly(
                        tuple("training", FeedbackMode.SCREEN, 900),
                        tuple("test", FeedbackMode.NONE, 50),
                        tuple("training", FeedbackMode.SCREEN, 900));
        assertThat(trials(slow, "s1").stream()
                        .map(each -> each.phase() + each.block() + each.hasFeedback())
                        .distinct())
                .containsExactly("training1true", "training2true", "test1false", "training3true");
        assertThat(StudyTables.Layout.of(List.of(procedure.settings())))
                .isEqualTo(StudyTables.Layout.of(procedure))
                .isEqualTo(new StudyTables.Layout(true, true, false));
    }

    @Test
    void everyTrialHasANewStimulusFromItsCategorysDistribution() throws IOException {
        Procedure.Group group = read("stimuli = 'information-integration'\nblocks = 100\nrepeats = 1")
                .groups()
                .getFirst();
        List<Trial> all = trials(group, "s1");
        List<Trial> drawn = all.stream().filter(Trial::isDrawn).toList();
        assertThat(all).hasSize(10_200);
        assertThat(drawn.subList(0, 100))
                .filteredOn(each -> each.category() == 0)
                .hasSize(50);
        assertThat(drawn.stream().map(each -> Arrays.toString(each.drawn())).distinct())
                .hasSize(10_000);
        assertThat(trials(group, "s1").get(777).drawn())
                .isEqualTo(all.get(777).drawn())
                .isNotEqualTo(trials(group, "s2").get(777).drawn());

        double[][] ofA = drawn.stream()
                .filter(each -> each.trueCategory() == 0)
                .map(Trial::drawn)
                .toArray(double[][]::new);
        double[][] covariance = new Covariance(ofA).getCovarianceMatrix().getData();
        // Each bound is about four standard errors.
        assertThat(Arrays.stream(ofA).mapToDouble(point -> point[0]).average().orElseThrow())
                .isCloseTo(9.2, within(0.1));
        assertThat(Arrays.stream(ofA).mapToDouble(point -> point[1]).average().orElseThrow())
                .isCloseTo(51, within(0.75));
        assertThat(Math.sqrt(covariance[0][0])).isCloseTo(1.8, within(0.07));
        assertThat(Math.sqrt(covariance[1][1])).isCloseTo(13, within(0.5));
        assertThat(covariance[0][1] / Math.sqrt(covariance[0][0] * covariance[1][1]))
                .isCloseTo(0.85, within(0.016));

        StimulusSet own = group.schedule().stimuliOf(Seed.DEFAULT.with("s1"));
        assertThat(all)
                .allMatch(each -> Arrays.equals(
                        own.stimuli().get(each.stimuli()[0]).features(),
                        each.isDrawn()
                                ? each.drawn()
                                : group.schedule()
                                        .set()
                                        .stimuli()
                                        .get(each.stimuli()[0])
                                        .features()));
    }

    @Test
    void probabilisticFeedbackChangesTheLabelsAndNotTheStimuli() throws IOException {
        String toml = "stimuli = 'shepard'\nblocks = 100\nrepeats = 0\n";
        List<Trial> sure = trials(read(toml).groups().getFirst(), "s1");
        List<Trial> unsure =
                trials(read(toml + "feedback_validity = 0.8").groups().getFirst(), "s1");
        assertThat(unsure.stream().map(each -> each.stimuli()[0]).toList())
                .isEqualTo(sure.stream().map(each -> each.stimuli()[0]).toList());
        assertThat(sure).allMatch(each -> each.category() == each.trueCategory());
        assertThat(unsure.stream()
                        .filter(each -> each.category() == each.trueCategory())
                        .count())
                .isBetween(7840L, 8160L);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            feedback = 'sreen' | line 2: no feedback "sreen"; did you mean screen?
            feedback_validity = 80 | line 2: feedback_validity is a share
            blocks = 4;criterion = 0.9 | keep one or the other
            blocks = 0;repeats = 0 | would have no trials
            fixation_ms = 1 | line 2: fixation_ms must be from 10
            stimulus_ms = 0 | line 2: stimulus_ms must be from 10
            response_ms = 900 | needs ends_with_response = true
            [[phases]];name = 'x' | say how long this phase is
            [[phases]];blocks = 1;[[phases]];blokcs = 1 | line 5: no setting "blokcs"; did you mean blocks?
            [[phases]];repeats = 1;feedback = 'tone' | give its length in blocks
            phases = ['training'] | each headed [[phases]]
            [conditions.'=a b'] | cannot be a name
            conditions = ['a', 'b'] | must be a table
            conditions.a.sets = ['typ1'] | did you mean type1?
            """)
    void aMistakeIsNamed(String lines, String message) {
        assertThatThrownBy(() -> read("stimuli = 'shepard'\n" + lines.replace(';', '\n')))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message);
    }

    @Test
    void feedbackMayBeSwitchedOnOrOffAtTheTop() throws IOException {
        assertThat(read("stimuli = 'shepard'\nfeedback = true").settings()).containsEntry("feedback", "both");
        assertThat(read("stimuli = 'shepard'\nfeedback = false").settings()).containsEntry("feedback", "none");
    }
}
