/** From similarity judgements to a space: pairs, triads, multidimensional scaling and Procrustes. */
@NullMarked
package org.roamkit.scaling;

import org.jspecify.annotations.NullMarked;
