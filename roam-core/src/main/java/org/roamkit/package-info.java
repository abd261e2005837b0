/** What every package shares: the version, and the one kind of error that is the user's to mend. */
@NullMarked
package org.roamkit;

import org.jspecify.annotations.NullMarked;
