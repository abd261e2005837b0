/** Results as typed tables, with the saved fits and the record of where results came from. */
@NullMarked
package org.roamkit.results;

import org.jspecify.annotations.NullMarked;
