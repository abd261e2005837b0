package org.roamkit.io;

import java.io.ByteArrayOutputStream;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** What Java's JPEG decoder must be kept from, so that it gives the pixels as stored and complains only of damage. */
final class JpegBytes {
    private static final byte MARKER = (byte) 0xff;
    private static final byte PROFILE = (byte) 0xe2;
    private static final byte START_OF_PIXELS = (byte) 0xda;
    private static final byte END = (byte) 0xd9;
    private static final Pattern LEFT_OVER = Pattern.compile("(\\d{1,9}) extraneous bytes before marker 0xd9");

    private JpegBytes() {}

    /**
     * The file without its colour profile, which the decoder would apply, and without padding between the segments of
     * its header: the decoder gives only its first warning, so one about padding would hide one about damage.
     */
    static byte[] plain(byte[] file) {
        var kept = new ByteArrayOutputStream(file.length);
        kept.write(file, 0, 2);
        int at = 2;
        while (at + 4 <= file.length && !(file[at] == MARKER && file[at + 1] == START_OF_PIXELS)) {
            if (file[at] != MARKER || file[at + 1] == MARKER || file[at + 1] == 0) {
                at++;
                continue;
            }
            int stated = 2 + (Byte.toUnsignedInt(file[at + 2]) << 8 | Byte.toUnsignedInt(file[at + 3]));
            int length = Math.min(stated, file.length - at);
            if (file[at + 1] != PROFILE) {
                kept.write(file, at, length);
            }
            at += length;
        }
        kept.write(file, at, file.length - at);
        return kept.toByteArray();
    }

    /**
     * Whether a warning is only of padding after the last pixel. Damage can leave bytes over too, by ending the picture
     * early, but those are not one byte repeated.
     */
    static boolean isOfPadding(String warning, byte[] file) {
        Matcher leftOver = LEFT_OVER.matcher(warning);
        if (!leftOver.find()) {
            return false;
        }
        int count = Integer.parseInt(leftOver.group(1));
        return IntStream.range(count, file.length - 1)
                .filter(end -> file[end] == MARKER && file[end + 1] == END)
                .anyMatch(end ->
                        IntStream.range(end - count, end).allMatch(at -> file[at] == (count == 1 ? 0 : file[end - 1])));
    }
}
