/** Thin commands that parse, call a workflow and print. */
@NullMarked
package org.roamkit.cli;

import org.jspecify.annotations.NullMarked;
