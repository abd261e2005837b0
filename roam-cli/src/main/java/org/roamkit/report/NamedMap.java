package org.roamkit.report;

import static org.roamkit.report.Words.when;

import java.awt.geom.Point2D;
import java.awt.geom.Rectangle2D;
import java.math.BigDecimal;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.commons.text.StringEscapeUtils;
import org.roamkit.Prose;

/**
 * Points with their names or pictures. It writes its own SVG, since labels can be kept apart only by code that knows
 * where each pixel falls, and it lays them out afresh for a phone.
 */
record NamedMap(List<Mark> marks, String xTitle, String yTitle, Kind kind) {
    /**
     * One point.
     *
     * @param name empty for a dot with no label
     * @param picture a data URI, or empty
     * @param target where it should be, which is drawn as a ring
     */
    record Mark(String name, double x, double y, String picture, Optional<Point2D> target) {}

    enum Kind {
        /** One unit is as long across as up. */
        SPACE,
        /** The same, with the line on which x equals y. */
        WEIGHTS,
        /** Only x means anything: y keeps the points apart. */
        LINE
    }

    /** The sizes of a drawing, in pixels. */
    record Size(int width, int mostHeight, int font, int picture) {
        static final Size PAGE = new Size(Plot.WIDE, 720, 14, 56);
        static final Size HALF = new Size(660, 520, 13, 40);
        static final Size PHONE = new Size(366, 560, 11, 32);
    }

    /** Turns a coordinate into a pixel. */
    private record Axis(double middle, double middlePixel, double pixelsPerUnit) {
        double pixel(double value) {
            return middlePixel + (value - middle) * pixelsPerUnit;
        }

        /** Round values, about so many pixels apart, within a length about the middle. */
        List<BigDecimal> ticks(double length, double apart) {
            double wanted = apart / Math.abs(pixelsPerUnit);
            int power = (int) Math.floor(Math.log10(wanted));
            double digits = wanted / Math.pow(10, power);
            BigDecimal step = BigDecimal.valueOf(digits > 5 ? 10 : digits > 2 ? 5 : 2)
                    .scaleByPowerOfTen(power)
                    .stripTrailingZeros();
            double half = (length / 2 - 12) / Math.abs(pixelsPerUnit);
            return LongStream.rangeClosed((long) Math.ceil((middle - half) / step.doubleValue()), (long)
                            Math.floor((middle + half) / step.doubleValue()))
                    .mapToObj(count -> step.multiply(BigDecimal.valueOf(count)))
                    .toList();
        }
    }

    private static final int LEFT = 50;
    private static final int BELOW = 40;
    private static final int NOTE = 16;
    private static final int SIGN_SPACING = 1;

    String svg(Size size, boolean isSimulated) {
        return new Drawing(size).svg(isSimulated);
    }

    /** No font is at hand, so this errs a little wide of Helvetica's and Arial's widths. */
    static double width(String text, int font) {
        return font
                * text.codePoints()
                        .mapToDouble(c -> c > 0x2000 || "MWmw@%".indexOf(c) >= 0
                                ? 1.0
                                : " .,:;'|!fijltI".indexOf(c) >= 0
                                        ? 0.31
                                        : "r-()".indexOf(c) >= 0
                                                ? 0.37
                                                : Character.isUpperCase(c) || c > 0x370 ? 0.76 : 0.59)
                        .sum();
    }

    private DoubleSummaryStatistics range(ToDoubleFunction<Point2D> axis) {
        return marks.stream()
                .flatMap(mark ->
                        Stream.concat(Stream.of(new Point2D.Double(mark.x(), mark.y())), mark.target().stream()))
                .mapToDouble(axis)
                .summaryStatistics();
    }

    private final class Drawing {
        private final Size size;
        private final List<Mark> named =
                marks.stream().filter(mark -> !mark.name().isEmpty()).toList();
        private final List<double[]> labels;
        private final Rectangle2D frame;
        private final Axis x;
        private final Axis y;
        private final StringBuilder out = new StringBuilder();

