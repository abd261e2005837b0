package org.roamkit.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.roamkit.table.ReadOptions;
import picocli.CommandLine.Option;

/** The options of every command that reads a table. Each is needed only where a message asks for it. */
final class FileOptions {
    @Option(
            names = "--encoding",
            paramLabel = "NAME",
            description = "Of text files, such as windows-1252 (default: detected).")
    private String encoding = "";

    @Option(
            names = "--separator",
            paramLabel = "MARK",
            description = "comma, semicolon, tab or space (default: detected).")
    private String separator = "";

    @Option(names = "--decimal", paramLabel = "MARK", description = "point or comma (default: detected).")
    private String decimal = "";

    @Option(
            names = "--sheet",
            paramLabel = "NAME",
            description = "Which sheet of a workbook, or variable of a MAT-file, to read.")
    private String sheet = "";

    @Option(
            names = "--header-line",
            paramLabel = "N",
            description = "The line that names the columns (default: detected).")
    private int headerLine;

    @Option(
            names = "--names",
            split = ",",
            paramLabel = "NAME",
            description = "The columns of a file that has no header.")
    private List<String> names = new ArrayList<>();

    /** {@link SavedOptions} acts on it before the command runs. */
    @Option(
            names = SavedOptions.OPTION,
            paramLabel = "FILE",
            description = "A file of reading options, or none (default: roam.toml in the data's folder).")
    private String saved = "";

    Optional<Path> savedOptions() {
        return Optional.of(saved)
                .filter(name -> !name.isEmpty() && !name.equals(SavedOptions.NONE))
                .map(Path::of);
    }

    ReadOptions readOptions() {
        return new ReadOptions(encoding, separator, decimal, sheet, headerLine, names);
    }
}
