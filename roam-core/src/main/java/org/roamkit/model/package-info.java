/** The contract that every model meets, the registry of models, and the specs by which users name them. */
@NullMarked
package org.roamkit.model;

import org.jspecify.annotations.NullMarked;
