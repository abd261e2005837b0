package org.roamkit.lab;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.javalin.http.HttpStatus;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.roamkit.task.Task;

/**
 * What the page reports of one trial. It does not say what was shown: the server knows that from the number.
 *
 * @param rtMs from the stimulus's first frame to the response; null for a miss
 * @param displayMs from its first frame to the first without it; null if the page closed before that
 * @param shown when it appeared, in milliseconds since 1970 by the participant's clock
 * @param input key, mouse or touch; null for a miss. A report that does not say was given by key.
 * @param sizePx the side of the square that each picture was fitted into, in CSS pixels; null if it is not known
 */
record TrialReport(
        @JsonProperty(required = true) int number,
        @JsonProperty(required = true) int response,
        @JsonProperty(required = true) @Nullable Double rtMs,
        @JsonProperty(required = true) @Nullable Double displayMs,
        @JsonProperty(required = true) boolean focusLost,
        @JsonProperty(required = true) long shown,
        @Nullable String input,
        @Nullable Integer sizePx) {
    private static final List<String> INPUTS = List.of("key", "mouse", "touch");

    TrialReport {
        if (number < 1 || (rtMs == null) != (response == Task.MISSED) || !isDuration(rtMs) || !isDuration(displayMs)) {
            throw new Refusal(HttpStatus.BAD_REQUEST, "Trial " + number + " has an impossible number or time.");
        }
        input = response == Task.MISSED ? null : Objects.requireNonNullElse(input, "key");
        if ((input != null && !INPUTS.contains(input)) || (sizePx != null && sizePx < 0)) {
            throw new Refusal(HttpStatus.BAD_REQUEST, "Trial " + number + " has an impossible input or size.");
        }
    }

    private static boolean isDuration(@Nullable Double ms) {
        return ms == null || (ms >= 0 && Double.isFinite(ms));
    }
}
