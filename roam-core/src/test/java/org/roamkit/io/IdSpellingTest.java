package org.roamkit.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.roamkit.InputException;
import org.roamkit.inference.FitPlan;
import org.roamkit.numeric.Seed;
import org.roamkit.scaling.ScalePlan;
import org.roamkit.scaling.ScaleResult;
import org.roamkit.scaling.Scaling;
import org.roamkit.scaling.SimilarityStudy;
import org.roamkit.scaling.SimilarityStudy.JudgedSet;
import org.roamkit.study.Space;
import org.roamkit.study.Stimulus;
import org.roamkit.study.StimulusSet;
import org.roamkit.study.Study;
import org.roamkit.study.Unit;
import org.roamkit.table.ReadOptions;
import org.roamkit.workflow.FitStudy;
import org.roamkit.workflow.ScaleStudy;
import org.roamkit.workflow.Threads;

/** A subject, set or stimulus is the same in every file, whichever program wrote its number. In the tables, # is the ending. */
final class IdSpellingTest {
    private static final StudyReader X =
            new StudyReader().withFeatures(List.of("x")).withColumn("stimulus", "stimulus");
    private static final String HEADER = "subject,set,session,stimulus,x,category,response\n";
    private static final String STIMULI = "set,stimulus,category,x\n5#,1#,A,1.5\n5#,2#,B,8\n6#,3#,A,2\n6#,4#,B,9\n";

    @TempDir
    Path folder;

    private Path save(String name, String text, String ending) throws IOException {
        return Files.writeString(folder.resolve(name), text.replace("#", ending));
    }

    @ParameterizedTest
    @ValueSource(strings = {".0", ".00", ".0000000e+000"})
    void trialFilesJoinAsCleanOnesDo(String ending) throws IOException {
        save("day1.csv", HEADER + "7,5,1,1,1.5,A,A\n7,5,1,2,8,B,B\n", "");
        String second = HEADER + "7#,5#,2#,1#,1.5,A,B\n7#,5#,2#,2#,8,B,B\n";
        save("day2.csv", second, "");
        List<Unit> clean = X.read(folder).units();
        save("day2.csv", second, ending);
        List<Unit> units = X.read(folder).units();
        assertThat(units).hasSize(1).usingRecursiveComparison().isEqualTo(clean);
        assertThat(units.getFirst().counts()).isDeepEqualTo(new double[][] {{1, 1}, {0, 2}});
    }

    @Test
    void aCopyThatWasSavedWithOtherSpellingsIsStillACopy() throws IOException {
        String trials = HEADER + "7#,5#,1#,1#,1.5,1#,1#\n7#,5#,1#,2#,8,2#,1#\n7#,5#,1#,2#,8,2#,2#\n".repeat(40);
        save("raw.csv", trials, "");
        save("tidy.csv", trials, ".0");
        assertThatThrownBy(() -> X.read(folder))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("has the same trials and responses as");
    }

    private static String trialsOf(String subject, String session) {
        return "%1$s,5,%2$s,1,1.5,A,A\n%1$s,5,%2$s,2,8,B,B\n".formatted(subject, session);
    }

    @Test
    void whatMayBeAThousandIsKeptApartAndNamed() throws IOException {
        save("a.csv", HEADER + trialsOf("1", "1"), "");
        save("b.csv", HEADER + trialsOf("1.000", "2"), "");
        Study study = X.read(folder);
        assertThat(study.units()).extracting(Unit::subject).containsExactly("1", "1.000");
        assertThat(study.notes()).anyMatch(note -> note.contains("kept apart"));
    }

