package org.roamkit.task;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.roamkit.numeric.Seed;

/**
 * One subject's way through the phases of a task. Its state follows from the seed and the responses so far, so giving
 * them again resumes it.
 */
public final class Session {
    private final Schedule schedule;
    private final List<Phase> phases;
    private final Seed seed;
    private final Map<String, Integer> blocksByName = new HashMap<>();

    private int phase;
    private int blocksInPhase;
    private int answered;
    private boolean metCriterion;

    /** The trials that no response can change: a block, or a whole phase of passes. It is empty at the end. */
    private List<Trial> stretch = List.of();

    private int doneOfStretch;
    private int correctInStretch;

    Session(Schedule schedule, Seed seed) {
        this.schedule = schedule;
        this.seed = seed;
        phases = schedule.protocol().phases();
        enter(0);
    }

    public int answered() {
        return answered;
    }

    /** Whether the latest block that had a criterion met it. */
    public boolean metCriterion() {
        return metCriterion;
    }

    public boolean isOver() {
        return stretch.isEmpty();
    }

    /** The phase of the trial that is due or, at the end, of the last. */
    public Phase phase() {
        return phases.get(phase);
    }

    /** The position of {@link #phase} in its protocol. */
    public int phaseNumber() {
        return phase;
    }

    /** The trial that is due. */
    public Trial next() {
        if (isOver()) {
            throw new IllegalStateException("the session is over");
        }
        return stretch.get(doneOfStretch);
    }

    /** The coming trials that no response can change: the rest of a block, or of a phase of passes. */
    public List<Trial> upcoming() {
        return List.copyOf(stretch.subList(doneOfStretch, stretch.size()));
    }

    /** Takes the response to the trial that is due, and moves on. */
    public Answer answer(int response) {
        Task task = schedule.protocol().task();
        if (!task.allows(response, schedule.set())) {
            throw new IllegalArgumentException(response + " is no response in the " + task + " task");
        }
        var answer = new Answer(next(), response);
        answered++;
        correctInStretch += answer.isCorrect() ? 1 : 0;
        if (++doneOfStretch == stretch.size()) {
            blocksByName.put(phase().name(), answer.trial().block());
            endStretch();
        }
        return answer;
    }

    private void endStretch() {
        if (phase().length() instanceof Phase.Blocks blocks) {
            boolean met = (double) correctInStretch / stretch.size() >= blocks.criterion();
            metCriterion = blocks.hasCriterion() ? met : metCriterion;
            if (++blocksInPhase < blocks.most() && !met) {
                begin(trialsDue());
                return;
            }
        }
        enter(phase + 1);
    }

    private void enter(int first) {
        for (int next = first; next < phases.size(); next++) {
            if (!phases.get(next).isSkipped()) {
                phase = next;
                blocksInPhase = 0;
                begin(trialsDue());
                return;
            }
        }
        begin(List.of());
    }

    private List<Trial> trialsDue() {
        return schedule.stretch(
                phase, blocksInPhase, blocksByName.getOrDefault(phase().name(), 0) + 1, answered + 1, seed);
    }

    private void begin(List<Trial> trials) {
        stretch = trials;
        doneOfStretch = 0;
        correctInStretch = 0;
    }
}
