package org.roamkit.table;

/**
 * One column of a table of results.
 *
 * @param meaning a line for a user who has not read the manual, which says too what a missing value stands for
 */
public record Column(String name, Type type, String meaning) {
    /** A cell is a String, a Long, a Double or a Boolean, in this order. A missing one is null. */
    public enum Type {
        TEXT,
        INTEGER,
        NUMBER,
        BOOLEAN
    }

    public static Column text(String name, String meaning) {
        return new Column(name, Type.TEXT, meaning);
    }

    public static Column integer(String name, String meaning) {
        return new Column(name, Type.INTEGER, meaning);
    }

    public static Column number(String name, String meaning) {
        return new Column(name, Type.NUMBER, meaning);
    }

    public static Column bool(String name, String meaning) {
        return new Column(name, Type.BOOLEAN, meaning);
    }
}
