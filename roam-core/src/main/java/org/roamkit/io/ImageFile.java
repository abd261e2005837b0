package org.roamkit.io;

import java.awt.image.BufferedImage;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.stream.ImageInputStream;
import javax.imageio.stream.MemoryCacheImageInputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import org.roamkit.InputException;
import org.roamkit.Message;
import org.roamkit.Setting;

/** PNG and JPEG files. */
public final class ImageFile {
    public static final int LARGEST_SIDE = 4096;

    /** The first group is the name without its ending. */
    static final Pattern NAME = Pattern.compile("(?is)(.+)\\.(png|jpe?g)");

    private static final int PNG_SIGNATURE_BYTES = 8;
    private static final int PNG_END = 0x49454e44; // "IEND"

    private ImageFile() {}

    public static void writePng(BufferedImage image, Path file) {
        try (OutputStream bytes = Files.newOutputStream(file);
                var stream = new MemoryCacheImageOutputStream(bytes)) {
            ImageIO.write(image, "png", stream);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /**
     * Reads a grey or RGB image as it is stored, with no colour profile applied. One with a side too short or too long is
     * refused from its header.
     */
    public static BufferedImage read(Path file, int smallestSide) {
        try (InputStream bytes = new BufferedInputStream(Files.newInputStream(file));
                var stream = new MemoryCacheImageInputStream(bytes)) {
            ImageReader reader = readerFor(file, stream);
            try {
                reader.setInput(stream, true, true);
                checkSize(file, reader.getWidth(0), reader.getHeight(0), smallestSide);
                return reader.getFormatName().equalsIgnoreCase("png")
                        ? decodePng(file, reader)
                        : decodeJpeg(file, reader);
            } finally {
                reader.dispose();
            }
        } catch (NoSuchFileException e) {
            throw new InputException(file + ": no such image", e);
        } catch (InputException e) {
            throw e;
        } catch (IOException | RuntimeException e) {
            // The decoders meet some kinds of damage with unchecked exceptions.
            throw new InputException(file + ": cannot be read; it may be damaged or cut short, so save it again", e);
        }
    }

    private static ImageReader readerFor(Path file, ImageInputStream stream) throws IOException {
        for (Iterator<ImageReader> readers = ImageIO.getImageReaders(stream); readers.hasNext(); ) {
            ImageReader reader = readers.next();
            if (List.of("png", "jpeg").contains(reader.getFormatName().toLowerCase(Locale.ROOT))) {
                return reader;
            }
        }
        throw new InputException(file + ": not a PNG or JPEG image; save it as one, or take it out");
    }

    private static void checkSize(Path file, int width, int height, int smallestSide) {
        String size = file + ": " + width + " x " + height + " pixels";
        if (Math.max(width, height) > LARGEST_SIDE) {
            throw new InputException(size + " is past the limit of 4,096 on a side; save a smaller copy");
        }
        if (Math.min(width, height) < smallestSide) {
            throw new InputException(Message.of(
                    size + " is below the " + smallestSide + " on a side that HMAX needs; enlarge it with ",
                    Setting.SIZE));
        }
    }

    private static BufferedImage decodePng(Path file, ImageReader reader) throws IOException {
        checkChunks(file);
        return reader.read(0);
    }

    private static BufferedImage decodeJpeg(Path file, ImageReader reader) throws IOException {
        byte[] bytes = JpegBytes.plain(Files.readAllBytes(file));
        // The decoder only warns of missing or corrupt data, and fills in with grey.
        List<String> warnings = new ArrayList<>();
        reader.addIIOReadWarningListener((_, warning) -> warnings.add(warning));
        BufferedImage image;
        try (var stream = new MemoryCacheImageInputStream(new ByteArrayInputStream(bytes))) {
            reader.setInput(stream, true, true);
            image = reader.read(0);
        }
        warnings.removeIf(each -> JpegBytes.isOfPadding(each, bytes));
        if (warnings.stream().anyMatch(each -> each.matches("(?is).*(truncated|premature end|corrupt).*"))) {
            throw new IOException(warnings.toString());
        }
        if (image.getColorModel().getNumColorComponents() > 3) {
            throw new InputException(file + ": its colours are CMYK, which has no one grey; save it as RGB or grey");
        }
        return image;
    }

    /** The PNG decoder ignores checksums, and would turn a damaged file into a wrong picture. */
    private static void checkChunks(Path file) throws IOException {
        var checksum = new CRC32();
        try (var chunks = new DataInputStream(
                new CheckedInputStream(new BufferedInputStream(Files.newInputStream(file)), checksum))) {
            chunks.skipNBytes(PNG_SIGNATURE_BYTES);
            int type;
            do {
                long length = Integer.toUnsignedLong(chunks.readInt());
                checksum.reset();
                type = chunks.readInt();
                chunks.skipNBytes(length);
                if ((int) checksum.getValue() != chunks.readInt()) {
                    throw new IOException("a chunk's checksum is wrong");
                }
            } while (type != PNG_END);
        }
    }
}
