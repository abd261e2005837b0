package org.roamkit.report;

import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Makes Lets-Plot's SVG fit to keep: its random ids are fixed, it gets a viewBox so that it scales, and it loses the
 * indentation and the sixteen-digit pixel positions that are half of its size. Text between tags is left as it is.
 */
final class CompactSvg {
    /** Lets-Plot orders panels by title, so each title starts with a private-use character that is dropped here. */
    static final char FIRST_MARK = 0xe000;

    private static final char LAST_MARK = 0xf8ff;

    private static final Pattern SIZE = Pattern.compile("width=\"([\\d.]+)\" height=\"([\\d.]+)\"");
    private static final String ID = "<g id=\"";

    private static final String CLIP_USE = "clip-path=\"url(#";

    private static final String SOLID_STROKE = " stroke-opacity=\"1.0\"";
    private static final String SOLID_FILL = " fill-opacity=\"1.0\"";
    private static final String CLEAR_STROKE = " stroke-opacity=\"0.0\"";

    private CompactSvg() {}

    static String of(String svg, String id) {
        Matcher size = SIZE.matcher(svg);
        int styleEnd = svg.indexOf("</style>");
        if (!size.find() || styleEnd < 0) {
            throw new IllegalStateException(svg);
        }
        String plotId = idAt(svg, svg.indexOf(ID));
        var out = new StringBuilder(svg.length() / 2)
                .append("<svg xmlns=\"http://www.w3.org/2000/svg\" " + size.group())
                .append(" viewBox=\"0 0 " + size.group(1) + " " + size.group(2) + "\"><style>");
        // The other rules are for tooltips, or would reach outside the figure.
        for (int at = svg.indexOf("#" + plotId); at >= 0 && at < styleEnd; at = svg.indexOf("#" + plotId, at + 1)) {
            String rule = svg.substring(at + 1 + plotId.length(), svg.indexOf('}', at) + 1);
            out.append("#").append(id).append(rule.replace("\n   ", "").replace("\n", ""));
        }
        out.append("</style>" + ID + id + "\">");
        int from = svg.indexOf('>', svg.indexOf(ID)) + 1;
        squeeze(shareClips(svg.substring(from, svg.lastIndexOf(ID)), id), out);
        return out.append("</svg>\n").toString();
    }

    static boolean isMark(char c) {
        return c >= FIRST_MARK && c <= LAST_MARK;
    }

    private static String idAt(String svg, int tag) {
        return svg.substring(tag + ID.length(), svg.indexOf('"', tag + ID.length()));
    }

    /**
     * Each layer of each panel names a clip, and then defines it; here those of one size are defined once. Text cannot
     * match: its quotes and brackets are escaped.
     */
    private static String shareClips(String svg, String id) {
        var out = new StringBuilder(svg.length());
        Map<String, String> byShape = new HashMap<>();
        int done = 0;
        for (int use; (use = svg.indexOf(CLIP_USE, done)) >= 0; ) {
            String shape = svg.substring(svg.indexOf("<rect", use), svg.indexOf("</clipPath>", use));
            boolean isNew = !byShape.containsKey(shape);
            String clip = byShape.computeIfAbsent(shape, _ -> id + "-clip" + byShape.size());
            out.append(svg, done, use).append(CLIP_USE + clip + ")\">");
            if (isNew) {
                out.append("<clipPath id=\"" + clip + "\">" + shape + "</clipPath>");
            }
            done = svg.indexOf("</defs>", use) + "</defs>".length();
        }
        return out.append(svg, done, svg.length()).toString();
    }

    /** In one pass: on a Java that has just started, each String.replace would cost as much again. */
    private static void squeeze(String text, StringBuilder out) {
        char[] svg = text.toCharArray();
        int kept = 0;
        boolean isInTag = false;
        for (int at = 0; at < svg.length; at++) {
            char c = svg[at];
            if (c == '\n' && !isInTag) {
                while (at + 1 < svg.length && svg[at + 1] == ' ') {
                    at++;
                }
                continue;
            }
            if (isMark(c)) {
                continue;
            }
            isInTag = c == '<' || (isInTag && c != '>');
            int idle = c == ' ' && isInTag && (svg[at + 1] == 's' || svg[at + 1] == 'f') ? idleAttribute(text, at) : 0;
            if (idle > 0) {
                at += idle - 1;
                continue;
            }
            svg[kept++] = c;
            if (c == '.' && isInTag) {
                int end = at + 1;
                while (svg[end] >= '0' && svg[end] <= '9') {
                    end++;
                }
                // Two places are a hundredth of a pixel; a number with an exponent needs no more either.
                for (int digit = at + 1; digit < end && digit <= at + 2; digit++) {
                    svg[kept++] = svg[digit];
                }
                at = end - 1;
            }
        }
        out.append(svg, 0, kept);
    }

    /** The length of an attribute here that changes nothing, or 0. */
    private static int idleAttribute(String svg, int at) {
        if (svg.startsWith(CLEAR_STROKE, at) && svg.startsWith(" stroke-width=\"0.0\"", at + CLEAR_STROKE.length())) {
            return CLEAR_STROKE.length();
        }
        return svg.startsWith(SOLID_STROKE, at)
                ? SOLID_STROKE.length()
                : svg.startsWith(SOLID_FILL, at) ? SOLID_FILL.length() : 0;
    }
}
