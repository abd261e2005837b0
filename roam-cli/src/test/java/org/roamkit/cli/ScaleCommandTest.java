package org.roamkit.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.roamkit.io.SpaceFile;
import org.roamkit.study.Space;
import org.roamkit.table.ReadOptions;

class ScaleCommandTest {
    /** A triangle with sides 3, 4 and 5. In these tables a slash ends a line. */
    private static final String TRIANGLE = "stimulus,x,y,z/x,0,3,4/y,3,0,5/z,4,5,0";

    @TempDir
    Path folder;

    private Path write(String name, String table) throws IOException {
        return Files.writeString(folder.resolve(name), table.replace('/', '\n') + "\n");
    }

    private Object[] command(String table, String options) throws IOException {
        List<Object> words = new ArrayList<>(List.of("scale", write("in.csv", table), "--out", folder.resolve("out")));
        for (String word : options.split(" ", -1)) {
            words.add(word.endsWith(".csv") ? folder.resolve(word) : word);
        }
        return words.toArray();
    }

    private Space space(String name) {
        return SpaceFile.read(folder.resolve("out").resolve(name), ReadOptions.DETECT);
    }

    private List<Map<String, String>> rows(String name) {
        return Run.rows(folder.resolve("out").resolve(name));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        stimulus,x,y,z/x,0,3,4/y,3,0,5/z,4,5,0                       | --dims 2
        stimulus,z,x,y/y,5,3,/z,,,/x,4,-,NA                          | --dims 2
        stimulus,x,y,z/x,0,2,4/y,4,0,5/z,4,5,0                       | --dims 2
        stimulus,x,y,z/x,0,3,4/y,0,0,5/z,0,0,0                       | --dims 2
        stimulus,x,y,z/x,0,0,4/y,6,0,5/z,4,5,0                       | --dims 2
        name,x,y,z/x,0,,/y,3,0,/z,4,5,0                              | --dims 2
        stimulus,x,y,z/x,6,3,2/y,3,6,1/z,2,1,6                       | --dims 2 --similarities
        stimulus,x,y,z/x,,4,3/y,,,2/z,,,                             | --dims 2 --scale 1,7
        set,stimulus,q,x,y,z/s,x,,0,3,4/s,y,,3,0,5/s,z,,4,5,0        | --dims 2
        subject,stimulus,x,y,z/1,x,,2,4/1,y,,,5/1,z,,,/2,x,,4,/2,y,,, | --dims 2 --pool
        a,b,rating/x,y,5/y,x,7/x,z,5/z,y,4/x,x,9/y,z,/,,             | --dims 2
        a,b,rating,count/x,y,7,3/y,x,3,1/x,z,5,1/z,y,4,1/z,y,9,0     | --dims 2
        a,b,rating/x,y,3/x,z,4/z,y,5                                 | --dims 2 --scale 10,0
        who,l,r,key/1,x,y,6/2,x,z,5/3,z,y,4                          | --dims 2 --pool --column subject=who,a=l --column b=r --column rating=key
        day,a,b,rating/1,x,y,6/1,x,z,5/1,z,y,4/2,x,y,1               | --dims 2 --where day=1
        phase,a,b,rating/test,x,y,6/test,x,z,5/test,z,y,4/practice,x,y,1 | --dims 2
        """)
    void everyWayOfWritingATriangleGivesIt(String table, String options) throws IOException {
        Run.ok(command(table, options));
        Map<String, double[]> points =
                space("space.csv").configurations().getFirst().points();
        double[] sides = List.of("xy", "xz", "yz").stream()
                .mapToDouble(pair -> {
                    double[] one = points.get(pair.substring(0, 1));
                    double[] other = points.get(pair.substring(1));
                    return Math.hypot(one[0] - other[0], one[1] - other[1]);
                })
                .toArray();
        assertThat(sides).containsExactly(new double[] {3, 4, 5}, within(1e-6));
        assertThat(points).hasSize(3);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        a,b,rating/x,y,5/x,z,10                   | --dims 1 | line 3: rating "10" is off the scale of 1 to 9
        a,b,rating/x,y,5/x,,4                     | --dims 1 | line 3: b is blank
        a,b,rating/x,y,5/x,z,high                 | --dims 1 | line 3: rating "high"
        a,b,rating/x,y,9/x,z,9                    | --dims 1 | every pair is judged identical
        a,b,rating/x,y,/x,z,                      | --dims 1 | nothing to scale
        a,b,score/x,y,5                           | --dims 1 | no column "rating"
        a,b,rating,count/x,y,5,6e7                | --dims 1 | line 2: more than 50 million trials
        a,b,rating/x,y,5/y,z,4/p,q,3              | --dims 1 | line 4, the pairs of subject "in": no comparison connects p and q
        a,b,rating/x,y,5/y,z,4                    | --dims 3 | 3 stimuli allow at most 2 dimensions
        a,b,rating/x,y,5/y,z,4                    | --dims 2-1 | --dims takes
        a,b,rating/x,y,5/y,z,4                    | --where a=w | no row has a "w"
        anchor,a,b,choice/x,y,z,y/x,y,z,x         | --dims 1 | line 3: choice "x" is neither option; they are "y" and "z"
        anchor,a,b,choice/x,y,w,y                 | --dims 1 --test test.csv | line 2, the triads of subject "test"
        anchor,a,b,choice/x,y,w,y                 | --dims 1 --pool --test test.csv | stimulus "z" is in none
        stimulus,x,y/x,0,1/y,-1,0                 | --dims 1 | line 3: "-1" in column "x" is a negative dissimilarity
        stimulus,x,y,z/x,0,1,2/y,1,0,2            | --dims 1 | "z" has a column and no row, so the matrix is not square
        stimulus,x,y/x,0,1/y,1,0/z,1,1            | --dims 1 | line 4: stimulus "z" has a row and no column
        stimulus,x,y/x,0,1/y,1,0/x,0,1            | --dims 1 | line 4: stimulus "x" already has a row
        stimulus,x,y,z/x,,0,2/y,3,,2/z,2,2,       | --scale 1,7 | line 2: "0" in column "y" is off the scale
        stimulus,x,y,z/x,,3,0/y,0,,2/z,0,0,       | --scale 1,7 | line 2: 0 in column "z" is off the scale
        stimulus,x,y/x,1,-0.2/y,-0.2,1            | --dims 1 | holds similarities; add --similarities
        a,b,rating/x,y,5/y,w,4                    | --dims 1 --target stimuli.csv | no row for stimulus "w"
        subject,a,b,rating/s2,x,y,5               | --dims 1 --target space.csv | no rows of subject "s2"
        """)
    void badInputIsNamed(String table, String options, String message) throws IOException {
        write("test.csv", "anchor,a,b,choice/x,y,z,z");
        write("stimuli.csv", "stimulus,size/x,1/y,2/z,4");
        write("space.csv", "subject,stimulus,dim1/s1,x,1/s1,y,2");
        assertThat(Run.refused(command(table, options))).contains(message);
        assertThat(folder.resolve("out")).doesNotExist();
    }

