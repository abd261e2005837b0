package org.roamkit.population;

import java.util.List;
import org.roamkit.InputException;
import org.roamkit.model.Model;
import org.roamkit.numeric.Seed;

/**
 * What a hierarchical fit is asked to do.
 *
 * @param condition {@link #SET}, a column that the study was split by, or empty for one population
 * @param budget the most steps that each chain may take after its warm-up
 */
public record PopulationPlan(List<Model> models, String condition, Priors priors, int budget, Seed seed) {
    /** The condition that is the stimulus set. */
    public static final String SET = "set";

    public static final int DEFAULT_BUDGET = 20_000;
    public static final int LEAST_BUDGET = 20;

    /** Every step of every mean and sd is kept in memory. */
    public static final int MOST_BUDGET = 500_000;

    public PopulationPlan {
        models = List.copyOf(models);
        if (budget < LEAST_BUDGET || budget > MOST_BUDGET) {
            throw new InputException(
                    "the budget must be from " + LEAST_BUDGET + " to " + MOST_BUDGET + " steps, not " + budget);
        }
    }

    public static PopulationPlan of(List<Model> models) {
        return new PopulationPlan(models, "", Priors.DEFAULT, DEFAULT_BUDGET, Seed.DEFAULT);
    }

    public PopulationPlan withCondition(String column) {
        return new PopulationPlan(models, column, priors, budget, seed);
    }

    public PopulationPlan withPriors(Priors others) {
        return new PopulationPlan(models, condition, others, budget, seed);
    }

    public PopulationPlan withBudget(int steps) {
        return new PopulationPlan(models, condition, priors, steps, seed);
    }

    public PopulationPlan withSeed(Seed other) {
        return new PopulationPlan(models, condition, priors, budget, other);
    }

    /** The columns that the study must be split by when it is read. */
    public List<String> byColumns() {
        return condition.isEmpty() || condition.equalsIgnoreCase(SET) ? List.of() : List.of(condition);
    }
}
