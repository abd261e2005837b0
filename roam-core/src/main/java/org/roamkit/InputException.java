package org.roamkit;

/** Bad input or usage. The message is one or two lines that name the cause and the mend, fit to show as it is. */
public class InputException extends RuntimeException {
    private static final long serialVersionUID = 2;

    private final Message message;

    public InputException(String message) {
        this(Message.of(message));
    }

    public InputException(String message, Throwable cause) {
        this(Message.of(message), cause);
    }

    public InputException(Message message) {
        super(message.in(Wording.JAVA));
        this.message = message;
    }

    public InputException(Message message, Throwable cause) {
        super(message.in(Wording.JAVA), cause);
        this.message = message;
    }

    /** What {@link #getMessage} says in Java's terms, for another interface to word in its own. */
    public Message message() {
        return message;
    }
}
