package org.roamkit.table;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.dhatim.fastexcel.reader.CellRangeAddress;
import org.dhatim.fastexcel.reader.Sheet;

/**
 * Cells that are merged down a column, such as a category written once beside its stimuli. The workbook stores the value
 * in the top cell alone and the library says nothing of the merge, so the rest would pass for blanks.
 */
final class MergedCells {
    private record Run(int lastRow, String text) {}

    /** The last row of each merge, by the row and the column of its top cell, counting from 0. */
    private final Map<List<Integer>, Integer> merges = new HashMap<>();

    private final Map<Integer, Run> runs = new HashMap<>();

    MergedCells(ZipFile zip, Sheet sheet) throws IOException, XMLStreamException {
        for (Map<String, String> relation : elements(zip, "xl/_rels/workbook.xml.rels", "Relationship")) {
            if (sheet.getId().equals(relation.get("Id"))) {
                String target = relation.getOrDefault("Target", "");
                for (Map<String, String> merge :
                        elements(zip, target.startsWith("/") ? target.substring(1) : "xl/" + target, "mergeCell")) {
                    CellRangeAddress range = CellRangeAddress.valueOf(merge.getOrDefault("ref", "A1"));
                    merges.put(List.of(range.getFirstRow(), range.getFirstColumn()), range.getLastRow());
                }
            }
        }
    }

    /** The attributes of each element of this name in one of the workbook's parts. */
    private static List<Map<String, String>> elements(ZipFile zip, String part, String name)
            throws IOException, XMLStreamException {
        List<Map<String, String>> found = new ArrayList<>();
        ZipArchiveEntry entry = zip.getEntry(part);
        if (entry == null) {
            return found;
        }
        XMLInputFactory parsers = XMLInputFactory.newFactory();
        parsers.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        try (InputStream bytes = zip.getInputStream(entry)) {
            for (XMLStreamReader xml = parsers.createXMLStreamReader(bytes); xml.hasNext(); ) {
                if (xml.next() == XMLStreamReader.START_ELEMENT
                        && xml.getLocalName().equals(name)) {
                    Map<String, String> attributes = new HashMap<>();
                    for (int i = 0; i < xml.getAttributeCount(); i++) {
                        attributes.put(xml.getAttributeLocalName(i), xml.getAttributeValue(i));
                    }
                    found.add(attributes);
                }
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
