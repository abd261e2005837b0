package org.roamkit;

import java.util.List;
import java.util.Locale;

/** A choice of the user's that a {@link Message} may refer to. Each interface spells it in its own {@link Wording}. */
public enum Setting {
    ACCURACY,
    BLOCKS,
    BUDGET,
    BY,
    CATEGORIES,
    CHOICES,
    COLUMN,
    COMPONENTS,
    CONDITION,
    DATA,
    DECIMAL,
    DIMS,
    ENCODING,
    FEATURES,
    FEEDBACK,
    HEADER_LINE,
    INDIVIDUAL,
    INVERT,
    JOINT,
    KEEP_DIRECTION,
    KIND,
    LINE_WIDTH,
    METHOD,
    MIN_ACCURACY,
    MIN_TRIALS,
    MODELS,
    NAMES,
    NOISE,
    ORDER,
    OUT,
    POOL,
    RECODE,
    SCALE,
    SCORE,
    SEPARATOR,
    SHEET,
    SIMILARITIES,
    SIMULATIONS,
    SIZE,
    SKIP_FILES,
    SKIP_INVALID,
    SPACE,
    SPARK,
    SUBJECTS,
    TEST,
    TRIALS,
    TYPE,
    WHERE;

    /** Its name in lower case, with underscores between words. */
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** This setting with a value, or a list of them. */
    public Message.Mention to(String... values) {
        return at("", values);
    }

    public Message.Mention to(List<String> values) {
        return at("", values);
    }

    /** This setting with values for one key, such as a column's name. */
    public Message.Mention at(String key, String... values) {
        return at(key, List.of(values));
    }

    public Message.Mention at(String key, List<String> values) {
        return new Message.Mention(this, key, List.copyOf(values));
    }
}
