package org.roamkit.io;

import static org.roamkit.Prose.quote;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.roamkit.InputException;
import org.roamkit.Prose;
import org.roamkit.stimulus.Design;
import org.roamkit.stimulus.Distributions;
import org.roamkit.stimulus.DrawingKind;
import org.roamkit.stimulus.DrawnSet;
import org.roamkit.stimulus.Feature;
import org.roamkit.stimulus.Gaussian;
import org.roamkit.stimulus.LevelMapping;
import org.roamkit.study.Stimulus;
import org.roamkit.table.SettingsFile;

/** A design in TOML. Its categories are points on a grid of parameters, which may be turned, or else distributions. */
final class DesignFile {
    private static final int MOST_STIMULI = 100_000;
    private static final int MOST_CLOUDS = 100;
    private static final String REST = "rest";

    private final SettingsFile file;
    private final DrawingKind kind;
    private final Set<Feature> named = new HashSet<>();

    private DesignFile(SettingsFile file) {
        this.file = hasDistributions(file)
                ? file.allowOnly("kind", "name", "features", "sample", "constants", "categories")
                : file.allowOnly("kind", "name", "rotations", "transfer", "grid", "constants", "categories");
        if (!file.has("kind")) {
            throw file.error("the kind of stimulus is missing; begin the file with a line such as kind = \"brunswik\"");
        }
        kind = file.choice("kind", DrawingKind.BRUNSWIK);
    }

    static Design read(Path path) {
        var reader = new DesignFile(SettingsFile.read(path));
        return hasDistributions(reader.file) ? reader.distributions() : reader.design();
    }

    /** As against an experiment file. */
    static boolean isDesign(SettingsFile file) {
        return !file.has("stimuli")
                && Stream.of("grid", "features", "categories").anyMatch(file::has);
    }

    private static boolean hasDistributions(SettingsFile file) {
        SettingsFile categories = file.table("categories");
        return !file.has("grid")
                && (file.has("features") || categories.keys().stream().anyMatch(label -> !categories.isList(label)));
    }

    private String name() {
        return file.text("name", "").strip();
    }

    private Design distributions() {
        List<Feature> features = file.texts("features", List.of()).stream()
                .map(name -> parameter(file, "features", name))
                .toList();
        if (features.isEmpty()) {
            throw file.error(
                    "features",
                    "name the parameters that vary, above the first heading, as in features = [\""
                            + kind.parameters().getFirst().name() + "\", \""
                            + kind.parameters().get(1).name() + "\"]");
        }
        SettingsFile categories = file.table("categories");
        List<Distributions.Cloud> clouds = new ArrayList<>();
        for (String label : categories.keys()) {
            if (label.isBlank()) {
                throw categories.error(label, "a category needs a label");
            }
            categories.tables(label).forEach(table -> clouds.add(cloud(label.strip(), table, features)));
        }
        var distributions = new Distributions(features, clouds);
        if (distributions.categories().size() < 2 || clouds.size() > MOST_CLOUDS) {
            throw categories.error("give at least 2 categories and at most " + MOST_CLOUDS
                    + " distributions, each under a heading such as [categories.A]");
        }
        DrawnSet drawn = DrawnSet.of(
                name(),
                distributions,
                file.integer("sample", Distributions.SAMPLE, 2, MOST_STIMULI),
                kind,
                constants());
        if (distributions.categories().stream().anyMatch(label -> drawn.set().exemplars(label).length == 0)) {
            throw file.error(
                    "sample",
                    "a sample of " + drawn.set().size() + " stimuli leaves a category with none; raise sample");
        }
        return new Design(List.of(drawn));
    }

    private static Distributions.Cloud cloud(String label, SettingsFile table, List<Feature> features) {
        table.allowOnly("mean", "sd", "correlation", "covariance", "weight");
        double[] mean = oneEach(table, "mean", table.numbers("mean"), features);
        double[][] covariance = covariance(table, features);
        double weight = table.number("weight", 1);
        if (!(weight > 0 && weight <= 1e6)) {
            throw table.error("weight", "weight must be above 0, and at most a million");
        }
        try {
            var cloud = new Distributions.Cloud(label, weight, new Gaussian(mean, covariance));
            cloud.requireWithin(features);
            return cloud;
        } catch (InputException e) {
            throw table.error(String.valueOf(e.getMessage()));
        }
    }

    private static double[][] covariance(SettingsFile table, List<Feature> features) {
        if (table.has("covariance")) {
            double[][] rows = table.matrix("covariance");
            if (table.has("sd") || table.has("correlation")) {
                throw table.error("covariance", "give either covariance, or sd and correlation");
            }
            if (rows.length != features.size()) {
                throw table.error(
                        "covariance", "covariance needs a row for each of the " + features.size() + " features");
            }
            return Arrays.stream(rows)
                    .map(row -> oneEach(table, "covariance", row, features))
                    .toArray(double[][]::new);
        }
        double[] sd = oneEach(table, "sd", table.numbers("sd"), features);
        if (Arrays.stream(sd).anyMatch(each -> each <= 0)) {
            throw table.error("sd", "every sd must be above 0; put a parameter that does not vary under [constants]");
        }
        double correlation = table.number("correlation", 0);
        if (Math.abs(correlation) >= 1) {
            throw table.error("correlation", "correlation must be between -1 and 1, and short of both");
        }
        return Gaussian.covariance(sd, correlation);
    }

