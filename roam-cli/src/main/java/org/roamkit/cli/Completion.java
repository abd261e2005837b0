package org.roamkit.cli;

import picocli.AutoComplete;

/** Prints the script that completes commands and options in bash and zsh, for the release archives. */
final class Completion {
    private Completion() {}

    public static void main(String[] args) {
        System.out.print(AutoComplete.bash("roam", Roam.commandLine()));
    }
}
