package org.roamkit.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.BitSet;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.codec.net.URLCodec;

/** A file that is held inside its link, so that the link works when the page is sent alone. */
record Download(String label, String name, String dataUri) {
    /** What needs no escape in a data URI or in an attribute. */
    private static final BitSet UNESCAPED = new BitSet();

    static {
        IntStream.range(0, 128)
                .filter(c -> Character.isLetterOrDigit(c) || " -.,:;=/()_".indexOf(c) >= 0)
                .forEach(UNESCAPED::set);
    }

    static Download ofLatex(String name, String latex) {
        return new Download("LaTeX", name + ".tex", uriOf("application/x-tex", latex));
    }

    static Download ofSvg(String name, String svg) {
        return new Download("SVG", name + ".svg", uriOf("image/svg+xml", svg));
    }

    /** A tenth of the size, in a form that drawing programs open as it is. */
    static Download ofCompressedSvg(String name, String svg) {
        var bytes = new ByteArrayOutputStream();
        try (var zipped = new GZIPOutputStream(bytes)) {
            zipped.write(svg.getBytes(UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return new Download(
                "SVG, compressed",
                name + ".svgz",
                "data:application/octet-stream;base64," + Base64.getEncoder().encodeToString(bytes.toByteArray()));
    }

    private static String uriOf(String type, String text) {
        return "data:" + type + ";charset=utf-8,"
                + new String(URLCodec.encodeUrl(UNESCAPED, text.getBytes(UTF_8)), UTF_8).replace('+', ' ');
    }
}