    @Test
    void refusesTooManyStimuli() throws IOException {
        String chain = IntStream.range(0, 10_000)
                .mapToObj(i -> i + "," + (i + 1) + ",5")
                .collect(Collectors.joining("/", "a,b,rating/", ""));
        assertThat(Run.refused(command(chain, "--dims 2"))).contains("line 10001", "10,000");
    }

    @Test
    void pointsOutIdsThatLookLikeASlip() throws IOException {
        assertThat(Run.ok(command("a,b,rating/hog,7,5/Hog,7.0,4/hog,Hog,8", "--dims 1")))
                .contains("the same stimuli: \"7\"/\"7.0\"", "different stimuli: \"Hog\"/\"hog\"");
    }

    @Test
    void aZeroIsAValueAndNaCanBeAStimulus() throws IOException {
        Run.ok(command("stimulus,NA,-,01/NA,0,0,2/-,0,0,2/01,2,2,0", "--dims 1"));
        assertThat(rows("summary.csv").getFirst()).containsEntry("pairs_shown", "3");
        Run.ok(command("anchor,a,b,choice/-,NA,01,NA/01,-,NA,/NA,-,01,NA/NA,-,01,-", "--dims 1"));
        assertThat(rows("summary.csv").getFirst()).containsEntry("trials", "2").containsEntry("missed", "2");
    }

    @Test
    void spaceHoldsTheTargetsDimensionsOutOfARange() throws IOException {
        write("stimuli.csv", "stimulus,size/x,0/y,3/z,-4/unjudged,9");
        Run.ok(command(TRIANGLE, "--dims 1-2 --target stimuli.csv"));
        assertThat(space("space.csv").configurations().getFirst().dimensions()).containsExactly("size");
        assertThat(space("space-2d.csv").configurations().getFirst().dimensions())
                .containsExactly("size", "dim2");
        assertThat(rows("summary.csv")).extracting(row -> row.get("dims")).containsExactly("1", "2");
    }

    @Test
    void resultsDependOnNeitherRowOrderNorThreadsNorOtherSubjects() throws IOException {
        var random = new Random(1);
        List<String> lines = new ArrayList<>();
        for (int trial = 0; trial < 400; trial++) {
            lines.add(String.join(
                    ",",
                    "s" + trial % 2,
                    "f" + random.nextInt(8),
                    "f" + random.nextInt(8),
                    "" + random.nextDouble(1, 9)));
        }
        Run.ok(command("subject,a,b,rating/" + String.join("/", lines), "--dims 2 --threads 1"));
        List<Map<String, String>> together = rows("space.csv");
        Collections.shuffle(lines, random);
        Run.ok(command("subject,a,b,rating/" + String.join("/", lines), "--dims 2 --threads 3 --where subject=s1"));
        assertThat(rows("space.csv")).isEqualTo(together.subList(8, 16));
    }
}
