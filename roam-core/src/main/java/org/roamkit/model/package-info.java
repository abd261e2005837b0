/** The models: one file for each family, and the rules that turn evidence into choices. */
@NullMarked
package org.roamkit.model;

import org.jspecify.annotations.NullMarked;
