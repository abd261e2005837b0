/** What the R and Python packages talk to: docs/bridge.md has the messages. */
@NullMarked
package org.roamkit.bridge;

import org.jspecify.annotations.NullMarked;
