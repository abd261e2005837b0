package org.roamkit.table;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.ProxyInputStream;
import org.roamkit.InputException;

/**
 * Zip files as folders. A file within one has a path that runs through it, as in {@code results.zip/p1/data.txt}, so
 * that messages name it. Nothing is unpacked to the disk.
 */
public final class Zips {
    public static final int MOST_FILES = 100_000;

    /** JATOS calls its zip files of results .jrzip. */
    private static final Pattern NAME = Pattern.compile("(?is).*\\.(jr)?zip");

    private Zips() {}

    public static boolean isZip(Path path) {
        return NAME.matcher(String.valueOf(path.getFileName())).matches() && Files.isRegularFile(path);
    }

    /** The zip file that a file is in, if it is in one. */
    public static Optional<Path> around(Path file) {
        for (Path above = file.getParent(); above != null; above = above.getParent()) {
            if (isZip(above)) {
                return Optional.of(above);
            }
        }
        return Optional.empty();
    }

    /** These files as the disk has them: each itself, or else its zip file, once. */
    public static List<Path> onDisk(List<Path> files) {
        return files.stream().map(file -> around(file).orElse(file)).distinct().toList();
    }

    /** Every file in a zip file, at any depth. */
    public static List<Path> filesIn(Path zip) {
        try (ZipFile open = open(zip)) {
            if (open.size() > MOST_FILES) {
                throw new InputException(zip + ": past the limit of 100,000 files; unpack it, and name those to read");
            }
            long left = Bytes.mostUnpacked(zip);
            List<Path> files = new ArrayList<>();
            for (ZipEntry entry : open.stream().toList()) {
                left -= entry.getSize();
                if (left < 0) {
                    throw Bytes.unpacksTooFar(zip);
                }
                String name = entry.getName().replace('\\', '/');
                Path inner = Path.of(name);
                if (inner.isAbsolute() || inner.normalize().startsWith("..")) {
                    throw new ZipException(name + " is outside the zip file");
                }
                if (!name.endsWith("/")) {
                    files.add(zip.resolve(inner.normalize()));
                }
            }
            if (new HashSet<>(files).size() < files.size()) {
                throw new InputException(zip + ": holds two files of one name; unpack it, and rename one");
            }
            return files;
        } catch (IOException | InvalidPathException e) {
            throw new InputException(
                    zip + ": not a readable zip file: damaged, cut short, or locked with a password;"
                            + " copy it again, or unpack it",
                    e);
        }
    }

    /**
     * Keeps the zip files around these files open. Java then shares the list of what each holds among all who open it,
     * so reading n files takes time in proportion to n, and not to its square.
     */
    public static <T> T whileOpen(List<Path> files, Supplier<T> reading) {
        List<Closeable> held = new ArrayList<>();
        try {
            for (Path zip : onDisk(files)) {
                try {
                    if (isZip(zip)) {
                        held.add(open(zip));
                    }
                } catch (IOException e) {
                    throw Bytes.unreadable(zip, e);
                }
            }
            return reading.get();
        } finally {
            held.forEach(IOUtils::closeQuietly);
        }
    }

    static long packedSize(Path zip, Path file) throws IOException {
        try (ZipFile open = open(zip)) {
            return Math.min(entry(open, zip, file).getCompressedSize(), Files.size(zip));
        }
    }

    /** Java checks neither the size that a zip file declares for a file, nor its checksum. */
    static InputStream read(Path zip, Path file) throws IOException {
        ZipFile open = open(zip);
        try {
            ZipEntry entry = entry(open, zip, file);
            if (entry.getSize() > Bytes.mostUnpacked(zip)) {
                throw Bytes.unpacksTooFar(zip);
            }
            var checksum = new CRC32();
            return new ProxyInputStream(new CheckedInputStream(open.getInputStream(entry), checksum)) {
                private long left = entry.getSize();

                @Override
                protected void afterRead(int count) throws ZipException {
                    left -= Math.max(count, 0);
                    if (left < 0 || (count < 0 && checksum.getValue() != entry.getCrc())) {
                        throw new ZipException("not as the zip file declares");
                    }
                }

                @Override
                public void close() throws IOException {
                    open.close();
                }
            };
        } catch (IOException | RuntimeException e) {
            open.close();
            throw e;
        }
    }

    /** Some programs start each name with a dot, and some on Windows write backslashes. */
    private static ZipEntry entry(ZipFile open, Path zip, Path file) {
        String name = zip.relativize(file).toString().replace('\\', '/');
        return Stream.of(name, "./" + name, name.replace('/', '\\'))
                .flatMap(each -> Stream.ofNullable(open.getEntry(each)))
                .findFirst()
                .orElseThrow(() -> new InputException(file + ": no such file"));
    }

    /** The format's own encoding, for the names that are not marked as UTF-8. */
    private static ZipFile open(Path zip) throws IOException {
        return new ZipFile(zip.toFile(), Charset.forName("IBM437"));
    }
}
