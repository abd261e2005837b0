/** The models that weigh a fixed evidence for each category, with their derivatives and the search that uses them. */
@NullMarked
package org.roamkit.evidence;

import org.jspecify.annotations.NullMarked;
