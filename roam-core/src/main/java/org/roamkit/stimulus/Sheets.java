package org.roamkit.stimulus;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.roamkit.study.Stimulus;

/** Labelled figures of a whole set, as SVG on white. */
public final class Sheets {
    /** A figure shows about this many stimuli at most, so that a browser can open it. */
    static final int MOST_SHOWN = 1000;

    /** Okabe and Ito's palette, which colour-blind readers can tell apart. */
    static final List<String> COLOURS = List.of("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9");

    static final String INK = "#222";
    static final String PAPER = "#fff";
    private static final int MARGIN = 16;
    private static final int HEADING = 30;
    private static final int CAPTION = 22;
    private static final int THUMBNAIL = 112;
    private static final int PER_ROW = 10;
    private static final int LONGEST_CAPTION = 16;
    private static final int PANEL = 320;
    private static final int PANELS_PER_ROW = 4;

    /** Stimuli under one heading. */
    private record Group(String heading, String colour, List<Stimulus> stimuli) {}

    private Sheets() {}

    /** Every stimulus above its id, category by category, and then the transfer items. */
    public static String contactSheet(DrawnSet drawn) {
        List<Group> groups = new ArrayList<>(categories(drawn));
        List<Stimulus> untrained =
                drawn.set().stimuli().stream().filter(each -> !each.isTrained()).toList();
        if (!untrained.isEmpty()) {
            groups.add(group(drawn, groups.isEmpty() ? "Stimuli" : "Transfer", INK, untrained));
        }
        int widest =
                groups.stream().mapToInt(group -> group.stimuli.size()).max().orElse(0);
        int height = groups.stream().mapToInt(Sheets::height).sum();
        var svg = new Svg(2 * MARGIN + Math.clamp(widest, 3, PER_ROW) * THUMBNAIL, 2 * MARGIN + height, PAPER);
        int top = MARGIN;
        for (Group group : groups) {
            svg.label(group.heading, MARGIN, top + 18, 16, group.colour, "start");
            for (int i = 0; i < group.stimuli.size(); i++) {
                Stimulus stimulus = group.stimuli.get(i);
                int x = MARGIN + i % PER_ROW * THUMBNAIL;
                int y = top + HEADING + i / PER_ROW * (THUMBNAIL + CAPTION);
                drawn.draw(svg, stimulus, x, y, new Style(THUMBNAIL, 1.2, true));
                String caption = StringUtils.abbreviateMiddle(stimulus.id(), "...", LONGEST_CAPTION);
                svg.label(caption, x + THUMBNAIL / 2.0, y + THUMBNAIL + 12, 12, INK, "middle");
            }
            top += height(group);
        }
        return svg.toString();
    }

    private static int height(Group group) {
        return HEADING + Math.ceilDiv(group.stimuli.size(), PER_ROW) * (THUMBNAIL + CAPTION);
    }

    /** Each category's training exemplars laid over one another, and then all the categories together. */
    public static String overlay(DrawnSet drawn) {
        List<Group> groups = categories(drawn);
        int panels = groups.size() + 1;
        var svg = new Svg(
                2 * MARGIN + Math.min(panels, PANELS_PER_ROW) * PANEL,
                2 * MARGIN + Math.ceilDiv(panels, PANELS_PER_ROW) * (HEADING + PANEL),
                PAPER);
        for (int panel = 0; panel < panels; panel++) {
            int x = MARGIN + panel % PANELS_PER_ROW * PANEL;
            int y = MARGIN + panel / PANELS_PER_ROW * (HEADING + PANEL);
            boolean together = panel == groups.size();
            svg.label(
                    together ? "Together" : groups.get(panel).heading,
                    x + PANEL / 2.0,
                    y + 18,
                    16,
                    together ? INK : groups.get(panel).colour,
                    "middle");
            List<Group> shown = together ? groups : List.of(groups.get(panel));
            // Categories take turns, so that none hides another where they coincide.
            for (int i = 0; i < MOST_SHOWN; i++) {
                for (Group group : shown) {
                    if (i < group.stimuli.size()) {
                        svg.draw(drawn.marks(group.stimuli.get(i), PANEL), x, y + HEADING, group.colour, 1.5, 0.45);
                    }
                }
            }
        }
        return svg.toString();
    }

    private static List<Group> categories(DrawnSet drawn) {
        List<String> labels = drawn.set().categories();
        return IntStream.range(0, labels.size())
                .mapToObj(i -> group(
                        drawn,
                        "Category " + labels.get(i),
                        COLOURS.get(i % COLOURS.size()),
                        drawn.set().stimuli().stream()
                                .filter(each -> each.categories().contains(labels.get(i)))
                                .toList()))
                .toList();
    }

    /** In a large set, each group shows its share. */
    private static Group group(DrawnSet drawn, String name, String colour, List<Stimulus> stimuli) {
        int shown = Math.min(
                stimuli.size(),
                Math.ceilDiv(stimuli.size() * MOST_SHOWN, drawn.set().size()));
        String heading = (drawn.set().name().isEmpty() ? "" : drawn.set().name() + ": ")
                + name
                + (shown < stimuli.size() ? " (first " + shown + " of " + stimuli.size() + ")" : "");
        return new Group(heading, colour, stimuli.subList(0, shown));
    }
}
