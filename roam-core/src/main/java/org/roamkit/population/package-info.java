/** Hierarchical Bayesian fits: people as draws from a population, sampled by Markov chain Monte Carlo. */
@NullMarked
package org.roamkit.population;

import org.jspecify.annotations.NullMarked;
