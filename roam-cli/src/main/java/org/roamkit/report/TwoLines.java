package org.roamkit.report;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.text.StringEscapeUtils;

/**
 * Labels in two lines, which Lets-Plot cannot draw on an axis or over a panel. It lays out the longer line, followed by a
 * private-use character that numbers the label, and both lines are put into the drawing afterwards.
 */
final class TwoLines {
    private static final char FIRST_MARK = 0xf000;
    private static final int MOST = 0x800;
    private static final Pattern MARKED = Pattern.compile(">[^<>]*([\\uf000-\\uf7ff])[^<>]*</text>");

    private final List<List<String>> labels = new ArrayList<>();

    /** A clean text in two lines, if it needs them. It breaks after a colon, or else at the last space that fits. */
    static String broken(String text, int longest) {
        int colon = text.lastIndexOf(": ", longest - 2);
        // The two lines are in smaller type, and so may be a little longer.
        int longer = longest * 11 / 10;
        int space = colon > 0 && text.length() - colon - 2 <= longer ? colon + 1 : text.lastIndexOf(' ', longer - 1);
        return text.length() <= longest || space <= 0
                ? Labels.shorten(text, longest)
                : text.substring(0, space) + "\n" + Labels.shorten(text.substring(space + 1), longer);
    }

    /** What to give Lets-Plot for a label, where it would cut one of more than so many letters. */
    String standIn(String label, int longest) {
        List<String> lines = List.of(label.split("\n", 2));
        if ((lines.size() == 1 && label.length() <= longest) || labels.size() == MOST) {
            return label.replace('\n', ' ');
        }
        labels.add(lines);
        String longer = lines.getFirst().length() > lines.getLast().length() ? lines.getFirst() : lines.getLast();
        return Labels.shorten(longer, longest - 1) + (char) (FIRST_MARK + labels.size() - 1);
    }

    String drawnIn(String svg) {
        return labels.isEmpty()
                ? svg
                : MARKED.matcher(svg).replaceAll(found -> {
                    List<String> lines = labels.get(found.group(1).charAt(0) - FIRST_MARK);
                    String text = lines.size() == 1
                            ? StringEscapeUtils.escapeXml10(lines.getFirst())
                            : line(lines.getFirst(), "-0.2em") + line(lines.getLast(), "1.05em");
                    return Matcher.quoteReplacement(">" + text + "</text>");
                });
    }

    private static String line(String text, String down) {
        return "<tspan x=\"0\" dy=\"" + down + "\" font-size=\"10\">" + StringEscapeUtils.escapeXml10(text)
                + "</tspan>";
    }
}
