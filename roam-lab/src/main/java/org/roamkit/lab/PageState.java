package org.roamkit.lab;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.roamkit.study.Stimulus;
import org.roamkit.task.Timing;
import org.roamkit.task.Trial;

/**
 * All that a participant's page needs to go on.
 *
 * @param set the position of their set, which is how the page asks for pictures
 * @param upcoming the trials that it can run without the server, all of one phase; none once the session is over
 */
record PageState(
        String subject,
        long started,
        List<String> keys,
        List<String> categories,
        int set,
        String setName,
        int answered,
        Rules phase,
        List<Showing> upcoming,
        long lastBlockPercent,
        String completionLink,
        String completionCode) {
    /**
     * Those of the phase that is under way.
     *
     * @param before how many trials the earlier phases had
     * @param trials the most that this one can have
     */
    record Rules(
            int number,
            int before,
            long trials,
            int blockTrials,
            @Nullable Double criterion,
            String feedback,
            Timing timing,
            String instructions) {}

    /** @param drawing the SVG of a stimulus that was drawn for this trial alone; otherwise empty */
    record Showing(int number, String phase, int block, int[] stimuli, int category, double[] drawn, String drawing) {
        static Showing of(Trial trial, String set, Pictures pictures) {
            String drawing = trial.isDrawn() ? pictures.svg(set, Stimulus.of("", "", trial.drawn())) : "";
            return new Showing(
                    trial.number(),
                    trial.phase(),
                    trial.block(),
                    trial.stimuli(),
                    trial.category(),
                    trial.drawn(),
                    drawing);
        }
    }
}
