package org.roamkit.lab;

import io.javalin.http.HttpStatus;

/** A token bucket: allows a burst, then a steady rate. */
final class RateLimit {
    private final int burst;
    private final double perNanosecond;
    private double allowed;
    private long lastAsked = System.nanoTime();

    RateLimit(int burst, double perSecond) {
        this.burst = burst;
        perNanosecond = perSecond / 1e9;
        allowed = burst;
    }

    synchronized void admit() {
        long now = System.nanoTime();
        allowed = Math.min(burst, allowed + (now - lastAsked) * perNanosecond);
        lastAsked = now;
        if (allowed < 1) {
            throw new Refusal(HttpStatus.TOO_MANY_REQUESTS, "Too many requests; wait a moment and try again.");
        }
        allowed--;
    }
}
