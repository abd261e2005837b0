package org.roamkit.workflow;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.roamkit.io.OutputFolder;

/** One step's results, with a run.json of their own, inside a larger run. They appear when that run commits. */
final class Subfolder {
    private static final String RUN = "run.json";

    private Subfolder() {}

    /** The step must commit the folder that it is given. Its files can be read there until the parent commits. */
    static <T> T write(OutputFolder parent, String name, Function<OutputFolder, T> step) {
        Path staged = Objects.requireNonNull(parent.file(name + "/" + RUN).getParent());
        T result;
        try (var folder = new OutputFolder(staged)) {
            result = step.apply(folder);
        }
        try (Stream<Path> files = Files.walk(staged)) {
            List<String> written = files.filter(Files::isRegularFile)
                    .map(file -> staged.relativize(file)
                            .toString()
                            .replace(staged.getFileSystem().getSeparator(), "/"))
                    .filter(file -> !file.equals(RUN))
                    .toList();
            written.forEach(file -> parent.file(name + "/" + file));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return result;
    }
}
