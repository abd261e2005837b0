/** One class for each job that a user asks for, and the executors that run its parts. */
@NullMarked
package org.roamkit.workflow;

import org.jspecify.annotations.NullMarked;
