package org.roamkit.model;

import static org.roamkit.Prose.quote;

import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.roamkit.InputException;

/** What a family says of itself, checked when it is registered: each name must mean one thing in a spec. */
record Declarations(Family family) {
    /** These stand for several models. */
    private static final List<String> RESERVED = List.of("paper", "strategies", "learners");

    private static final Pattern PARAMETER = Pattern.compile("\\p{L}[\\p{L}\\d_]*(\\.[\\p{L}\\d_]+)*");

    void check(List<Family> others) {
        for (String name : names(family)) {
            if (!name.matches(family.storage().isNumbered() ? "[a-z]+" : "[a-z][a-z\\d_]*")) {
                throw error(
                        "its name must be a lower-case letter, then any of those, digits and _, not " + quote(name));
            }
            if (RESERVED.contains(name) || others.stream().anyMatch(other -> answersTo(other, name))) {
                throw error("the name " + name + " is taken; give it another");
            }
        }
        Set<String> seen = new HashSet<>();
        for (Parameter parameter : family.parameters()) {
            String name = parameter.name();
            if (!PARAMETER.matcher(name).matches()) {
                throw error("a parameter's name must be letters, digits, _ and dots, not " + quote(name));
            }
            if (!seen.add(name.toLowerCase(Locale.ROOT))) {
                throw error("it declares " + name + " twice");
            }
            if (isAppliedByRoam(name)) {
                throw error("Roam itself applies the option " + name + ", so give the parameter another name");
            }
        }
    }

    private boolean isAppliedByRoam(String name) {
        return Stream.of(Option.LAPSE, Option.VARY, Option.FEATURES, Option.ATTENTION, Option.BIAS, Option.SCALE)
                .filter(option -> option == Option.LAPSE
                        || option == Option.VARY
                        || family.options().contains(option))
                .anyMatch(option -> option.key().equalsIgnoreCase(name));
    }

    private static boolean answersTo(Family family, String name) {
        return names(family).contains(family.storage().isNumbered() ? name.replaceFirst("\\d+$", "") : name);
    }

    private static List<String> names(Family family) {
        return Stream.concat(Stream.of(family.name()), family.aliases().stream())
                .toList();
    }

    private InputException error(String reason) {
        return new InputException("cannot add the model "
                + (family.revision().isEmpty() ? family.getClass().getName() : quote(family.name())) + ": " + reason);
    }
}
