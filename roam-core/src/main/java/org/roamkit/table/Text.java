package org.roamkit.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.Set;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BoundedInputStream;
import org.mozilla.universalchardet.UniversalDetector;

/** A file as characters. Bytes that its encoding does not allow are an error, never replaced. */
record Text(Path file, Charset charset) {
    /** Besides UTF-8. Among a table's few letters the library's other guesses are often wrong, even of valid UTF-8. */
    private static final Set<String> DETECTABLE =
            Set.of("UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE", "WINDOWS-1252");

    private static final int BYTES_TO_DETECT = 8 << 20;
    private static final int SAMPLE = 1 << 17;

    /** The encoding is detected if it is empty. */
    static Text of(Path file, String encoding) throws IOException {
        if (!encoding.isEmpty()) {
            return new Text(file, Charset.forName(encoding));
        }
        try (InputStream head = BoundedInputStream.builder()
                .setInputStream(Bytes.open(file))
                .setMaxCount(BYTES_TO_DETECT)
                .get()) {
            String detected = String.valueOf(UniversalDetector.detectCharset(head));
            return new Text(file, DETECTABLE.contains(detected) ? Charset.forName(detected) : UTF_8);
        }
    }

    Reader open() throws IOException {
        var reader = new BufferedReader(new InputStreamReader(Bytes.open(file), charset.newDecoder()));
        try {
            reader.mark(1);
            if (reader.read() != '\ufeff') {
                reader.reset();
            }
            return reader;
        } catch (IOException e) {
            reader.close();
            throw e;
        }
    }

    /** The start of the text, from which to tell its format. */
    String sample() throws IOException {
        char[] head = new char[SAMPLE];
        try (Reader reader = open()) {
            return new String(head, 0, IOUtils.read(reader, head));
        }
    }

    /** Images, and UTF-16 that lacks its byte-order mark, are full of control characters. */
    static boolean isBinary(String sample) {
        int length = Math.min(sample.length(), 1000);
        int controls = 0;
        for (int i = 0; i < length; i++) {
            controls += sample.charAt(i) < '\t' ? 1 : 0;
        }
        return controls > 2 + length / 20;
    }

    static boolean isJson(String sample) {
        String start = sample.stripLeading();
        if (!start.startsWith("[") && !start.startsWith("{")) {
            return false;
        }
        String rest = start.substring(1).stripLeading();
        return rest.isEmpty() || "{}[]\"".indexOf(rest.charAt(0)) >= 0;
    }
}
