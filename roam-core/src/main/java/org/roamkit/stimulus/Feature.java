package org.roamkit.stimulus;

/**
 * One adjustable part of a kind of stimulus.
 *
 * @param standard its value where a design says nothing
 */
public record Feature(String name, double standard, double lowest, double highest, String meaning) {
    public boolean allows(double value) {
        return value >= lowest && value <= highest;
    }

    /** What to tell someone who gave a value that is not allowed. */
    public String refusal(double value) {
        return name + " " + plain(value) + " is out of range; it must be from " + range();
    }

    String range() {
        return plain(lowest) + " to " + plain(highest);
    }

    private static String plain(double number) {
        return Double.toString(number).replaceFirst("\\.0$", "");
    }
}
