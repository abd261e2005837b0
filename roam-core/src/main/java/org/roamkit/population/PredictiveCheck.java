package org.roamkit.population;

import java.util.List;
import java.util.Locale;

/**
 * Whether data simulated from the posterior look like the real data.
 *
 * @param tests those of each condition, and then one for each unit
 * @param shares what the tests of stimuli and of blocks rest on
 * @param draws how many times the study was simulated
 */
public record PredictiveCheck(List<Test> tests, List<Share> shares, int draws) {
    /** A p below it is a failure. */
    public static final double LEVEL = 0.05;

    public enum Aspect {
        /** How often a condition's people, together, gave each response to each stimulus. */
        STIMULI,
        /** How often they were right in each block of a sequence. */
        BLOCKS,
        /** Whether a parameter is normally distributed over them. */
        NORMALITY,
        /** One unit's own responses, by stimulus and by block. */
        SUBJECT;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /**
     * One comparison of the data with the simulations.
     *
     * @param place a unit for a test of a subject, and otherwise a condition
     * @param parameter for a test of normality, and otherwise {@link Quantity#NOWHERE}
     * @param p the share of simulations that depart from the model at least as far as the data do
     */
    public record Test(Aspect aspect, int place, int parameter, double p) {
        public boolean fails() {
            return p < LEVEL;
        }
    }

    /**
     * The share of one response to a stimulus, or of right answers in a block, among all of a condition's people.
     *
     * @param group the block's number, for a block
     */
    public record Share(Aspect aspect, int condition, int group, double observed, Interval simulated) {
        public boolean isOutside() {
            return !simulated.contains(observed);
        }
    }

    public List<Test> tests(Aspect aspect) {
        return tests.stream().filter(test -> test.aspect == aspect).toList();
    }

    public List<Test> failures(Aspect aspect) {
        return tests(aspect).stream().filter(Test::fails).toList();
    }

    public List<Share> shares(Aspect aspect) {
        return shares.stream().filter(share -> share.aspect == aspect).toList();
    }
}
