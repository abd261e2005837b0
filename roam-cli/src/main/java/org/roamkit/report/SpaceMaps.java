package org.roamkit.report;

import static org.roamkit.report.Words.when;

import java.awt.geom.Point2D;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.hipparchus.util.MathArrays;
import org.roamkit.report.Grid.Cell;
import org.roamkit.report.NamedMap.Mark;
import org.roamkit.report.NamedMap.Size;
import org.roamkit.scaling.Embedding;
import org.roamkit.scaling.Procrustes;
import org.roamkit.scaling.ScaleResult;
import org.roamkit.scaling.ScaleResult.Solution;
import org.roamkit.study.Space;

/** One space as a reader sees it: maps of its dimensions, two at a time, and tables of what lies where. */
final class SpaceMaps {
    private static final int MOST_MAPS = 4;
    private static final int MOST_NAMED = 150;
    private static final int MOST_PICTURED = 48;
    private static final int MOST_LISTED = 200;
    private static final int MOST_DIMS_LISTED = 12;
    private static final int LONGEST_NAME = 22;
    private static final int AT_EACH_END = 3;

    private final String title;
    private final String suffix;
    private final List<String> stimuli;
    private final double[][] points;
    private final List<String> axes;
    private final Optional<double[][]> target;
    private final boolean hasFixedAxes;
    private final String howTurned;
    private final Map<String, String> images;

    /**
     * The space as its file has it, unless another is given for it to be compared with.
     *
     * @param suffix tells its files from those of the page's other spaces
     * @param images each stimulus's image file, where there is one
     */
    SpaceMaps(String title, String suffix, Solution solution, Optional<SpaceMaps> like, Map<String, String> images) {
        this.title = title;
        this.suffix = suffix;
        this.images = images;
        stimuli = solution.embedding().stimuli();
        Space.Configuration own = solution.configuration();
        double[][] written = stimuli.stream().map(own.points()::get).toArray(double[][]::new);
        axes = own.dimensions().stream()
                .map(name -> name.replaceFirst("^dim(?=\\d+$)", "dimension "))
                .toList();
        boolean isWeighted = solution.weights().isPresent();
        target = solution.match().filter(_ -> !isWeighted).map(ScaleResult.Match::target);
        Optional<SpaceMaps> model = like.filter(other ->
                !isWeighted && target.isEmpty() && other.stimuli.equals(stimuli) && other.axes.size() == axes.size());
        points = model.map(other -> Procrustes.align(written, other.points).points())
                .orElse(written);
        hasFixedAxes = isWeighted ? !solution.embedding().flags().contains(Embedding.SAME_WEIGHTS) : target.isPresent();
        howTurned = isWeighted && hasFixedAxes
                ? "The subjects' weights fix the direction of the axes, so each may stand for something that they perceive."
                : target.isPresent()
                        ? "The space is turned and resized to meet the target, and each dot is joined to the ring where the target puts it."
                        : model.isPresent()
                                ? "It is turned and resized to match the first map."
                                : "Only the distances mean something: the map could be turned or mirrored, and is drawn with its longest side across.";
    }

    /** The first two dimensions, and then the next two, and so on. */
    List<Figure> maps(Size size) {
        List<Figure> maps = new ArrayList<>();
        for (int y = 1; y <= Math.max(1, axes.size()) && maps.size() < MOST_MAPS; y += 2) {
            // A last dimension that has no partner is drawn against the first.
            maps.add(y < axes.size() || y == 1 ? map(y - 1, y, maps.size(), size) : map(0, y - 1, maps.size(), size));
        }
        return maps;
    }

    private Figure map(int x, int y, int number, Size size) {
        boolean isLine = axes.size() == 1;
        double[] shares = shares();
        var labels = new Labels();
        List<String> names = labels.fit(stimuli, name -> Labels.shorten(name, LONGEST_NAME));
        String caption = (number > 0
                        ? "The same space, seen from another side."
                        : "Stimuli that were judged alike lie close together. " + howTurned)
                + when(isLine, " There is one dimension; the heights only keep the names apart.")
                + when(
                        axes.size() > 2,
                        " These two of its " + axes.size() + " dimensions hold "
                                + Words.percent(shares[x] + shares[Math.min(y, shares.length - 1)], 0)
                                + " of its variance, so stimuli that are close here may differ on another.")
                + labels.key();
        Supplier<NamedMap> map = () -> new NamedMap(
                marks(x, y, names, number < 2),
                Labels.label(axes.get(x)),
                isLine ? "" : Labels.label(axes.get(y)),
                isLine ? NamedMap.Kind.LINE : NamedMap.Kind.SPACE);
        return Figure.ofMap(
                "configuration" + suffix + when(number > 0, "-" + (number + 1)),
                title + when(axes.size() > 2, ": " + axes.get(x) + " and " + axes.get(Math.min(y, axes.size() - 1))),
                caption,
                map,
                size);
    }

