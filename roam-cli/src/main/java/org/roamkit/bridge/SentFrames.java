package org.roamkit.bridge;

import static java.util.Objects.requireNonNull;

import java.nio.DoubleBuffer;
import java.nio.IntBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import org.hipparchus.util.ArithmeticUtils;
import org.roamkit.model.Sequence;
import org.roamkit.study.Stimulus;
import org.roamkit.study.StimulusSet;
import org.roamkit.study.Trials;
import org.roamkit.table.Column;
import org.roamkit.table.DataFrameFile;
import org.roamkit.table.Schema;
import org.roamkit.table.TableWriter;

/**
 * The data frames that a user's function is called with. Making one costs the script more than a call does, so each is
 * sent once, and then known by its number. It serves one thread at a time.
 */
final class SentFrames {
    /** More than a population fit goes through in turn, and few enough for the script's memory. */
    private static final int MOST_KEPT = 4096;

    /** Where exemplars were not taught a whole number of times, the rarest counts as this many before rounding. */
    private static final double RAREST = 20;

    private record Content(
            List<String> features,
            String labelColumn,
            List<String> categories,
            DoubleBuffer points,
            IntBuffer labels) {}

    /** The script's place for each, the least lately used first. */
    private final SequencedMap<Content, Integer> places = new LinkedHashMap<>(16, 0.75f, true);

    /** A search asks about the same set thousands of times. */
    private final IdentityHashMap<StimulusSet, Content> exemplars = new IdentityHashMap<>();

    private int files;

    Map<String, Object> trials(StimulusSet set, Sequence trials) {
        return send(content(set, trials.stimuli(), "feedback", trials.taught()));
    }

    Map<String, Object> exemplars(StimulusSet set) {
        if (exemplars.size() == MOST_KEPT) {
            exemplars.clear();
        }
        return send(exemplars.computeIfAbsent(set, SentFrames::exemplarsOf));
    }

    /** One that was taught more often has more rows, so that a plain sum over them weighs it as Roam's own models do. */
    private static Content exemplarsOf(StimulusSet set) {
        List<double[]> points = new ArrayList<>();
        var labels = IntStream.builder();
        ToLongFunction<Double> rows = rowsFor(set);
        for (Stimulus each : set.stimuli()) {
            for (String category : each.categories()) {
                for (long row = rows.applyAsLong(each.shownAs(category)); row > 0; row--) {
                    points.add(each.features());
                    labels.add(set.categories().indexOf(category));
                }
            }
        }
        return content(
                set, points.toArray(double[][]::new), "category", labels.build().toArray());
    }

    /** The fewest rows that keep the ratios. */
    private static ToLongFunction<Double> rowsFor(StimulusSet set) {
        double[] shown = set.stimuli().stream()
                .flatMap(each -> each.shown().stream())
                .mapToDouble(times -> times)
                .toArray();
        double scale = Arrays.stream(shown).allMatch(times -> times == Math.rint(times))
                ? 1
                : RAREST / Arrays.stream(shown).min().orElseThrow();
        long common = Arrays.stream(shown)
                .mapToLong(times -> Math.round(scale * times))
                .reduce(0, ArithmeticUtils::gcd);
        return times -> Math.round(scale * times) / common;
    }

    private static Content content(StimulusSet set, double[][] points, String labelColumn, int[] labels) {
        DoubleBuffer flat = DoubleBuffer.allocate(points.length * set.features().size());
        for (double[] point : points) {
            flat.put(point);
        }
        return new Content(set.features(), labelColumn, set.categories(), flat.flip(), IntBuffer.wrap(labels));
    }

    private Map<String, Object> send(Content content) {
        Integer place = places.get(content);
        if (place != null) {
            return Map.of("place", place);
        }
        int free = places.size() < MOST_KEPT
                ? places.size()
                : requireNonNull(places.pollFirstEntry()).getValue();
        places.put(content, free);
        return Map.of("place", free, "file", write(content), "categories", content.categories);
    }

    /** Returns the file's name. The script removes it once it is read. */
    private String write(Content content) {
        String file = ".frame-" + files++;
        Schema schema = Schema.of(file, "")
                .and(content.features.stream()
                        .map(name -> Column.number(name, ""))
                        .toList())
                .and(Column.text(content.labelColumn, ""));
        try (TableWriter table = DataFrameFile.writer(Path.of(file), schema)) {
            double[] point = new double[content.features.size()];
            for (int row = 0; row < content.labels.limit(); row++) {
                content.points.get(row * point.length, point);
                int label = content.labels.get(row);
                table.row(point, label == Trials.NONE ? Optional.empty() : content.categories.get(label));
            }
        }
        return file;
    }
}
