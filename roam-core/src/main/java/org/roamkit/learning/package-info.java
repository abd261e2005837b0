/** The models that learn trial by trial. Each is written for a whole cohort: an array holds a value for each member. */
@NullMarked
package org.roamkit.learning;

import org.jspecify.annotations.NullMarked;
