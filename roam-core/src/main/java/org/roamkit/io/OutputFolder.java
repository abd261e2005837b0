package org.roamkit.io;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.function.Function;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.file.PathUtils;
import org.roamkit.InputException;
import org.roamkit.table.Json;
import org.roamkit.table.TableWriter;

/**
 * The folder that a run writes into. Files are written aside and moved in by {@link #commit}, so that they appear whole
 * or not at all, and a run that fails leaves earlier results as they were. One run at a time may use it.
 */
public final class OutputFolder implements AutoCloseable {
    /** Tables that may be someone's only copy of their data. Only the job that wrote one may replace it. */
    private static final Set<String> DATA = Set.of("stimuli.csv", "responses.csv", "pairs.csv", "triads.csv");

    private static final String STAGING = ".unfinished-";

    private final Path folder;
    private final List<String> command;
    private final FolderLock lock;
    private final Path staging;
    private final boolean isNew;
    private final Set<String> names = new ConcurrentSkipListSet<>();
    private final Set<Path> finishedWork = new HashSet<>();

    public OutputFolder(Path folder) {
        this(folder, List.of());
    }

    /** The command is the words that the user typed, for run.json. */
    public OutputFolder(Path folder, List<String> command) {
        this.folder = folder;
        this.command = List.copyOf(command);
        isNew = !Files.exists(folder);
        try {
            Files.createDirectories(folder);
            lock = new FolderLock(folder);
        } catch (IOException e) {
            throw unwritable(e);
        }
        try {
            if (lock.isEnforced()) {
                discardAbandoned();
            }
            staging = Files.createTempDirectory(folder, STAGING);
        } catch (IOException e) {
            IOUtils.closeQuietly(lock);
            throw unwritable(e);
        }
    }

    private InputException unwritable(IOException cause) {
        return new InputException(folder + ": cannot write a folder there; choose another with --out", cause);
    }

    /** What killed runs had staged. Another user's may not be ours to remove, which is no reason to stop. */
    private void discardAbandoned() throws IOException {
        try (var entries = Files.newDirectoryStream(folder, STAGING + "*")) {
            for (Path entry : entries) {
                if (entry.getFileName().toString().substring(STAGING.length()).matches("\\d+")
                        && Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS)) {
                    FileUtils.deleteQuietly(entry.toFile());
                }
            }
        }
    }

    /** A directory, not yet made, for a job's finished work. It outlasts a run that fails, and goes on commit. */
    public Path finishedWork(String job) {
        Path directory = folder.resolve(".resume-" + job);
        finishedWork.add(directory);
        return directory;
    }

    public Path path() {
        return folder;
    }

    /** Where to write the file that will have this name, such as {@code figures/scree.svg}. Any thread may ask. */
    public Path file(String name) {
        Path file = staging.resolve(name).normalize();
        if (!file.startsWith(staging) || !names.add(name)) {
            throw new IllegalArgumentException(name + " is outside the folder, or was already written");
        }
        try {
            Files.createDirectories(file.getParent());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return file;
    }

    public TableWriter table(String name, List<String> columns) {
        return new TableWriter(file(name), columns);
    }

    public void text(String name, String content) {
        try {
            Files.writeString(file(name), content);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /**
     * Runs one step of a larger job in a subfolder, which the step must commit with a run.json of its own. Its files can
     * be read there until this folder commits, which is when they appear.
     */
    public <T> T within(String name, Function<OutputFolder, T> step) {
        try (var inner = new OutputFolder(staging.resolve(name))) {
            T result = step.apply(inner);
            inner.names.forEach(file -> file(name + "/" + file));
            return result;
        }
    }

    /** Adds run.json, moves everything in, and removes what an earlier run of the same job left that is now stale. */
    public void commit(Provenance provenance) {
        List<String> outputs = List.copyOf(names);
        try {
            Set<String> earlier = earlierOutputs(provenance.job());
            Set<Path> inputs = new HashSet<>();
            for (Path input : provenance.inputs()) {
                inputs.add(input.toRealPath());
            }
            Json.write(file(Provenance.FILE), provenance.describe(command, outputs));
            for (String name : names) {
                refuseToLose(
                        folder.resolve(name),
                        inputs,
                        DATA.contains(name.substring(name.lastIndexOf('/') + 1)) && !earlier.contains(name));
            }
            for (String name : outputs) {
                moveIn(name);
            }
            moveIn(Provenance.FILE);
            earlier.removeAll(names);
            for (String name : earlier) {
                Path stale = folder.resolve(name);
                if (Files.isRegularFile(stale)
                        && stale.toRealPath().startsWith(folder.toRealPath())
                        && !inputs.contains(stale.toRealPath())) {
                    Files.delete(stale);
                }
            }
            finishedWork.forEach(directory -> FileUtils.deleteQuietly(directory.toFile()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void refuseToLose(Path target, Set<Path> inputs, boolean isUsersData) throws IOException {
        if (Files.exists(target)
                && (isUsersData || Files.isDirectory(target) || inputs.contains(target.toRealPath()))) {
            throw new InputException(target + ": this run would replace it; choose another folder with --out");
        }
    }

    private void moveIn(String name) throws IOException {
        Path target = folder.resolve(name).toAbsolutePath();
        Files.createDirectories(target.getParent());
        Files.move(staging.resolve(name), target, StandardCopyOption.ATOMIC_MOVE);
    }

    private Set<String> earlierOutputs(String job) {
        Set<String> outputs = new HashSet<>();
        Path file = folder.resolve(Provenance.FILE);
        if (Files.isRegularFile(file)) {
            Map<String, Object> run = Json.read(file);
            if (job.equals(run.get("job")) && run.get("outputs") instanceof List<?> listed) {
                listed.forEach(name -> outputs.add(name.toString()));
            }
        }
        return outputs;
    }

    /** Discards whatever was not committed. */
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
