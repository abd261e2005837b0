package org.roamkit.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.assertj.core.api.AbstractThrowableAssert;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.roamkit.Damage;
import org.roamkit.InputException;
import org.roamkit.numeric.Seed;
import org.roamkit.results.Provenance;
import org.roamkit.results.StimulusTables;
import org.roamkit.study.Space;
import org.roamkit.study.Stimulus;
import org.roamkit.study.StimulusSet;
import org.roamkit.study.Study;
import org.roamkit.study.Unit;
import org.roamkit.table.ReadOptions;

final class StudyReaderTest {
    private static final String STIMULI = "stimulus,category,x,y\n01,A,0.5,1\n1,B,2,1\nNA,,3,1\n";
    private static final String HEADER = "subject,stimulus,response\n";
    private static final StudyReader PLAIN = new StudyReader();
    private static final StudyReader KEYS = PLAIN.withFeatures(List.of("x")).withRecode(Map.of("j", "A", "f", "B"));

    @TempDir
    Path folder;

    @Test
    void fitsTheTestPhaseAndCountsWhatItLeavesOut() throws IOException {
        String responses = """
                subject,stimulus,response,phase,block,count
                s10,01,A,train,1,5
                s10,01,A,test,1,2
                s2,NA,B,Test,1,3
                s2,1,NA,test,2,4
                s2,1,B,test,2,1
                """;
        Study study = read(PLAIN, STIMULI, responses);
        assertThat(counts(study)).containsExactly("s2 [[0, 0], [0, 1], [0, 3]]", "s10 [[2, 0], [0, 0], [0, 0]]");
        assertThat(study.sets().getFirst().features()).containsExactly("x", "y");
        assertThat(String.join(" ", study.notes())).contains("1 row outside the test phase", "4 missed trials");
        assertThat(study.simulated()).isFalse();

        assertThat(counts(PLAIN.withWhere("phase", "train").read(folder)))
                .containsExactly("s10 [[5, 0], [0, 0], [0, 0]]");
        assertThat(counts(PLAIN.withPool(true).read(folder))).containsExactly("pooled [[2, 0], [0, 1], [0, 3]]");
        assertThat(PLAIN.withWhere("block", "1")
                        .withWhere("block", "2")
                        .withWhere("subject", "s2")
                        .withBy(List.of("block"))
                        .read(folder)
                        .units())
                .extracting(Unit::group)
                .containsExactly(List.of("1"), List.of("2"));
        refused(() -> PLAIN.withWhere("subject", "S2").read(folder)).hasMessageContaining("`where`");
    }

    @Test
    void refusesBadResponsesWithTheirLine() throws IOException {
        Map<String, String> messages = Map.of(
                HEADER + "s,1,A\ns,1,C\n",
                "line 3: response \"C\" is not a category; they are A and B",
                HEADER + "s,001,A\n",
                "line 2: stimulus \"001\" is not in",
                HEADER + "s,,A\n",
                "line 2: a response with no stimulus",
                HEADER + ",1,A\n",
                "line 2: subject is blank",
                HEADER,
                "the table is empty",
                "subject,stimulus,response,count\ns,1,A,-1\n",
                "line 2: count \"-1\" is not a count",
                "subject,stimulus,resp\ns,1,A\n",
                "`column(\"response\", \"resp\")`",
                "participant,stimulus,response\np,1,A\nq,1,A\n",
                "`column(\"subject\", \"participant\")`",
                "subject,stimulus,response,phase\ns,1,A,transfer\n",
                "`where(\"phase\", \"transfer\")`");
        messages.forEach((responses, message) ->
                refused(() -> read(PLAIN, STIMULI, responses)).hasMessageContainingAll("responses.csv", message));
        Study lenient = read(PLAIN.withSkipInvalid(true), STIMULI, HEADER + "s,1,A\ns,1,C\n");
        assertThat(lenient.notes()).containsExactly("Left out 1 invalid response (\"C\").");
    }

    @Test
    void refusesBadStimuliWithTheirLine() {
        Map<String, String> messages = Map.of(
                "stimulus,category,x\n1,A,1\n2,B,2\n3,B,O.5\n", "line 4: x \"O.5\" is not a finite number",
                "stimulus,category,x\n1,A,1\n2,B,\n", "line 3: x has no value",
                "stimulus,category,x\n1,A,1 cm\n2,B,2 cm\n", "line 2: x \"1 cm\"",
                "stimulus,category,x\n1,A,1\n1,B,2\n", "line 3: stimulus \"1\" is also on line 2",
                "stimulus,category,x\n1,A,1\n2,B,2\n3,a,4\n", "line 4: category \"a\" is nearly \"A\"",
                "stimulus,category,x\n1,A,1\n2,B,2\nTotal,,3\n", "line 4: \"Total\" looks like a row of totals",
                "stimulus,category,x\n1,A,1\n2,,2\n", "only category \"A\" has a training exemplar");
        messages.forEach((stimuli, message) -> refused(() -> read(PLAIN, stimuli, HEADER + "s,1,A\n"))
                .hasMessageContainingAll("stimuli.csv", message));
    }

