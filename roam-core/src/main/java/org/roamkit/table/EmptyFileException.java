package org.roamkit.table;

import java.nio.file.Path;
import org.roamkit.InputException;

/** A file holds nothing, so leaving it out would lose nothing. */
public final class EmptyFileException extends InputException {
    private static final long serialVersionUID = 1;

    EmptyFileException(Path file) {
        super(file + ": the file is empty");
    }
}
