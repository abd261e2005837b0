package org.roamkit.folder;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.file.PathUtils;
import org.roamkit.InputException;
import org.roamkit.Message;
import org.roamkit.Setting;
import org.roamkit.folder.FolderRecord.Written;
import org.roamkit.results.Provenance;
import org.roamkit.results.StimulusTables;

/**
 * A hidden directory in an output folder, where a run's files wait until they are moved in: all or none, and only if
 * {@link OverwriteCheck} finds that nothing is lost. It holds the folder's lock until it is closed.
 */
public final class Staging implements AutoCloseable {
    private static final String PREFIX = ".unfinished-";

    private final Path folder;
    private final FolderLock lock;
    private final Path staging;
    private final boolean isNew;
    private final Replacement replacement;

    public Staging(Path folder) {
        this(folder, Files::move);
    }

    Staging(Path folder, Replacement.Mover mover) {
        this.folder = folder;
        replacement = new Replacement(folder, mover);
        isNew = !Files.exists(folder);
        try {
            Files.createDirectories(folder);
            lock = new FolderLock(folder);
        } catch (IOException e) {
            throw unwritable(e);
        }
        try {
            replacement.undo();
            if (lock.isEnforced()) {
                discardAbandoned();
            }
            staging = Files.createTempDirectory(folder, PREFIX);
        } catch (IOException e) {
            IOUtils.closeQuietly(lock);
            throw unwritable(e);
        } catch (RuntimeException e) {
            IOUtils.closeQuietly(lock);
            throw e;
        }
    }

    private InputException unwritable(IOException cause) {
        return new InputException(
                Message.of(folder + ": cannot write a folder there; choose another with ", Setting.OUT), cause);
    }

    /** What killed runs had staged. Another user's may not be ours to remove, which is no reason to stop. */
    private void discardAbandoned() throws IOException {
        try (var entries = Files.newDirectoryStream(folder, PREFIX + "*")) {
            for (Path entry : entries) {
                if (entry.getFileName().toString().substring(PREFIX.length()).matches("\\d+")
                        && Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS)) {
                    FileUtils.deleteQuietly(entry.toFile());
                }
            }
        }
    }

    public Path path() {
        return staging;
    }

    /** Refuses what {@link #moveIn} would refuse of files with these names, in which * stands for any text. */
    public void check(String job, Origin origin, List<String> outputs, List<Path> inputs) {
        FolderRecord record = FolderRecord.read(folder);
        List<String> wanted = new ArrayList<>(outputs);
        wanted.add(Provenance.FILE);
        otherJob(record, job).map(Staging::runFileOf).ifPresent(wanted::add);
        try {
            new OverwriteCheck(folder, record, job, origin, inputs).displacedBy(wanted);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Moves these files in, records them, and removes what an earlier run of the same job left that is now stale. */
    public void moveIn(String job, Origin origin, Collection<String> names, List<Path> inputs) {
        try {
            FolderRecord record = FolderRecord.read(folder);
            Map<String, Written> written = new TreeMap<>(
                    names.parallelStream().collect(Collectors.toMap(name -> name, name -> staged(name, job))));
            // Another job's files stay, so what tells where they came from stays too.
            Optional<String> other = otherJob(record, job);
            if (other.isPresent()) {
                String name = runFileOf(other.get());
                Files.copy(folder.resolve(Provenance.FILE), staging.resolve(name));
                written.put(name, staged(name, other.get()));
            }

            var check = new OverwriteCheck(folder, record, job, origin, inputs);
            Optional.ofNullable(written.get(StimulusTables.FILE))
                    .map(Written::sha256)
                    .ifPresent(check::protectTrialsFrom);
            SortedSet<String> old = check.displacedBy(written.keySet());

            record.files().keySet().removeIf(name -> old.contains(name) || !Files.exists(folder.resolve(name)));
            record.files().putAll(written);
            record.origins().put(job, origin.mark());
            record.write(staging.resolve(FolderRecord.FILE));
            written.put(FolderRecord.FILE, staged(FolderRecord.FILE, job));
            if (Files.exists(folder.resolve(FolderRecord.FILE))) {
                old.add(FolderRecord.FILE);
            }
            Map<String, String> hashes = new TreeMap<>();
            written.forEach((name, each) -> hashes.put(name, each.sha256()));
            replacement.exchange(old, staging, hashes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Written staged(String name, String job) {
        return new Written(job, Provenance.sha256(staging.resolve(name)));
    }

    /** The job that the folder's run.json tells of, if that is not this one. */
    private Optional<String> otherJob(FolderRecord record, String job) {
        return Optional.ofNullable(record.files().get(Provenance.FILE))
                .map(Written::job)
                .filter(last -> !last.equals(job) && Files.isRegularFile(folder.resolve(Provenance.FILE)));
    }

    private static String runFileOf(String job) {
        return "run-" + FileNames.of(List.of(job)).get(job) + ".json";
    }

    /** Discards whatever was not moved in. */
    @Override
    public void close() {
        try {
            try (lock) {
                PathUtils.deleteDirectory(staging);
            }
            if (isNew && PathUtils.isEmptyDirectory(folder)) {
                Files.delete(folder);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
