package org.roamkit.folder;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.roamkit.InputException;
import org.roamkit.Message;
import org.roamkit.Setting;

/** One run's sole use of a folder. The system lets go of it when the run ends, however it ends. */
final class FolderLock implements Closeable {
    /** A process loses its lock when it closes any channel to the file, so it must not open a second. */
    private static final Set<Path> HELD = ConcurrentHashMap.newKeySet();

    private final Path file;
    private final FileChannel channel;
    private final boolean isEnforced;

    /** Refuses a folder that another run is using. */
    FolderLock(Path folder) throws IOException {
        file = folder.toRealPath().resolve(".roam-lock");
        if (!HELD.add(file)) {
            throw inUse(folder);
        }
        try {
            channel = FileChannel.open(file, CREATE, WRITE, NOFOLLOW_LINKS);
            isEnforced = lock(folder);
        } catch (IOException | InputException e) {
            HELD.remove(file);
            throw e;
        }
    }

    private boolean lock(Path folder) throws IOException {
        try {
            if (channel.tryLock() != null && channel.size() == 0) {
                return true;
            }
        } catch (IOException _) {
            return false;
        }
        channel.close();
        throw inUse(folder);
    }

    private static InputException inUse(Path folder) {
        return new InputException(Message.of(
                folder + ": another run is writing there; wait for it, or choose another folder with ", Setting.OUT));
    }

    /** False on a file system that has no locks, as on some clusters. */
    boolean isEnforced() {
        return isEnforced;
    }

    @Override
    public void close() throws IOException {
        try (channel) {
            Files.deleteIfExists(file);
            // A run that opened the file just before it went must not take it for the folder's lock.
            channel.write(ByteBuffer.allocate(1));
        } finally {
            HELD.remove(file);
        }
    }
}
