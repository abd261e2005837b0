package org.roamkit.model;

import java.util.List;
import java.util.regex.Pattern;
import org.roamkit.InputException;
import org.roamkit.Prose;

/**
 * A parameter as a family declares it. A name that ends in .FEATURE or .CATEGORY stands for one parameter for each,
 * and one that ends in .CATEGORY.FEATURE for one for each pair.
 *
 * @param meaning a line that explains it, as roam models lists it
 * @param searched where its optimum is looked for
 * @param allowed the values at which a spec may fix it
 * @param typical where a simulated observer's value is drawn from
 */
public record Parameter(String name, Kind kind, String meaning, Range searched, Range allowed, Range typical) {
    private static final Pattern OWNER = Pattern.compile("\\.(FEATURE|CATEGORY|N$).*");

    public static final String FEATURE = "FEATURE";
    public static final String CATEGORY = "CATEGORY";

    /** Every model may have it, as the option of that name. */
    public static final Parameter LAPSE = between("lapse", 0, 0.999, "the share of trials that are uniform guesses")
            .allowing(new Range(0, Math.nextDown(1.0), "at least 0 and below 1"))
            .typically(0, 0.1);

    public enum Kind {
        /** Any number in its range. */
        LINEAR,
        /** A positive number whose ratios matter, searched on its logarithm. */
        SCALE,
        /** A scale that multiplies every ln P before they are made to sum to 1, and has no effect on learning. */
        SHARPNESS,
        /** A weight for each feature. They sum to 1. */
        ATTENTION,
        /** A weight for each category. They sum to 1. */
        BIAS,
        /** Each feature's share of attention, free of its units. It follows from the others. */
        SHARE,
        /** A coordinate of a fitted exemplar. */
        EXEMPLAR,
        /** The number of one of several forms. */
        CHOICE
    }

    /** The words complete "it must be a number ...". */
    public record Range(double least, double most, String words) {
        public static final Range ANY = new Range(-1e100, 1e100, "of a size that can be computed with");
        public static final Range POSITIVE = new Range(1e-100, 1e100, "above 0");

        public Range {
            if (!(least < most) || Double.isInfinite(most - least)) {
                throw new IllegalArgumentException(
                        "a range must be finite and run upward, not from " + least + " to " + most);
            }
        }

        public static Range of(double least, double most) {
            boolean isFinite = Double.isFinite(most - least);
            return new Range(least, most, isFinite ? "from " + Prose.plain(least) + " to " + Prose.plain(most) : "");
        }

        public boolean contains(double value) {
            return value >= least && value <= most;
        }
    }

    public static Parameter of(String name, Kind kind, Range range, String meaning) {
        return new Parameter(name, kind, meaning, range, range, range);
    }

    public static Parameter between(String name, double least, double most, String meaning) {
        return of(name, Kind.LINEAR, Range.of(least, most), meaning);
    }

    /** A {@link Kind#SCALE}. */
    public static Parameter positive(String name, double least, double most, String meaning) {
        return scale(name, Kind.SCALE, least, most, meaning);
    }

    /** A {@link Kind#SHARPNESS}, whose best value the search can work out at little cost. */
    public static Parameter sharpness(String name, double least, double most, String meaning) {
        return scale(name, Kind.SHARPNESS, least, most, meaning);
    }

    private static Parameter scale(String name, Kind kind, double least, double most, String meaning) {
        if (!(least > 0)) {
            throw new IllegalArgumentException(name + " is searched on its logarithm, so its range must begin above 0");
        }
        return of(name, kind, Range.of(least, most), meaning).allowing(Range.POSITIVE);
    }

    /** The weights STEM.FEATURE. */
    public static Parameter attention(String stem, String meaning) {
        return of(stem + "." + FEATURE, Kind.ATTENTION, Range.of(0, 1), meaning);
    }

    /** The weights STEM.CATEGORY. */
    public static Parameter bias(String stem, String meaning) {
        return of(
                stem + "." + CATEGORY,
                Kind.BIAS,
                new Range(Double.MIN_VALUE, Math.nextDown(1.0), "between 0 and 1"),
                meaning);
    }

    public Parameter allowing(Range range) {
        return new Parameter(name, kind, meaning, searched, range, typical);
    }

    public Parameter typically(double least, double most) {
        return new Parameter(name, kind, meaning, searched, allowed, Range.of(least, most));
    }

    /** The name of the one for this feature or category. */
    public String of(String owner) {
        return stem() + "." + owner;
    }

    /** The parameters that it stands for among these features and categories. */
    public List<String> names(List<String> features, List<String> categories) {
        return switch (name.substring(stem().length())) {
            case "" -> List.of(name);
            case "." + FEATURE -> features.stream().map(this::of).toList();
            case "." + CATEGORY -> categories.stream().map(this::of).toList();
            case "." + CATEGORY + "." + FEATURE ->
                categories.stream()
                        .flatMap(category -> features.stream().map(feature -> of(category + "." + feature)))
                        .toList();
            default ->
                throw new InputException("a model with the parameter " + name + " needs a search of its own; Roam's"
                        + " takes names that end in .FEATURE, .CATEGORY or .CATEGORY.FEATURE");
        };
    }

    public boolean isForEach(String featureOrCategory) {
        return name.endsWith("." + featureOrCategory);
    }

    /** Whether a published parameter is this one, or one of those that it stands for. */
    boolean covers(String published) {
        return published.equals(name)
                || ((isForEach(FEATURE) || isForEach(CATEGORY) || isForEach("N"))
                        && published.startsWith(stem() + "."));
    }

    private String stem() {
        return OWNER.matcher(name).replaceFirst("");
    }
}
