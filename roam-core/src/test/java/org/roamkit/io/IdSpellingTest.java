package org.roamkit.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.roamkit.InputException;
import org.roamkit.scaling.SimilarityStudy;
import org.roamkit.scaling.SimilarityStudy.JudgedSet;
import org.roamkit.study.Space;
import org.roamkit.study.Stimulus;
import org.roamkit.study.StimulusSet;
import org.roamkit.study.Study;
import org.roamkit.study.Unit;
import org.roamkit.table.ReadOptions;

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

    @ParameterizedTest
    @ValueSource(strings = {"1,a,10\n1.0,a,20\n", "1.0,a,20\n1,a,10\n"})
    void twoPeopleWhoAreSpeltAlikeKeepTheirOwnSpaces(String rows) throws IOException {
        Space space = SpaceFile.read(save("space.csv", "subject,stimulus,dim1\n" + rows, ""), ReadOptions.DETECT);
        assertThat(space.find("", "1").points().get("a")).containsExactly(10);
        assertThat(space.find("", "1.0").points().get("a")).containsExactly(20);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aSubjectGetsTheirOwnSpaceAndNotThePooledOne(boolean spaceHasTheDecimals) throws IOException {
        String rows = "subject,set,stimulus,dim1\npooled,5#,1#,0\npooled,5#,2#,1\n7#,5#,1#,30\n7#,5#,2#,40\n";
        Space space = SpaceFile.read(save("space.csv", rows, spaceHasTheDecimals ? ".0" : ""), ReadOptions.DETECT);
        String ending = spaceHasTheDecimals ? "" : ".0";
        var set = StimulusSet.of(
                "5" + ending, List.of(), List.of(Stimulus.of("1" + ending, "A"), Stimulus.of("2" + ending, "B")));
        assertThat(space.place(set, "7" + ending).points()).isDeepEqualTo(new double[][] {{30}, {40}});
        assertThat(space.place(set, "8" + ending).points()).isDeepEqualTo(new double[][] {{0}, {1}});
    }
}
