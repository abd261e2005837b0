package org.roamkit.table;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.commons.io.input.ProxyInputStream;
import org.roamkit.InputException;

/** A file's bytes, unpacked if it is gzip. */
final class Bytes {
    private static final int BUFFER = 1 << 16;
    private static final long FREE_EXPANSION = 256L << 20;
    private static final int MOST_EXPANSION = 200;

    private Bytes() {}

    static void requireFile(Path file) {
        if (!Files.isRegularFile(file)) {
            String found = Files.isDirectory(file)
                    ? "a folder, where a file is needed"
                    : "not a file on a disk; save it as one";
            throw new InputException(file + ": " + (Files.exists(file) ? found : "no such file"));
        }
    }

    static boolean startsWith(Path file, int... signature) throws IOException {
        try (InputStream bytes = Files.newInputStream(file)) {
            for (int each : signature) {
                if (bytes.read() != each) {
                    return false;
                }
            }
            return true;
        }
    }

    static boolean isGzip(Path file) throws IOException {
        return startsWith(file, 0x1f, 0x8b);
    }

    static InputStream open(Path file) throws IOException {
        if (!isGzip(file)) {
            return Files.newInputStream(file);
        }
        BoundedInputStream packed = BoundedInputStream.builder().setPath(file).get();
        try {
            return new ProxyInputStream(new GZIPInputStream(packed, BUFFER)) {
                private long unpacked;

                @Override
                protected void afterRead(int count) {
                    unpacked += count;
                    if (unpacked > FREE_EXPANSION + MOST_EXPANSION * packed.getCount()) {
                        throw new InputException(
                                file + ": unpacks to more than the limit, 256 MB plus 200 times its size;"
                                        + " if it is real data, unpack it first");
                    }
                }
            };
        } catch (IOException e) {
            packed.close();
            throw e;
        }
    }

    /** How many lines a file has, counting no further than need be to pass the most. */
    static long countLines(Path file, long most) throws IOException {
        long feeds = 0;
        long returns = 0;
        byte[] buffer = new byte[BUFFER];
        try (InputStream bytes = open(file)) {
            for (int count; Math.max(feeds, returns) <= most && (count = bytes.read(buffer)) > 0; ) {
                feeds += occurrences(buffer, count, '\n');
                returns += feeds > 0 ? 0 : occurrences(buffer, count, '\r');
            }
        }
        return Math.max(feeds, returns);
    }

    private static int occurrences(byte[] buffer, int count, int wanted) {
        int found = 0;
        for (int i = 0; i < count; i++) {
            // 1 where the byte is the wanted one, without a branch, so that the loop is vectorised.
            found += (((buffer[i] & 0xff) ^ wanted) - 1) >>> 31;
        }
        return found;
    }
}
