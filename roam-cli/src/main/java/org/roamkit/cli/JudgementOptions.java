package org.roamkit.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.roamkit.InputException;
import org.roamkit.io.SimilarityReader;
import org.roamkit.scaling.Ratings;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that say how to read pairs, triads and matrices. */
final class JudgementOptions {
    @Option(
            names = "--scale",
            split = ",",
            hideParamSyntax = true,
            paramLabel = "LOW,HIGH",
            description =
                    "The ratings for least and most alike (default: 1,9). For ratings of difference, reverse them.")
    private List<Double> scale = new ArrayList<>();

    @Option(names = "--similarities", description = "A matrix holds similarities: subtract them from the largest.")
    private boolean similarities;

    @Option(names = "--keep-direction", description = "Scale the numbers as given, even if they seem to run backwards.")
    private boolean keepDirection;

    @Option(
            names = "--choices",
            split = ",",
            hideParamSyntax = true,
            paramLabel = "A,B",
            description =
                    "The answers that mean a and b, as in left,right, and c too for odd-one-out trials (default: the stimulus's id).")
    private List<String> choices = new ArrayList<>();

    @Option(
            names = "--by",
            split = ",",
            paramLabel = "COLUMN",
            description = "Treat each value of this column apart, such as each session.")
    private List<String> by = new ArrayList<>();

    @Mixin
    private RowOptions rows;

    @Mixin
    private FileOptions files;

    SimilarityReader.Options options() {
        if (!scale.isEmpty() && scale.size() != 2) {
            throw new InputException("--scale takes two numbers, as in --scale 1,7");
        }
        if (!choices.isEmpty()
                && (choices.size() < 2
                        || choices.size() > 3
                        || Set.copyOf(choices).size() < choices.size())) {
            throw new InputException(
                    "--choices takes two different answers, as in --choices left,right, or three for odd-one-out trials");
        }
        return new SimilarityReader.Options(
                files.readOptions(),
                rows.columns(),
                rows.where(),
                by,
                rows.pool(),
                scale.isEmpty() ? Optional.empty() : Optional.of(new Ratings.Scale(scale.getFirst(), scale.getLast())),
                similarities,
                keepDirection,
                choices.stream().map(String::strip).toList());
    }

    /** For run.json. */
    Map<String, Object> describe() {
        return new TreeMap<>(Map.of(
                "scale",
                scale,
                "similarities",
                similarities,
                "keep_direction",
                keepDirection,
                "choices",
                choices,
                "by",
                by,
                "pool",
                rows.pool(),
                "where",
                rows.where(),
                "column",
                rows.columns(),
                "format",
                files.readOptions()));
    }
}
