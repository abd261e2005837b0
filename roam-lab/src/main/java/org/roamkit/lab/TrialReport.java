package org.roamkit.lab;

import io.javalin.http.HttpStatus;
import org.jspecify.annotations.Nullable;
import org.roamkit.task.Task;

/**
 * What the page reports of one trial. It does not say what was shown: the server knows that from the number.
 *
 * @param rtMs from the stimulus's first frame to the key; null for a miss
 * @param displayMs from its first frame to the first without it; null if the page closed before that
 * @param shown when it appeared, in milliseconds since 1970 by the participant's clock
 */
record TrialReport(
        int number,
        int response,
        @Nullable Double rtMs,
        @Nullable Double displayMs,
        boolean focusLost,
        long shown) {
    TrialReport {
        if (number < 1 || (rtMs == null) != (response == Task.MISSED) || !isDuration(rtMs) || !isDuration(displayMs)) {
            throw new Refusal(HttpStatus.BAD_REQUEST, "Trial " + number + " has an impossible number or time.");
        }
    }

    private static boolean isDuration(@Nullable Double ms) {
        return ms == null || (ms >= 0 && Double.isFinite(ms));
    }
}
