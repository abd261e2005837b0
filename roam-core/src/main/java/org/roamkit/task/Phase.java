package org.roamkit.task;

import org.roamkit.InputException;

/**
 * A stretch of a session in which all trials follow the same rules.
 *
 * @param blockTrials the trials between two rests
 * @param validity the chance that a trial's feedback goes by its stimulus's category, and not by another
 * @param instructions what subjects read before it; empty for the standard words
 */
public record Phase(
        String name,
        Length length,
        int blockTrials,
        FeedbackMode feedback,
        double validity,
        Timing timing,
        String instructions) {
    public static final String TRAINING = "training";
    public static final String TEST = "test";

    /** The most trials in one phase. */
    public static final int MOST_TRIALS = 10_000_000;

    /** What a phase shows, and when it ends. */
    public sealed interface Length {}

    /**
     * Blocks of the categories' members: a set's exemplars, or new draws from its distributions.
     *
     * @param most the phase ends after so many, even if none met the criterion; 0 skips it
     * @param criterion the share of one block that must be correct to end it sooner; a miss is not correct
     */
    public record Blocks(int most, double criterion) implements Length {
        private static final double NO_CRITERION = Double.POSITIVE_INFINITY;

        public Blocks {
            require(most >= 0, "the most training blocks must be 0 or more, not " + most);
            require(
                    (criterion >= 0 && criterion <= 1) || criterion == NO_CRITERION,
                    "the criterion is a share from 0 to 1, not " + criterion);
        }

        /** Just so many, however well they go. */
        public static Blocks fixed(int count) {
            return new Blocks(count, NO_CRITERION);
        }

        public boolean hasCriterion() {
            return criterion != NO_CRITERION;
        }
    }

    /**
     * Passes through every stimulus, ordered pair or ordered triad, with no feedback.
     *
     * @param repeats 0 skips the phase
     * @param sample if above 0, each subject sees only this many of them, drawn at random
     */
    public record Passes(int repeats, int sample) implements Length {
        public Passes {
            require(repeats >= 0, "repeats must be 0 or more, not " + repeats);
            require(sample >= 0, "the sample must be 0 (everything) or more, not " + sample);
        }
    }

    public Phase {
        require(blockTrials >= 1, "a block needs at least 1 trial, not " + blockTrials);
        require(
                !(length instanceof Blocks blocks) || (long) blockTrials * blocks.most <= MOST_TRIALS,
                name + " could pass the limit of " + MOST_TRIALS + " trials; use fewer or shorter blocks");
    }

    public boolean hasFeedback() {
        return feedback != FeedbackMode.NONE;
    }

    boolean isSkipped() {
        return switch (length) {
            case Blocks blocks -> blocks.most == 0;
            case Passes passes -> passes.repeats == 0;
        };
    }

    Phase with(Length newLength, int newBlockTrials) {
        return new Phase(name, newLength, newBlockTrials, feedback, validity, timing, instructions);
    }

    static void require(boolean holds, String otherwise) {
        if (!holds) {
            throw new InputException(otherwise);
        }
    }
}