        Drawing(Size size) {
            this.size = size;
            labels = named.stream().map(this::labelSize).toList();
            DoubleSummaryStatistics across = range(Point2D::getX);
            DoubleSummaryStatistics up = range(Point2D::getY);
            double wide = across.getMax() - across.getMin();
            double tall = up.getMax() - up.getMin();
            int left = kind == Kind.LINE ? 1 : LEFT;
            double width = size.width() - left - 1;
            double margin = labels.stream().mapToDouble(label -> label[1]).max().orElse(0) + 14;
            double perUnit = (width - 2 * Math.max(22, 0.07 * width)) / wide;
            if (kind != Kind.LINE) {
                perUnit = Math.min(perUnit, (size.mostHeight() - 2 * margin) / tall);
            }
            perUnit = Double.isFinite(perUnit) ? perUnit : width;
            double used = kind == Kind.LINE
                    ? Math.min(named.size() * (margin - 12), size.mostHeight() - 2 * margin)
                    : tall * perUnit;
            // Many names need room above and below their dots.
            double forLabels = 7
                    * labels.stream().mapToDouble(label -> label[0] * label[1]).sum()
                    / width;
            double height = Math.round(Math.max(used + 2 * margin, Math.clamp(forLabels, 180, size.mostHeight())));
            frame = new Rectangle2D.Double(left, 1, width, height);
            x = new Axis(across.getMin() + wide / 2, frame.getCenterX(), perUnit);
            y = new Axis(
                    up.getMin() + tall / 2,
                    frame.getCenterY(),
                    kind == Kind.LINE ? -used / Math.max(1, tall) : -perUnit);
        }

        private double[] labelSize(Mark mark) {
            int picture = mark.picture().isEmpty() ? 0 : size.picture();
            double spacing =
                    isSigns(mark.name()) ? (SIGN_SPACING + 1) * mark.name().length() : 0;
            return new double[] {
                Math.max(picture, width(mark.name(), font(mark)) + spacing) + 4, picture + 1.2 * font(mark)
            };
        }

        private int font(Mark mark) {
            int font = mark.picture().isEmpty() ? size.font() : Math.max(10, size.font() - 3);
            return isSigns(mark.name()) ? font + 3 : font;
        }

        /** A name of punctuation alone, as in Morse code, can be read only if it is large, bold and spaced out. */
        private static boolean isSigns(String name) {
            return name.matches("\\p{Punct}+");
        }

        String svg(boolean isSimulated) {
            List<Point2D> dots = named.stream()
                    .<Point2D>map(mark -> new Point2D.Double(x.pixel(mark.x()), y.pixel(mark.y())))
                    .toList();
            List<Optional<NamePlacer.Place>> places = NamePlacer.place(frame, dots, labels);
            long shown = places.stream().filter(Optional::isPresent).count();
            String note = Words.join(
                    when(shown < marks.size(), "there is room to name " + shown + " of " + Prose.whole(marks.size())),
                    when(isSimulated, "simulated data"));
            int height = (int) Math.round(frame.getMaxY()) + BELOW + (note.isEmpty() ? 0 : NOTE);
            add(
                    "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" viewBox=\"0 0 %1$d %2$d\" font-family=\"Helvetica, Arial, 'Liberation Sans', sans-serif\" fill=\"%s\">",
                    size.width(), height, Palette.INK);
            add("<rect width=\"%d\" height=\"%d\" fill=\"%s\"/>", size.width(), height, Palette.PAPER);
            drawAxes();
            places.forEach(place -> place.flatMap(NamePlacer.Place::leader)
                    .ifPresent(line -> line(line.getX1(), line.getY1(), line.getX2(), line.getY2(), Palette.GREY)));
            marks.forEach(this::drawMark);
            for (int at = 0; at < places.size(); at++) {
                Mark mark = named.get(at);
                places.get(at).ifPresent(place -> drawLabel(mark, place.box()));
            }
            if (!note.isEmpty()) {
                text(frame.getCenterX(), height - 4, 11, note);
            }
            return out.append("</svg>\n").toString();
        }

