package org.roamkit.table;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.glaforge.i18n.io.CharsetToolkit;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.StringWriter;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;

/** A file as characters. Bytes that its encoding does not allow are an error, never replaced. */
record Text(Path file, Charset charset) {

    private static final int BYTES_TO_DETECT = 8 << 20;

    /** The library passes over the last bytes that it is given, in case they are part of a character. */
    private static final int PASSED_OVER = 6;

    private static final int SAMPLE = 1 << 17;
    private static final Pattern COMMENTS = Pattern.compile("\\A(?:\\s++|(?:```|//|#).*+|/\\*(?s:.*?)\\*/)*+");

    /** The encoding is detected if it is empty. */
    static Text of(Path file, String encoding) throws IOException {
        if (!encoding.isEmpty()) {
            return new Text(file, Charset.forName(encoding));
        }
        try (InputStream bytes = Bytes.open(file)) {
            byte[] head = bytes.readNBytes(BYTES_TO_DETECT);
            var detector = new CharsetToolkit(
                    Arrays.copyOf(head, Math.min(head.length + PASSED_OVER, BYTES_TO_DETECT)),
                    Charset.forName("windows-1252"));
            detector.setEnforce8Bit(false);
            return new Text(file, detector.guessEncoding());
        }
    }

    /** ASCII is a part of UTF-8, and a long file's first accent may come after the bytes that were looked at. */
    Text {
        charset = charset.equals(US_ASCII) ? UTF_8 : charset;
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
        var head = new StringWriter();
        try (Reader reader = open()) {
            IOUtils.copyLarge(reader, head, 0, SAMPLE);
            return head.toString();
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

    /** What follows any comments, and the fence that opens a block of code in Markdown. */
    static String pastComments(String sample) {
        return COMMENTS.matcher(sample).replaceFirst("").stripLeading();
    }

    static boolean isJson(String sample) {
        String start = pastComments(sample);
        if (!start.startsWith("[") && !start.startsWith("{")) {
            return false;
        }
        String rest = start.substring(1).stripLeading();
        return rest.isEmpty() || "{}[]\"".indexOf(rest.charAt(0)) >= 0;
    }
}
