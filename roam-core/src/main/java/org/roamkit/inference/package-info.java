/** Which model wins, and whether to trust it: criteria, tests, cross-validation, the bootstrap and recovery. */
@NullMarked
package org.roamkit.inference;

import org.jspecify.annotations.NullMarked;
