package org.roamkit.stimulus;

import static org.roamkit.stimulus.Sheets.INK;
import static org.roamkit.stimulus.Sheets.PAPER;

import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.roamkit.study.Stimulus;
import org.roamkit.study.StimulusSet;

/** Figures that put several sets side by side, as SVG on white. {@link Sheets} shows one set in full. */
public final class Plates {

    private static final int HEADING = 24;

    private Plates() {}

    /** A row for each set, with so many of its stimuli, spread evenly from its first. */
    public static String samples(List<DrawnSet> sets, int count, int side) {
        var svg = new Svg(count * side, sets.size() * (HEADING + side), PAPER);
        for (int row = 0; row < sets.size(); row++) {
            DrawnSet drawn = sets.get(row);
            for (int column = 0; column < count; column++) {
                Stimulus stimulus =
                        drawn.set().stimuli().get(column * drawn.set().size() / count);
                int top = row * (HEADING + side);
                svg.label(
                        drawn.kind() + " " + stimulus.id(),
                        (column + 0.5) * side,
                        top + HEADING - 4,
                        13,
                        INK,
                        "middle");
                svg.draw(drawn.marks(stimulus, side), column * side, top + HEADING, INK, 1.4, 1);
            }
        }
        return svg.toString();
    }

    /** A panel for each set, with all its training exemplars laid over one another in their categories' colours. */
    public static String overlaid(List<DrawnSet> sets, List<String> colours, int across, int side) {
        int height = Math.ceilDiv(sets.size(), across) * (HEADING + side);
        var svg = new Svg(across * side, height + HEADING, PAPER);
        for (int panel = 0; panel < sets.size(); panel++) {
            DrawnSet drawn = sets.get(panel);
            StimulusSet set = drawn.set();
            int x = panel % across * side;
            int y = panel / across * (HEADING + side) + HEADING;
            svg.label(set.name(), x + side / 2.0, y - 4, 13, INK, "middle");
            // Categories take turns, so that none hides another where they coincide.
            List<Stimulus> trained =
                    set.stimuli().stream().filter(Stimulus::isTrained).toList();
            for (Stimulus stimulus : trained.stream()
                    .sorted(Comparator.comparingLong(each -> turn(each, trained)))
                    .toList()) {
                String colour = colours.get(
                        set.categories().indexOf(stimulus.categories().getFirst()));
                svg.draw(drawn.marks(stimulus, side), x, y, colour, 1.1, 0.45);
            }
        }
        List<String> categories = sets.getFirst().set().categories();
        IntStream.range(0, categories.size())
                .forEach(k -> svg.label(
                        "category " + categories.get(k),
                        12 + 100 * k,
                        height + HEADING - 8,
                        13,
                        colours.get(k),
                        "start"));
        return svg.toString();
    }

    /** How many of its own category come before it. */
    private static long turn(Stimulus stimulus, List<Stimulus> all) {
        return all.subList(0, all.indexOf(stimulus)).stream()
                .filter(other -> other.categories().equals(stimulus.categories()))
                .count();
    }
}
