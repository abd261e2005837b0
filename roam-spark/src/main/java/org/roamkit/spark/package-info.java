/** An executor that runs Roam's jobs, unchanged, on Apache Spark. */
@NullMarked
package org.roamkit.spark;

import org.jspecify.annotations.NullMarked;
