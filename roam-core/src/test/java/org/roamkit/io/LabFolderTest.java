package org.roamkit.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.roamkit.InputException;
import org.roamkit.Zipped;
import org.roamkit.study.StimulusSet;
import org.roamkit.study.Study;
import org.roamkit.study.Unit;
import org.roamkit.table.ReadOptions;

/** Folders as labs keep them: a file for each subject, with dropouts and other files among them. */
final class LabFolderTest {
    private static final String HEADER = "x,category,response,date\n";
    private static final String TRIALS = "1,A,A,mon\n2,A,B,mon\n8,B,B,mon\n9,B,B,mon\n".repeat(3);
    private static final StudyReader X = new StudyReader().withFeatures(List.of("x"));

    @TempDir
    Path folder;

    @Test
    void aSessionThatWasStoppedIsLeftOutByName() throws IOException {
        Map<String, String> notes = Map.of(
                "",
                "1 file with no rows (a.csv)",
                "\ufeff\r\n",
                "1 file with no rows (a.csv)",
                HEADER,
                "1 file with no rows (a.csv)",
                "welcome.started,date\n0.1,mon\n",
                "1 file with no trials (a.csv)",
                "x,category,date\n1,A,mon\n",
                "1 file with no trials (a.csv)",
                HEADER + ",,space,mon\n",
                "1 file with no trials (a.csv)",
                HEADER + "1,A,B,mon\n",
                "1 subject who stopped before seeing every category (a)",
                HEADER + "1,A,,mon\n8,B,,mon\n",
                "1 subject with no valid response (a)");
        save("p1.csv", HEADER + TRIALS);
        List<Unit> alone = X.read(folder).units();
        for (Map.Entry<String, String> each : notes.entrySet()) {
            save("a.csv", each.getKey());
            Study study = X.withWhere("x", "1-9").read(folder);
            assertThat(study.units()).usingRecursiveComparison().isEqualTo(alone);
            assertThat(study.notes()).contains("Left out " + each.getValue() + ".");
            assertThat(study.screening().incomplete()).hasSize(1);
        }
        save("a.csv", "");
        assertThat(X.withRecode("subject", List.of("a"), Map.of("A", "B"))
                        .read(folder)
                        .units())
                .hasSize(1);
        refused(X, folder.resolve("a.csv"), "the file is empty");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "x,category,key,date\n1,A,A,mon\n",
                "size,category,response,date\n1,A,A,mon\n",
                "x,response,date\n1,A,mon\n",
                "size,kind,key\n1,A,A\n",
                "x,category,response,date\n1,A,A,mon\nO.5,B,B,mon\n",
                "[{\"x\":1,\"category\":\"A\",\"response\":\"A\"},{\"x\":"
            })
    void aFileThatMayHoldTrialsIsNeverLeftOutUnasked(String text) throws IOException {
        save("p1.csv", HEADER + TRIALS);
        save("p2.csv", text);
        refused(X, folder, "p2.csv");
        assertThat(X.withSkipFiles(List.of("P2*")).read(folder).notes()).contains("Left out 1 file by name (p2.csv).");
        refused(X.withSkipFiles(List.of("p3*")), folder, "no file is called \"p3*\"");
    }

    @Test
    void norIsAWholeSessionThatLacksSomething() throws IOException {
        save("p1.csv", HEADER + TRIALS);
        save("p2.csv", "x,category,date\n" + "1,A,mon\n".repeat(12));
        refused(X, folder, "no column \"response\"");
        save("p2.csv", HEADER + "1,A,A,mon\n".repeat(12));
        refused(X, folder, "only category \"A\"");
        refused(
                X,
                save("slip.csv", "subject," + HEADER + TRIALS.replaceAll("(?m)^", "Anna,") + "anna,1,A,A,mon\n"),
                "is nearly \"Anna\"");
    }

    @Test
    void whoeverNeverReachedTheTestIsNamed() throws IOException {
        save(
                "t.csv",
                "subject,phase,x,category,response\na,Train,1,A,A\na,train,9,B,B\na,TEST,2,,A\nb,train,1,A,A\nb,train,9,B,B\n");
        assertThat(X.read(folder).notes()).contains("Left out 1 subject with none of the trials that are fitted (b).");
        assertThat(X.withBy(List.of("phase"))
                        .withWhere("phase", "TRAIN")
                        .read(folder)
                        .units())
                .extracting(Unit::group, unit -> unit.trials().total())
                .containsExactly(tuple(List.of("Train"), 2L), tuple(List.of("Train"), 2L));
        assertThat(X.inspect(List.of(folder)).chronology().phases()).hasSize(2);
    }

    @Test
    void aFileMayBeCutAtAnyByte() throws IOException {
        String whole = "1 0.25 1 1\n2 8.75 2 2\n3 1.25 1 2\n4 9.25 2 2\n5 0.75 1 1\n6 7.25 2 1\n";
        StudyReader reader = new StudyReader()
                .withFeatures(List.of("2"))
                .withColumn("category", "3")
                .withColumn("response", "4");
        save("p1.dat", whole);
        for (int length = 0; length <= whole.length(); length++) {
            save("p2.dat", whole.substring(0, length));
            Study study = reader.read(folder);
            long trials = (length + 1L) / 11;
            assertThat(study.units())
                    .as("length " + length)
                    .extracting(unit -> unit.trials().total())
                    .isEqualTo(trials < 2 ? List.of(6L) : List.of(6L, trials));
            assertThat(String.join(" ", study.notes()).contains("p2"))
                    .as("length " + length)
                    .isEqualTo(trials < 2 || (length % 11 != 0 && length % 11 != 10));
        }
        save("p2.dat", whole.replace("\n", " 5\n"));
        refused(reader, folder, "5 columns");
    }

    @Test
    void roomThatWasMadeForTrialsIsNoTrial() throws IOException {
        StudyReader reader =
                X.withOptions(new ReadOptions("", "", "", "", 0, List.of("rt", "x", "category", "response")));
        String trials = "0.5 0 0 0\n0.7 1 1 1\n".repeat(60);
        Study study = reader.read(save("p1.txt", trials + "0 0 0 0.0e+00\n".repeat(200)));
        assertThat(study.units().getFirst().trials().total()).isEqualTo(120);
        assertThat(study.notes()).contains("Left out the rows of zeros at the end of p1.txt (from line 121).");
        // Zeros are a trial where others follow, or where every column can be zero.
        for (String text :
                List.of(trials + "0 0 0 0\n0 0 0 0\n1 1 1 1\n", trials.replace("0.7", "0") + "0 0 0 0\n".repeat(3))) {
            assertThat(reader.read(save("p1.txt", text))
                            .units()
                            .getFirst()
                            .trials()
                            .total())
                    .isEqualTo(123);
        }
    }

    @Test
    void aTreeAndItsZipFileAreOneStudy() throws IOException {
        String trials =
                "[{\"x\":1,\"category\":\"A\",\"response\":\"A\"},{\"x\":9,\"category\":\"B\",\"response\":\"A\"}]"
                        .repeat(2);
        Map<String, String> files = Map.of(
                "metadata.json", "{\"data\":[{\"studyId\":1}]}",
                "study_result_5/comp-result_10/data.txt", "{\"consent\":true}",
                "study_result_5/comp-result_11/data.txt", trials,
                "study_result_5/comp-result_12/data.txt", trials,
                "study_result_6/comp-result_13/data.txt", trials,
                "study_result_7/comp-result_14/data.txt", "",
                "__MACOSX/study_result_7/._data.txt", "\0\0\0\0\0");
        Map<String, byte[]> packed = new HashMap<>();
        for (Map.Entry<String, String> each : files.entrySet()) {
            save("tree/" + each.getKey(), each.getValue());
            packed.put(each.getKey(), each.getValue().getBytes(UTF_8));
        }
        save("tree/results/run.json", "{}");
        save("tree/results/fits.csv", "subject,nll\na,1\n");
        Path zip = Zipped.write(folder.resolve("results.jrzip"), packed);
        Study study = X.read(zip);
        assertThat(study.units())
                .extracting(Unit::subject, unit -> unit.trials().total())
                .containsExactly(tuple("study_result_5", 8L), tuple("study_result_6", 4L));
        assertThat(study.inputs()).containsExactly(zip);
        assertThat(study.notes())
                .contains(
                        "Not read: metadata.json.",
                        "Left out 1 file with no rows (study_result_7/comp-result_14/data.txt).");
        assertThat(X.read(folder.resolve("tree")))
                .usingRecursiveComparison()
                .ignoringFields("inputs")
                .isEqualTo(study);
    }

    @Test
    void judgementsAndStimuliComeFromAZipFileToo() throws IOException {
        Path zip = Zipped.write(
                folder.resolve("export.zip"),
                Map.of(
                        "export/pairs.csv", "subject,a,b,rating\ns,u,v,1\ns,u,w,9\ns,v,w,5\n".getBytes(UTF_8),
                        "export/stimuli.csv", "stimulus,x\nu,0\nv,1\nw,9\n".getBytes(UTF_8)));
        var judgements = SimilarityReader.read(List.of(zip), SimilarityReader.Options.DEFAULT);
        assertThat(judgements.units()).hasSize(1);
        assertThat(judgements.inputs()).containsExactly(zip);
        assertThat(X.readSets(zip).getFirst().size()).isEqualTo(3);
    }

    @Test
    void whatLiesBesideTheTrialsIsNamed() throws IOException {
        for (String name : List.of("p1.csv", "p1.mat", "p2.rds", "pilot/p0.csv")) {
            save(name, HEADER + TRIALS);
        }
        save("README.txt", "Ask me, if in doubt.\n");
        assertThat(X.read(folder).notes()).containsExactly("Not read: README.txt, p2.rds and pilot.");
        save("deep/a/beh/data.csv", HEADER + TRIALS);
        save("deep/b/beh/data.csv", HEADER + TRIALS);
        assertThat(X.read(folder.resolve("deep")).units())
                .extracting(Unit::subject)
                .containsExactly("a/beh/data", "b/beh/data");
    }

    @Test
    void eachSubjectMayHaveATableOfStimuli() throws IOException {
        for (int subject : List.of(1, 2, 10)) {
            save("stim_s" + subject + ".csv", "stimulus,x,category\n1," + subject + ",A\n2,-1,B\n");
            save("s" + subject + "_answers.csv", "stimulus,response\n1,A\n2,B\n");
        }
        assertThat(new StudyReader().read(folder).units())
                .extracting(Unit::subject, unit -> unit.set().exemplars("A")[0][0], Unit::accuracy)
                .containsExactly(
                        tuple("s1_answers", 1.0, 1.0), tuple("s2_answers", 2.0, 1.0), tuple("s10_answers", 10.0, 1.0));
        save("s3_answers.csv", "stimulus,response\n1,A\n2,B\n");
        refused(X, folder, "none is named like this file");
        save("one/stimuli.csv", "stimulus,x,category\n1,3,A\n2,5,B\n");
        save("one/p1.csv", "stimulus,response\n1,A\n2,B\n");
        assertThat(X.read(folder.resolve("one")).units()).hasSize(1);
    }

    @Test
    void countsByConditionGetAdviceThatWorks() throws IOException {
        save("stimuli.csv", "stimulus,x,category\n1,3,A\n2,5,B\n");
        save("responses.csv", "stimulus,easy_A,easy_B,hard_A,hard_B\n1,9,1,6,4\n2,2,8,5,5\n");
        refused(X, folder, "`recode(\"easy_A=A\", \"easy_B=B\")`");
        assertThat(X.withRecode(Map.of("easy_A", "A", "easy_B", "B"))
                        .read(folder)
                        .units()
                        .getFirst()
                        .accuracy())
                .isEqualTo(0.85);
    }

    @Test
    void featuresMayBeARangeOrAPattern() throws IOException {
        save("p1.csv", "session,s01,y1,s02,y2,a-b,category,response\n1,1,2,3,4,5,A,A\n1,2,3,4,5,6,B,B\n");
        Map.of(
                        "s*",
                        "s01 s02",
                        "s01-s02",
                        "s01 s02",
                        "y1-2",
                        "y1 y2",
                        "s01:y2",
                        "s01 y1 s02 y2",
                        "a-b",
                        "a-b",
                        "Y?",
                        "y1 y2")
                .forEach((typed, names) -> assertThat(
                                features(typed).read(folder).sets().getFirst().features())
                        .as(typed)
                        .containsExactly(names.split(" ")));
        refused(features("y1-y999999"), folder, "no column \"y3\"");
        refused(features("y2:category"), folder, "takes in the category column");
        save("p2.csv", "y3,y2,y1,category,response\n1,2,3,A,A\n2,3,4,B,B\n");
        refused(features("y*"), folder, "means 3 columns here");
        assertThat(features("y1:y2")
                        .withSkipFiles(List.of("p1.csv"))
                        .read(folder)
                        .units())
                .hasSize(1);
    }

    @Test
    void wordsAreNominalInTrialFilesAndInTablesOfStimuli() throws IOException {
        String table =
                "stimulus,colour,shape,size,category,response\na,red,round,1,A,A\nb,Green,square,2,B,B\nc,blue,round,3,B,A\nd,Red,square,4,A,A\n";
        StudyReader reader = features("colour", "shape", "size");
        Path file = save("t.csv", table);
        for (StimulusSet set : List.of(
                reader.readSets(file).getFirst(),
                reader.withColumn("stimulus", "stimulus").read(file).sets().getFirst())) {
            assertThat(set.features()).containsExactly("colour_blue", "colour_green", "colour_red", "shape", "size");
            assertThat(set.points())
                    .isDeepEqualTo(new double[][] {{0, 0, 1, 0, 1}, {0, 1, 0, 1, 2}, {1, 0, 0, 0, 3}, {0, 0, 1, 1, 4}});
        }
        for (String slip :
                List.of(table.replace(",1,", ",l,"), table.replace(",3,", ",three,"), table.replace("blue", ""))) {
            save("t.csv", slip);
            refused(reader, file, "line ");
            assertThatThrownBy(() -> reader.readSets(file)).isInstanceOf(InputException.class);
        }
    }

    @Test
    void resultsInAZipFileDoNotJoinTheStudy() throws IOException {
        byte[] trials = (HEADER + TRIALS).getBytes(UTF_8);
        byte[] run = "{}".getBytes(UTF_8);
        Study study = X.read(Zipped.write(
                folder.resolve("lab.zip"),
                Map.of("lab/data/p1.csv", trials, "lab/sim/responses.csv", trials, "lab/sim/run.json", run)));
        assertThat(study.units()).extracting(Unit::subject).containsExactly("p1");
        assertThat(study.notes()).contains("Not read: sim.");
        Path alone = Zipped.write(folder.resolve("sim.zip"), Map.of("sim/responses.csv", trials, "sim/run.json", run));
        assertThat(X.read(alone).units()).hasSize(1);
    }

    @Test
    void furtherTablesOfResponsesAreNamed() throws IOException {
        for (String name : List.of("responses.csv", "responses_wave2.csv", "sessions.csv")) {
            save(name, HEADER + TRIALS);
        }
        assertThat(X.read(folder).notes()).containsExactly("Not read: responses_wave2.csv.");
    }

    @Test
    void aSessionThatTwoFilesHoldIsRefused() throws IOException {
        String session = HEADER + TRIALS.repeat(2);
        String ofAnna = "subject," + HEADER + TRIALS.repeat(2).replaceAll("(?m)^", "Anna,");
        String twice = "would count twice";
        save("downloads/p1.csv", session);
        save("downloads/p1 (1).csv", session);
        refused(X, folder.resolve("downloads"), twice);
        save("unpacked/data/p1.csv", session);
        Zipped.write(folder.resolve("unpacked/data.zip"), Map.of("p1.csv", session.getBytes(UTF_8)));
        refused(X, folder.resolve("unpacked"), twice);
        assertThat(X.withSkipFiles(List.of("*.zip"))
                        .read(folder.resolve("unpacked"))
                        .units())
                .hasSize(1);
        save("merged/anna.csv", ofAnna);
        save("merged/all.csv", ofAnna + TRIALS.replaceAll("(?m)^", "Ben,"));
        refused(X, folder.resolve("merged"), twice);
        refused(X.withPool(true), folder.resolve("merged"), twice);
    }

    @Test
    void sessionsThatAreOnlyAlikeAreJoined() throws IOException {
        String session = "subject," + HEADER + TRIALS.repeat(2).replaceAll("(?m)^", "Anna,");
        String flawless = session.replace("A,B", "A,A");
        String numbered = "session," + session.replace("Anna", "1,Anna");
        for (List<String> days : List.of(
                List.of(session, session.replaceFirst("A,B", "A,A")),
                List.of(flawless, flawless),
                List.of(numbered, numbered.replace("1,Anna", "2,Anna")))) {
            save("day1.csv", days.getFirst());
            save("day2.csv", days.getLast());
            assertThat(X.read(folder).units())
                    .extracting(unit -> unit.trials().total())
                    .containsExactly(48L);
        }
    }

    @Test
    void aPhaseWithoutFeedbackIsTheTestOnlyAfterTraining() throws IOException {
        save("stimuli.csv", "stimulus,x,category\na,1,A\nb,9,B\n");
        String header = "phase,feedback,stimulus,response\n";
        String taught = "one,1,a,A\none,1,b,A\none,1,b,B\n";
        String untaught = "two,0,a,A\ntwo,0,b,B\n";
        save("responses.csv", header + taught + untaught);
        Study study = X.read(folder);
        assertThat(study.units()).extracting(unit -> unit.trials().total()).containsExactly(2L);
        assertThat(String.join(" ", study.notes()))
                .contains("the trials of phase two are fitted", "3 rows outside the test phase (one)");
        save("responses.csv", header + untaught + taught);
        refused(X, folder, "no row has phase \"test\"");
        save("responses.csv", header + taught + untaught.replace(",0,", ",1,"));
        assertThat(X.read(folder).units())
                .extracting(unit -> unit.trials().total())
                .containsExactly(5L);
    }

    @Test
    void aLineThatBreaksOffAfterItsResponseInventsNothing() throws IOException {
        String whole = "category,response,x,subject,date\n" + "A,A,10.5,p12,mon\nB,A,20.5,p12,mon\n".repeat(3);
        for (String cut : List.of("A,A,1", "A,A,10.5,p1")) {
            Study study = X.read(save("t.csv", whole + cut));
            assertThat(study.units())
                    .extracting(Unit::subject, unit -> unit.trials().total())
                    .containsExactly(tuple("p12", 6L));
            assertThat(study.notes()).contains("Left out the last line, which is cut short, of t.csv (line 8).");
        }
        assertThat(X.read(save("t.csv", whole.replace("p12,", "").replace("subject,", "") + "A,A,1"))
                        .sets()
                        .getFirst()
                        .size())
                .isEqualTo(2);
        // A line break shows that the row only lacks its last cells.
        assertThat(X.read(save("t.csv", whole + "A,A,10.5,p12\n")).units())
                .extracting(unit -> unit.trials().total())
                .containsExactly(7L);
    }

    @Test
    void jsonMayStandInAFenceOrAfterComments() throws IOException {
        String rows =
                "[{\"x\":1,\"category\":\"`A#\",\"response\":\"B\"},\n{\"x\":9,\"category\":\"B\",\"response\":\"B\"}]\n";
        List<Unit> clean = X.read(save("p1.json", rows)).units();
        for (String text : List.of(
                "```json\n" + rows + "```",
                "// From the server\r\n" + rows,
                "# One\n\n/* and\ntwo */ " + rows,
                "```\n{\"trials\": " + rows + "}\n```\n")) {
            assertThat(X.read(save("p1.json", text)).units())
                    .as(text)
                    .usingRecursiveComparison()
                    .isEqualTo(clean);
        }
    }

    private static StudyReader features(String... names) {
        return new StudyReader().withFeatures(List.of(names));
    }

    private static void refused(StudyReader reader, Path path, String message) {
        assertThatThrownBy(() -> reader.read(path))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message);
    }

    private Path save(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        return Files.writeString(folder.resolve(name), text);
    }

    @Test
    void aFileWithNoPhasesIsNotFittedWholeBesideOthersTests() throws IOException {
        String phased = "x,category,response,phase\n1,A,A,train\n9,B,B,train\n2,A,B,test\n8,B,B,test\n";
        String plain = "x,category,response\n1,A,A\n9,B,B\n2,A,B\n8,B,B\n";
        save("p1.csv", phased);
        save("p2.csv", plain);
        refused(X, folder, "p2.csv: no column \"phase\", which other files have");
        refused(X.withLearning(true), folder, "p2.csv: no column says which trials had feedback");
        assertThat(X.withColumn("phase", "").read(folder).units())
                .extracting(unit -> unit.trials().total())
                .containsExactly(4L, 4L);

        save("p1.csv", phased.replace("train", "test"));
        assertThat(X.withFeedback("category", "A")
                        .withFeedback("category", "B")
                        .read(folder)
                        .units())
                .hasSize(2);

        save("p1.csv", phased.replace("phase", "feedback").replace("train", "1").replace("test", "0"));
        refused(X, folder, "p2.csv: no column says which trials had feedback");

        // One subject's training and test, of which only the test says what it is.
        save("p1.csv", "subject,x,category,response\ns,1,A,A\ns,9,B,B\n");
        save("p2.csv", "subject,x,category,response,phase\ns,2,A,B,test\n");
        refused(X, folder, "p1.csv: no column \"phase\"");
        assertThat(X.withLearning(true)
                        .read(folder)
                        .units()
                        .getFirst()
                        .trials()
                        .feedback()
                        .cardinality())
                .isEqualTo(2);
    }

    @Test
    void judgementsNeedTheirTestPhaseNamedInEveryFile() throws IOException {
        String pairs = "a,b,rating,phase\nx,y,3,practice\nx,y,3,test\nx,z,9,test\ny,z,5,test\n";
        List<Path> files =
                List.of(save("p1.csv", pairs), save("p2.csv", pairs.replaceAll(",(phase|practice|test)", "")));
        assertThatThrownBy(() -> SimilarityReader.read(files, SimilarityReader.Options.DEFAULT))
                .hasMessageContaining("p2.csv: no column \"phase\"");
        save("p1.csv", pairs.replace("test", "main"));
        assertThatThrownBy(() -> SimilarityReader.read(files.subList(0, 1), SimilarityReader.Options.DEFAULT))
                .hasMessageContaining("the phases are main and practice");
    }

    @Test
    void totalsAreNeitherASubjectNorATrial() throws IOException {
        for (String first : List.of("subject", "trial", "date")) {
            String trials = first + ",x,category,response\n1,1,1,1\n1,2,1,2\n1,8,2,2\n1,9,2,2\n";
            List<Unit> clean = X.read(save("p.csv", trials)).units();
            for (String totals : List.of("Total,20,,\n", "TOTALS,20,6,7\n\n", "Grand Total,20\n")) {
                Study study = X.read(save("p.csv", trials + totals));
                assertThat(study.units()).usingRecursiveComparison().isEqualTo(clean);
                assertThat(study.notes()).containsExactly("Left out the row of totals at the end of p.csv (line 6).");
            }
        }
        Path word = save("p.csv", "stimulus,x,category,response\npart,1,A,A\ntotal,9,B,B\n");
        assertThat(X.read(word).units().getFirst().trials().total()).isEqualTo(2);

        String sums = "Total,1,A,A\nTotal,9,B,B\n";
        assertThat(X.read(save("p.csv", "subject,x,category,response\n" + sums))
                        .units()
                        .getFirst()
                        .trials()
                        .total())
                .isEqualTo(2);
        Path both = save("p.csv", "subject,x,category,response\ns1,1,A,A\ns1,9,B,B\n" + sums);
        refused(X.withPool(true), both, "looks like the totals of the other subjects");
        assertThat(X.withWhere("subject!", "Total").read(both).units()).hasSize(1);
    }

    @Test
    void aNumberIsOneLabelInEveryFileHoweverItIsSpelt() throws IOException {
        String pandas = "x,category,response,day,simulated\n1,1.0,1.0,3.0,1.0\n2,1.0,2.0,3.0,1.0\n8,2.0,2.0,3.0,1.0\n";
        assertThat(X.read(save("p2.csv", pandas)).simulated()).isTrue();
        save("p1.csv", pandas.replace(".0", ""));
        List<Unit> pooled = X.withPool(true).withBy(List.of("day")).read(folder).units();
        assertThat(pooled).extracting(Unit::group).containsExactly(List.of("3"));
        assertThat(pooled.getFirst().set().categories()).containsExactly("1", "2");
        assertThat(pooled.getFirst().counts()).isDeepEqualTo(new double[][] {{2, 0}, {0, 2}, {0, 2}});
    }

    @Test
    void howOftenAStimulusWasShownIsNoDimensionOfASpace() throws IOException {
        Path file = save("stimuli.csv", "stimulus,category,x,shown\na,A,1.5,5\nb,B,2,9\n");
        assertThat(SpaceFile.read(file, ReadOptions.DETECT).find("", "").dimensions())
                .containsExactly("x");
    }

    @Test
    void aWordIsTheSameNumberInEverySubjectsTable() throws IOException {
        save("p1_stim.csv", "stimulus,category,colour\na,A,green\nb,B,red\n");
        save("p2_stim.csv", "stimulus,category,colour\na,A,blue\nb,B,green\n");
        for (String subject : List.of("p1", "p2")) {
            save(subject + "_resp.csv", "stimulus,response\na,A\nb,B\n");
        }
        Study study = features("colour").read(folder);
        assertThat(study.reading().nominal()).isEqualTo(Map.of("colour", List.of("blue", "green", "red")));
        assertThat(study.units().getFirst().set().points()).isDeepEqualTo(new double[][] {{0, 1, 0}, {0, 0, 1}});
        assertThat(study.units().getLast().set().points()).isDeepEqualTo(new double[][] {{1, 0, 0}, {0, 1, 0}});
    }

    /** The reader stops looking for repeats after so many new stimuli. */
    @Test
    void aStimulusThatReturnsAfterThousandsOfOthersIsStillItself() throws IOException {
        List<String> rows = IntStream.range(0, 10_500)
                .mapToObj(x -> x + (x % 2 == 0 ? ",A,A,mon\n" : ",B,B,mon\n"))
                .toList();
        save("p1.csv", HEADER + String.join("", rows));
        save("p2.csv", HEADER + String.join("", rows.subList(10_400, 10_500)));
        Unit pooled = X.withPool(true).read(folder).units().getFirst();
        assertThat(pooled.set().size()).isEqualTo(10_500);
        assertThat(pooled.counts()[10_499]).containsExactly(0, 2);
        assertThat(pooled.set().stimuli().getLast().shownAs("B")).isEqualTo(2);
    }
}
