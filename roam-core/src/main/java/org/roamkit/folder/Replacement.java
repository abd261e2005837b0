package org.roamkit.folder;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.roamkit.InputException;
import org.roamkit.Message;
import org.roamkit.Setting;
import org.roamkit.results.Provenance;
import org.roamkit.table.Json;

/**
 * Exchanges a folder's old files for new ones, all or none. No system can rename many files at once, so the old ones are
 * first set aside, beside a plan. While the plan exists the exchange can be undone: by this run if a file will not move,
 * and by the next if this one is killed.
 */
final class Replacement {
    /** Renames a file, never onto another. Tests put a failing one in its place. */
    @FunctionalInterface
    interface Mover {
        void move(Path from, Path to) throws IOException;
    }

    private final Path folder;
    private final Mover mover;
    private final Path aside;
    private final Path oldFiles;
    private final Path plan;

    Replacement(Path folder, Mover mover) {
        this.folder = folder;
        this.mover = mover;
        aside = folder.resolve(".roam-replacing");
        oldFiles = aside.resolve("old");
        plan = aside.resolve("plan");
    }

    /** The new files are in the staging folder, and are given by name with their hashes. */
    void exchange(Collection<String> old, Path staging, Map<String, String> fresh) throws IOException {
        Files.createDirectory(aside);
        Path draft = aside.resolve("draft");
        Json.write(draft, Map.of("old", old, "new", fresh));
        Files.move(draft, plan, ATOMIC_MOVE);
        // All the old go before any new comes, so that the folder never holds some of each.
        for (String name : old) {
            moveOrUndo(name, folder, oldFiles);
        }
        for (String name : fresh.keySet()) {
            moveOrUndo(name, staging, folder);
        }
        Files.delete(plan);
        FileUtils.deleteQuietly(aside.toFile());
        for (String name : old) {
            removeEmptyFolders(name);
        }
    }

    private void moveOrUndo(String name, Path from, Path to) throws IOException {
        try {
            move(from.resolve(name), to.resolve(name));
        } catch (IOException e) {
            undo();
            throw new InputException(
                    Message.of(
                            folder.resolve(name) + ": cannot replace it (" + whyNot(e)
                                    + ").\nThe earlier results are as they were. Run the command again when it is free, or"
                                    + " choose another folder with ",
                            Setting.OUT,
                            "."),
                    e);
        }
    }

    private void move(Path from, Path to) throws IOException {
        Files.createDirectories(to.toAbsolutePath().getParent());
        mover.move(from, to);
    }

    /** The system's reason, with what it usually means. */
    static String whyNot(IOException failure) {
        return switch (failure) {
            case FileAlreadyExistsException _ -> "another file has just taken its place";
            case AccessDeniedException _ ->
                "permission denied: make it writable, or close the program that has it open";
            case FileSystemException e
            when e.getReason() != null -> e.getReason().strip() + ": unlock it, or close the program that has it open";
            default -> failure.toString();
        };
    }

    /** Undoes an exchange that was begun and not finished, if there is one. It can itself be stopped and repeated. */
    void undo() throws IOException {
        if (!Files.isDirectory(aside, NOFOLLOW_LINKS)) {
            return;
        }
        if (Files.exists(plan)) {
            Map<String, Object> planned = Json.read(plan);
            if (!(planned.get("old") instanceof List<?> old && planned.get("new") instanceof Map<?, ?> fresh)) {
                throw new InputException(plan + ": damaged; the files that a stopped run set aside are in " + oldFiles);
            }
            try {
                withdraw(fresh, Set.copyOf(old));
                restore();
            } catch (IOException e) {
                throw new InputException(
                        folder + ": cannot put the earlier results back (" + e + ").\nThey are safe in " + oldFiles
                                + ", and the next run into this folder tries again.",
                        e);
            }
            Files.delete(plan);
        }
        FileUtils.deleteDirectory(aside.toFile());
    }

    private void withdraw(Map<?, ?> fresh, Collection<?> old) throws IOException {
        for (Map.Entry<?, ?> each : fresh.entrySet()) {
            String name = each.getKey().toString();
            Path file = folder.resolve(name);
            // An old file that has not left, or is back already, may have the very content of its successor.
            boolean isOld = old.contains(name) && !Files.exists(oldFiles.resolve(name));
            if (!isOld
                    && Files.isRegularFile(file, NOFOLLOW_LINKS)
                    && isInside(file)
                    && Provenance.sha256(file).equals(each.getValue())) {
                Files.delete(file);
            }
            removeEmptyFolders(name);
        }
    }

    private void restore() throws IOException {
        if (!Files.isDirectory(oldFiles, NOFOLLOW_LINKS)) {
            return;
        }
        List<Path> files;
        try (Stream<Path> all = Files.walk(oldFiles)) {
            files = all.filter(file -> !Files.isDirectory(file, NOFOLLOW_LINKS)).toList();
        }
        for (Path file : files) {
            Path home = folder.resolve(oldFiles.relativize(file));
            // Someone may have put a file of their own there since, and then both are kept.
            while (Files.exists(home, NOFOLLOW_LINKS)) {
                home = home.resolveSibling("earlier-" + home.getFileName());
            }
            move(file, home);
        }
    }

    private boolean isInside(Path file) throws IOException {
        return file.toRealPath().startsWith(folder.toRealPath());
    }

    private void removeEmptyFolders(String name) throws IOException {
        Path parent = Path.of(name).getParent();
        while (parent != null
                && Files.isDirectory(folder.resolve(parent), NOFOLLOW_LINKS)
                && isInside(folder.resolve(parent))
                && folder.resolve(parent).toFile().delete()) {
            parent = parent.getParent();
        }
    }
}
