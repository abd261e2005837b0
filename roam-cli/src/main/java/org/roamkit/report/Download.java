package org.roamkit.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.zip.GZIPOutputStream;

/** A file that is held inside its link, so that the link works when the page is sent alone. */
record Download(String label, String name, String dataUri) {

    static Download ofLatex(String name, String latex) {
        return new Download("LaTeX", name + ".tex", uriOf("application/x-tex", latex.getBytes(UTF_8)));
    }

    static Download ofSvg(String name, String svg) {
        return new Download("SVG", name + ".svg", uriOf("image/svg+xml", svg.getBytes(UTF_8)));
    }

    /** A tenth of the size, in a form that drawing programs open as it is. */
    static Download ofCompressedSvg(String name, String svg) {
        var bytes = new ByteArrayOutputStream();
        try (var zipped = new GZIPOutputStream(bytes)) {
            zipped.write(svg.getBytes(UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return new Download("SVG, compressed", name + ".svgz", uriOf("application/octet-stream", bytes.toByteArray()));
    }

    static String uriOf(String type, byte[] bytes) {
        return "data:" + type + ";base64," + Base64.getEncoder().encodeToString(bytes);
    }
}
