package org.roamkit.cli;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.roamkit.io.SpaceFile;
import org.roamkit.table.ReadOptions;

/** Groups, weights, odd-one-out trials, and matrices and targets as other programs save them. */
class ScaleSpacesTest {
    private static final double[][] POINTS = {{0, 0}, {3, 0}, {0, 2}, {3, 3}, {1, 1.5}, {2, 0.5}};

    @TempDir
    Path folder;

    /** In these tables a slash ends a line. */
    private Path write(String name, String table) throws IOException {
        Path file = folder.resolve(name);
        Files.createDirectories(requireNonNull(file.getParent()));
        return Files.writeString(file, table.replace('/', '\n') + "\n");
    }

    private Object[] scale(String words) {
        return Stream.concat(
                        Stream.of("scale", "--out", folder.resolve("out")),
                        Stream.of(words.split(" "))
                                .map(word -> word.matches(".*\\.(csv|txt)") ? folder.resolve(word) : word))
                .toArray();
    }

    private List<Map<String, String>> rows(String name) {
        return Run.rows(folder.resolve("out").resolve(name));
    }

    private double[] numbers(String table, String column) {
        return rows(table).stream()
                .map(row -> row.get(column))
                .mapToDouble(Double::parseDouble)
                .toArray();
    }

    /** Rows of exact ratings, by someone who stretches the second axis. */
    private static String ratings(String owner, double stretch, int stimuli) {
        var rows = new StringBuilder();
        for (int a = 0; a < stimuli; a++) {
            for (int b = 0; b < a; b++) {
                rows.append("/" + owner + "s" + a + ",s" + b + ","
                        + (9 - Math.hypot(POINTS[a][0] - POINTS[b][0], stretch * (POINTS[a][1] - POINTS[b][1]))));
            }
        }
        return rows.toString();
    }

    @Test
    void weightedSpacesPlaceEveryStimulusForFitting() throws IOException {
        write("in.csv", "subject,a,b,rating" + ratings("p1,", 1, 6) + ratings("p2,", 2, 6) + ratings("p3,", 0, 5));
        Run.ok(scale("in.csv --individual --dims 2 --no-report"));
        assertThat(numbers("group-summary.csv", "stress")[0]).isLessThan(1e-6);
        assertThat(numbers("space.csv", "dim1")).hasSize(18);
        assertThat(numbers("space.csv", "dim1")[7])
                .isCloseTo(numbers("group-space.csv", "dim1")[1] * numbers("weights.csv", "relative")[2], within(1e-9));
        write("study/stimuli.csv", "stimulus,category/s0,A/s1,B/s2,A/s3,B/s4,A/s5,B");
        write(
                "study/responses.csv",
                "subject,stimulus,A,B/p3,s0,9,1/p3,s1,1,9/p3,s2,8,2/p3,s3,2,8/p3,s4,6,4/p3,s5,3,7");
        assertThat(Run.ok(
                        "fit",
                        folder.resolve("study"),
                        "--space",
                        folder.resolve("out/space.csv"),
                        "--models",
                        "gcm",
                        "--no-report",
                        "--out",
                        folder.resolve("fits")))
                .contains("gcm");
    }

    @Test
    void groupsAreScaledApartAndTheirColumnIsNoDimension() throws IOException {
        write("in.csv", "subject,day,a,b,rating" + ratings("p1,2,", 2, 6) + ratings("p1,10,", 1, 6));
        Run.ok(scale("in.csv --by day --dims 2 --no-report"));
        assertThat(numbers("summary.csv", "day")).containsExactly(2, 10);
        assertThat(numbers("summary.csv", "stress")).containsExactly(new double[2], within(1e-9));
        Path space = folder.resolve("out/space.csv");
        assertThatThrownBy(() -> SpaceFile.read(space, ReadOptions.DETECT))
                .hasMessageContaining("keep the rows of one day");
        Run.ok(scale("in.csv --by day --where day=2 --dims 2 --no-report"));
        assertThat(SpaceFile.read(space, ReadOptions.DETECT).find("", "p1").dimensions())
                .containsExactly("dim1", "dim2");
        Run.ok(scale("in.csv --by day --individual --dims 2 --no-report"));
        double[] weights = numbers("weights.csv", "weight");
        assertThat(weights[0] / weights[2] * weights[1] / weights[3]).isCloseTo(2, within(1e-4));
    }

