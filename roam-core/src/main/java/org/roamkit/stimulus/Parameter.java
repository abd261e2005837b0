package org.roamkit.stimulus;

/**
 * One adjustable part of a kind of stimulus.
 *
 * @param standard its value where a design says nothing
 */
public record Parameter(String name, double standard, double lowest, double highest, String meaning) {}
