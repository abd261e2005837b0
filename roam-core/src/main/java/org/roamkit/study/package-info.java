/** Immutable values: stimulus sets, spaces, trials and units. */
@NullMarked
package org.roamkit.study;

import org.jspecify.annotations.NullMarked;
