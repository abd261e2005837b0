package org.roamkit.task;

import java.util.List;
import java.util.function.UnaryOperator;

/**
 * The phases of one subject's task, in their order.
 *
 * @param triadShare the share of all triads that is used: those whose outer two are farthest apart
 * @param newStimuli whether blocks draw a new stimulus for each trial, where the categories are distributions
 */
public record Protocol(Task task, List<Phase> phases, double triadShare, boolean newStimuli) {
    public static final int BLOCK_TRIALS = 100;
    public static final Phase.Blocks TO_CRITERION = new Phase.Blocks(10, 0.85);
    public static final double TRIAD_SHARE = 0.25;

    public Protocol {
        phases = List.copyOf(phases);
        Phase.require(
                triadShare > 0 && triadShare <= 1,
                "the share of triads must be above 0 and at most 1, not " + triadShare);
    }

    /** The protocol of Peters, Gabbiani and Koch (2003). The cap on training and the test's repeats are ours. */
    public static Protocol of(Task task) {
        var training = new Phase(Phase.TRAINING, TO_CRITERION, BLOCK_TRIALS, FeedbackMode.TONE, 1, Timing.PACED, "");
        var test = new Phase(
                Phase.TEST, new Phase.Passes(repeats(task), 0), BLOCK_TRIALS, FeedbackMode.NONE, 1, Timing.PACED, "");
        return new Protocol(
                task, task == Task.CATEGORIZATION ? List.of(training, test) : List.of(test), TRIAD_SHARE, true);
    }

    /** How often the standard test shows each stimulus, ordered pair or ordered triad. */
    public static int repeats(Task task) {
        return switch (task) {
            case CATEGORIZATION -> 7;
            case PAIRS -> 3;
            case TRIADS -> 1;
        };
    }

    /** The same, with so many passes in each phase that is made of passes. */
    public Protocol withRepeats(int count) {
        return changing(phase -> phase.length() instanceof Phase.Passes passes
                ? phase.with(new Phase.Passes(count, passes.sample()), phase.blockTrials())
                : phase);
    }

    /** The same, with just so many blocks in each phase that has feedback. */
    public Protocol withFixedBlocks(int count) {
        return changing(
                phase -> phase.hasFeedback() ? phase.with(Phase.Blocks.fixed(count), phase.blockTrials()) : phase);
    }

    public Protocol withBlockTrials(int count) {
        return changing(phase -> phase.with(phase.length(), count));
    }

    /** The lowest {@link Phase#validity} of any feedback. */
    public double validity() {
        return phases.stream()
                .filter(Phase::hasFeedback)
                .mapToDouble(Phase::validity)
                .min()
                .orElse(1);
    }

    /** Whether feedback is ever at odds with a stimulus's category. */
    public boolean isProbabilistic() {
        return validity() < 1;
    }

    private Protocol changing(UnaryOperator<Phase> change) {
        return new Protocol(task, phases.stream().map(change).toList(), triadShare, newStimuli);
    }
}
