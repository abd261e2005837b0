package org.roamkit.task;

import org.roamkit.InputException;

/**
 * How many trials a task has, and when training ends.
 *
 * @param blockTrials the trials between two rests
 * @param criterion the share of one block that must be correct to end training; a miss is not correct; or {@link #NO_CRITERION}
 * @param mostTrainingBlocks the test follows this many blocks even if none met the criterion; 0 skips training
 * @param repeats how often the test shows each stimulus, ordered pair or ordered triad; 0 ends a session with its training
 * @param triadShare the share of all triads that is used: those whose outer two are farthest apart
 * @param sample if above 0, each subject sees only this many of the stimuli, pairs or triads, drawn at random
 */
public record Protocol(
        Task task,
        int blockTrials,
        double criterion,
        int mostTrainingBlocks,
        int repeats,
        double triadShare,
        int sample) {
    /** The most trials in either phase of one session. */
    public static final int MOST_TRIALS = 10_000_000;

    /** No block meets it, so that training has a fixed length. */
    public static final double NO_CRITERION = Double.POSITIVE_INFINITY;

    public Protocol {
        require(blockTrials >= 1, "a block needs at least 1 trial, not " + blockTrials);
        require(
                (criterion >= 0 && criterion <= 1) || criterion == NO_CRITERION,
                "the criterion is a share from 0 to 1, not " + criterion);
        require(mostTrainingBlocks >= 0, "the most training blocks must be 0 or more, not " + mostTrainingBlocks);
        int fewest = task == Task.CATEGORIZATION && mostTrainingBlocks > 0 ? 0 : 1;
        require(repeats >= fewest, "repeats must be " + fewest + " or more, not " + repeats);
        require(
                triadShare > 0 && triadShare <= 1,
                "the share of triads must be above 0 and at most 1, not " + triadShare);
        require(sample >= 0, "the sample must be 0 (everything) or more, not " + sample);
        require(
                (long) blockTrials * mostTrainingBlocks <= MOST_TRIALS,
                "training could pass the limit of " + MOST_TRIALS + " trials; use fewer or shorter blocks");
    }

    /** The protocol of Peters, Gabbiani and Koch (2003). The cap on training and the test's repeats are ours. */
    public static Protocol of(Task task) {
        int repeats = switch (task) {
            case CATEGORIZATION -> 7;
            case PAIRS -> 3;
            case TRIADS -> 1;
        };
        return new Protocol(task, 100, 0.85, 10, repeats, 0.25, 0);
    }

    public Protocol withRepeats(int count) {
        return new Protocol(task, blockTrials, criterion, mostTrainingBlocks, count, triadShare, sample);
    }

    public Protocol withMostTrainingBlocks(int count) {
        return new Protocol(task, blockTrials, criterion, count, repeats, triadShare, sample);
    }

    /** Training of just so many blocks, however well they go. */
    public Protocol withFixedBlocks(int count) {
        return new Protocol(task, blockTrials, NO_CRITERION, count, repeats, triadShare, sample);
    }

    public Protocol withBlockTrials(int count) {
        return new Protocol(task, count, criterion, mostTrainingBlocks, repeats, triadShare, sample);
    }

    /** The training trials of a subject who ends it as soon as anyone can. */
    public int fewestTrainingTrials() {
        int blocks = criterion == NO_CRITERION ? mostTrainingBlocks : Math.min(1, mostTrainingBlocks);
        return task == Task.CATEGORIZATION ? blocks * blockTrials : 0;
    }

    public Protocol withSample(int count) {
        return new Protocol(task, blockTrials, criterion, mostTrainingBlocks, repeats, triadShare, count);
    }

    private static void require(boolean holds, String otherwise) {
        if (!holds) {
            throw new InputException(otherwise);
        }
    }
}