    @Test
    void aRowNumberIsNeverSilentlyAFeature() throws IOException {
        Study study = read(
                PLAIN, "X,stimulus,category,trial,size,x\n1,a,A,7,1,5\n2,b,B,9,2,3\n3,c,B,8,3,9\n", HEADER + "s,a,A\n");
        assertThat(study.sets().getFirst().features()).containsExactly("size", "x");
        assertThat(String.join(" ", study.notes()))
                .contains("\"X\" numbers the rows", "\"trial\" numbers the rows", "\"size\" is used");
    }

    @Test
    void readsWideCountsAndLabelsThatPandasMadeFractions() throws IOException {
        assertThat(counts(read(PLAIN, STIMULI, "subject,stimulus,A,B\ns,01,3,1\ns,1,,2\n")))
                .containsExactly("s [[3, 1], [0, 2], [0, 0]]");
        assertThat(counts(PLAIN.withRecode(Map.of("nA", "A", "nB", "B"))
                        .read(List.of(
                                save("items.csv", STIMULI), save("sums.csv", "subject,stimulus,nB,nA\ns,1,4,5\n")))))
                .containsExactly("s [[0, 0], [5, 4], [0, 0]]");
        assertThat(counts(read(PLAIN, "stimulus,category,x\n1,1.0,0\n2,2.0,5\n", HEADER + "s,1.0,2\n")))
                .containsExactly("s [[0, 1], [0, 0]]");
    }

    @Test
    void trialFilesGiveEachSubjectTheirOwnStimuli() throws IOException {
        Path one = save(
                "raw/p1.csv",
                "phase,x,category,response\nintro,,,space\ntrain,1,A,j\ntrain,2,B,f\ntest,1.0,B,j\ntest,3,,f\ntest,3,,None\n");
        save("raw/p2.csv", "response,category,x,phase\nf,A,7,train\nj,B,8,train\nf,A,7,test\nj,B,8,test\n");
        Study study = KEYS.withRecode("subject", List.of("p2"), Map.of("j", "B", "f", "A"))
                .read(folder.resolve("raw"));
        assertThat(counts(study)).containsExactly("p1 [[1, 0], [0, 0], [0, 1]]", "p2 [[1, 0], [0, 1]]");
        StimulusSet own = study.units().getFirst().set();
        assertThat(own.stimuli())
                .extracting(Stimulus::categories)
                .containsExactly(List.of("A"), List.of("B"), List.of());
        assertThat(KEYS.read(one).units().getFirst())
                .usingRecursiveComparison()
                .isEqualTo(study.units().getFirst());
        refused(() -> KEYS.withRecode(Map.of("j", "B"))).hasMessageContaining("two labels");
        refused(() -> KEYS.withRecode("subject", List.of("p02"), Map.of("j", "B"))
                        .read(folder.resolve("raw")))
                .hasMessageContainingAll("\"p02\"", "`recode`");
    }

    @Test
    void aLabelThatNobodyAnswersIsNotTakenForACategory() throws IOException {
        Path file = save("p.csv", "x,category,response\n1,j,j\n2,f,f\n3,Test,j\n");
        refused(() -> KEYS.read(file)).hasMessageContaining("`categories(\"A\", \"B\")`");
        assertThat(counts(KEYS.withCategories(List.of("B", "A")).read(file)))
                .containsExactly("p [[1, 0], [0, 1], [1, 0]]");
    }

    @Test
    void filesOfOneNameAreDifferentSubjects() throws IOException {
        String trials = "x,category,response\n1,A,j\n2,B,f\n";
        Path first = save("s1/data.csv", trials);
        assertThat(KEYS.read(List.of(first, save("s2/data.csv", trials), first)).units())
                .extracting(Unit::subject, unit -> unit.trials().total())
                .containsExactly(tuple("s1/data", 2L), tuple("s2/data", 2L));
    }

