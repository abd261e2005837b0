/** The analyses of Peters, Gabbiani and Koch (2003), run again and set beside its published numbers. */
@NullMarked
package org.roamkit.paper;

import org.jspecify.annotations.NullMarked;
