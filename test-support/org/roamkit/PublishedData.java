package org.roamkit;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;

/** Other people's data, which is not ours to redistribute. A test that needs it is skipped where it is absent. */
public final class PublishedData {
    private PublishedData() {}

    public static Path path(String name) {
        Path path = Path.of(System.getProperty("roam.data", "absent"), name).normalize();
        assumeTrue(Files.exists(path), () -> "no published data at " + path + "; set -Droam.data=FOLDER");
        return path;
    }
}
