package org.roamkit.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.commons.io.file.PathUtils;
import org.assertj.core.api.AbstractThrowableAssert;
import org.hipparchus.distribution.continuous.NormalDistribution;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.roamkit.InputException;
import org.roamkit.fit.Fit;
import org.roamkit.model.Model;
import org.roamkit.model.Parameters;
import org.roamkit.study.StimulusSet;
import org.roamkit.study.Unit;

/** What a model remembers: only what was taught, only the past, and as often as it was taught. All data are invented. */
final class RememberingTest {
    private static final StudyReader X = new StudyReader().withFeatures(List.of("x"));
    private static final String TABLE = "stimulus,category,x\na,A,1\nb,B,2\nc,A,3\nd,,4\n";

    @TempDir
    Path folder;

    @Test
    void aTestRowWithACategoryIsNoExemplar() throws IOException {
        for (String name : List.of("test", "Transfer", "generalisation", "post_test")) {
            Unit unit = only(
                    X.withWhere("phase", name), "phase,x,category,response\n1,1,A,A\n1,2,B,B\n" + name + ",3,A,B\n");
            assertThat(memory(unit)).as(name).isEqualTo("x=1 {A=1.0}; x=2 {B=1.0}; x=3 {}");
            assertThat(unit.accuracy()).isZero();
        }
    }

    @Test
    void asksWhereAPhaseMayBeTrainingOrTest() throws IOException {
        String rows = "phase,x,category,response\n1,1,A,A\n1,2,B,B\n2,3,A,A\n3,3,A,B\n";
        for (String chosen : List.of("2", "3")) {
            refused(X.withWhere("phase", chosen), rows)
                    .hasMessageContainingAll("`feedback(\"phase\", \"1\")`;", "`feedback(\"phase\", \"1\", \"2\"");
        }
        StudyReader second = X.withWhere("phase", "2").withFeedback("phase", "1");
        assertThat(memory(only(second, rows))).isEqualTo("x=1 {A=1.0}; x=2 {B=1.0}; x=3 {}");
        assertThat(memory(only(second.withFeedback("phase", "2"), rows))).endsWith("x=3 {A=1.0}");
        assertThat(memory(only(X.withWhere("phase", "1"), rows))).isEqualTo("x=1 {A=1.0}; x=2 {B=1.0}");
        refused(second.withFeedback("phase", "9"), rows).hasMessageContainingAll("\"9\"", "`feedback`");
    }

    @Test
    void aColumnMayMarkFeedback() throws IOException {
        for (String none : List.of("", "0", "0.0", "FALSE", "no", "NA", "No feedback")) {
            String rows = "x,category,response,feedback\n1,A,B,1\n2,B,B,Correct!\n3,A,A," + none + "\n";
            assertThat(memory(only(X, rows))).as(none).isEqualTo("x=1 {A=1.0}; x=2 {B=1.0}; x=3 {}");
        }
    }

    @Test
    void aNeutralWordInATestIsNoFeedback() throws IOException {
        String rows =
                "phase,x,category,response,feedback\ntrain,1,A,B,Wrong\ntrain,2,B,B,Good\ntest,3,A,A,OK\ntest,4,B,A,Wrong\n";
        assertThat(memory(only(X, rows))).isEqualTo("x=1 {A=1.0}; x=2 {B=1.0}; x=3 {}; x=4 {B=1.0}");
    }

    @Test
    void saysWhoWasNeverTaughtACategory() throws IOException {
        Unit unit = only(X, "subject,phase,x,category,response\ns7,train,1,A,A\ns7,test,2,B,B\n");
        assertThatThrownBy(() -> Fit.of(unit, Model.parse("gcm")))
                .hasMessageContainingAll("subject \"s7\"", "category \"B\"");
    }

    @Test
    void aColumnThatSaysRightOrWrongIsNotTakenToMarkFeedback() throws IOException {
        String rows = "x,category,response,feedback\n" + "1,A,A,1\n2,B,B,1\n".repeat(10) + "3,A,B,0\n";
        refused(X, rows).hasMessageContainingAll("every wrong answer", "`column(\"feedback\", \"\")`");
        assertThat(memory(only(X.withColumn("feedback", ""), rows))).endsWith("x=3 {A=1.0}");
        refused(X, "x,category,response,feedback\n1,0,1,0\n2,1,1,1\n").hasMessageContaining("category \"0\"");
    }