    @Test
    void theGroupsSpaceIsThatOfThePooledJudgements() throws IOException {
        write("p1/pairs.csv", "a,b,rating" + ratings("", 1, 6));
        write("p2/pairs.csv", "a,b,rating" + ratings("", 2, 5));
        Run.ok(scale("p1/pairs.csv p2/pairs.csv --dims 2 --no-report"));
        assertThat(rows("summary.csv")).hasSize(2);
        List<Map<String, String>> group = rows("group-space.csv");
        Run.ok(scale("p1/pairs.csv p2/pairs.csv --dims 2 --pool --no-report"));
        assertThat(rows("space.csv")).isEqualTo(group);
    }

    @Test
    void withoutReflectionOnlyOneOfTwoMirroredTargetsIsMet() throws IOException {
        write("in.csv", "stimulus,x,y,z/x,0,3,4/y,3,0,5/z,4,5,0");
        List<Double> rsd = new ArrayList<>();
        for (String side : List.of("4", "-4")) {
            write("target.csv", "stimulus,w,h/x,0,0/y,3,0/z,0," + side);
            String said = Run.ok(scale("in.csv --dims 2 --target target.csv --no-reflection --no-report"));
            rsd.add(numbers("summary.csv", "rsd")[0]);
            assertThat(said.contains("mirror image")).isEqualTo(rsd.getLast() > 1);
        }
        assertThat(Collections.min(rsd)).isLessThan(1e-9);
        assertThat(Collections.max(rsd)).isGreaterThan(1);
    }

