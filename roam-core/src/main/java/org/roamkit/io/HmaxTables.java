package org.roamkit.io;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.roamkit.study.Space;
import org.roamkit.study.StimulusSet;
import org.roamkit.table.TableWriter;
import org.roamkit.vision.FeatureChecks;
import org.roamkit.vision.Hmax;
import org.roamkit.vision.ImageSpace;

/** The tables that HMAX writes. */
public final class HmaxTables {
    /** Every file that it may write, for {@link OutputFolder#reserve}. */
    public static final List<String> FILES = List.of("c2.csv", "space.csv", "variance.csv", "checks.csv");

    private HmaxTables() {}

    /** Opens c2.csv, whose rows are a set, a stimulus and its responses. */
    public static TableWriter openC2(OutputFolder folder, Hmax preset) {
        Stream<String> units = IntStream.range(0, preset.units()).mapToObj(HmaxTables::unit);
        return folder.table(
                "c2.csv", Stream.concat(Stream.of("set", "stimulus"), units).toList());
    }

    /** Writes space.csv, variance.csv and, if any set has physical features, checks.csv. */
    public static void write(OutputFolder folder, List<ImageSpace> spaces) {
        SpaceFile.write(
                folder,
                new Space("HMAX", spaces.stream().map(ImageSpace::configuration).toList()));
        try (TableWriter table = folder.table("variance.csv", List.of("set", "component", "share", "cumulative"))) {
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
            try (TableWriter table =
                    folder.table("checks.csv", List.of("set", "check", "feature", "unit", "stimuli", "r"))) {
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
