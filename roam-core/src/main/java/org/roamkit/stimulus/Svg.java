package org.roamkit.stimulus;

import java.awt.geom.PathIterator;
import java.math.BigDecimal;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.commons.text.StringEscapeUtils;

/** An SVG document under construction. It has no style sheets, and an id always means the same, so that many can share a page. */
final class Svg {
    /** By the segment types of {@link PathIterator}: their letters, and how many coordinates each has. */
    private static final String COMMANDS = "MLQCZ";

    private static final int[] COORDINATES = {2, 2, 4, 6, 0};

    private final StringBuilder xml = new StringBuilder();
    private final Set<String> defined = new HashSet<>();

    Svg(double width, double height, String paper) {
        xml.append("""
                <svg xmlns="http://www.w3.org/2000/svg" width="%1$s" height="%2$s" viewBox="0 0 %1$s %2$s">
                <rect width="%1$s" height="%2$s" fill="%3$s"/>
                """.formatted(number(width), number(height), paper));
    }

    /** Draws marks, given in pixels, with their top left corner here. */
    Svg draw(List<Mark> marks, double x, double y, String ink, double lineWidth, double opacity) {
        xml.append("<g transform=\"translate(" + number(x) + " " + number(y) + ")\" fill=\"none\" stroke=\"" + ink
                + "\" stroke-linecap=\"round\" stroke-linejoin=\"round\" opacity=\"" + number(opacity) + "\">\n");
        for (Mark mark : marks) {
            xml.append(
                    mark.isArea()
                            ? "<path stroke=\"none\" fill-rule=\"evenodd\" fill=\"" + ink
                            : "<path stroke-width=\"" + number(mark.weight() * lineWidth));
            xml.append("\" d=\"");
            double[] xy = new double[6];
            for (PathIterator path = mark.shape().getPathIterator(null); !path.isDone(); path.next()) {
                int type = path.currentSegment(xy);
                xml.append(COMMANDS.charAt(type));
                for (int i = 0; i < COORDINATES[type]; i++) {
                    xml.append(i == 0 ? "" : " ").append(number(xy[i]));
                }
            }
            xml.append("\"/>\n");
        }
        xml.append("</g>\n");
        return this;
    }

    void define(String element) {
        if (defined.add(element)) {
            xml.append("<defs>").append(element).append("</defs>\n");
        }
    }

    Svg square(double x, double y, double side, String fill) {
        xml.append("<rect x=\"" + number(x) + "\" y=\"" + number(y) + "\" width=\"" + number(side) + "\" height=\""
                + number(side) + "\" fill=\"" + fill + "\"/>\n");
        return this;
    }

    /** The disc within that square. */
    Svg disc(double x, double y, double side, String fill) {
        xml.append("<circle cx=\"" + number(x + side / 2) + "\" cy=\"" + number(y + side / 2) + "\" r=\""
                + number(side / 2) + "\" fill=\"" + fill + "\"/>\n");
        return this;
    }

    /** Writes text that reads upward, centred here. */
    Svg uprightLabel(String text, double x, double y, double size, String ink) {
        xml.append("<g transform=\"rotate(-90 " + number(x) + " " + number(y) + ")\">");
        label(text, x, y, size, ink, "middle");
        xml.append("</g>\n");
        return this;
    }

    /** Writes text on this baseline; the anchor is start, middle or end. */
    Svg label(String text, double x, double y, double size, String ink, String anchor) {
        xml.append(
                "<text x=\"%s\" y=\"%s\" font-family=\"sans-serif\" font-size=\"%s\" fill=\"%s\" text-anchor=\"%s\">%s</text>\n"
                        .formatted(
                                number(x), number(y), number(size), ink, anchor, StringEscapeUtils.escapeXml10(text)));
        return this;
    }

    static String number(double value) {
        return BigDecimal.valueOf(Math.round(value * 1000), 3)
                .stripTrailingZeros()
                .toPlainString();
    }

    @Override
    public String toString() {
        return xml + "</svg>\n";
    }
}
