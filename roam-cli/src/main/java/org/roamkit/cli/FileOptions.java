package org.roamkit.cli;

import org.roamkit.table.ReadOptions;

/** The options of every command that reads a table. */
final class FileOptions {
    @picocli.CommandLine.Spec
    picocli.CommandLine.Model.CommandSpec command;

    ReadOptions readOptions() {
        return ReadOptions.DETECT;
    }
}