    /** Of x, y and z, the first is odd once, the second twice and the third three times: 6 ln 6 - 2 ln 2 - 3 ln 3. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        a,b,odd,count/y,z,x,1/x,z,y,2/y,x,z,3/x,y,,1                 | --dims 2
        a,b,c,odd,count/x,y,z,x,1/z,y,x,y,2/y,x,z,z,3/x,x,y,y,1      | --dims 2
        a,b,c,odd,count/x,y,z,L,1/z,y,x,M,2/y,x,z,R,3/x,y,z,NA,1     | --dims 2 --choices L,M,R
        1 2 0/0 2 1/2 0 1/0 1 2/1 0 2/0 1 2.0                        | --dims 2 --names a,b,odd
        """)
    void oddOneOutTrialsMayBeWrittenInSeveralWays(String table, String options) throws IOException {
        write("in.csv", table);
        Run.ok(scale("in.csv --no-report " + options));
        assertThat(numbers("summary.csv", "nll")[0])
                .isCloseTo(6 * Math.log(6) - 2 * Math.log(2) - 3 * Math.log(3), within(1e-3));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        0 3 4/3 0 5/4 5 0                       | stimulus,w,h/1,0,0/2,3,0/3,0,4 | --dims 2
        0/3,0/4,5,0                             | stimulus,w,h/1,0,0/2,3,0/3,0,4 | --dims 2
        "1" "2" "3"/"1" 0 3 4/"2" 3 0 5/"3" 4 5 0 | stimulus,w,h/1,0,0/2,3,0/3,0,4 | --dims 2
        0,3,4,/3,0,5,/4,5,0,                    | stimulus,w,h/1,0,0/2,3,0/3,0,4 | --dims 2
        6,3,2/3,6,1/2,1,6                       | id,w,h/1,0,0/2,3,0/3,0,4       | --dims 2 --similarities
        0 3 4/3 0 5/4 5 0                       | ,w,h/z,0,0/y,3,0/x,0,4         | --dims 2 --names z,y,x
        z,y,x/0,3,4/3,0,5/4,5,0                 | name,w,h/z,0,0/y,3,0/x,0,4     | --dims 2
        x y 6/x z 5/y z 4                       | stimulus,w,h/x,0,0/y,3,0/z,0,4 | --dims 2 --names a,b,rating
        stimulus,x,y,z/ｘ,0,3,4/y,3,0,5/z,4,5,0 | stimulus,w,h/x,0,0/y,3,0/z,0,4 | --dims 2
        subject,a,b,rating/p 1,ｘ,y,6/p\u00a01,x,z,5/ｐ 1,y,z,4 | stimulus,w,h/x,0,0/y,3,0/z,0,4 | --dims 2
        """)
    void aTriangleMeetsItsTargetHoweverBothAreSaved(String table, String target, String options) throws IOException {
        write("in.txt", table);
        write("target.csv", target);
        Run.ok(scale("in.txt --target target.csv --no-report " + options));
        assertThat(numbers("summary.csv", "rsd")).containsExactly(new double[1], within(1e-9));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        a,b,odd/x,y,x                                     | --dims 1                 | name the third stimulus's column
        a,b,c,odd/x,y,z,w                                 | --dims 1                 | "w" is none of the options
        a,b,c,odd/x,y,z,L                                 | --choices L,R            | its trials have 3 options
        a,b,rating/x,y,5/x,z,8                            | --dims 1 --individual    | there is only one
        participant,a,b,rating/1,x,y,5/2,x,z,8            | --dims 1                 | --column subject=participant
        a,b,rating/x,y,5                                  | --by day                 | no column "day"
        0/3 0/4 5 0                                       | --dims 1                 | --separator space
        3/4,5/6,7,8                                       | --dims 1                 | lack its diagonal
        0 1 2 3/1 0 3 4/2 3 0 5/3 4 5 0                   | --dims 1                 | --header-line 1
        1 2 5/1 3 4/2 3 6/1 2 4/2 3 8                     | --dims 1                 | --names a,b,rating
        """)
    void whatCannotBeReadIsNamed(String table, String options, String message) throws IOException {
        write("in.txt", table);
        assertThat(Run.refused(scale("in.txt " + options))).contains(message);
    }

    @Test
    void theMapNamesAndPicturesTheStimuliAndThePageSaysWhichRowsWereUsed() throws IOException {
        write(
                "in.csv",
                "subject,day,a,b,rating" + ratings("p1,1,", 1, 6) + ratings("p2,1,", 2, 6) + ratings("p2,2,", 1, 6));
        ImageIO.write(
                new BufferedImage(4, 4, BufferedImage.TYPE_INT_RGB),
                "png",
                folder.resolve("s3.png").toFile());
        Run.ok(Stream.concat(Stream.of(scale("in.csv --where day=1 --dims 1-3")), Stream.of("--images", folder))
                .toArray());
        assertThat(Files.readString(folder.resolve("out/figures/configuration.svg")))
                .contains(">s0<", ">s5<")
                .containsOnlyOnce("<image");
        assertThat(Files.readString(folder.resolve("out/report.html")))
                .contains("rows with day = 1", "by 2 subjects", "the data support")
                .doesNotContain("Could not be drawn");
    }

    @Test
    void randomRatingsSupportNoNumberOfDimensions() throws IOException {
        var random = new Random(1);
        var rows = new StringBuilder("a,b,rating");
        for (int a = 0; a < 14; a++) {
            for (int b = 0; b < a; b++) {
                rows.append("/s" + a + ",s" + b + "," + random.nextInt(1, 10));
            }
        }
        write("in.csv", rows.toString());
        assertThat(Run.ok(scale("in.csv --dims 1-3 --no-report")))
                .contains("may show only noise")
                .doesNotContain("the data support");
    }
}
