/** How a run's files get into an output folder with nothing lost. */
@NullMarked
package org.roamkit.folder;

import org.jspecify.annotations.NullMarked;
