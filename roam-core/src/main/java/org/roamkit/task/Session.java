package org.roamkit.task;

import java.util.List;
import java.util.stream.IntStream;
import org.roamkit.numeric.Seed;
import org.roamkit.task.Trial.Phase;

/**
 * One subject's way through a task: blocks of training until one meets the criterion, then the test. Its state follows
 * from the seed and the responses so far, so giving them again resumes it.
 */
public final class Session {
    private final Schedule schedule;
    private final Protocol protocol;
    private final Seed seed;
    private final int[] testOrder;

    /** The block under way; empty once training is over. */
    private List<Trial> training = List.of();

    private int answered;
    private int trained;
    private int correctInBlock;
    private boolean metCriterion;

    Session(Schedule schedule, Seed seed) {
        this.schedule = schedule;
        this.seed = seed;
        protocol = schedule.protocol();
        testOrder = schedule.testOrder(seed);
        if (protocol.task() == Task.CATEGORIZATION && protocol.mostTrainingBlocks() > 0) {
            training = schedule.trainingBlock(1, seed);
        }
    }

    public int answered() {
        return answered;
    }

    /** Whether a block of training was good enough, as against there being no training or its reaching the cap. */
    public boolean metCriterion() {
        return metCriterion;
    }

    public boolean isOver() {
        return settled() == 0;
    }

    /** The trial that is due. */
    public Trial next() {
        if (isOver()) {
            throw new IllegalStateException("the session is over");
        }
        return ahead(0);
    }

    /** The coming trials that no response can change: the rest of a training block, or of the test. */
    public List<Trial> upcoming() {
        return IntStream.range(0, settled()).mapToObj(this::ahead).toList();
    }

    private int settled() {
        return training.isEmpty() ? trained + testOrder.length - answered : training.size() - trained % training.size();
    }

    private Trial ahead(int steps) {
        if (!training.isEmpty()) {
            return training.get(trained % training.size() + steps);
        }
        int position = answered - trained + steps;
        int block = position / protocol.blockTrials() + 1;
        return new Trial(
                Phase.TEST, block, answered + steps + 1, schedule.display(testOrder[position]), Trial.NO_FEEDBACK);
    }

    /** Takes the response to the trial that is due, and moves on. */
    public Answer answer(int response) {
        if (!protocol.task().allows(response, schedule.set())) {
            throw new IllegalArgumentException(response + " is no response in the " + protocol.task() + " task");
        }
        var answer = new Answer(next(), response);
        answered++;
        if (answer.trial().phase() == Phase.TRAINING) {
            trained++;
            correctInBlock += answer.isCorrect() ? 1 : 0;
            if (trained % training.size() == 0) {
                endBlock(answer.trial().block());
            }
        }
        return answer;
    }

    private void endBlock(int block) {
        metCriterion = (double) correctInBlock / training.size() >= protocol.criterion();
        correctInBlock = 0;
        boolean isLast = metCriterion || block == protocol.mostTrainingBlocks();
        training = isLast ? List.of() : schedule.trainingBlock(block + 1, seed);
    }
}
