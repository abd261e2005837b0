package org.roamkit.task;

/** A trial, and the response to it as its {@link Task} numbers them. */
public record Answer(Trial trial, int response) {
    public boolean isMissed() {
        return response == Task.MISSED;
    }

    /** Whether it earned the high tone. */
    public boolean isCorrect() {
        return !isMissed() && response == trial.category();
    }
}
