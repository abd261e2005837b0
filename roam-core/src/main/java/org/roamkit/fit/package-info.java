/** The search for the maximum likelihood, and the flags that say when to doubt it. */
@NullMarked
package org.roamkit.fit;

import org.jspecify.annotations.NullMarked;
