/** From pixels to a space: the HMAX model of visual cortex, and principal components of its responses. */
@NullMarked
package org.roamkit.vision;

import org.jspecify.annotations.NullMarked;
