package org.roamkit.population;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.roamkit.model.Model;
import org.roamkit.model.Parameter;
import org.roamkit.model.Parameter.Kind;
import org.roamkit.model.Parameter.Range;

/**
 * A model's free parameters, each stretched over the whole line so that it can have a normal distribution.
 *
 * <p>Two weights that sum to 1 have one coordinate, the logarithm of the first over the second. Three or more have one
 * each, and are proportional to exp(z), so that none is the reference for the rest. Adding a constant to all of those
 * changes nothing, and so they are reported less their average.
 */
final class FreeScale {
    private static final Set<Kind> WEIGHTS = Set.of(Kind.ATTENTION, Kind.SHARE, Kind.BIAS);

    /** Keeps an exponential, and its square, a positive double. */
    private static final double LARGEST_LOG = 200;

    private static final double NOTHING = 1e-12;

    /** Some coordinates, from the first on, and the places of the values that they give. */
    private record Part(FreeModel.Link link, int first, int[] places, double least, double span) {}

    private final List<String> names = new ArrayList<>();
    private final List<FreeModel.Link> links = new ArrayList<>();
    private final Part[] parts;
    private final double[] settled;

    /** The names and the settled values are a {@link org.roamkit.fit.CommonDensity}'s. */
    FreeScale(Model model, List<String> valueNames, double[] settled) {
        this.settled = settled.clone();
        Map<Parameter, List<Integer>> byDeclaration = new LinkedHashMap<>();
        for (int place = 0; place < settled.length; place++) {
            byDeclaration
                    .computeIfAbsent(model.declaration(valueNames.get(place)).orElseThrow(), _ -> new ArrayList<>())
                    .add(place);
        }
        List<Part> found = new ArrayList<>();
        byDeclaration.forEach((declared, places) -> {
            int[] free = places.stream()
                    .mapToInt(place -> place)
                    .filter(place -> Double.isNaN(settled[place]))
                    .toArray();
            if (!WEIGHTS.contains(declared.kind())) {
                Arrays.stream(free).forEach(place -> found.add(named(single(declared, place), valueNames)));
                return;
            }
            double left = 1
                    - places.stream()
                            .mapToDouble(place -> Double.isNaN(settled[place]) ? 0 : settled[place])
                            .sum();
            if (free.length < 2 || left < NOTHING) {
                Arrays.stream(free).forEach(place -> this.settled[place] = Math.max(0, left) / free.length);
            } else {
                var link = free.length == 2 ? FreeModel.Link.LOG_RATIO : FreeModel.Link.CENTRED_LOG;
                found.add(named(new Part(link, names.size(), free, 0, left), valueNames));
            }
        });
        parts = found.toArray(Part[]::new);
    }

    private Part single(Parameter declared, int place) {
        Range range = declared.searched();
        int[] places = {place};
        if (range.equals(Range.ANY) || range.equals(Range.POSITIVE)) {
            var link = range.equals(Range.ANY) ? FreeModel.Link.ITSELF : FreeModel.Link.LOG;
            return new Part(link, names.size(), places, 0, 1);
        }
        if (declared.kind() == Kind.LINEAR) {
            return new Part(FreeModel.Link.LOGIT, names.size(), places, range.least(), range.most() - range.least());
        }
        double span = Math.log(range.most() / range.least());
        return new Part(FreeModel.Link.LOGIT_OF_LOG, names.size(), places, range.least(), span);
    }

    private Part named(Part part, List<String> valueNames) {
        for (int i = 0; i < (part.link == FreeModel.Link.CENTRED_LOG ? part.places.length : 1); i++) {
            names.add(valueNames.get(part.places[i]));
            links.add(part.link);
        }
        return part;
    }

    List<String> names() {
        return names;
    }

    List<FreeModel.Link> links() {
        return links;
    }

    /** The coordinates of each three or more weights, to all of which a constant may be added. */
    int[][] shiftable() {
        return Arrays.stream(parts)
                .filter(part -> part.link == FreeModel.Link.CENTRED_LOG)
                .map(part -> IntStream.range(part.first, part.first + part.places.length)
                        .toArray())
                .toArray(int[][]::new);
    }

    /** An array for {@link #fill}, which already has the settled values. */
    double[] blank() {
        return settled.clone();
    }

    /** Sets the free values to those at a point, and returns them all. */
    double[] fill(double[] z, double[] values) {
        for (Part part : parts) {
            double own = z[part.first];
            int place = part.places[0];
            switch (part.link) {
                case ITSELF -> values[place] = own;
                case LOG -> values[place] = exp(own);
                case LOGIT -> values[place] = part.least + part.span / (1 + exp(-own));
                case LOGIT_OF_LOG -> values[place] = part.least * Math.exp(part.span / (1 + exp(-own)));
                case LOG_RATIO -> {
                    double ratio = exp(own);
                    values[part.places[1]] = part.span / (1 + ratio);
                    values[place] = ratio * values[part.places[1]];
                }
                case CENTRED_LOG -> fillWeights(part, z, values);
            }
        }
        return values;
    }

    private static void fillWeights(Part part, double[] z, double[] values) {
        double largest = Double.NEGATIVE_INFINITY;
        for (int i = 0; i < part.places.length; i++) {
            largest = Math.max(largest, z[part.first + i]);
        }
        double total = 0;
        for (int i = 0; i < part.places.length; i++) {
            values[part.places[i]] = exp(z[part.first + i] - largest);
            total += values[part.places[i]];
        }
        for (int place : part.places) {
            values[place] *= part.span / total;
        }
    }

    private static double exp(double z) {
        return Math.exp(Math.max(-LARGEST_LOG, Math.min(LARGEST_LOG, z)));
    }
}