    @Test
    void twoSpellingsInOneFileAreTwoPeopleInEveryFile() throws IOException {
        save("a.csv", HEADER + trialsOf("1", "1") + trialsOf("1.0", "1"), "");
        save("b.csv", HEADER + trialsOf("1.0", "2"), "");
        Study study = X.read(folder);
        assertThat(study.units()).extracting(Unit::subject).containsExactly("1", "1.0");
        assertThat(study.units()).extracting(unit -> unit.counts()[0][0]).containsExactly(1.0, 2.0);
        assertThat(study.notes()).anyMatch(note -> note.contains("kept apart"));

        // Here 1.0 has joined the 1 of the first file before the second shows that it has a 1 of its own.
        save("a.csv", HEADER + trialsOf("1", "1"), "");
        save("b.csv", HEADER + trialsOf("1.0", "2") + trialsOf("1", "2"), "");
        assertThatThrownBy(() -> X.read(folder))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("b.csv line 4: subject \"1\" is nearly \"1.0\"");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void responsesFindTheirStimuliWhicheverHasTheDecimals(boolean tableHasThem) throws IOException {
        String listed = tableHasThem ? ".0" : "";
        save("stimuli.csv", STIMULI, listed);
        for (String responses : List.of(
                "subject,set,stimulus,response\np,5#,1#,A\np,5#,2#,B\np,5#,2#,A\n",
                "subject,stimulus,response\np,1#,A\np,2#,B\np,2#,A\n")) {
            save("responses.csv", responses, tableHasThem ? "" : ".0");
            List<Unit> units = new StudyReader().read(folder).units();
            assertThat(units).extracting(unit -> unit.set().name()).containsExactly("5" + listed);
            assertThat(units.getFirst().counts()).isDeepEqualTo(new double[][] {{1, 0}, {1, 1}});
        }
    }

    private static String ratingsOf(String subject) {
        return "%1$s,x,y,2\n%1$s,x,z,5\n%1$s,y,z,8\n".formatted(subject);
    }

    @Test
    void judgementsHaveTheSamePeopleAsTrialsDo() throws IOException {
        String header = "subject,a,b,rating\n";
        Path first = save("a.csv", header + ratingsOf("1") + ratingsOf("1.0") + ratingsOf("2"), "");
        Path second = save("b.csv", header + ratingsOf("1.0") + ratingsOf("2.0"), "");
        SimilarityStudy study = SimilarityReader.read(List.of(first, second), SimilarityReader.Options.DEFAULT);
        assertThat(study.units()).extracting(JudgedSet::subject).containsExactly("1", "1.0", "2");
        assertThat(study.notes()).anyMatch(note -> note.toString().contains("different subjects: \"1\"/\"1.0\""));
    }

    /** Fits the subjects in a space that puts each owner's first stimulus at 10, 20 and so on; gives where each subject has it. */
    private List<Double> placesOf(List<String> subjects, String... owners) throws IOException {
        var trials = new StringBuilder(HEADER);
        subjects.forEach(subject -> trials.append(trialsOf(subject, "1")));
        var rows = new StringBuilder("subject,stimulus,dim1\n");
        for (int i = 0; i < owners.length; i++) {
            rows.append("%1$s,1,%2$d\n%1$s,2,0\n".formatted(owners[i], 10 * (i + 1)));
        }
        Study study = X.read(save("trials.csv", trials.toString(), ""));
        Space space = SpaceFile.read(save("space.csv", rows.toString(), ""), ReadOptions.DETECT);
        return new FitStudy(study, FitPlan.DEFAULT.withModels("gcm"), List.of(space))
                .run(Threads.allCores()).units().stream()
                        .map(unit -> unit.of(0).fit().units().getFirst().set().points()[0][0])
                        .toList();
    }

    @Test
    void twoPeopleWhoAreSpeltAlikeKeepTheirOwnSpaces() throws IOException {
        assertThat(placesOf(List.of("1", "1.0"), "1", "1.0")).containsExactly(10.0, 20.0);
        assertThat(placesOf(List.of("1", "1.0"), "1.0", "1")).containsExactly(20.0, 10.0);
        assertThat(placesOf(List.of("1.0"), "1", "1.0")).containsExactly(20.0);
        assertThat(placesOf(List.of("1", "2.0"), "1.0", "2")).containsExactly(10.0, 20.0);
    }

    @Test
    void nobodyIsFittedInTheSpaceOfSomeoneWhoIsSpeltAlike() throws IOException {
        assertThat(placesOf(List.of("1", "1.0"), "1", "pooled")).containsExactly(10.0, 20.0);
        assertThatThrownBy(() -> placesOf(List.of("1", "1.0"), "1"))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("no rows of subject \"1.0\"");
        assertThatThrownBy(() -> placesOf(List.of("1.00"), "1", "1.0"))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("no rows of subject \"1.00\"");
    }

    @Test
    void aTargetIsMatchedToSubjectsAsASpaceIs() throws IOException {
        String rows = "subject,stimulus,dim1\n1.0,x,0\n1.0,y,1\n1.0,z,5\n";
        Space target = SpaceFile.read(save("target.csv", rows, ""), ReadOptions.DETECT);
        var plan = new ScalePlan(
                List.of(1),
                Scaling.Options.DEFAULT,
                false,
                0,
                Optional.of(target),
                true,
                Optional.empty(),
                new Seed(1));
        assertThat(scale(ratingsOf("1"), plan).solutions())
                .isNotEmpty()
                .allMatch(each -> each.match().isPresent());
        assertThatThrownBy(() -> scale(ratingsOf("1") + ratingsOf("1.0"), plan))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("no rows of subject \"1\"");
    }

    private ScaleResult scale(String ratings, ScalePlan plan) throws IOException {
        Path file = save("pairs.csv", "subject,a,b,rating\n" + ratings, "");
        return ScaleStudy.run(
                SimilarityReader.read(List.of(file), SimilarityReader.Options.DEFAULT), plan, Threads.allCores());
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aSubjectGetsTheirOwnSpaceAndNotThePooledOne(boolean spaceHasTheDecimals) throws IOException {
        String rows = "subject,set,stimulus,dim1\npooled,5#,1#,0\npooled,5#,2#,1\n7#,5#,1#,30\n7#,5#,2#,40\n";
        String ending = spaceHasTheDecimals ? "" : ".0";
        Space space = SpaceFile.read(save("space.csv", rows, spaceHasTheDecimals ? ".0" : ""), ReadOptions.DETECT)
                .forSubjects(Stream.of("7" + ending, "8" + ending));
        var set = StimulusSet.of(
                "5" + ending, List.of(), List.of(Stimulus.of("1" + ending, "A"), Stimulus.of("2" + ending, "B")));
        assertThat(space.place(set, "7" + ending).points()).isDeepEqualTo(new double[][] {{30}, {40}});
        assertThat(space.place(set, "8" + ending).points()).isDeepEqualTo(new double[][] {{0}, {1}});
    }
}
