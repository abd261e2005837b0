package org.roamkit.table;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.roamkit.Damage;
import org.roamkit.InputException;

final class TableTest {
    private static final List<List<Object>> POINTS = List.of(List.of("f1", 0.5, -2.0), List.of("f2", 1.25, 3.0));

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "id,x,y\nf1,0.5,-2\nf2,1.25,3\n",
                "id,x,y\rf1,0.5,-2\rf2,1.25,3",
                "\ufeffID , X , Y \r\n f1 , 5e-1 , \u22122 \r\n\r\n,,\r\nf2,1.25,+3\r\n",
                "id;x;y\nf1;0,5;-2\nf2;1,25;3\n",
                "id\tx\ty\nf1\t0,5\t-2\nf2\t1,25\t3\n",
                "id   x    y \n  f1  0.5  -2\n  f2 1,25   3\n",
                "\"id\", \"x\", \"y\"\n\"f1\", \"0,5\", \"-2\"\n\"f2\", \"1,25\", \"3\"\n",
                "My study, first run\n\nid;x;y\nf1;0.5;-2\nf2;1.25;3\n",
                "Exported,2027-01-02\nBy,someone\nid,x,y\nf1,0.5,-2\nf2,1.25,3\n",
                "sep=;\nid;x;y\nf1;0.5;-2\nf2;1.25;3\n",
                ",id,,x,y,\n,f1,,0.5,-2,\n,f2,,1.25,3,\n",
                "\"\",\"id\",\"x\",\"y\"\n\"1\",\"f1\",0.5,-2\n\"2\",\"f2\",1.25,3\n",
                "\"id\" \"x\" \"y\"\n\"1\" \"f1\" 0.5 -2\n\"2\" \"f2\" 1.25 3\n",
                "id,x,y\nf1,0.5,-2\nid,x,y\nf2,1.25,3\n",
                "id,x,y\nf1,0.5,-2\n\ufeffY,id,x\n3,f2,1.25\n",
                "id,x,y\ny,x,id\n-2,0.5,f1\nid,x,y\nf2,1.25,3\n",
                "id,rt,x,y,key\nf1,9,0.5,-2,j\nok,rt,y,x,id,more\nyes,9,3,1.25,f2,\n",
                "id,x,y,note\nf1,0.5,-2,\"first line\nwell, yes, and, no\"\nf2,1.25,3,\"{\n1,\n2\n}\"\n",
                "# id x y\nf1 0.5 -2\nf2 1.25 3\n",
                "[{\"id\":\"f1\",\"x\":0.5,\"y\":-2},{\"y\":3,\"x\":\"1.25\",\"id\":\"f2\",\"more\":[1,{}]}]",
                "{\"id\":\"f1\",\"x\":0.5,\"y\":-2}\n{\"id\":\"f2\",\"x\":1.25,\"y\":3,\"z\":NaN}\n",
                "{\"trials\":[{\"id\":\"f1\",\"x\":0.5,\"y\":-2},{\"id\":\"f2\",\"x\":1.25,\"y\":3}]}"
            })
    void readsTheSamePointsHoweverTheyAreSaved(String text) throws IOException {
        assertThat(points(save(text.getBytes(UTF_8)), ReadOptions.DETECT)).isEqualTo(POINTS);
        assertThat(points(save(gzip(text.getBytes(UTF_8))), ReadOptions.DETECT)).isEqualTo(POINTS);
    }

    @Test
    void decodesTheUsualEncodings() throws IOException {
        String text = "id,x,y\nvisage très âgé,1,2\ngarçon déçu,3,4\n";
        for (Charset charset :
                List.of(UTF_8, UTF_16, Charset.forName("x-UTF-16LE-BOM"), Charset.forName("windows-1252"))) {
            assertThat(points(save(text.getBytes(charset)), ReadOptions.DETECT).getFirst())
                    .as(charset.name())
                    .contains("visage très âgé");
        }
        Path unmarked = save("id,x,y\nf1,0.5,-2\nf2,1.25,3\n".getBytes(UTF_16LE));
        assertThatThrownBy(() -> points(unmarked, ReadOptions.DETECT)).hasMessageContaining("`encoding(\"UTF-16LE\")`");
        assertThat(points(unmarked, new ReadOptions("UTF-16LE", "", "", "", 0, List.of())))
                .isEqualTo(POINTS);
    }

    @Test
    void asksWhetherAMarkIsDecimalWhereNoOtherCellSays() throws IOException {
        Path file = save("id;x;y\nf1;1,250;950\n".getBytes(UTF_8));
        assertThatThrownBy(() -> points(file, ReadOptions.DETECT))
                .hasMessageContainingAll("line 2", "\"1,250\"", "`decimal(\"point\")`");
        assertThat(points(file, new ReadOptions("", "", "comma", "", 0, List.of()))
                        .getFirst())
                .contains(1.25);
        assertThat(points(file, new ReadOptions("", "", "point", "", 0, List.of()))
                        .getFirst())
                .contains(1250.0);
        assertThat(points(save("id;x;y\nf1;1,250;1.234,5\n".getBytes(UTF_8)), ReadOptions.DETECT))
                .containsExactly(List.of("f1", 1.25, 1234.5));
    }

    @Test
    void namesTheColumnsOfAFileWithNoHeader() throws IOException {
        Path file = save("1,0.5,-2\n2,1.25,3\n".getBytes(UTF_8));
        assertThatThrownBy(() -> points(file, ReadOptions.DETECT))
                .hasMessageContainingAll("no header", "`names(\"a\", \"b\", \"...\")`");
        assertThat(points(file, new ReadOptions("", "", "", "", 0, List.of("id", "x", "y"))))
                .containsExactly(List.of("1", 0.5, -2.0), List.of("2", 1.25, 3.0));
    }

    @Test
    void namesTheLineOfWhatItCannotRead() throws IOException {
        Map<String, String> messages = Map.of(
                "id,x,y\nf1,1,2\nf2,0,5,3\n", "line 3: 4 cells",
                "id,x,y\nf1,0,5,2\nf2,0,5,3\n", "line 2: 4 cells",
                "id x y\nf1 1 2\nf2 3\n", "line 3: 2 cells",
                "id,x,y\nf1,1,2\n\"f2,3,4\nf3,5,6\n", "line 3: a cell's opening quotation mark",
                "id,x,y\n\"f\n1\",1,2\nf2,1f,2\n", "line 4: x \"1f\" is not a finite number",
                "id,x,y\nf1,1e999,2\n", "line 2: x \"1e999\" is not a finite number",
                "id,x,x,y\nf1,1,2,3\n", "line 1: two columns are called \"x\"",
                "[{\"id\":1},\n{\"id\" 2}]", "line 2: not valid JSON",
                "{\"id\":{\"0\":\"f1\"},\"x\":{\"0\":1}}", "orient",
                "\n\n", "empty");
        for (Map.Entry<String, String> each : messages.entrySet()) {
            Path file = save(each.getKey().getBytes(UTF_8));
            assertThatThrownBy(() -> points(file, ReadOptions.DETECT))
                    .isInstanceOf(InputException.class)
                    .hasMessageContainingAll(file.toString(), each.getValue());
        }
    }

    @Test
    void aLaterHeaderMovesRememberedColumnsAndMustHaveThoseInUse() throws IOException {
        List<String> read = new ArrayList<>();
        Path file = save("a,b,rating\na,b,NA\nb,a,rating\na,b,1\n".getBytes(UTF_8));
        try (Table table = Table.open(file, ReadOptions.DETECT)) {
            Supplier<String> first = table.memo(() -> table.text(0), 0);
            while (table.next()) {
                read.add(first.get());
            }
        }
        assertThat(read).containsExactly("a", "b");
        Path renamed = save("id,rt,x,y\nf1,9,1,2\nid,rt,x,why\nf2,9,1,2\n".getBytes(UTF_8));
        assertThatThrownBy(() -> points(renamed, ReadOptions.DETECT)).hasMessageContainingAll("line 3", "\"y\"");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "id,x,y,note\nf1,1,2,\"hm\nf2,3,4,\n\nf3,5,6,so\"\nf4,7,8,\n",
                "id;x;y;note\r\nf1;1;2;\"\r\nf2;3;4;\"\r\nf3;5;6;\r\n",
                "id\tx\ty\n\"f1\t1\t2\nf2\t3\t4\nf3\t5\t6\"\nf4\t7\t8\n"
            })
    void strayQuotationMarksSwallowNoRows(String text) throws IOException {
        Path file = save(text.getBytes(UTF_8));
        assertThatThrownBy(() -> points(file, ReadOptions.DETECT)).hasMessageContainingAll("line 2", "look like rows");
    }

    @Test
    void aDateIsNoNumberWhateverItsFormatOrFormula() throws IOException {
        for (int style = 1; style <= 7; style++) {
            Path file = save(workbook("""
                    <sheetData><row r="1"><c r="A1" t="inlineStr"><is><t>made</t></is></c></row>
                    <row r="2"><c r="A2" s="S"><v>46389</v></c></row>
                    <row r="3"><c r="A3" s="S"><f>A2+0</f><v>46389</v></c></row></sheetData>""".replace("\"S\"", "'" + style + "'"), 1));
            List<String> cells = new ArrayList<>();
            try (Table table = Table.open(file, ReadOptions.DETECT)) {
                while (table.next()) {
                    cells.add(table.text(0));
                }
            }
            assertThat(cells).as("style " + style).hasSize(2).containsOnly(style <= 5 ? "2027-01-02T00:00" : "46389");
        }
    }

    @Test
    void readsAWorkbookAsItIsShown() throws IOException {
        Path file = save(workbook("""
                <sheetData>
                <row r="1"><c r="A1" t="inlineStr"><is><t>Title</t></is></c></row>
                <row r="3"><c r="A3" t="inlineStr"><is><t>id</t></is></c><c r="C3" t="inlineStr"><is><t>x</t></is></c>
                <c r="D3" t="inlineStr"><is><t>y</t></is></c></row>
                <row r="4"><c r="A4"><v>7</v></c><c r="C4"><f>1/4</f><v>0.25</v></c><c r="D4"><v>1.234</v></c></row>
                <row r="5"><c r="A5" s="1"><v>46389</v></c><c r="C5"><v>-0.24099999999999999</v></c></row>
                </sheetData><mergeCells><mergeCell ref="A1:D1"/><mergeCell ref="D4:D5"/></mergeCells>""", 1));
        assertThat(points(file, ReadOptions.DETECT))
                .containsExactly(List.of("7", 0.25, 1.234), List.of("2027-01-02T00:00", -0.241, 1.234));
    }

    @Test
    @Tag("slow")
    void refusesAWorkbookOrGzipThatExpandsWithoutBound() throws IOException {
        Path workbook = save(workbook(" ".repeat(1 << 20), 200));
        assertThatThrownBy(() -> points(workbook, ReadOptions.DETECT)).hasMessageContaining("limit");
        for (String filler : List.of("a", ",", "\n", "f1,1,2" + " ".repeat(1017) + "\n")) {
            Path file = save(gzip("id,x,y\n".getBytes(UTF_8)));
            byte[] megabyte = gzip(filler.repeat((1 << 20) / filler.length()).getBytes(UTF_8));
            try (OutputStream out = Files.newOutputStream(file, StandardOpenOption.APPEND)) {
                for (int i = 0; i < 5000; i++) {
                    out.write(megabyte);
                }
            }
            assertThatThrownBy(() -> points(file, ReadOptions.DETECT))
                    .isInstanceOf(InputException.class)
                    .hasMessageContaining("limit");
        }
    }

    @Test
    void readsNumbersExactlyAsJavaDoes() {
        var random = new Random(1);
        var numbers = new Numbers("", ",");
        var row = new Row();
        for (int i = 0; i < 50_000; i++) {
            double size = random.nextGaussian() * Math.pow(10, random.nextInt(-8, 16));
            String text = i % 3 == 0
                    ? Double.toString(size)
                    : String.format(Locale.ROOT, "%." + random.nextInt(12) + "f", size);
            row.begin(1);
            row.add(text);
            assertThat(numbers.parse(row, 0)).as(text).isEqualTo(Double.parseDouble(text));
        }
    }

    @Test
    void readsBackWhateverTextWasWritten() {
        var random = new Random(2);
        String letters = "ab ,;\t\"'=-@\n|é语1.";
        Supplier<String> cell = () -> (random.ints(random.nextInt(6), 0, letters.length())
                                .mapToObj(i -> letters.substring(i, i + 1))
                                .collect(Collectors.joining())
                        + "z")
                .strip();
        for (int round = 0; round < 200; round++) {
            List<List<String>> rows = Stream.generate(() -> List.of(cell.get(), cell.get(), cell.get()))
                    .limit(random.nextInt(1, 9))
                    .toList();
            Path file = folder.resolve("round" + round);
            try (var writer = Csv.writer(
                    file,
                    new Schema(
                            "trials",
                            "a trial",
                            Stream.of("subject", "stimulus", "response")
                                    .map(name -> Column.text(name, "any text"))
                                    .toList()))) {
                rows.forEach(writer::row);
            }
            List<List<String>> read = new ArrayList<>();
            try (Table table = Table.open(file, ReadOptions.DETECT)) {
                while (table.next()) {
                    read.add(List.of(table.text(0), table.text(1), table.text(2)));
                }
            }
            assertThat(read).isEqualTo(rows);
        }
    }

    @Test
    void remembersMeaningsByWholeCells() throws IOException {
        var text = new StringBuilder("a,b\nab,c\na,bc\n");
        IntStream.range(0, 140_000)
                .forEach(i -> text.append(i % 70_000).append(',').append(i % 7).append('\n'));
        try (Table table = Table.open(save(text.toString().getBytes(UTF_8)), ReadOptions.DETECT)) {
            Supplier<String> both = () -> table.text(0) + "|" + table.text(1);
            Supplier<String> remembered = table.memo(both, 0, 1, -1);
            List<String> asked = new ArrayList<>();
            Supplier<Boolean> few = table.memo(() -> asked.add(table.text(1)), 1);
            while (table.next()) {
                assertThat(remembered.get().equals(both.get()) && few.get()).isTrue();
            }
            assertThat(asked).hasSize(9);
        }
    }

    @Test
    void damagedFilesAreReadOrRefusedButNeverCrash() throws IOException {
        byte[] text = "Title\nid;x;y\n\"f1\";0,5;-2\nf2;1.234,5;3e1\n".getBytes(UTF_8);
        List<byte[]> samples = List.of(
                text,
                gzip(text),
                "\"id\" \"x\" \"y\"\n\"1\" \"f1\" 0.5 -2\n".getBytes(UTF_8),
                "[{\"id\":\"f1\",\"x\":0.5,\"y\":[-2,{\"a\":null}]},{\"x\":1}]".getBytes(UTF_8),
                workbook("<sheetData><row r=\"1\"><c r=\"A1\"><v>7</v></c></row></sheetData>", 1));
        var random = new Random(3);
        int refused = 0;
        int rounds = Integer.getInteger("roam.fuzz", 750);
        for (int round = 0; round < rounds; round++) {
            Path file = Files.write(folder.resolve("damaged"), Damage.to(samples.get(round % samples.size()), random));
            try {
                points(file, ReadOptions.DETECT);
            } catch (InputException e) {
                assertThat(e.getMessage()).startsWith(file.toString()).hasLineCount(1);
                refused++;
            }
        }
        assertThat(refused).isStrictlyBetween(0, rounds);
    }

    private static List<List<Object>> points(Path file, ReadOptions options) {
        List<List<Object>> points = new ArrayList<>();
        try (Table table = Table.open(file, options)) {
            int[] columns = {table.require("id"), table.require("x"), table.require("y")};
            while (table.next()) {
                points.add(List.of(table.text(columns[0]), table.number(columns[1]), table.number(columns[2])));
            }
        }
        return points;
    }

    private Path save(byte[] bytes) throws IOException {
        return Files.write(Files.createTempFile(folder, "table", ".csv"), bytes);
    }

    private static byte[] gzip(byte[] bytes) throws IOException {
        var packed = new ByteArrayOutputStream();
        try (var out = new GZIPOutputStream(packed)) {
            out.write(bytes);
        }
        return packed.toByteArray();
    }

    /** A workbook of one sheet, whose content is repeated so many times. Its styles 1 to 5 are dates or times. */
    private static byte[] workbook(String sheet, int times) throws IOException {
        String office = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
        String kind = "application/vnd.openxmlformats-officedocument.spreadsheetml.";
        var parts = new TreeMap<>(Map.of(
                "[Content_Types].xml",
                "<Types><Override PartName='/xl/workbook.xml' ContentType='" + kind + "sheet.main+xml'/>"
                        + "<Override PartName='/xl/styles.xml' ContentType='" + kind + "styles+xml'/></Types>",
                "xl/workbook.xml",
                "<workbook xmlns:r='" + office
                        + "'><sheets><sheet name='One' sheetId='1' r:id='r1'/></sheets></workbook>",
                "xl/_rels/workbook.xml.rels",
                "<Relationships><Relationship Id=\"r1\" Target=\"worksheets/sheet1.xml\"/></Relationships>",
                "xl/styles.xml",
                """
                <styleSheet><numFmts><numFmt numFmtId='164' formatCode='[h]'/><numFmt numFmtId='165' formatCode='m"月"'/>
                <numFmt numFmtId='166' formatCode='0.0 "days"'/><numFmt numFmtId='167' formatCode='[Red]0.00_D_M'/></numFmts>
                <cellXfs><xf numFmtId='0'/><xf numFmtId='14'/><xf numFmtId='31'/><xf numFmtId='57'/><xf numFmtId='164'/>
                <xf numFmtId='165'/><xf numFmtId='166'/><xf numFmtId='167'/></cellXfs></styleSheet>""",
                "xl/worksheets/sheet1.xml",
                "<worksheet>" + sheet.repeat(times) + "</worksheet>"));
        var packed = new ByteArrayOutputStream();
        try (var zip = new ZipOutputStream(packed)) {
            for (Map.Entry<String, String> part : parts.entrySet()) {
                var entry = new ZipEntry(part.getKey());
                entry.setTime(0);
                zip.putNextEntry(entry);
                zip.write(part.getValue().getBytes(UTF_8));
            }
        }
        return packed.toByteArray();
    }
}
