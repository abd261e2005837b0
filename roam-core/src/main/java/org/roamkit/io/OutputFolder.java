package org.roamkit.io;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;
import org.roamkit.Wording;
import org.roamkit.folder.FileNames;
import org.roamkit.folder.Origin;
import org.roamkit.folder.Staging;
import org.roamkit.results.Provenance;
import org.roamkit.table.Csv;
import org.roamkit.table.Json;
import org.roamkit.table.Schema;
import org.roamkit.table.TableSink;
import org.roamkit.table.TableWriter;

/**
 * The folder that a run writes into. Files are written aside and moved in by {@link #commit}, all or none, and only if
 * that loses nothing: see {@link Staging}. One run at a time may use it.
 */
public final class OutputFolder implements TableSink, AutoCloseable {
    /** How a job's finished work is named: its step, and a hash. */
    private static final Pattern JOURNAL = Pattern.compile("\\d+-\\p{XDigit}{16,}");

    private final Path folder;
    private final List<String> command;
    private final Wording wording;
    private final Staging staging;
    private final Set<String> names = new ConcurrentSkipListSet<>();
    private final Set<Path> finishedWork = new HashSet<>();
    private final List<String> reserved = new ArrayList<>();

    private Origin origin = Origin.NONE;
    private @Nullable TableSink copy;
    private boolean isTemporary;

    public OutputFolder(Path folder) {
        this(folder, List.of(), Wording.JAVA);
    }

    /**
     * @param command the words that the user typed, for run.json
     * @param wording how the notes in its files name settings
     */
    public OutputFolder(Path folder, List<String> command, Wording wording) {
        this.wording = wording;
        this.folder = folder;

        this.command = List.copyOf(command);
        staging = new Staging(folder);
    }

    /** Every table from now on goes to this sink as well. */
    public void copiesTablesTo(TableSink sink) {
        copy = sink;
    }

    /** Its files will be kept elsewhere, so they must name any others in full. */
    public void markTemporary() {
        isTemporary = true;
    }

    /** Says whose trials this run writes. It comes before {@link #reserve}. */
    public void holdsDataFrom(Origin study) {
        origin = study;
    }

    /**
     * Refuses now, before the work is done, what {@link #commit} would refuse after it. A file that is left out here is
     * just as safe, but its refusal comes late.
     *
     * @param job as in the run's {@link Provenance}
     * @param outputs every file that the run may write; * stands for a part of a name that depends on the data
     * @param inputs the files that it reads
     */
    public void reserve(String job, List<String> outputs, List<Path> inputs) {
        reserved.addAll(outputs);
        staging.check(job, origin, outputs, inputs);
    }

    /** The names that these outputs and their run.json have when a step writes them {@link #within} a subfolder. */
    public static List<String> namesWithin(String subfolder, List<String> outputs) {
        return Stream.concat(outputs.stream(), Stream.of(Provenance.FILE))
                .map(name -> subfolder + "/" + name)
                .toList();
    }

    /** A directory, not yet made, for a job's finished work. It outlasts a run that fails, and goes on commit. */
    public Path finishedWork(String job) {
        Path directory = folder.resolve(".resume-" + job);
        finishedWork.add(directory);
        return directory;
    }

    /** The names of the files so far. */
    public List<String> written() {
        return List.copyOf(names);
    }

    public Wording wording() {
        return wording;
    }

    public Path path() {
        return folder;
    }

    /** Where to write the file that will have this name, such as {@code figures/scree.svg}. Any thread may ask. */
    public Path file(String name) {
        Path file = staging.path().resolve(name).normalize();
        if (!file.startsWith(staging.path()) || !names.add(name)) {
            throw new IllegalArgumentException(name + " is outside the folder, or was already written");
        }
        try {
            Files.createDirectories(file.getParent());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return file;
    }

    @Override
    public TableWriter table(Schema schema) {
        TableWriter csv = Csv.writer(file(schema.fileName()), schema);
        return copy == null ? csv : csv.and(copy.table(schema));
    }

    /** Relative to the folder, so that the two can be moved together. */
    @Override
    public String reference(Path file) {
        Path from = folder.toAbsolutePath().normalize();
        Path to = file.toAbsolutePath().normalize();
        return (!isTemporary || to.startsWith(from)) && Objects.equals(from.getRoot(), to.getRoot())
                ? from.relativize(to).toString().replace('\\', '/')
                : to.toString();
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
        try (var inner = new OutputFolder(staging.path().resolve(name), List.of(), wording)) {
            T result = step.apply(inner);
            inner.names.forEach(file -> file(name + "/" + file));
            return result;
        }
    }

    /** Adds run.json, moves everything in, and removes what an earlier run of the same job left that is now stale. */
    public void commit(Provenance provenance) {
        List<String> outputs = List.copyOf(names);
        assert unreserved().isEmpty() : "add " + unreserved() + " to the FILES of the class that writes them";

        Json.write(file(Provenance.FILE), provenance.describe(command, wording, outputs));
        staging.moveIn(provenance.job(), origin, names, provenance.inputs());
        finishedWork.forEach(OutputFolder::discardJournals);
    }

    /** Under test, where assertions are on, a job that reserves its files must reserve them all. */
    private List<String> unreserved() {
        return names.stream()
                .filter(name ->
                        !reserved.isEmpty() && reserved.stream().noneMatch(pattern -> FileNames.matches(name, pattern)))
                .toList();
    }

    /** The results are in, so a journal that will not go is no reason to fail. */
    private static void discardJournals(Path directory) {
        File[] journals = directory
                .toFile()
                .listFiles(
                        file -> file.isFile() && JOURNAL.matcher(file.getName()).matches());
        if (journals != null) {
            Stream.of(journals).forEach(FileUtils::deleteQuietly);
            if (Files.isDirectory(directory, LinkOption.NOFOLLOW_LINKS)) {
                var _ = directory.toFile().delete();
            }
        }
    }

    /** Discards whatever was not committed. */
    @Override
    public void close() {
        staging.close();
    }
}
