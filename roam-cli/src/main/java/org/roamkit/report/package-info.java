/** Reports: one self-contained page for a run, with each figure also as SVG and the main tables also as LaTeX. */
@NullMarked
package org.roamkit.report;

import org.jspecify.annotations.NullMarked;
