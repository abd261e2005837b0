/** The trial sequences of the three tasks and their rules, the same for people and for simulated observers. */
@NullMarked
package org.roamkit.task;

import org.jspecify.annotations.NullMarked;
