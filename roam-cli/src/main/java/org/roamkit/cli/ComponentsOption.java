package org.roamkit.cli;

import picocli.CommandLine.Option;

/** The option of every command that fits models to features. */
final class ComponentsOption {
    @Option(
            names = "--components",
            paramLabel = "N",
            description = "Replace the features, or a space's dimensions, by their first N principal components.")
    private int count;

    int count() {
        return count;
    }
}
