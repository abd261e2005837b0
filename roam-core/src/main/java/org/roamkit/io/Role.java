package org.roamkit.io;

import static org.roamkit.Prose.quote;

import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import org.roamkit.InputException;
import org.roamkit.Message;
import org.roamkit.Prose;
import org.roamkit.Setting;

/** What a column can mean to Roam. */
enum Role {
    SUBJECT,
    SET,
    STIMULUS,
    CATEGORY,
    IMAGE,
    RESPONSE,
    COUNT,
    SESSION,
    PHASE,
    FEEDBACK,
    SHOWN,
    BLOCK,
    TRIAL,
    RT_MS,
    SIMULATED,
    ANCHOR,
    A,
    B,
    RATING,
    CHOICE,
    C,
    ODD;

    static final List<Role> OF_CATEGORIZATION = List.copyOf(EnumSet.range(SUBJECT, SIMULATED));
    static final List<Role> OF_SIMILARITY =
            List.of(SUBJECT, SET, PHASE, SIMULATED, ANCHOR, A, B, C, RATING, CHOICE, ODD, COUNT, STIMULUS);

    /** The column's name, unless the user gives another. */
    String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** A pattern for what other programs and people call this column. It only ever prompts advice. */
    String otherNames() {
        return switch (this) {
            case SUBJECT ->
                "(subject|subj|sub|participant|part|ppt|pp|observer|worker|prolific)[ ._]?(id|pid|n|no|nr|num|number|code)?|subjects|pid|sid";
            case STIMULUS -> "(stimulus|stim|item)[ ._]?(id|name|no|nr|num|number)?|stimuli|id|name|token";
            case CATEGORY ->
                ".*categor(y|ies)|(.*[ ._])?cat|label|class|corr(ect)?[ ._]?(ans|answer|key|resp|response)|.*\\.cresp";
            case RESPONSE -> "[^.]*\\.(keys|resp)|(.*[ ._])?(resp|responses?|choice|answer|key|key_press|button)";
            case COUNT -> "counts|freq|frequency|n|n[ ._]?(trials|responses)";
            default -> label();
        };
    }

    static Role named(String label, List<Role> among) {
        List<String> labels = among.stream().map(Role::label).toList();
        int at = labels.indexOf(label.strip().toLowerCase(Locale.ROOT));
        if (at < 0) {
            throw new InputException(
                    Message.of(Setting.COLUMN, ": no role " + quote(label) + "; " + Prose.suggest(label, labels)));
        }
        return among.get(at);
    }
}