    @Property(tries = 25, seed = "1")
    void laterRowsAndTheOrderOfRowsChangeNoLikelihood(@ForAll long seed) throws IOException {
        folder = Files.createTempDirectory("remembering");
        var random = new Random(seed);
        List<String> rows = new ArrayList<>(List.of("1,1,0,A,A\n", "1,2,9,B,B\n"));
        for (int trial = 3; trial <= 60; trial++) {
            int block = 1 + (trial - 1) / 20;
            // The last block brings new stimuli, and a category of its own.
            String labels = block == 3 ? "ABC" : "AB";
            rows.add(block + "," + trial + "," + random.nextInt(4 * block) + ","
                    + labels.charAt(random.nextInt(labels.length())) + "," + labels.charAt(trial % labels.length())
                    + "\n");
        }
        String header = "block,trial,x,category,response\n";
        Unit early = only(X.withWhere("block", "2"), header + String.join("", rows.subList(0, 40)));
        Collections.shuffle(rows, random);
        Unit chosen = only(X.withWhere("block", "2"), header + String.join("", rows));
        Unit grouped =
                X.withBy(List.of("block")).read(folder.resolve("p.csv")).units().get(1);
        for (String spec : List.of("gcm", "wpsm:rule=luce", "wfcvm")) {
            double expected = Fit.of(early, Model.parse(spec)).estimate().nll();
            assertThat(List.of(chosen, grouped))
                    .extracting(
                            unit -> Fit.of(unit, Model.parse(spec)).estimate().nll())
                    .containsOnly(expected);
        }
        PathUtils.deleteDirectory(folder);
    }

    @Test
    void trialsAreInTheOrderInWhichTheyHappened() throws IOException {
        Map<String, String> layouts = Map.of(
                "blocks begin again, trials run through",
                        "phase,block,trial,x\ntest,1,4,4\ntrain,2,3,3\ntrain,1,1,1\ntrain,1,2,2",
                "both begin again", "phase,block,trial,x\ntrain,1,1,1\ntrain,1,2,2\ntrain,2,1,3\ntest,1,1,4",
                "trials begin again in each block",
                        "phase,block,trial,x\ntest,10,1,4\ntrain,2,2,2\ntrain,2,1,1\ntrain,9,1,3",
                "sessions", "phase,session,trial,x\ntest,2,2,4\ntrain,2,1,3\ntrain,1,1,1\ntrain,1,2,2",
                "sorted by the name of the phase", "phase,x\ntest,4\ntrain,1\ntrain,2\ntrain,3");
        for (Map.Entry<String, String> layout : layouts.entrySet()) {
            String rows = layout.getValue()
                    .replace(",x\n", ",x,category,response\n")
                    .replaceAll("(?m)([13])$", "$1,A,A")
                    .replaceAll("(?m)([24])$", "$1,B,B");
            Unit unit = only(X, rows);
            assertThat(unit.trials().stimulus()).as(layout.getKey()).containsExactly(0, 1, 2, 3);
            assertThat(memory(unit)).as(layout.getKey()).isEqualTo("x=1 {A=1.0}; x=2 {B=1.0}; x=3 {A=1.0}; x=4 {}");
        }
    }

    @Test
    void theTrainingInTheResponsesOutranksATableUnlessThatSaysHowOften() throws IOException {
        String rows = "phase,block,stimulus,response\ntrain,1,a,A\ntrain,1,a,\ntrain,1,b,B\ntest,2,d,A\ntrain,3,c,A\n";
        assertThat(memory(listed(TABLE, rows))).isEqualTo("a {A=2.0}; b {B=1.0}; c {}; d {}");
        assertThat(memory(listed("stimulus,category,shown,x\na,A,3,1\nb,B,1,2\nc,A,2,3\nd,,,4\n", rows)))
                .isEqualTo("a {A=3.0}; b {B=1.0}; c {A=2.0}; d {}");
    }

    @Test
    void aTestAloneLeavesTheTableAsItIs() throws IOException {
        for (String rows : List.of(
                "phase,stimulus,response\ntest,a,A\ntest,a,A\ntest,b,B\n",
                "stimulus,response\na,A\na,A\nb,B\nd,B\n",
                "stimulus,response,count\na,A,7\nb,B,2\n")) {
            assertThat(memory(listed(TABLE, rows))).as(rows).isEqualTo("a {A=1.0}; b {B=1.0}; c {A=1.0}; d {}");
        }
    }

    @Test
    void responsesMayGiveTheLabelsButNotContradictTheTable() throws IOException {
        String rows = "stimulus,category,response\na,A,A\na,B,A\na,A,A\nb,A,B\n";
        Unit unit = listed("stimulus,x\na,1\nb,2\n", rows);
        assertThat(memory(unit)).isEqualTo("a {A=2.0, B=1.0}; b {A=1.0}");
        assertThat(unit.accuracy()).isEqualTo(0.5);
        assertThatThrownBy(() -> listed(TABLE, rows)).hasMessageContaining("2 stimuli: a (B, not A) and b (A, not B)");
    }

