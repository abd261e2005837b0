/** Reads users' studies, judgements, designs and images. OutputFolder and FitTables, through which results leave, are
 * here too, and are all that may use the packages that write. */
@NullMarked
package org.roamkit.io;

import org.jspecify.annotations.NullMarked;
