package org.roamkit.task;

/** A trial, and the response to it as its {@link Task} numbers them. */
public record Answer(Trial trial, int response) {
    public boolean isMissed() {
        return response == Task.MISSED;
    }

    /** As feedback has it, if there is any. */
    public boolean isCorrect() {
        return !isMissed() && response == trial.correct();
    }
}
