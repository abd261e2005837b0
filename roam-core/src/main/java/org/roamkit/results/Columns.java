package org.roamkit.results;

import static org.roamkit.table.Column.bool;
import static org.roamkit.table.Column.integer;
import static org.roamkit.table.Column.number;
import static org.roamkit.table.Column.text;

import org.roamkit.table.Column;

/** The columns that mean the same in every table that has them. */
public final class Columns {
    public static final Column SUBJECT = text("subject", "the subject's id");
    public static final Column SET = text("set", "the stimulus set; empty where there are no sets");
    public static final Column MODEL = text("model", "the model, as it was typed");
    public static final Column STIMULUS = text("stimulus", "the stimulus's id");
    public static final Column CATEGORY = text("category", "a category that the subject could choose");
    public static final Column PREDICTED = number("predicted", "the model's probability of that category");
    public static final Column PARAMETER = text("parameter", "the parameter's name");
    public static final Column K = integer("k", "the number of free parameters");
    public static final Column NLL = number("nll", "minus the log likelihood; lower is better");
    public static final Column AIC = number("aic", "2 nll + 2 k");
    public static final Column BIC = number("bic", "2 nll + k ln(trials)");
    public static final Column SIMULATED = bool("simulated", "whether the responses were simulated");

    private Columns() {}
}
