/** Runs the experiments in a browser. */
@NullMarked
package org.roamkit.lab;

import org.jspecify.annotations.NullMarked;
