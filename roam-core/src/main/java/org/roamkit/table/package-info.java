/** The only place that knows file formats: bytes to rows and back. */
@NullMarked
package org.roamkit.table;

import org.jspecify.annotations.NullMarked;
