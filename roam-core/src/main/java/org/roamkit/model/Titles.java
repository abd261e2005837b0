package org.roamkit.model;

import java.util.ArrayList;
import java.util.List;
import org.roamkit.Prose;

/** Puts a model into a few words: its family's title, and then whatever sets it apart from the family's plain form. */
final class Titles {
    private Titles() {}

    static String of(Model model) {
        List<String> parts = new ArrayList<>();
        String features = model.options().get(Option.FEATURES);
        parts.add(ofFamily(model) + (features == null ? "" : " on " + features));
        if (model.is(Option.RULE, "luce")) {
            parts.add(model.is(Option.GAMMA, "free") ? "ratio rule with scaling" : "ratio rule");
        } else if (model.family().options().contains(Option.GAMMA)) {
            // Most readers take a model of similarity to use the ratio rule, so here even the default is spelt out.
            parts.add("difference rule");
        }
        model.options().keySet().stream()
                .map(option -> ofVariant(model, option))
                .filter(words -> !words.isEmpty())
                .forEach(parts::add);
        model.fixed().forEach((parameter, value) -> parts.add(parameter + " = " + Prose.plain(value)));
        if (model.varying().isAny()) {
            parts.add("varying " + String.join("+", model.varying().names()));
        }
        return String.join(", ", parts);
    }

    private static String ofFamily(Model model) {
        String title = model.family().title();
        if (model.stored() == 0) {
            return title;
        }
        return model.stored() == 1
                ? title.replace("M", "1").replaceFirst("s$", "")
                : title.replace("M", Integer.toString(model.stored()));
    }

    /** What an option says when it is not at its default; empty for those that have their own place in a title. */
    private static String ofVariant(Model model, Option option) {
        return switch (option) {
            case R -> "city-block";
            case P -> "Gaussian";
            case ATTENTION -> model.is(option, "equal") ? "equal attention" : "fitted attention";
            case BIAS -> "no bias";
            case REGION -> "in a box";
            case DECAY -> "exponential decay";
            case LAPSE -> "with lapses";
            case SCALE -> "unscaled";
            case OVERSHOOT -> "may overshoot";
            case RULE, GAMMA, FEATURES, VARY -> "";
        };
    }
}
