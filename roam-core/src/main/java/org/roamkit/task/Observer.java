package org.roamkit.task;

import java.util.random.RandomGenerator;

/** A simulated subject. */
@FunctionalInterface
public interface Observer {
    /** The response to a trial, as its {@link Task} numbers them. Trials come in their order. */
    int respond(Trial trial, RandomGenerator random);
}