    private static double[] oneEach(SettingsFile table, String key, double[] values, List<Feature> features) {
        if (values.length != features.size()) {
            throw table.error(
                    key,
                    key + " needs one number for each of "
                            + Prose.list(features.stream().map(Feature::name).toList()) + ", but has " + values.length);
        }
        return values;
    }

    private Design design() {
        LevelMapping grid = grid();
        Map<Feature, Double> constants = constants();
        double[] rotations = Arrays.stream(file.numbers("rotations", new double[] {0}))
                .map(each -> each + 0)
                .distinct()
                .toArray();
        if (file.has("rotations") && (rotations.length == 0 || grid.axes().size() < 2)) {
            throw file.error("rotations", "rotations needs at least one angle, and a grid of at least two dimensions");
        }
        List<Stimulus> levels = levels(grid);
        checkCount((double) levels.size() * rotations.length);
        List<DrawnSet> sets = new ArrayList<>();
        for (double degrees : rotations) {
            String name = file.has("rotations")
                    ? name() + (name().isEmpty() ? "rot" : "-rot") + Prose.plain(degrees)
                    : name();
            try {
                sets.add(new DrawnSet(grid.place(name, levels, degrees), kind, constants));
            } catch (InputException e) {
                throw file.error("rotations", "once turned, " + e.getMessage());
            }
        }
        return new Design(sets);
    }

    private LevelMapping grid() {
        SettingsFile table = file.table("grid");
        List<LevelMapping.Axis> axes = new ArrayList<>();
        for (String key : table.keys()) {
            double[] values = table.numbers(key);
            if (values.length < 2) {
                throw table.error(key, key + " needs two or more values; put a single one under [constants]");
            }
            axes.add(new LevelMapping.Axis(parameter(table, key, key, values), values));
        }
        if (axes.isEmpty()) {
            throw table.error("no dimensions; under [grid], list a parameter's values, as in EH = [0.3, 0.4, 0.5]");
        }
        return new LevelMapping(kind, axes);
    }

    private Map<Feature, Double> constants() {
        SettingsFile table = file.table("constants");
        Map<Feature, Double> constants = new HashMap<>();
        table.keys().forEach(key -> constants.put(parameter(table, key, key, table.number(key)), table.number(key)));
        return constants;
    }

    private Feature parameter(SettingsFile table, String key, String name, double... values) {
        List<String> names = kind.parameters().stream().map(Feature::name).toList();
        Feature parameter = kind.parameter(name)
                .orElseThrow(() -> table.error(
                        key, "no " + kind + " parameter " + quote(name) + "; " + Prose.suggest(name, names)));
        if (!named.add(parameter)) {
            throw table.error(key, parameter.name() + " is given twice; keep one");
        }
        for (double value : values) {
            if (!parameter.allows(value)) {
                throw table.error(key, parameter.refusal(value));
            }
        }
        return parameter;
    }

    private List<Stimulus> levels(LevelMapping grid) {
        List<Stimulus> levels = new ArrayList<>();
        SettingsFile categories = file.table("categories");
        for (String label : categories.keys()) {
            LevelMapping.add(levels, label.strip(), points(categories, label, grid));
        }
        if (file.isList("transfer")) {
            LevelMapping.add(levels, "", points(file, "transfer", grid));
        } else if (!file.text("transfer", REST).equals(REST)) {
            throw file.error("transfer", "transfer must be a list of points, or \"rest\" for the rest of the grid");
        } else if (file.has("transfer") || levels.isEmpty()) {
            LevelMapping.add(levels, "", rest(grid, levels));
        }
        if (levels.isEmpty()) {
            throw file.error("transfer", "the design has no stimuli; list some, or leave out transfer");
        }
        return levels;
    }

    private static double[][] points(SettingsFile table, String key, LevelMapping grid) {
        double[][] points = table.matrix(key);
        for (double[] point : points) {
            String which = key + " has the point " + Arrays.toString(point).replaceAll("\\.0\\b", "");
            if (point.length != grid.axes().size()) {
                throw table.error(
                        key,
                        which + "; give one level for each of the "
                                + grid.axes().size() + " dimensions");
            }
            for (int dimension = 0; dimension < point.length; dimension++) {
                LevelMapping.Axis axis = grid.axes().get(dimension);
                if (Math.abs(point[dimension]) > axis.highestLevel()) {
                    throw table.error(
                            key,
                            which + ", but the levels of " + axis.parameter().name() + " run from "
                                    + -axis.highestLevel() + " to " + axis.highestLevel());
                }
            }
        }
        return points;
    }

    private double[][] rest(LevelMapping grid, List<Stimulus> listed) {
        checkCount(grid.size());
        Set<double[]> taken = new TreeSet<>(Arrays::compare);
        // Adding 0 turns -0.0 into 0.0.
        listed.forEach(each ->
                taken.add(Arrays.stream(each.features()).map(level -> level + 0).toArray()));
        return IntStream.range(0, (int) grid.size())
                .mapToObj(grid::levels)
                .filter(point -> !taken.contains(point))
                .toArray(double[][]::new);
    }

    private void checkCount(double stimuli) {
        if (stimuli > MOST_STIMULI) {
            throw file.error("more than 100,000 stimuli, the limit for a design; use fewer levels, or list the points");
        }
    }
}
