package org.roamkit.table;

import java.nio.file.Path;
import org.roamkit.InputException;
import org.roamkit.Message;

/** A table lacks a column that is needed, so it may help to show the user those that it has. */
public final class MissingColumnException extends InputException {
    private static final long serialVersionUID = 1;

    /** As text, since a Path cannot be serialised. */
    private final String file;

    MissingColumnException(Path file, Message message) {
        super(message);
        this.file = file.toString();
    }

    public Path file() {
        return Path.of(file);
    }
}
