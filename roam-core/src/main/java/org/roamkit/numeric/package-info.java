/** Array kernels, the normal distribution, optimisers and seeded random streams. */
@NullMarked
package org.roamkit.numeric;

import org.jspecify.annotations.NullMarked;
