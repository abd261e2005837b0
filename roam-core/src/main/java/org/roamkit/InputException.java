package org.roamkit;

/** Bad input or usage. The message is one or two lines that name the cause and the mend, fit to show as it is. */
public final class InputException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public InputException(String message) {
        super(message);
    }

    public InputException(String message, Throwable cause) {
        super(message, cause);
    }
}
