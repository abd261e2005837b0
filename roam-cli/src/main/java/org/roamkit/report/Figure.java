package org.roamkit.report;

import java.util.function.Supplier;

/** A figure with its caption. It is worked out and drawn only when its page is written, beside the others. */
final class Figure implements Block {
    private interface Drawing {
        String svg(boolean isSimulated);
    }

    private final String name;
    private final String title;
    private final Drawing drawing;
    private String caption;
    private String svg = "";

    /**
     * A plot.
     *
     * @param name of its file, unique in the page; letters, digits and hyphens, and never a user's text
     * @param caption what it shows and how to read it
     */
    Figure(String name, String title, String caption, Supplier<Plot> plot) {
        this(name, title, caption, isSimulated -> plot.get().svg(name, isSimulated));
    }

    private Figure(String name, String title, String caption, Drawing drawing) {
        this.name = name;
        this.title = title;
        this.caption = caption;
        this.drawing = drawing;
    }

    /** A picture that is already SVG, with its text escaped, such as a sheet of stimuli. */
    static Figure ofSvg(String name, String title, String caption, Supplier<String> svg) {
        return new Figure(name, title, caption, _ -> svg.get());
    }

    void draw(boolean isSimulated) {
        try {
            svg = drawing.svg(isSimulated);
        } catch (RuntimeException e) {
            // The tables of a long run must not be lost for the sake of one picture.
            svg = "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"1\" height=\"1\"/>";
            caption = "Could not be drawn, which is a fault in Roam; the tables are not affected. " + e;
        }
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
