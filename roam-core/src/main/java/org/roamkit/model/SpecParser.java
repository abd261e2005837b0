package org.roamkit.model;

import static org.roamkit.Prose.quote;
import static org.roamkit.Prose.suggest;

import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.roamkit.InputException;
import org.roamkit.Prose;

/** Reads a spec: a name, then {@code :option=value} for variants and fixed parameters. */
final class SpecParser {
    static final int MOST_STORED = 100;

    private static final Pattern NAME = Pattern.compile("(.*?)(\\d*)", Pattern.DOTALL);
    private static final Pattern NUMBER = Pattern.compile("[+-]?(\\d+(\\.\\d*)?|\\.\\d+)([eE][+-]?\\d+)?");

    private final String spec;
    private final Map<Option, String> options = new EnumMap<>(Option.class);
    private final Map<String, Double> fixed = new HashMap<>();
    private final Set<String> seen = new HashSet<>();

    SpecParser(String spec) {
        this.spec = spec;
    }

    Model parse() {
        String[] parts = spec.split(":", -1);
        Matcher name = NAME.matcher(parts[0].strip().toLowerCase(Locale.ROOT));
        if (!name.matches()) {
            throw new IllegalStateException("the pattern matches any text");
        }
        // The digits may be part of a user's own name for a model.
        Optional<Family> whole = Families.named(name.group());
        String digits = whole.isPresent() ? "" : name.group(2);
        Family family = whole.orElseGet(() -> family(name.group(1), digits));
        for (int i = 1; i < parts.length; i++) {
            String[] setting = parts[i].split("=", 2);
            if (setting.length < 2 || setting[0].isBlank() || setting[1].isBlank()) {
                throw error(quote(parts[i]) + " is not of the form option=value");
            }
            set(family, setting[0].strip(), setting[1].strip());
        }
        var model = new Model(spec, family.name(), stored(family, digits), options, fixed);
        model.varying().check();
        return model;
    }

    private Family family(String name, String digits) {
        return Families.named(name).orElseThrow(() -> {
            List<String> known = Families.all().stream()
                    .map(each -> each.name() + (!each.storage().isNumbered() ? "" : digits.isEmpty() ? "1" : digits))
                    .toList();
            return error("there is no such model; " + suggest(name + digits, known) + " (see roam models)");
        });
    }

    private int stored(Family family, String digits) {
        if (!family.storage().isNumbered()) {
            if (!digits.isEmpty()) {
                throw error(family.name() + " takes no number of exemplars; did you mean " + family.name() + "?");
            }
            return 0;
        }
        double stored = digits.isEmpty() ? 0 : Double.parseDouble(digits);
        if (stored < 1) {
            throw error("say how many exemplars each category stores, 1 or more, as in " + family.name() + "2");
        }
        if (stored > MOST_STORED) {
            throw error("the limit is " + MOST_STORED + " stored exemplars per category");
        }
        return (int) stored;
    }

    /** A name as the family spells it. */
    private static String spelt(Family family, String typedKey) {
        // What follows a dot is the user's own name for a feature or a category, so it keeps its case.
        int dot = typedKey.contains(".") ? typedKey.indexOf('.') : typedKey.length();
        String stem = typedKey.substring(0, dot);
        String declared = family.parameters().stream()
                .map(each -> each.name().split("\\.", 2)[0])
                .filter(stem::equalsIgnoreCase)
                .findFirst()
                .orElse(stem.toLowerCase(Locale.ROOT));
        return declared + typedKey.substring(dot);
    }

    /** In one order, and without a name that another stands for. */
    private static String varying(Family family, String typed) {
        List<String> names = Stream.of(typed.split("\\+", -1))
                .map(name -> spelt(family, name.strip()))
                .distinct()
                .sorted()
                .toList();
        return names.stream()
                .filter(name -> names.stream().noneMatch(other -> !other.equals(name) && Varying.covers(other, name)))
                .collect(Collectors.joining("+"));
    }

    private void set(Family family, String typedKey, String value) {
        String key = spelt(family, typedKey);
        if (!seen.add(key)) {
            throw error(key + " is given twice");
        }
        if (key.equals(Option.VARY.key())) {
            options.put(Option.VARY, varying(family, value));
            return;
        }
        List<String> keys = family.options().stream().map(Option::key).toList();
        for (Option option : Option.values()) {
            // A family may call a parameter of its own by the name of an option that it does not take.
            if (option.key().equals(key) && (family.options().contains(option) || !isOwn(family, key))) {
                if (!family.options().contains(option)) {
                    throw error(family.name() + " has no option " + key + "; it has " + Prose.list(keys));
                }
                choose(family, option, value);
                return;
            }
        }
        if (!NUMBER.matcher(value).matches()) {
            throw error(
                    key.contains(".") || isOwn(family, key)
                            ? key + " must be a number, not " + quote(value)
                            : "no option " + quote(key) + "; " + suggest(key, keys));
        }
        fix(family, key, value);
    }

    private static boolean isOwn(Family family, String parameter) {
        return Model.declaration(family, parameter).isPresent();
    }

    private void choose(Family family, Option option, String typed) {
        if (option == Option.FEATURES) {
            options.put(option, typed);
            return;
        }
        String value = typed.toLowerCase(Locale.ROOT);
        if (option.choices().contains(value)) {
            // The default rule depends on the number of categories, and attention on that of features, so a choice is
            // kept.
            if (option == Option.RULE
                    || option == Option.ATTENTION
                    || !value.equals(option.choices().getFirst())) {
                options.put(option, value);
            }
        } else if ((option == Option.GAMMA || option == Option.LAPSE)
                && NUMBER.matcher(value).matches()) {
            fix(family, option.key(), value);
        } else {
            throw error(option.key() + " cannot be " + quote(typed) + "; " + suggest(value, option.choices()));
        }
    }

    private void fix(Family family, String parameter, String text) {
        double value = Double.parseDouble(text);
        Parameter.Range allowed =
                Model.declaration(family, parameter).map(Parameter::allowed).orElse(Parameter.Range.ANY);
        if (!allowed.contains(value)) {
            throw error(parameter + " must be a finite number " + allowed.words() + ", not " + text);
        }
        fixed.put(parameter, value);
    }

    private InputException error(String reason) {
        return Model.errorIn(spec, reason);
    }
}
