package org.roamkit.table;

import static org.roamkit.Prose.quote;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import javax.xml.stream.XMLStreamException;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.io.IOUtils;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.CellType;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.Sheet;
import org.dhatim.fastexcel.reader.SheetVisibility;
import org.roamkit.InputException;
import org.roamkit.Message;
import org.roamkit.Prose;
import org.roamkit.Setting;

/** The rows of one sheet of an .xlsx workbook. */
final class WorkbookRows implements RowSource {
    private static final long MOST_BYTES = 1L << 30;
    private static final int MOST_BYTES_PACKED = 256 << 20;

    /** All but the sheets is held in memory. */
    private static final long MOST_BYTES_HELD = 64L << 20;
    /** A sheet's XML packs to about a tenth. */
    private static final int MOST_EXPANSION = 100;

    /** What a number format shows as it stands, or uses for colour and spacing. [h] is hours elapsed, and stays. */
    private static final Pattern LITERALS = Pattern.compile("(?i)\"[^\"]*\"|\\[(?![hms]+])[^]]*]|[\\\\_*].");

    /** What is left shows a part of a date or a time. A lone m or s beside digits is a unit. */
    private static final Pattern DATE = Pattern.compile("(?i)[ydh]|mm|ss|^[^0#?ms]*+[ms][^0#?]*$");

    private static final Pattern NOTES =
            Pattern.compile("(?i)read[ _-]?me|notes?|code[ _-]?book|legend|info(rmation)?|about");

    private static final int ROWS_TO_TELL_A_TABLE = 100;

    private final Path file;
    private final ReadableWorkbook workbook;
    private final Sheet sheet;
    private final MergedCells merged;
    private final Iterator<org.dhatim.fastexcel.reader.Row> rows;
    private final Map<String, Boolean> dateFormats = new HashMap<>();

    private WorkbookRows(Path file, ReadableWorkbook workbook, ZipFile parts, String sheetName)
            throws IOException, XMLStreamException {
        this.file = file;
        this.workbook = workbook;
        sheet = choose(sheetName);
        merged = new MergedCells(parts, sheet);
        rows = sheet.openStream().iterator();
    }

    static RowSource open(Path file, ReadOptions options) throws IOException {
        ReadableWorkbook workbook = null;
        long most = Math.min(MOST_BYTES, Bytes.mostUnpacked(file));
        byte[] packed;
        try (InputStream bytes = Bytes.open(file)) {
            packed = bytes.readNBytes(MOST_BYTES_PACKED + 1);
        }
        if (packed.length > MOST_BYTES_PACKED) {
            throw new InputException(file + ": past the limit for a workbook, 256 MB; save the sheet as CSV");
        }
        try (ZipFile parts = ZipFile.builder().setByteArray(packed).get()) {
            refuseUnbounded(file, parts, Math.min(most, MOST_BYTES_HELD + (long) MOST_EXPANSION * packed.length));
            workbook = new ReadableWorkbook(new ByteArrayInputStream(packed), new ReadingOptions(true, true));
            return new WorkbookRows(file, workbook, parts, options.sheet());
        } catch (IOException | XMLStreamException | RuntimeException e) {
            if (workbook != null) {
                workbook.close();
            }
            if (!(e instanceof InputException)) {
                OtherFormats.refuse(file, "");
            }
            throw damaged(file, e);
        }
    }

    /** The sizes that a zip file declares can be false, so this counts. */
    private static void refuseUnbounded(Path file, ZipFile zip, long limit) throws IOException {
        long left = limit;
        for (ZipArchiveEntry entry : Collections.list(zip.getEntries())) {
            long most = entry.getName().contains("worksheets/") ? left : Math.min(left, MOST_BYTES_HELD);
            try (InputStream part = zip.getInputStream(entry)) {
                long size = IOUtils.skip(part, most + 1);
                if (size > most) {
                    throw new InputException(file + ": the workbook unpacks to more than the limit, here "
                            + (most >> 20) + " MB; save the sheet as CSV");
                }
                left -= size;
            }
        }
    }

