package org.roamkit.folder;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import org.roamkit.InputException;
import org.roamkit.Message;
import org.roamkit.Setting;
import org.roamkit.table.Json;

/**
 * What Roam wrote into a folder. It is kept apart from run.json, which tells of one run, since several jobs may share a
 * folder.
 *
 * @param files by name, with / between folders
 * @param origins the mark of each job's {@link Origin}
 */
record FolderRecord(Map<String, Written> files, Map<String, String> origins) {
    static final String FILE = ".roam-files";

    private static final String FORMAT = "1";

    record Written(String job, String sha256) {}

    /** Empty for a folder that has none. */
    static FolderRecord read(Path folder) {
        var record = new FolderRecord(new TreeMap<>(), new TreeMap<>());
        Path file = folder.resolve(FILE);
        if (!Files.exists(file, NOFOLLOW_LINKS)) {
            return record;
        }
        Map<String, Object> stored;
        try {
            stored = Json.read(file);
        } catch (InputException _) {
            throw unreadable(file);
        }
        if (!(FORMAT.equals(stored.get("format"))
                && stored.get("files") instanceof Map<?, ?> files
                && stored.get("origins") instanceof Map<?, ?> origins)) {
            throw unreadable(file);
        }
        origins.forEach((job, mark) -> record.origins.put(job.toString(), mark.toString()));
        files.forEach((name, entry) -> {
            if (!(entry instanceof Map<?, ?> fields
                    && fields.get("job") instanceof String job
                    && fields.get("sha256") instanceof String sha256)) {
                throw unreadable(file);
            }
            record.files.put(name.toString(), new Written(job, sha256));
        });
        return record;
    }

    private static InputException unreadable(Path file) {
        return new InputException(Message.of(
                file + ": this list of the files that Roam wrote there is damaged, or from a newer"
                        + " Roam.\nChoose another folder with ",
                Setting.OUT,
                ", or delete the list: Roam then takes every file there for" + " yours."));
    }

    void write(Path file) {
        Map<String, Object> entries = new TreeMap<>();
        files.forEach((name, written) ->
                entries.put(name, new TreeMap<>(Map.of("job", written.job, "sha256", written.sha256))));
        Json.write(file, new TreeMap<>(Map.of("format", FORMAT, "files", entries, "origins", origins)));
    }
}
