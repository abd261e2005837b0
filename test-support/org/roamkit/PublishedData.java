package org.roamkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;

/** Other people's data, which is not ours to redistribute. A test that needs it is skipped where it is absent. */
public final class PublishedData {
    private PublishedData() {}

    public static Path path(String name) {
        Path folder = Path.of(System.getProperty("roam.data", "absent")).normalize();
        assumeTrue(Files.isDirectory(folder), () -> "no published data at " + folder + "; set -Droam.data=FOLDER");
        Path path = folder.resolve(name);
        // Not a skip: Surefire does not report one that happens while a test's arguments are made.
        assertThat(path).exists();
        return path;
    }
}