    private Sheet choose(String name) throws IOException {
        List<Sheet> filled = new ArrayList<>();
        for (Sheet each : workbook.getSheets().toList()) {
            if (name.isEmpty()
                    ? each.getVisibility() == SheetVisibility.VISIBLE && isFilled(each)
                    : each.getName().equalsIgnoreCase(name)) {
                filled.add(each);
            }
        }
        if (filled.size() > 1) {
            List<Sheet> tables = new ArrayList<>();
            for (Sheet each : filled) {
                if (holdsTable(each)) {
                    tables.add(each);
                }
            }
            filled = tables.isEmpty() ? filled : tables;
        }
        if (filled.size() > 1) {
            throw new InputException(Message.of(
                    file + ": the sheets "
                            + Prose.list(filled.stream().map(Sheet::getName).toList())
                            + " all hold something; choose one with ",
                    Setting.SHEET));
        }
        if (filled.isEmpty() && !name.isEmpty()) {
            throw new InputException(file + ": no sheet " + quote(name) + "; "
                    + Prose.suggest(
                            name, workbook.getSheets().map(Sheet::getName).toList()));
        }
        return filled.isEmpty() ? workbook.getFirstSheet() : filled.getFirst();
    }

    private static boolean isFilled(Sheet sheet) throws IOException {
        try (var rows = sheet.openStream()) {
            return rows.anyMatch(row -> row.getFirstNonEmptyCell().isPresent());
        }
    }

    /** A page of notes is named so, or has its lines in one column. */
    private static boolean holdsTable(Sheet sheet) throws IOException {
        try (var rows = sheet.openStream()) {
            return !NOTES.matcher(sheet.getName().strip()).matches()
                    && rows.limit(ROWS_TO_TELL_A_TABLE)
                                    .filter(row -> row.stream()
                                                    .filter(cell -> cell != null
                                                            && !cell.getText().isBlank())
                                                    .count()
                                            > 1)
                                    .count()
                            > 1;
        }
    }

    @Override
    public boolean next(Row row) {
        try {
            if (!rows.hasNext()) {
                return false;
            }
            var cells = rows.next();
            row.begin(cells.getRowNum());
            int width = Math.max(cells.getCellCount(), merged.width());
            for (int column = 0; column < width; column++) {
                String stored = cells.getOptionalCell(column).map(this::text).orElse("");
                row.add(merged.shown(cells.getRowNum() - 1, column, stored));
            }
            return true;
        } catch (Row.TooLong e) {
            throw e;
        } catch (RuntimeException e) {
            throw damaged(file, e);
        }
    }

    /** A date is stored as a number, but must not pass for one. A formula that was never computed stays a formula. */
    private String text(Cell cell) {
        if (cell.getValue() instanceof Number number) {
            return isDate(cell) ? cell.asDate().toString() : Csv.format(number.doubleValue());
        }
        if (cell.getType() == CellType.ERROR) {
            return Objects.requireNonNullElse(cell.getRawValue(), "#ERROR");
        }
        if (cell.getValue() instanceof Boolean truth) {
            return truth ? "TRUE" : "FALSE";
        }
        return cell.getValue() == null && cell.getFormula() != null ? "=" + cell.getFormula() : cell.getText();
    }

    private boolean isDate(Cell cell) {
        String format = cell.getDataFormatString();
        if (format == null) {
            return cell.getDataFormatId() != null && isLocalDate(cell.getDataFormatId());
        }
        return dateFormats.computeIfAbsent(
                format,
                _ -> DATE.matcher(LITERALS.matcher(format).replaceAll("")).find());
    }

    /** Chinese, Japanese, Korean and Thai Excel have built-in formats for dates, of which a workbook stores only the id. */
    private static boolean isLocalDate(int id) {
        return (id >= 27 && id <= 36) || (id >= 50 && id <= 58) || (id >= 71 && id <= 81);
    }

    /** The library reports a damaged workbook with unchecked exceptions of many kinds. */
    private static InputException damaged(Path file, Exception cause) {
        return cause instanceof InputException known
                ? known
                : new InputException(
                        file + ": a zip file, but not a readable .xlsx workbook; unpack it, or save it as .xlsx or CSV",
                        cause);
    }

    @Override
    public String format() {
        return "workbook, sheet " + quote(sheet.getName());
    }

    @Override
    public void close() throws IOException {
        workbook.close();
    }
}
