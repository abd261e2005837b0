package org.roamkit.bridge;

import java.lang.ref.SoftReference;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.UUID;
import org.roamkit.InputException;
import org.roamkit.io.OutputFolder;
import org.roamkit.numeric.Seed;
import org.roamkit.results.Provenance;

/**
 * Writes a result's report when it is first asked for. What that needs is kept for the latest results. An older one, or
 * one that was saved in another session, is worked out again, which gives the same numbers if the inputs are the same.
 */
final class Reports {
    private static final int MOST_KEPT = 32;
    private static final Path FOLDER = Path.of(".report");

    /** By the result's id, oldest first. Soft, so that they never cause a later call to run out of memory. */
    private final SequencedMap<String, SoftReference<Outcome>> kept = new LinkedHashMap<>();

    /** Returns the outcome as the script gets it. Its id tells it from any other, and ends in its digest. */
    Map<String, Object> keep(Outcome outcome) {
        String id = UUID.randomUUID() + " " + outcome.digest();
        if (outcome.report().isPresent()) {
            kept.put(id, new SoftReference<>(outcome));
            if (kept.size() > MOST_KEPT) {
                kept.pollFirstEntry();
            }
        }
        return outcome.describe(id);
    }

    /** The call is the one that gave the result. */
    Map<String, Object> write(String id, Call call) {
        Outcome outcome =
                Optional.ofNullable(kept.remove(id)).map(SoftReference::get).orElseGet(call::run);
        if (!id.endsWith(outcome.digest())) {
            throw new InputException(
                    "the data, a model or Roam has changed since this result was made, so a report would not match it; run the analysis again");
        }
        try (var models = call.ownModels();
                var folder =
                        new OutputFolder(FOLDER, List.of(), call.signature().wording())) {
            models.markAsLearners(outcome.learners());
            outcome.report().orElseThrow().accept(folder);
            models.rethrowFailure();
            List<String> files = folder.written();
            folder.commit(new Provenance("report", Seed.DEFAULT, Map.of(), List.of()));
            return Map.of("folder", FOLDER.toAbsolutePath().toString(), "files", files);
        }
    }
}
