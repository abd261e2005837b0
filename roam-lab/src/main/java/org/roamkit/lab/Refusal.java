package org.roamkit.lab;

import io.javalin.http.HttpStatus;

/** A request that is turned down and changes nothing. Its message is for the person at the browser. */
final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final HttpStatus status;

    Refusal(HttpStatus status, String message) {
        // With no stack trace, a flood of refusals costs little.
        super(message, null, false, false);
        this.status = status;
    }

    HttpStatus status() {
        return status;
    }
}
