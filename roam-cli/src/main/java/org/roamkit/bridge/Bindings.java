package org.roamkit.bridge;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.commons.text.WordUtils;
import org.roamkit.Prose;
import org.roamkit.bridge.Argument.Kind;

/** Writes the functions of the R and Python packages, with their types and help, from the commands' declarations. */
public final class Bindings {
    private static final String ORIGIN = "Written by scripts/bindings from the commands' own options. Do not edit.";
    private static final String PROGRESS = "Show how far a long run has come.";
    private static final int WIDTH = 100;

    private Bindings() {}

    public static void write(Bridge.Commands commands, Path checkout) throws IOException {
        Files.writeString(
                checkout.resolve("python/roamkit/_commands.py"),
                """
                # %s
                \"""One function for each of Roam's commands.\"""

                from typing import Literal

                from ._call import call
                from ._result import Result
                from ._types import Data, Folder, Models, Pairs, Several
                """.formatted(ORIGIN) + functions(commands, Language.PYTHON, Bindings::python));
        Files.writeString(
                checkout.resolve("r/R/commands.R"),
                "# " + ORIGIN + "\n" + functions(commands, Language.R, Bindings::r));
    }

    private static String functions(Bridge.Commands commands, Language language, Function<Signature, String> source) {
        return Signature.COMMANDS.stream()
                .map(command -> source.apply(Signature.of(language, commands.spec(command))))
                .collect(Collectors.joining());
    }

    private static String python(Signature function) {
        var parameters = new StringBuilder();
        var help = new StringBuilder();
        boolean isByName = false;
        for (Argument each : function.arguments()) {
            String name = Language.PYTHON.argument(each.name());
            if (each.isOption() && !each.name().equals("stimuli") && !isByName) {
                parameters.append("    *,\n");
                isByName = true;
            }
            String absent = each.kind() == Kind.SWITCH ? " = False" : each.isRequired() ? "" : " | None = None";
            parameters.append("    %s: %s%s,\n".formatted(name, pythonType(each), absent));
            help.append(wrapped(name + ": " + function.reworded(each.description()), " ".repeat(8), " ".repeat(12)));
        }
        return """


                def %s(
                %s    progress: bool = True,
                ) -> Result:
                    \"""%s

                    Args:
                %s        progress: %s

                    Returns:
                        The tables as data frames, with the verdict and any report.

                    Raises:
                        InputError: If the data or an argument cannot be used. It says why.
                    \"""
                    return call("%1$s", locals())
                """.formatted(function.command(), parameters, function.purpose(), help, PROGRESS);
    }

    private static String pythonType(Argument argument) {
        String one = switch (argument.kind()) {
            case SWITCH -> "bool";
            case INTEGER -> "int";
            case NUMBER -> "float";
            case TEXT ->
                argument.choices().isEmpty()
                        ? argument.takesSeveral() ? "str | float" : "str"
                        : argument.choices().stream()
                                .map(Prose::quote)
                                .collect(Collectors.joining(", ", "Literal[", "]"));
            case PAIRS -> "Pairs";
            case MODEL -> "Models";
            case DATA -> "Data";
            case FOLDER -> "Folder";
        };
        boolean isPlain = EnumSet.of(Kind.INTEGER, Kind.NUMBER, Kind.TEXT).contains(argument.kind());
        return isPlain && argument.takesSeveral() ? "Several[" + one + "]" : one;
    }

    private static String r(Signature function) {
        var parameters = new StringBuilder();
        var help = new StringBuilder();
        for (Argument each : function.arguments()) {
            String name = Language.R.argument(each.name());
            parameters.append("    %s = %s,\n".formatted(name, each.kind() == Kind.SWITCH ? "FALSE" : "NULL"));
            // R's help is Markdown, in which these would make links and italics.
            String words = function.reworded(each.description()).replaceAll("[\\[\\]*]", "\\\\$0");
            help.append(wrapped("@param " + name + " " + words, "#' ", "#'   "));
        }
        return """

                #' %s
                #'
                %s#' @param progress %s
                #' @return A [roam_result]: the tables as data frames, with the verdict and any report.
                #' @example examples/%s.R
                #' @export
                %s <- function(
                %s    progress = TRUE) {
                  call_roam("%4$s", as.list(environment()))
                }
                """.formatted(
                        function.purpose().replaceFirst("\\.$", ""),
                        help,
                        PROGRESS,
                        function.command(),
                        Language.R.function(function.command()),
                        parameters);
    }

    private static String wrapped(String text, String firstIndent, String indent) {
        return firstIndent + WordUtils.wrap(text, WIDTH - indent.length(), "\n" + indent, false) + "\n";
    }
}
