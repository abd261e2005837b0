package org.roamkit.results;

import static org.roamkit.results.Columns.SET;
import static org.roamkit.results.Columns.STIMULUS;
import static org.roamkit.table.Column.integer;
import static org.roamkit.table.Column.number;
import static org.roamkit.table.Column.text;

import java.util.List;
import java.util.stream.IntStream;
import org.roamkit.study.Space;
import org.roamkit.study.StimulusSet;
import org.roamkit.table.Schema;
import org.roamkit.table.TableSink;
import org.roamkit.table.TableWriter;
import org.roamkit.vision.FeatureChecks;
import org.roamkit.vision.Hmax;
import org.roamkit.vision.ImageSpace;

/** The tables that HMAX writes. */
public final class HmaxTables {
    /** Every file that it may write, for an output folder to reserve. */
    public static final List<String> FILES = List.of("c2.csv", "space.csv", "variance.csv", "checks.csv");

    private static final Schema VARIANCE = Schema.of(
            "variance",
            "one principal component of one set's C2 responses",
            SET,
            integer("component", "its number, from 1"),
            number("share", "its share of the variance"),
            number("cumulative", "the share of it and all earlier ones"));
    private static final Schema CHECKS = Schema.of(
            "checks",
            "one check of C2 responses against physical features",
            SET,
            text("check", "distances, or best_unit"),
            text("feature", "the feature; empty for distances"),
            text("unit", "the C2 unit that follows it most closely; empty for distances"),
            integer("stimuli", "the number of stimuli that were used"),
            number("r", "Pearson's correlation"));

    private HmaxTables() {}

    /** The table that is written as the images are seen, since their responses are not kept. */
    public static Schema c2(Hmax preset) {
        return Schema.of("c2", "one image's C2 responses", SET, STIMULUS)
                .and(IntStream.range(0, preset.units())
                        .mapToObj(index -> number(unit(index), "the response of C2 unit " + index))
                        .toList());
    }

    /** Writes the tables space, variance and, if any set has physical features, checks. */
    public static void write(TableSink sink, List<ImageSpace> spaces) {
        StimulusTables.writeSpace(
                sink,
                new Space("HMAX", spaces.stream().map(ImageSpace::configuration).toList()));
        try (TableWriter table = sink.table(VARIANCE)) {
            for (ImageSpace space : spaces) {
                double[] shares = space.components().shares();
                for (int k = 1; k <= shares.length; k++) {
                    table.row(
                            space.set().name(),
                            k,
                            shares[k - 1],
                            space.components().shareOfFirst(k));
                }
            }
        }
        if (spaces.stream().anyMatch(space -> space.checks().isPresent())) {
            try (TableWriter table = sink.table(CHECKS)) {
                spaces.forEach(space -> space.checks().ifPresent(checks -> writeChecks(table, space.set(), checks)));
            }
        }
    }

    private static void writeChecks(TableWriter table, StimulusSet set, FeatureChecks checks) {
        table.row(set.name(), "distances", "", "", checks.sampled(), checks.distances());
        for (FeatureChecks.BestUnit best : checks.bestUnits()) {
            table.row(set.name(), "best_unit", best.feature(), unit(best.unit()), set.size(), best.r());
        }
    }

    private static String unit(int index) {
        return "c2_" + index;
    }
}