    @Test
    void exemplarsWeighAsOftenAsTheyWereTaught() throws IOException {
        // The weights are 3, 1, 1 and 3 over their mean of 2.
        StimulusSet set = only(
                        X, "x,category,response\n" + "0,A,A\n".repeat(3) + "0,B,A\n2,A,B\n" + "2,B,B\n".repeat(3))
                .set();
        var given = new Parameters(
                Map.of("alpha.x", 1.0, "c", 0.7, "t", 0.0, "sigma", 2.0, "beta.A", 0.5, "beta.B", 0.5, "gamma", 1.0));
        double far = Math.exp(-0.7 * 2);
        var normal = new NormalDistribution(0, 2);
        Map<String, Double> expected = Map.of(
                "gcm:rule=luce", (3 + far) / (4 + 4 * far),
                "gcm", normal.cumulativeProbability((1.5 + 0.5 * far) - (0.5 + 1.5 * far)),
                "adm", normal.cumulativeProbability(-0.5 + 1.5),
                "wpsm", normal.cumulativeProbability(Math.exp(-0.7 * 0.5) - Math.exp(-0.7 * 1.5)),
                "wcvm", normal.cumulativeProbability(0.75 - 0.25),
                "wfcvm", normal.cumulativeProbability((1 - 1 / 3.0) * 0.5));
        expected.forEach((spec, p) -> assertThat(Model.parse(spec).predict(set, given, new double[][] {{0}})[0][0])
                .as(spec)
                .isCloseTo(p, within(1e-12)));
    }

    @Test
    void pooledSubjectsEachBringTheirOwnPast() throws IOException {
        String rows = "subject,block,x,category,response\ns,1,1,A,A\ns,1,2,B,B\ns,2,3,A,A\nt,1,1,A,B\nt,2,4,B,B\n";
        assertThat(memory(only(X.withPool(true).withWhere("block", "1"), rows))).isEqualTo("x=1 {A=2.0}; x=2 {B=1.0}");
    }

    @Test
    void numbersMatchLabelsHoweverTheyAreSpelt() throws IOException {
        for (String form : List.of("%d", "%d.0", "%d.0000000e+000", "%d.000000000000000000e+00", "%d.00E+00")) {
            String rows = "block,x,category,response\n"
                    + "1,5,1,1\n2,5,1,2\n2,6,2,2\n".replaceAll("[12]", form.replace("%d", "$0"));
            Unit unit = only(X.withWhere("block", "2").withRecode(Map.of("1", "A", "2", "B")), rows);
            assertThat(memory(unit)).as(form).isEqualTo("x=5 {A=2.0}; x=6 {B=1.0}");
            assertThat(unit.counts()).as(form).isEqualTo(new double[][] {{0, 1}, {0, 1}});
            refused(X.withRecode(Map.of("j", "A")), rows).hasMessageContaining("`recode` matches nothing");
        }
    }

    @Test
    void noneIsACategoryIfPeopleAnswerWithIt() throws IOException {
        String table = "stimulus,category,x\na,A,1\nb,B,2\nc,None,3\n";
        String rows = "stimulus,response\na,A\nb,B\nc,A\n";
        Unit three = listed(table, rows + "c,None\n".repeat(4));
        assertThat(three.set().categories()).containsExactly("A", "B", "None");
        assertThat(three.trials().total()).isEqualTo(7);
        assertThat(listed(table, rows + "c,B\n".repeat(30) + "c,None\n".repeat(3))
                        .set()
                        .categories())
                .containsExactly("A", "B");
        assertThatThrownBy(() -> listed(table.replace("None", "NA"), rows + "c,NA\n".repeat(4)))
                .hasMessageContaining("`categories(\"A\", \"B\", \"NA\")`");
    }

    private Unit only(StudyReader reader, String rows) throws IOException {
        List<Unit> units =
                reader.read(Files.writeString(folder.resolve("p.csv"), rows)).units();
        assertThat(units).hasSize(1);
        return units.getFirst();
    }

    private Unit listed(String stimuli, String responses) throws IOException {
        Files.writeString(folder.resolve("stimuli.csv"), stimuli);
        Files.writeString(folder.resolve("responses.csv"), responses);
        return new StudyReader().read(folder).units().getFirst();
    }

    private AbstractThrowableAssert<?, ?> refused(StudyReader reader, String rows) {
        return assertThatThrownBy(() -> only(reader, rows)).isInstanceOf(InputException.class);
    }

    private static String memory(Unit unit) {
        return unit.set().stimuli().stream()
                .map(each -> each.id() + " "
                        + new TreeMap<>(
                                each.categories().stream().collect(Collectors.toMap(label -> label, each::shownAs))))
                .collect(Collectors.joining("; "));
    }
}
