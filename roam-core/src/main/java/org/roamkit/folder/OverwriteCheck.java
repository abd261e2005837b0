package org.roamkit.folder;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.roamkit.InputException;
import org.roamkit.Message;
import org.roamkit.Prose;
import org.roamkit.Setting;
import org.roamkit.folder.FolderRecord.Written;
import org.roamkit.results.Provenance;
import org.roamkit.results.StimulusTables;
import org.roamkit.results.TrialTable;
import org.roamkit.task.Task;

/**
 * The rule of output folders: a run replaces or deletes only files that the same job wrote, for the same study, and that
 * are unchanged since. One check is one look at the folder.
 */
final class OverwriteCheck {
    private static final String UNKNOWN = "which Roam has no record of writing";

    private final Path folder;
    private final FolderRecord record;
    private final FolderListing listing;
    private final String job;
    private final Optional<String> otherStudy;
    private final Set<Path> inputs = new HashSet<>();
    private final Map<String, SortedSet<String>> objections = new TreeMap<>();

    OverwriteCheck(Path folder, FolderRecord record, String job, Origin origin, List<Path> inputs) throws IOException {
        this.folder = folder;
        this.record = record;
        this.job = job;
        listing = new FolderListing(folder);
        otherStudy = Optional.ofNullable(record.origins().get(job)).flatMap(origin::objectionTo);
        for (Path input : inputs) {
            this.inputs.add(input.toRealPath());
        }
    }

    /**
     * The files that must go if the job is to write these: those in their way, and the rest of its last run. Refuses,
     * naming them, if any may not go.
     */
    SortedSet<String> displacedBy(Collection<String> names) throws IOException {
        List<String> earlier =
                record.files().keySet().stream().filter(this::isOwn).toList();
        SortedSet<String> displaced = new TreeSet<>();
        for (String name : names) {
            // A pattern that the job has filled before tells less than the names that it used then, and would take in
            // what a user has since put beside them.
            if (!FolderListing.isPattern(name) || earlier.stream().noneMatch(own -> FileNames.matches(own, name))) {
                displaced.addAll(listing.inTheWayOf(name));
            }
        }
        Set<Path> inputFolders = inputs.stream().map(Path::getParent).collect(Collectors.toSet());
        for (String name : earlier) {
            for (String found : listing.inTheWayOf(name)) {
                if (recordedName(found).equals(name) && !isStillNeeded(found, inputFolders)) {
                    displaced.add(found);
                }
            }
        }
        for (String name : displaced) {
            objectionTo(name).ifPresent(reason -> object(name, reason));
        }
        if (!objections.isEmpty()) {
            throw refusal();
        }
        return displaced;
    }

    /** A study's stimuli say what its trials mean, so they may not change under trials that are someone else's. */
    void protectTrialsFrom(String stimuliSha256) {
        Written stimuli = record.files().get(StimulusTables.FILE);
        if (stimuli != null
                && isOwn(StimulusTables.FILE)
                && !stimuli.sha256().equals(stimuliSha256)
                && Files.exists(folder.resolve(StimulusTables.FILE))) {
            Stream.of(Task.values())
                    .flatMap(
                            task -> listing.inTheWayOf(TrialTable.fileName(task).replace(".csv", ".*")).stream())
                    .filter(trials -> !isOwn(trials))
                    .findFirst()
                    .ifPresent(trials -> object(StimulusTables.FILE, "the stimuli of the trials in " + trials));
        }
    }

    private boolean isOwn(String name) {
        Written written = record.files().get(name);
        return written != null && written.job().equals(job);
    }

    /** An input stays, and so does the rest of a subfolder that holds one, such as a simulated study's truth.csv. */
    private boolean isStillNeeded(String name, Set<Path> inputFolders) throws IOException {
        Path file = folder.toRealPath().resolve(name);
        return inputs.contains(file) || (name.contains("/") && inputFolders.contains(file.getParent()));
    }

    /** Where the system ignores letter case, a file may be listed otherwise than Roam spelt it. */
    private String recordedName(String found) throws IOException {
        if (!record.files().containsKey(found) && !Files.isSymbolicLink(folder.resolve(found))) {
            for (String name : record.files().keySet()) {
                if (name.equalsIgnoreCase(found)
                        && Files.exists(folder.resolve(name))
                        && Files.isSameFile(folder.resolve(name), folder.resolve(found))) {
                    return name;
                }
            }
        }
        return found;
    }

    private Optional<String> objectionTo(String name) throws IOException {
        Path file = folder.resolve(name);
        if (!Files.isRegularFile(file, NOFOLLOW_LINKS)) {
            return Optional.of(Files.isSymbolicLink(file) ? "a link" : "not a file");
        }
        if (inputs.contains(file.toRealPath())) {
            return Optional.of("which this run reads");
        }
        Written written = record.files().get(recordedName(name));
        if (written == null) {
            return Optional.of(UNKNOWN);
        }
        try {
            // This changes nothing, and fails for a file that is protected or that Excel holds open.
            FileChannel.open(file, WRITE).close();
        } catch (IOException e) {
            return Optional.of(Replacement.whyNot(e));
        }
        if (!written.sha256().equals(Provenance.sha256(file))) {
            return Optional.of("changed since Roam wrote it");
        }
        if (name.equals(Provenance.FILE)) {
            return Optional.empty();
        }
        return written.job().equals(job) ? otherStudy : Optional.of("written by roam " + written.job());
    }

    private void object(String name, String reason) {
        objections.computeIfAbsent(reason, _ -> new TreeSet<>()).add(name);
    }

    private InputException refusal() {
        String files = objections.entrySet().stream()
                .map(each -> Prose.list(each.getValue()) + " (" + each.getKey() + ")")
                .collect(Collectors.joining("; "));
        boolean mayBeOld = record.files().isEmpty()
                && objections.getOrDefault(UNKNOWN, new TreeSet<>()).contains(Provenance.FILE);
        return new InputException(Message.of(
                folder + ": this run would replace or delete " + files
                        + ".\nNothing was changed. Choose another folder with ",
                Setting.OUT,
                ", or move what is named out of this one."
                        + (mayBeOld ? " Roam 0.1.0 kept no record, so this holds for its results too." : "")));
    }
}
