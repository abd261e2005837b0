package org.roamkit.table;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.roamkit.Damage;
import org.roamkit.InputException;
import org.roamkit.Zipped;
import us.hebi.matlab.mat.format.Mat5;
import us.hebi.matlab.mat.types.Array;
import us.hebi.matlab.mat.types.Cell;
import us.hebi.matlab.mat.types.MatFile;
import us.hebi.matlab.mat.types.MatlabType;
import us.hebi.matlab.mat.types.Matrix;
import us.hebi.matlab.mat.types.Sink;
import us.hebi.matlab.mat.types.Sinks;
import us.hebi.matlab.mat.types.Struct;

/** Files as experiment programs leave them: with no header, as MAT-files and E-Prime logs, and in zip files. */
final class RawFormatsTest {
    @TempDir
    Path folder;

    @Test
    void anAccentAnywhereIsReadInEitherUsualEncoding() throws IOException {
        for (String word : List.of("Größe", "é", "Zoë", "año", "20°")) {
            for (Charset charset : List.of(UTF_8, Charset.forName("windows-1252"))) {
                assertThat(cells(save((word + ",b\n1,2").getBytes(charset)))).containsExactly(word + "|b", "1|2");
                assertThat(cells(save(("a,b\n1," + word).getBytes(charset)))).containsExactly("a|b", "1|" + word);
            }
        }
        String padding = ("x," + "y".repeat(100_000) + "\n").repeat(90);
        assertThat(cells(save(("a,b\n" + padding + "1,Zoë\n").getBytes(UTF_8))).getLast())
                .isEqualTo("1|Zoë");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "1 1 A\n2 0.5 B\n3 7 A\n",
                "1,1,A\r\n2,0.5,B\r\n3,7,A",
                "% subject 3, run on Monday\n1\t1\tA\n2\t0.5\tB\n3\t7\tA\n",
                "# Created by Octave on a Monday\n# name: data\n\n  1  1  A\n  2  0.5  B\n  3  7  A\n",
                "My study,,\n1,1,A\n2,0.5,B\n3,7,A\n"
            })
    void aFileWithNoHeaderKeepsItsFirstRow(String text) throws IOException {
        Path file = save(text.getBytes(UTF_8));
        assertThat(cells(file)).containsExactly("1|2|3", "1|1|A", "2|0.5|B", "3|7|A");
        assertThat(cells(file, new ReadOptions("", "", "", "", 0, List.of("n", "x", "c"))))
                .containsExactly("n|x|c", "1|1|A", "2|0.5|B", "3|7|A");
    }

    @Test
    void aFirstRowThatCouldBeEitherIsDataOnlyIfColumnsGoByNumber() throws IOException {
        Path counts = save("stimulus,1,2\nf1,18,2\nf2,3,17\n".getBytes(UTF_8));
        assertThat(cells(counts).getFirst()).isEqualTo("stimulus|1|2");
        try (Table table =
                Table.open(save("a.png,2,1,late\nb.png,1,2,0.5\n".getBytes(UTF_8)), ReadOptions.DETECT, true)) {
            assertThat(table.next()).isTrue();
            assertThat(table.text(table.require("2"))).isEqualTo("2");
        }
        try (Table table = Table.open(save("name,x,key\nb.png,1,2\n".getBytes(UTF_8)), ReadOptions.DETECT, true)) {
            assertThat(table.require("3")).isEqualTo(table.require("key"));
        }
    }

    @Test
    void aMatrixReadsBackExactly() throws IOException {
        var random = new Random(1);
        for (int round = 0; round < 30; round++) {
            Matrix matrix = Mat5.newMatrix(random.nextInt(1, 9), random.nextInt(2, 6));
            for (int i = 0; i < matrix.getNumElements(); i++) {
                matrix.setDouble(
                        i,
                        random.nextInt(4) == 0
                                ? random.nextInt(3)
                                : random.nextGaussian() * Math.pow(10, random.nextInt(-9, 9)));
            }
            Array saved =
                    round % 3 == 0 ? Mat5.newStruct().set("trials", matrix).set("who", Mat5.newString("p1")) : matrix;
            Path file = save(mat(round % 2, Map.of("data", saved, "seed", Mat5.newScalar(7))));
            try (Table table = Table.open(file, ReadOptions.DETECT)) {
                for (int row = 0; row < matrix.getNumRows(); row++) {
                    assertThat(table.next()).isTrue();
                    for (int column = 0; column < matrix.getNumCols(); column++) {
                        assertThat(table.number(table.require("" + (column + 1))))
                                .isEqualTo(matrix.getDouble(row, column));
                    }
                }
                assertThat(table.next()).isFalse();
            }
        }
    }

    @Test
    void vectorsAndStructsNameTheirColumns() throws IOException {
        Matrix x = Mat5.newMatrix(1, 2, MatlabType.Single);
        x.setFloat(0, 0.1f);
        x.setFloat(1, Float.NaN);
        Cell keys = Mat5.newCell(2, 1).set(0, Mat5.newString("left")).set(1, Mat5.EMPTY_MATRIX);
        assertThat(cells(save(mat(1, Map.of("x", x, "key", keys))))).containsExactly("key|x", "left|0.1");

        Struct trials = Mat5.newStruct(1, 2);
        trials.set("x", 0, Mat5.newScalar(3)).set("x", 1, Mat5.newScalar(4));
        trials.set("key", 0, Mat5.newString("j")).set("key", 1, Mat5.newMatrix(1, 2));
        assertThat(cells(save(mat(1, Map.of("trials", trials))))).containsExactly("x|key", "3|j", "4|[1 by 2]");
    }

    @Test
    void ofSeveralMatricesTheUserChooses() throws IOException {
        Path file = save(mat(1, Map.of("data", Mat5.newMatrix(5, 2), "colours", Mat5.newMatrix(2, 3))));
        assertThatThrownBy(() -> cells(file)).hasMessageContainingAll("data (5 by 2)", "colours (2 by 3)", "`sheet`");
        assertThat(cells(file, new ReadOptions("", "", "", "data", 0, List.of())))
                .hasSize(6);
        assertThat(cells(file, new ReadOptions("", "", "", "", 0, List.of("a", "b"))))
                .hasSize(6);
    }

    @Test
    void coloursAreNoTableBesideAMatrixOrAnEmptyOne() throws IOException {
        Map<String, Array> variables =
                new HashMap<>(Map.of("black", Mat5.newMatrix(1, 3), "white", Mat5.newMatrix(1, 3)));
        variables.put("data", Mat5.newMatrix(5, 2));
        assertThat(cells(save(mat(1, variables)))).hasSize(6);
        variables.put("data", Mat5.newMatrix(0, 0));
        assertThatThrownBy(() -> cells(save(mat(1, variables)))).isInstanceOf(EmptyFileException.class);
        variables.put("cube", Mat5.newMatrix(new int[] {5, 2, 2}));
        assertThatThrownBy(() -> cells(save(mat(1, variables)))).hasMessageContaining("three dimensions");
    }

    @Test
    void aMatFileCannotDeclareMoreThanTheLimit() throws IOException {
        // The matrix's size in bytes, and then a cell array's rows.
        Map<Integer, Array> places = Map.of(180, Mat5.newMatrix(2, 2), 160, Mat5.newCell(2, 1));
        for (Map.Entry<Integer, Array> each : places.entrySet()) {
            byte[] bytes = mat(0, Map.of("data", each.getValue()));
            ByteBuffer.wrap(bytes).order(ByteOrder.nativeOrder()).putInt(each.getKey(), 2_000_000_000);
            assertThatThrownBy(() -> cells(save(bytes)))
                    .isInstanceOf(InputException.class)
                    .hasMessageContaining("limit");
        }
    }

    @Test
    void anEPrimeTrialHasTheValuesOfItsBlockAndSession() throws IOException {
        var random = new Random(2);
        for (int round = 0; round < 20; round++) {
            var log = new StringBuilder(
                    "*** Header Start ***\nLevelName: Session\nLevelName: Block\nLevelName: Trial\nSubject: 7\n*** Header End ***\n");
            List<String> expected = new ArrayList<>();
            int blocks = random.nextInt(1, 4);
            boolean wasStopped = round % 2 == 0;
            for (int block = 1; block <= blocks; block++) {
                boolean ended = !wasStopped || block < blocks;
                for (int trial = 1, trials = random.nextInt(1, 5); trial <= trials; trial++) {
                    String key = List.of("f", "", "12:30").get(random.nextInt(3));
                    log.append(frame(3, "Procedure: Go", "Stim.RESP: " + key));
                    expected.add(String.join("|", "7", "" + block, "" + trial, key, "Go", ended ? "task" + block : ""));
                }
                log.append(ended ? frame(2, "Procedure: List", "Task: task" + block) : "");
            }
            log.append(wasStopped ? "" : frame(1, "Subject: 7"));
            Path file = save(log.toString()
                    .replace("\n", "\r\n")
                    .getBytes(Charset.forName(round % 3 == 0 ? "UTF-8" : "x-UTF-16LE-BOM")));
            List<String> read = new ArrayList<>();
            try (Table table = Table.open(file, ReadOptions.DETECT)) {
                while (table.next()) {
                    read.add(Stream.of("subject", "block", "trial", "Stim.RESP", "Procedure", "Task")
                            .map(name -> table.text(table.find(name)))
                            .collect(Collectors.joining("|")));
                }
                assertThat(table.find("Procedure[Block]") >= 0).isEqualTo(blocks > 1 || !wasStopped);
            }
            assertThat(read).isEqualTo(expected);
        }
    }

    @Test
    @Tag("slow")
    void anEPrimeLogHasLimits() throws IOException {
        String header = "*** Header Start ***\n*** Header End ***\n";
        String sparse = IntStream.range(0, 8000)
                .mapToObj(i -> frame(2, "n" + i + ": 1"))
                .collect(Collectors.joining());
        for (String log : List.of(sparse, "\n".repeat(33_000_000))) {
            assertThatThrownBy(() -> cells(save((header + log).getBytes(UTF_8))))
                    .hasMessageContaining("limit for an E-Prime log");
        }
    }

    @Test
    void otherFormatsAreNamed() throws IOException {
        Map<String, String> advice = Map.of(
                "a.rds X\n\0\0\0\3", "readRDS",
                "a.csv RDX3\nX\n", "load(",
                "a.rds BZh91AY&SY", "readRDS",
                "a.dat $FL2@(#)", "SPSS",
                "a.mat MATLAB 7.3 MAT-file", "'-v7'",
                "a.edat3 \u00d0\u00cf\u0011\u00e0", "E-DataAid",
                "a.psydat \u0080\4\0\0\0\0\0\0", "PsychoPy",
                "a.xls \u00d0\u00cf\u0011\u00e0", "old .xls");
        for (Map.Entry<String, String> each : advice.entrySet()) {
            String[] nameAndStart = each.getKey().split(" ", 2);
            Path file = Files.write(folder.resolve(nameAndStart[0]), nameAndStart[1].getBytes(ISO_8859_1));
            assertThatThrownBy(() -> cells(file))
                    .hasMessageContaining(each.getValue())
                    .hasMessageNotContaining("encoding");
        }
    }

    @Test
    void aZipFileHoldsAnyFormat() throws IOException {
        Path zip = Zipped.write(
                folder.resolve("a.zip"),
                Map.of(
                        "x\\Zoë.csv",
                        "a,b\n1,2\n".getBytes(UTF_8),
                        "./m.mat",
                        mat(1, Map.of("data", Mat5.newMatrix(2, 2)))));
        assertThat(Zips.filesIn(zip)).containsExactlyInAnyOrder(zip.resolve("m.mat"), zip.resolve("x/Zoë.csv"));
        assertThat(cells(zip.resolve("x/Zoë.csv"))).containsExactly("a|b", "1|2");
        assertThat(cells(zip.resolve("m.mat"))).containsExactly("1|2", "0|0", "0|0");
    }

    @Test
    void aZipFileIsHeldToWhatItDeclares() throws IOException {
        byte[] sound = Files.readAllBytes(Zipped.write(
                folder.resolve("a.zip"), Map.of("t.csv", ("a,b\n" + "1,2\n".repeat(999)).getBytes(UTF_8))));
        int directory = new String(sound, ISO_8859_1).indexOf("PK\1\2");
        record Change(int offset, int value, String message) {}
        for (Change each : List.of(
                new Change(24, 2_000_000_000, "limit"), new Change(24, 100, "damaged"), new Change(16, 0, "damaged"))) {
            ByteBuffer bytes = ByteBuffer.wrap(sound.clone()).order(ByteOrder.LITTLE_ENDIAN);
            Path zip = Files.write(
                    Files.createTempFile(folder, "changed", ".zip"),
                    bytes.putInt(directory + each.offset, each.value).array());
            assertThatThrownBy(() -> cells(Zips.filesIn(zip).getFirst())).hasMessageContaining(each.message);
        }
        Path escaping = Zipped.write(folder.resolve("b.zip"), Map.of("../t.csv", new byte[1]));
        assertThatThrownBy(() -> Zips.filesIn(escaping)).isInstanceOf(InputException.class);
    }

    @Test
    void damagedFilesAreReadOrRefusedButNeverCrash() throws IOException {
        Struct trials = Mat5.newStruct(1, 2).set("x", 0, Mat5.newScalar(3)).set("key", 1, Mat5.newString("j"));
        List<byte[]> samples = List.of(
                mat(0, Map.of("data", Mat5.newMatrix(3, 2), "keys", Mat5.newCell(1, 2))),
                mat(0, Map.of("trials", trials)),
                mat(1, Map.of("trials", trials)),
                ("*** Header Start ***\nLevelName: Session\nLevelName: Block\n*** Header End ***\n" + frame(3, "x: 1")
                                + frame(2, "x: 2"))
                        .getBytes(UTF_8),
                Files.readAllBytes(
                        Zipped.write(folder.resolve("a.zip"), Map.of("p/t.csv", "1 2 A\n3 4 A\n".getBytes(UTF_8)))));
        var random = new Random(3);
        int refused = 0;
        int rounds = Integer.getInteger("roam.fuzz", 500);
        for (int round = 0; round < rounds; round++) {
            byte[] bytes = samples.get(round % samples.size()).clone();
            if (random.nextBoolean()) {
                bytes = Damage.to(bytes, random);
            } else {
                bytes[random.nextInt(bytes.length)] = (byte) random.nextInt(random.nextBoolean() ? 20 : 256);
            }
            Path file = Files.write(folder.resolve(round % samples.size() == 4 ? "damaged.zip" : "damaged"), bytes);
            try {
                (Zips.isZip(file) ? Zips.filesIn(file) : List.of(file)).forEach(RawFormatsTest::cells);
            } catch (InputException e) {
                assertThat(e.getMessage()).startsWith(file.toString());
                refused++;
            }
        }
        assertThat(refused).isStrictlyBetween(0, rounds);
    }

    private static String frame(int level, String... lines) {
        String indent = "\t".repeat(level - 1);
        return Stream.of(
                        Stream.of("Level: " + level, "*** LogFrame Start ***"),
                        Stream.of(lines),
                        Stream.of("*** LogFrame End ***"))
                .flatMap(part -> part)
                .map(line -> indent + line + "\n")
                .collect(Collectors.joining());
    }

    private static byte[] mat(int deflateLevel, Map<String, Array> variables) throws IOException {
        MatFile file = Mat5.newMatFile();
        new TreeMap<>(variables).forEach(file::addArray);
        var bytes = ByteBuffer.allocate(10_000).order(ByteOrder.nativeOrder());
        try (Sink sink = Sinks.wrap(bytes)) {
            Mat5.newWriter(sink).setDeflateLevel(deflateLevel).writeMat(file);
        }
        return Arrays.copyOf(bytes.array(), bytes.position());
    }

    private static List<String> cells(Path file) {
        return cells(file, ReadOptions.DETECT);
    }

    /** The names of the columns, and then each row. */
    private static List<String> cells(Path file, ReadOptions options) {
        try (Table table = Table.open(file, options)) {
            List<String> rows = new ArrayList<>(List.of(String.join("|", table.columns())));
            while (table.next()) {
                rows.add(IntStream.range(0, table.columns().size())
                        .mapToObj(table::text)
                        .collect(Collectors.joining("|")));
            }
            return rows;
        }
    }

    private Path save(byte[] bytes) throws IOException {
        return Files.write(Files.createTempFile(folder, "table", ".txt"), bytes);
    }
}
