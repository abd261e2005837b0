package org.roamkit.lab;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.roamkit.io.ImageFile;

/** A stimulus as the browser receives it. */
record Picture(String mediaType, byte[] bytes) {
    private static final byte PNG_FIRST_BYTE = (byte) 0x89;

    static Picture ofSvg(String svg) {
        return new Picture("image/svg+xml", svg.getBytes(StandardCharsets.UTF_8));
    }

    /** It is decoded once here, so that the experimenter hears of a damaged file, and no participant is shown half of one. */
    static Picture read(Path file) {
        ImageFile.read(file, 1);
        try {
            byte[] bytes = Files.readAllBytes(file);
            return new Picture(bytes[0] == PNG_FIRST_BYTE ? "image/png" : "image/jpeg", bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
