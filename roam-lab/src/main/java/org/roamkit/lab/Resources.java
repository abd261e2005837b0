package org.roamkit.lab;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Objects;

/** The files that travel in this package's jar. */
final class Resources {
    private Resources() {}

    static boolean has(String name) {
        return Resources.class.getResource(name) != null;
    }

    static String text(String name) {
        try (InputStream bytes = Objects.requireNonNull(Resources.class.getResourceAsStream(name), name)) {
            return new String(bytes.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
