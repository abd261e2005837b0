package org.roamkit.cli;

import static org.roamkit.InputException.quote;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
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

    @Option(
            names = "--choices",
            split = ",",
            hideParamSyntax = true,
            paramLabel = "A,B",
            description = "The answers that mean a and b, as in left,right (default: the stimulus's id).")
    private List<String> choices = new ArrayList<>();

    @Option(names = "--pool", description = "Scale all subjects as one.")
    private boolean pool;

    @Option(
            names = "--where",
            paramLabel = "COLUMN=VALUE",
            description = "Use only these rows. Repeat it for more values or more columns.")
    private List<String> where = new ArrayList<>();

    @Option(
            names = "--column",
            split = ",(?=[^=]+=)",
            hideParamSyntax = true,
            paramLabel = "ROLE=NAME",
            description = "The column that holds the subject, set, anchor, a, b, rating, choice, count or stimulus.")
    private List<String> columns = new ArrayList<>();

    @Mixin
    private FileOptions files;

    SimilarityReader.Options options() {
        if (!scale.isEmpty() && scale.size() != 2) {
            throw new InputException("--scale takes two numbers, as in --scale 1,7");
        }
        if (!choices.isEmpty() && (choices.size() != 2 || choices.getFirst().equals(choices.getLast()))) {
            throw new InputException("--choices takes two different answers, as in --choices left,right");
        }
        Map<String, String> roles = new HashMap<>();
        for (String typed : columns) {
            Map.Entry<String, String> sides = sides(typed, "--column takes ROLE=NAME");
            if (roles.put(sides.getKey().toLowerCase(Locale.ROOT), sides.getValue()) != null) {
                throw new InputException("--column has " + quote(sides.getKey()) + " twice");
            }
        }
        return new SimilarityReader.Options(
                files.readOptions(),
                roles,
                where.stream()
                        .map(typed -> sides(typed, "--where takes COLUMN=VALUE"))
                        .toList(),
                pool,
                scale.isEmpty() ? Optional.empty() : Optional.of(new Ratings.Scale(scale.getFirst(), scale.getLast())),
                similarities,
                choices.stream().map(String::strip).toList());
    }

    private static Map.Entry<String, String> sides(String typed, String usage) {
        String[] sides = typed.split("=", 2);
        if (sides.length < 2 || sides[0].isBlank()) {
            throw new InputException(usage + ", not " + quote(typed));
        }
        return Map.entry(sides[0].strip(), sides[1].strip());
    }

    /** For run.json. */
    Map<String, Object> describe() {
        return new TreeMap<>(Map.of(
                "scale",
                scale,
                "similarities",
                similarities,
                "choices",
                choices,
                "pool",
                pool,
                "where",
                where,
                "column",
                columns,
                "format",
                files.readOptions()));
    }
}
