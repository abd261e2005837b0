/** Studies, spaces and results to and from tables. */
@NullMarked
package org.roamkit.io;

import org.jspecify.annotations.NullMarked;
