package org.roamkit.table;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.dhatim.fastexcel.reader.CellRangeAddress;
import org.dhatim.fastexcel.reader.Sheet;

/**
 * Cells that are merged down a column, such as a category written once beside its stimuli. The workbook stores the value
 * in the top cell alone and the library says nothing of the merge, so the rest would pass for blanks.
 */
final class MergedCells {
    private static final int PIECE = 1 << 16;
    private static final Pattern RELATION = Pattern.compile("<Relationship [^>]{0,1000}>");
    private static final Pattern TARGET = Pattern.compile("Target=\"(?:/xl/)?([^\"]*)\"");
    private static final Pattern MERGE = Pattern.compile("mergeCell ref=\"([A-Z]{1,3}\\d{1,7}:[A-Z]{1,3}\\d{1,7})\"");

    private record Run(int lastRow, String text) {}

    /** The last row of each merge, by the row and the column of its top cell, counting from 0. */
    private final Map<List<Integer>, Integer> merges = new HashMap<>();

    private final Map<Integer, Run> runs = new HashMap<>();

    MergedCells(Path file, Sheet sheet) throws IOException {
        try (var zip = new ZipFile(file.toFile())) {
            for (MatchResult relation : findAll(zip, "xl/_rels/workbook.xml.rels", RELATION)) {
                Matcher target = TARGET.matcher(relation.group());
                if (relation.group().contains("Id=\"" + sheet.getId() + "\"") && target.find()) {
                    for (MatchResult merge : findAll(zip, "xl/" + target.group(1), MERGE)) {
                        CellRangeAddress range = CellRangeAddress.valueOf(merge.group(1));
                        merges.put(List.of(range.getFirstRow(), range.getFirstColumn()), range.getLastRow());
                    }
                }
            }
        }
    }

    private static List<MatchResult> findAll(ZipFile zip, String part, Pattern pattern) throws IOException {
        ZipEntry entry = zip.getEntry(part);
        if (entry == null) {
            return List.of();
        }
        // Piece by piece, so that a sheet is never held whole. Each piece starts with the tag that the last one cut.
        List<MatchResult> found = new ArrayList<>();
        try (InputStream xml = zip.getInputStream(entry)) {
            String cut = "";
            for (byte[] bytes = xml.readNBytes(PIECE); bytes.length > 0; bytes = xml.readNBytes(PIECE)) {
                String piece = cut + new String(bytes, ISO_8859_1);
                int end = Math.max(piece.lastIndexOf('>') + 1, piece.length() - PIECE);
                pattern.matcher(piece).region(0, end).results().forEach(found::add);
                cut = piece.substring(end);
            }
        }
        return found;
    }

    /** What a cell shows, given what it stores. Rows must come in order. */
    String shown(int row, int column, String stored) {
        if (merges.isEmpty()) {
            return stored;
        }
        Integer lastRow = merges.get(List.of(row, column));
        if (lastRow != null) {
            runs.put(column, new Run(lastRow, stored));
        }
        Run run = runs.get(column);
        return run != null && row <= run.lastRow ? run.text : stored;
    }

    /** How many columns merges have reached so far. */
    int width() {
        return runs.keySet().stream().mapToInt(column -> column + 1).max().orElse(0);
    }
}
