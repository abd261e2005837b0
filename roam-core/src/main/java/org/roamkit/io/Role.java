package org.roamkit.io;

import static org.roamkit.InputException.quote;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.roamkit.InputException;

/** What a column can mean to Roam. */
enum Role {
    SUBJECT,
    SET,
    STIMULUS,
    CATEGORY,
    IMAGE,
    RESPONSE,
    COUNT,
    PHASE,
    BLOCK,
    TRIAL,
    RT_MS,
    SIMULATED;

    /** The column's name, unless the user gives another. */
    String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    static Role named(String label) {
        List<String> labels = Arrays.stream(values()).map(Role::label).toList();
        int at = labels.indexOf(label.strip().toLowerCase(Locale.ROOT));
        if (at < 0) {
            throw new InputException(
                    "--column: no role " + quote(label) + "; " + InputException.suggest(label, labels));
        }
        return values()[at];
    }
}