    private List<Mark> marks(int x, int y, List<String> names, boolean wantsPictures) {
        boolean isLine = axes.size() == 1;
        boolean hasPictures = wantsPictures && stimuli.stream().anyMatch(images::containsKey);
        List<Integer> drawn = Charts.sample(byCoordinate(x), Charts.MOST_DOTS);
        List<Point2D> places = IntStream.range(0, drawn.size())
                .<Point2D>mapToObj(rank ->
                        new Point2D.Double(points[drawn.get(rank)][x], isLine ? rank : points[drawn.get(rank)][y]))
                .toList();
        BitSet named = spreadOut(
                places, hasPictures ? MOST_PICTURED : places.size() > MOST_NAMED ? MOST_NAMED / 3 : MOST_NAMED);
        return IntStream.range(0, drawn.size())
                .mapToObj(rank -> {
                    int i = drawn.get(rank);
                    Point2D place = places.get(rank);
                    String picture = hasPictures && named.get(rank)
                            ? Optional.ofNullable(images.get(stimuli.get(i)))
                                    .flatMap(Thumbnails::dataUri)
                                    .orElse("")
                            : "";
                    // A target is flat in the dimensions that it lacks.
                    Optional<Point2D> goal = target.map(all -> Arrays.copyOf(all[i], y + 1))
                            .map(at -> new Point2D.Double(at[x], isLine ? rank : at[y]));
                    return new Mark(when(named.get(rank), names.get(i)), place.getX(), place.getY(), picture, goal);
                })
                .toList();
    }

    /** At most so many of the places, each the farthest from those taken before it. */
    private static BitSet spreadOut(List<Point2D> places, int most) {
        var taken = new BitSet();
        double[] gaps = new double[places.size()];
        Arrays.fill(gaps, Double.POSITIVE_INFINITY);
        while (taken.cardinality() < Math.min(most, places.size())) {
            int next = IntStream.range(0, gaps.length)
                    .filter(at -> !taken.get(at))
                    .reduce((one, other) -> gaps[other] > gaps[one] ? other : one)
                    .orElseThrow();
            taken.set(next);
            Arrays.setAll(gaps, at -> Math.min(gaps[at], places.get(at).distance(places.get(next))));
        }
        return taken;
    }

    private List<Integer> byCoordinate(int axis) {
        return IntStream.range(0, points.length)
                .boxed()
                .sorted(Comparator.comparingDouble(i -> points[i][axis]))
                .toList();
    }

    private double[] shares() {
        return Embedding.shares(points);
    }

    /** What a dimension stands for is read from its ends. */
    Grid ends() {
        var grid = new Grid(
                        "dimensions" + suffix,
                        title + ": the ends of each dimension",
                        "What sets the lowest stimuli apart from the highest is a clue to what a dimension stands for. Its share is how much of the space's variance lies along it."
                                + when(
                                        !hasFixedAxes && axes.size() > 1,
                                        " Nothing fixes the direction of these axes, so each may be a blend of several properties.")
                                + when(
                                        axes.size() > MOST_DIMS_LISTED,
                                        " These are the first " + MOST_DIMS_LISTED + " of " + axes.size() + "."))
                .row("", List.of(Cell.number("share"), Cell.text("lowest"), Cell.text("highest")))
                .records();
        double[] shares = shares();
        int count = Math.min(AT_EACH_END, stimuli.size() / 2);
        for (int axis = 0; axis < Math.min(axes.size(), MOST_DIMS_LISTED); axis++) {
            List<Integer> order = byCoordinate(axis);
            grid.row(
                    axes.get(axis),
                    List.of(
                            Cell.number(Words.percent(shares[axis], 0)),
                            named(order.stream().limit(count)),
                            named(order.reversed().stream().limit(count))));
        }
        return grid;
    }

    /** A map of two dimensions can mislead about what is near what, and this cannot. */
    Optional<Block> neighbours() {
        if (axes.size() <= 2 || stimuli.size() > MOST_LISTED) {
            return Optional.empty();
        }
        var grid = new Grid(
                        "", title + ": nearest neighbours", "In all " + axes.size() + " dimensions, the nearest first.")
                .row("stimulus", List.of(Cell.text("nearest")));
        for (int i = 0; i < points.length; i++) {
            int own = i;
            grid.row(
                    stimuli.get(i),
                    List.of(named(IntStream.range(0, points.length)
                            .filter(other -> other != own)
                            .boxed()
                            .sorted(Comparator.comparingDouble(
                                    other -> MathArrays.distance(points[own], points[other])))
                            .limit(AT_EACH_END))));
        }
        return Optional.of(new Block.Folded("Each stimulus's nearest neighbours", List.of(grid.records())));
    }

    private Cell named(Stream<Integer> some) {
        return Cell.text(some.map(stimuli::get).collect(Collectors.joining(", ")));
    }
}
