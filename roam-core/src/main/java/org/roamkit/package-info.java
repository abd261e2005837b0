/** What every package shares: the version, the one kind of error that is the user's to mend, and common phrases. */
@NullMarked
package org.roamkit;

import org.jspecify.annotations.NullMarked;
