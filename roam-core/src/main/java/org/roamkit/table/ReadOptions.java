package org.roamkit.table;

import static org.roamkit.Prose.quote;

import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;
import org.roamkit.InputException;
import org.roamkit.Message;
import org.roamkit.Setting;

/**
 * What the user says about a file where its content alone is ambiguous. Whatever is empty, or 0, is detected.
 *
 * @param encoding such as windows-1252
 * @param separator one character; a space stands for any run of spaces
 * @param decimal the decimal mark, a point or a comma; the other may then part thousands
 * @param sheet the name of a workbook's sheet
 * @param headerLine the line that names the columns, counting from 1
 * @param names the columns of a file that has no header
 */
public record ReadOptions(
        String encoding, String separator, String decimal, String sheet, int headerLine, List<String> names) {
    static final Map<String, String> MARKS =
            Map.of(",", "comma", ";", "semicolon", "\t", "tab", " ", "space", "|", "bar", ".", "point");

    public static final ReadOptions DETECT = new ReadOptions("", "", "", "", 0, List.of());

    /** A separator or a decimal mark may also be given by its name, such as "tab". */
    public ReadOptions {
        separator = mark(separator);
        decimal = mark(decimal);
        names = names.stream().map(String::strip).toList();
        if (separator.length() > 1 || (!separator.isEmpty() && "\"\r\n".contains(separator))) {
            throw new InputException(Message.of(
                    Setting.SEPARATOR,
                    " must be comma, semicolon, tab, space or one character, not " + quote(separator)));
        }
        if (!List.of("", ".", ",").contains(decimal)) {
            throw new InputException(Message.of(Setting.DECIMAL, " must be point or comma, not " + quote(decimal)));
        }
        if (!encoding.isEmpty() && Charset.forName(encoding, null) == null) {
            throw new InputException(Message.of(
                    Setting.ENCODING,
                    ": no encoding " + quote(encoding) + "; the usual ones are UTF-8, UTF-16LE and windows-1252"));
        }
        if (headerLine < 0) {
            throw new InputException(Message.of(Setting.HEADER_LINE, " counts from 1; it cannot be " + headerLine));
        }
    }

    private static String mark(String typed) {
        for (Map.Entry<String, String> each : MARKS.entrySet()) {
            if (each.getValue().equalsIgnoreCase(typed)) {
                return each.getKey();
            }
        }
        return typed.equals("\\t") ? "\t" : typed;
    }
}
