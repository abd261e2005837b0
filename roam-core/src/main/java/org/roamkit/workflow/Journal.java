package org.roamkit.workflow;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputFilter.FilterInfo;
import java.io.ObjectInputFilter.Status;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.zip.CRC32C;

/**
 * The file of one job's results so far, in order. It is a row of blocks, each a length, a checksum, and then in Java's
 * serialized form the number of its first part, a count, and so many results.
 */
record Journal<R>(Path file, Class<R> type) {
    private static final int HEADER = 2 * Integer.BYTES;
    private static final int DEEPEST = 20;
    private static final Set<Class<?>> PLAIN =
            Set.of(Object.class, Enum.class, String.class, Number.class, Double.class, Integer.class, Long.class);

    void append(int first, List<R> results) {
        try {
            var bytes = new ByteArrayOutputStream();
            try (var objects = new ObjectOutputStream(bytes)) {
                objects.writeInt(first);
                objects.writeInt(results.size());
                for (R result : results) {
                    objects.writeObject(result);
                }
            }
            byte[] content = bytes.toByteArray();
            ByteBuffer block = ByteBuffer.allocate(HEADER + content.length)
                    .putInt(content.length)
                    .putInt(checksum(content))
                    .put(content);
            Files.createDirectories(file.toAbsolutePath().getParent());
            Files.write(file, block.array(), CREATE, APPEND, NOFOLLOW_LINKS);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Hands over the results before the first block that is torn or damaged, cuts the file there, and counts them. */
    int replay(Consumer<? super R> inOrder) {
        try (FileChannel channel = FileChannel.open(file, READ, WRITE, NOFOLLOW_LINKS)) {
            int done = 0;
            while (true) {
                long sound = channel.position();
                List<R> results = decode(nextBlock(channel), done);
                if (results.isEmpty()) {
                    channel.truncate(sound);
                    return done;
                }
                results.forEach(inOrder);
                done += results.size();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Empty unless a whole and intact block follows. */
    private static byte[] nextBlock(FileChannel channel) throws IOException {
        InputStream bytes = Channels.newInputStream(channel);
        ByteBuffer header = ByteBuffer.wrap(bytes.readNBytes(HEADER));
        int length = header.limit() == HEADER ? header.getInt() : 0;
        if (length <= 0 || length > channel.size() - channel.position()) {
            return new byte[0];
        }
        byte[] content = bytes.readNBytes(length);
        return checksum(content) == header.getInt() ? content : new byte[0];
    }

    /** Empty unless these are the job's results from this part on. */
    private List<R> decode(byte[] content, int first) {
        try (var objects = new ObjectInputStream(new ByteArrayInputStream(content))) {
            objects.setObjectInputFilter(next -> isData(next, content.length) ? Status.ALLOWED : Status.REJECTED);
            List<R> results = new ArrayList<>();
            for (int left = objects.readInt() == first ? objects.readInt() : 0; left > 0; left--) {
                Object result = objects.readObject();
                if (!type.isInstance(result)) {
                    return List.of();
                }
                results.add(type.cast(result));
            }
            return results;
        } catch (IOException | ClassNotFoundException | RuntimeException _) {
            return List.of();
        }
    }

    /** A folder may have come from anyone, so nothing is made from it but Roam's own values, and collections of them. */
    private static boolean isData(FilterInfo next, int bytes) {
        Class<?> type = next.serialClass();
        while (type != null && type.isArray()) {
            type = type.componentType();
        }
        return next.depth() <= DEEPEST
                && next.arrayLength() <= bytes
                && (type == null
                        || type.isPrimitive()
                        || PLAIN.contains(type)
                        || type.getPackageName().equals("java.util")
                        || (type.getName().startsWith("org.roamkit.") && (type.isRecord() || type.isEnum())));
    }

    private static int checksum(byte[] content) {
        var crc = new CRC32C();
        crc.update(content);
        return (int) crc.getValue();
    }
}
