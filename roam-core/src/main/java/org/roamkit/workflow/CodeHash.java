package org.roamkit.workflow;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.CodeSource;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.roamkit.results.Provenance;

/** Tells one build of some code from another. */
final class CodeHash {
    private static final ClassValue<List<String>> KNOWN = new ClassValue<>() {
        @Override
        protected List<String> computeValue(Class<?> type) {
            // Code that is in no file, as in jshell, matches nothing from another run.
            return location(type)
                    .map(place -> ofFiles(type, place))
                    .orElseGet(() -> List.of(UUID.randomUUID().toString()));
        }
    };

    private CodeHash() {}

    /** The hash of the jar that a class came from, whose pom names its dependencies' versions; or of each file of code. */
    static List<String> of(Class<?> type) {
        return KNOWN.get(type);
    }

    private static Optional<Path> location(Class<?> type) {
        return Optional.ofNullable(type.getProtectionDomain().getCodeSource())
                .map(CodeSource::getLocation)
                .filter(url -> url.getProtocol().equals("file"))
                .map(url -> Path.of(URI.create(url.toString())));
    }

    private static List<String> ofFiles(Class<?> type, Path location) {
        // A program that runs from its source may use the sources beside it.
        boolean isSource = location.toString().endsWith(".java");
        if (!isSource && Files.isRegularFile(location)) {
            return List.of(Provenance.sha256(location));
        }
        // The folder may be someone's home, with results in it, so only code in it and in the class's top package
        // counts.
        Path root = isSource ? requireNonNull(location.getParent()) : location;
        Path top = root.resolve(type.getName().replaceFirst("\\..*", ""));
        try (Stream<Path> beside = Files.list(root);
                Stream<Path> below = Files.isDirectory(top) ? Files.walk(top) : Stream.empty()) {
            return Stream.concat(beside, below)
                    .filter(file -> file.toString().endsWith(isSource ? ".java" : ".class"))
                    .sorted()
                    .map(Provenance::sha256)
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