    @Test
    void countsMatchATallyInAnyOrderOfRows() throws IOException {
        var random = new Random(1);
        List<String> rows = new ArrayList<>();
        long[][][] tally = new long[3][12][2];
        for (int row = 0; row < 2000; row++) {
            int subject = random.nextInt(3);
            int x = random.nextInt(12);
            int response = random.nextInt(2);
            tally[subject][x][response]++;
            rows.add(subject + "," + x + "," + "AB".charAt(x % 2) + "," + "jf".charAt(response) + "\n");
        }
        for (int round = 0; round < 3; round++) {
            Collections.shuffle(rows, random);
            assertThat(counts(KEYS.read(save("t.csv", "subject,x,category,response\n" + String.join("", rows)))))
                    .isEqualTo(IntStream.range(0, 3)
                            .mapToObj(i -> i + " " + Arrays.deepToString(tally[i]))
                            .toList());
        }
    }

    @Test
    void stimuliAndSpacesReadBackAsTheyWereWritten() {
        String image = folder.resolve("images/a.png").toString();
        List<StimulusSet> sets = List.of(
                StimulusSet.of(
                        "faces",
                        List.of("EH", "ES"),
                        List.of(Stimulus.of("=a", "A", 0.1, 1e-9).withImage(image), Stimulus.of("-", "", 1.234, 2))),
                StimulusSet.of("fish", List.of("fin"), List.of(Stimulus.of("01", "B", 1.0 / 3))));
        var space = new Space(
                "",
                List.of(
                        new Space.Configuration("s1", "", List.of("d1"), Map.of("a", new double[] {0.5})),
                        new Space.Configuration("s2", "fish", List.of("d1", "d2"), Map.of("a", new double[] {1, -2}))));
        try (var out = new OutputFolder(folder.resolve("out"))) {
            StimulusTables.writeStimuli(out, sets);
            StimulusTables.writeSpace(out, space);
            out.commit(new Provenance("test", Seed.DEFAULT, Map.of(), List.of()));
        }
        assertThat(PLAIN.readSets(folder.resolve("out")))
                .usingRecursiveComparison()
                .isEqualTo(sets);
        assertThat(PLAIN.withWhere("set", "fish").readSets(folder.resolve("out")))
                .hasSize(1);
        assertThat(SpaceFile.read(folder.resolve("out/space.csv"), ReadOptions.DETECT)
                        .configurations())
                .usingRecursiveComparison()
                .isEqualTo(space.configurations());
    }

    @Test
    void refusesMoreFeaturesOrCategoriesThanTheLimit() {
        String names = IntStream.rangeClosed(0, 8192).mapToObj(i -> ",f" + i).collect(Collectors.joining());
        refused(() -> PLAIN.readSets(save("wide.csv", "stimulus" + names + "\na" + ",1".repeat(8193))))
                .hasMessageContaining("limit of 8,192");
        String rows = IntStream.rangeClosed(0, 1000)
                .mapToObj(i -> "\n" + i + ",c" + i)
                .collect(Collectors.joining());
        refused(() -> PLAIN.readSets(save("long.csv", "stimulus,category" + rows)))
                .hasMessageContaining("1,000 categories");
    }

    @Test
    void damagedStudiesAreReadOrRefusedButNeverCrash() throws IOException {
        var random = new Random(2);
        String stimuli = "set,stimulus,category,x,image\ng,1,A,0.5,a.png\ng,2,B,2,\nh,1,A,1,\nh,3,B,4,\n";
        String responses =
                "subject,set,stimulus,response,count,phase,category,x\ns,g,1,A,1,test,A,1\ns,h,3,B,2,test,B,2\ns,g,2,B,1,train,B,3\ns,h,1,B,1,test,A,3\n";
        int rounds = Integer.getInteger("roam.fuzz", 300);
        int refused = 0;
        for (int round = 0; round < rounds; round++) {
            try {
                Study study = switch (round % 3) {
                    case 0 -> read(PLAIN, Damage.to(stimuli, random), responses);
                    case 1 -> read(PLAIN, stimuli, Damage.to(responses, random));
                    default -> KEYS.read(save("raw.csv", Damage.to(responses, random)));
                };
                assertThat(counts(study)).isNotEmpty();
            } catch (InputException e) {
                assertThat(e.getMessage().lines()).as(e.getMessage()).hasSizeBetween(1, 2);
                refused++;
            }
        }
        assertThat(refused).isStrictlyBetween(0, rounds);
    }

    private Study read(StudyReader reader, String stimuli, String responses) throws IOException {
        save("stimuli.csv", stimuli);
        save("responses.csv", responses);
        return reader.read(folder);
    }

    private Path save(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        return Files.writeString(folder.resolve(name), text);
    }

    private static List<String> counts(Study study) {
        return study.units().stream()
                .map(unit -> unit.subject() + " "
                        + Arrays.deepToString(unit.counts()).replace(".0", ""))
                .toList();
    }

    private static AbstractThrowableAssert<?, ?> refused(ThrowingCallable reading) {
        return assertThatThrownBy(reading).isInstanceOf(InputException.class);
    }
}
