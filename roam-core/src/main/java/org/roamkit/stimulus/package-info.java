/** Stimuli as geometry, their drawing as SVG or pixels, and the designs that place them. */
@NullMarked
package org.roamkit.stimulus;

import org.jspecify.annotations.NullMarked;
