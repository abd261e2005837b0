package org.roamkit.table;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.commons.io.input.ProxyInputStream;
import org.roamkit.InputException;
import org.roamkit.Message;
import org.roamkit.Setting;

/** A file's bytes, from the disk or from a zip file, unpacked if it is gzip. */
final class Bytes {
    private static final int BUFFER = 1 << 16;
    private static final long FREE_EXPANSION = 256L << 20;

    /** Each file of a zip file gets little for free, or many small ones would add up to no limit. */
    private static final long FREE_WITHIN_A_ZIP = 1L << 20;

    private static final int HEAD = 300;
    private static final int MOST_EXPANSION = 200;

    private Bytes() {}

    static void requireFile(Path file) {
        if (!Files.isRegularFile(file) && Zips.around(file).isEmpty()) {
            String found = Files.isDirectory(file)
                    ? "a folder, where a file is needed"
                    : "not a file on a disk; save it as one";
            throw new InputException(file + ": " + (Files.exists(file) ? found : "no such file"));
        }
    }

    /** The first bytes, as a character each, by which to tell the format. */
    static String head(Path file) throws IOException {
        try (InputStream bytes = open(file)) {
            return new String(bytes.readNBytes(HEAD), ISO_8859_1);
        }
    }

    /** The most that a file may unpack to. */
    static long mostUnpacked(Path file) throws IOException {
        Optional<Path> zip = Zips.around(file);
        return zip.isPresent()
                ? FREE_WITHIN_A_ZIP + MOST_EXPANSION * Zips.packedSize(zip.get(), file)
                : FREE_EXPANSION + MOST_EXPANSION * Files.size(file);
    }

    static InputException unpacksTooFar(Path file) {
        return new InputException(
                file + ": unpacks to more than the limit, " + (Zips.around(file).isPresent() ? 1 : 256)
                        + " MB plus 200 times its size; if it is real data, unpack it first");
    }

    static InputException unreadable(Path file, IOException cause) {
        Object why = switch (cause) {
            case CharacterCodingException _ ->
                Message.of(
                        "not text in a known encoding; save it as CSV in UTF-8 or name its own, as in ",
                        Setting.ENCODING.to("UTF-16LE"));
            case EOFException _, ZipException _ -> "the zip or gzip file is damaged or cut short; copy it again";
            default -> "cannot be read; check its permissions, and that no other program has locked it";
        };
        return new InputException(Message.of(file + ": ", why), cause);
    }

    static InputStream open(Path file) throws IOException {
        Optional<Path> zip = Zips.around(file);
        var stored =
                new PushbackInputStream(zip.isPresent() ? Zips.read(zip.get(), file) : Files.newInputStream(file), 2);
        try {
            byte[] start = stored.readNBytes(2);
            stored.unread(start);
            return Arrays.equals(start, new byte[] {0x1f, (byte) 0x8b}) ? gunzipped(file, stored) : stored;
        } catch (IOException e) {
            stored.close();
            throw e;
        }
    }

    /** The limit goes by what has been read so far, so that a large file is refused as soon as a small one. */
    private static InputStream gunzipped(Path file, InputStream stored) throws IOException {
        long most = mostUnpacked(file);
        BoundedInputStream packed =
                BoundedInputStream.builder().setInputStream(stored).get();
        return new ProxyInputStream(new GZIPInputStream(packed, BUFFER)) {
            private long unpacked;

            @Override
            protected void afterRead(int count) {
                unpacked += count;
                if (unpacked > Math.min(most, FREE_EXPANSION + MOST_EXPANSION * packed.getCount())) {
                    throw unpacksTooFar(file);
                }
            }
        };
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
