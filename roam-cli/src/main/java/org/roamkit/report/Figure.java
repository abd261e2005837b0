package org.roamkit.report;

import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A figure with its caption. It is worked out and drawn only when its page is written, beside the others. */
final class Figure implements Block {
    private static final Pattern WIDTH = Pattern.compile("<svg[^>]*? width=\"(\\d+)");

    /** A figure of up to so many pixels across can still be read when it is shrunk to a phone's screen. */
    private static final int WIDEST_ON_A_PHONE = 440;

    /**
     * What was drawn.
     *
     * @param onAPhone the same laid out for a narrow screen, or empty if it is to scroll there
     * @param note what the caption must add
     */
    private record Drawn(String svg, String onAPhone, String note) {}

    private interface Drawing {
        Drawn draw(boolean isSimulated);
    }

    private final String name;
    private final String title;
    private final Drawing drawing;
    private String caption;
    private String svg = "";
    private String onAPhone = "";
    private Download download = new Download("", "", "");

    /**
     * A plot.
     *
     * @param name of its file, unique in the page; letters, digits and hyphens, and never a user's text
     * @param caption what it shows and how to read it
     */
    Figure(String name, String title, String caption, Supplier<Plot> plot) {
        this(name, title, caption, isSimulated -> {
            Plot made = plot.get();
            return new Drawn(made.svg(name, isSimulated), "", made.cutLabels());
        });
    }

    private Figure(String name, String title, String caption, Drawing drawing) {
        this.name = name;
        this.title = title;
        this.caption = caption;
        this.drawing = drawing;
    }

    /** A picture that is already SVG, with its text escaped, such as a sheet of stimuli. */
    static Figure ofSvg(String name, String title, String caption, Supplier<String> svg) {
        return new Figure(name, title, caption, _ -> new Drawn(svg.get(), "", ""));
    }

    /** A map must be seen whole, so a phone gets one of its own. */
    static Figure ofMap(String name, String title, String caption, Supplier<NamedMap> map, NamedMap.Size size) {
        return new Figure(name, title, caption, isSimulated -> {
            NamedMap made = map.get();
            return new Drawn(made.svg(size, isSimulated), made.svg(NamedMap.Size.PHONE, isSimulated), "");
        });
    }

    void draw(boolean isSimulated) {
        try {
            Drawn drawn = drawing.draw(isSimulated);
            svg = drawn.svg;
            onAPhone = drawn.onAPhone;
            caption += drawn.note;
        } catch (RuntimeException e) {
            // The tables of a long run must not be lost for the sake of one picture.
            svg = "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"1\" height=\"1\"/>";
            caption = "Could not be drawn, which is a fault in Roam; the tables are not affected. " + e;
        }
    }

    /** Puts what was drawn into its link. */
    void offer(boolean isCompressed) {
        download = isCompressed ? Download.ofCompressedSvg(name, svg) : Download.ofSvg(name, svg);
    }

    Download download() {
        return download;
    }

    boolean isWiderThanAPhone() {
        Matcher width = WIDTH.matcher(svg);
        return onAPhone.isEmpty() && width.find() && Integer.parseInt(width.group(1)) > WIDEST_ON_A_PHONE;
    }

    String onAPhone() {
        return onAPhone;
    }

    String file() {
        return "figures/" + name + ".svg";
    }

    String title() {
        return title;
    }

    String caption() {
        return caption;
    }

    String svg() {
        return svg;
    }
}