        private void drawAxes() {
            for (BigDecimal tick : x.ticks(frame.getWidth(), 60)) {
                double at = x.pixel(tick.doubleValue());
                line(at, frame.getMinY(), at, frame.getMaxY(), "#f0f0f0");
                text(at, frame.getMaxY() + 14, 11, shown(tick));
            }
            text(frame.getCenterX(), frame.getMaxY() + 33, 13, xTitle);
            if (kind != Kind.LINE) {
                for (BigDecimal tick : y.ticks(frame.getHeight(), 60)) {
                    double at = y.pixel(tick.doubleValue());
                    line(frame.getMinX(), at, frame.getMaxX(), at, "#f0f0f0");
                    text(LEFT - 3 - width(shown(tick), 11) / 2, at + 4, 11, shown(tick));
                }
                out.append("<g transform=\"rotate(-90)\">");
                text(-frame.getCenterY(), 12, 13, yTitle);
                out.append("</g>");
            }
            if (kind == Kind.WEIGHTS) {
                double halfAcross = frame.getWidth() / 2 / x.pixelsPerUnit();
                double halfUp = frame.getHeight() / 2 / x.pixelsPerUnit();
                double from = Math.max(x.middle() - halfAcross, y.middle() - halfUp);
                double to = Math.min(x.middle() + halfAcross, y.middle() + halfUp);
                line(x.pixel(from), y.pixel(from), x.pixel(to), y.pixel(to), Palette.VERMILION);
            }
            add(
                    "<rect x=\"%.1f\" y=\"%.1f\" width=\"%.1f\" height=\"%.1f\" fill=\"none\" stroke=\"#c9c9c9\"/>",
                    frame.getX(), frame.getY(), frame.getWidth(), frame.getHeight());
        }

        private static String shown(BigDecimal tick) {
            double value = tick.doubleValue();
            return value == 0
                    ? "0"
                    : Math.abs(tick.scale()) > 4
                            ? tick.toString().replace('-', '−')
                            : Words.number(value, Math.max(0, tick.scale()));
        }

        private void drawMark(Mark mark) {
            double across = x.pixel(mark.x());
            double down = y.pixel(mark.y());
            mark.target().ifPresent(goal -> {
                line(across, down, x.pixel(goal.getX()), y.pixel(goal.getY()), Palette.VERMILION);
                add(
                        "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"4\" fill=\"none\" stroke=\"%s\"/>",
                        x.pixel(goal.getX()), y.pixel(goal.getY()), Palette.VERMILION);
            });
            boolean isNamed = !mark.name().isEmpty();
            add(
                    "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"%.1f\" fill=\"%s\"/>",
                    across, down, isNamed ? size.font() / 3.6 : 2, isNamed ? Palette.BLUE : Palette.SKY);
        }

        private void drawLabel(Mark mark, Rectangle2D box) {
            if (!mark.picture().isEmpty()) {
                add(
                        "<image x=\"%.1f\" y=\"%.1f\" width=\"%d\" height=\"%3$d\" href=\"%s\"/>",
                        box.getCenterX() - size.picture() / 2.0, box.getY(), size.picture(), mark.picture());
            }
            out.append(when(isSigns(mark.name()), "<g font-weight=\"bold\" letter-spacing=\"" + SIGN_SPACING + "\">"));
            text(box.getCenterX(), box.getMaxY() - 0.27 * font(mark), font(mark), mark.name());
            out.append(when(isSigns(mark.name()), "</g>"));
        }

        private void line(double x1, double y1, double x2, double y2, String colour) {
            add("<path d=\"M%.1f %.1fL%.1f %.1f\" stroke=\"%s\" stroke-width=\"0.8\"/>", x1, y1, x2, y2, colour);
        }

        private void text(double middle, double baseline, int font, String words) {
            add(
                    "<text x=\"%.1f\" y=\"%.1f\" font-size=\"%d\" text-anchor=\"middle\">%s</text>",
                    middle, baseline, font, StringEscapeUtils.escapeXml10(words));
        }

        @SuppressWarnings("AnnotateFormatMethod")
        private void add(String format, Object... values) {
            out.append(String.format(Locale.ROOT, format, values));
        }
    }
}
