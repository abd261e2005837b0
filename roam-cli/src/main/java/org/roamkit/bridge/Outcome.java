package org.roamkit.bridge;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.roamkit.io.OutputFolder;

/**
 * What a command gave. The script reads the files before its next call, and keeps their content.
 *
 * @param text what the command would have printed, less its notes
 * @param tables each table's data frame file, by its name
 * @param files every file that was written, as names within the folder
 * @param digest a hash of the tables, which tells whether a second run gave the same
 * @param learners those of the user's own models that were taken to learn
 */
record Outcome(
        String text,
        String verdict,
        List<String> notes,
        Map<String, String> tables,
        String folder,
        List<String> files,
        String digest,
        Optional<Consumer<OutputFolder>> report,
        Set<String> learners) {
    Map<String, Object> describe(String id) {
        return Map.of(
                "text",
                text,
                "verdict",
                verdict,
                "notes",
                notes,
                "tables",
                tables,
                "folder",
                folder,
                "files",
                files,
                "id",
                id,
                "postponed",
                report.isPresent());
    }
}
