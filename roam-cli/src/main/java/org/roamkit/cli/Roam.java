package org.roamkit.cli;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.roamkit.InputException;
import org.roamkit.Prose;
import org.roamkit.Version;
import org.roamkit.bridge.Caller;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.UnmatchedArgumentException;

/** The {@code roam} command: finds the subcommand, runs it, and turns failures into messages and exit codes. */
public final class Roam {
    private static final int FAILED = 1;
    private static final int BAD_INPUT = 2;

    private static final List<Class<?>> COMMANDS = List.of(
            FitCommand.class,
            LearnCommand.class,
            PopulationCommand.class,
            CheckCommand.class,
            PredictCommand.class,
            ModelsCommand.class,
            RecoverCommand.class,
            StimuliCommand.class,
            SimulateCommand.class,
            HmaxCommand.class,
            ScaleCommand.class,
            ServeCommand.class,
            ExportCommand.class,
            EraseCommand.class,
            ReproduceCommand.class);

    private static final ScopedValue<Caller> CALLER = ScopedValue.newInstance();

    private Roam() {}

    /** Whoever is running the command on this thread. */
    static Caller caller() {
        return CALLER.orElse(new Terminal());
    }

    static int runFor(Caller caller, PrintWriter out, PrintWriter err, String... args) {
        return ScopedValue.where(CALLER, caller).call(() -> run(out, err, args));
    }

    static CommandSpec spec(String command) {
        return commandLine(List.of(find(command)))
                .getSubcommands()
                .values()
                .iterator()
                .next()
                .getCommandSpec();
    }

    public static void main(String[] args) {
        var out = new PrintWriter(System.out, true, System.out.charset());
        var err = new PrintWriter(System.err, true, System.err.charset());
        System.exit(run(out, err, args));
    }

    /** Runs one command and returns its exit code: 0, 2 for bad usage or input, and 1 otherwise. */
    public static int run(PrintWriter out, PrintWriter err, String... args) {
        try {
            String name = args.length == 0 ? "--help" : args[0];
            switch (name) {
                case "--version", "-V" -> out.println("roam " + Version.number());
                case "bridge" -> ForPackages.serve(args[args.length - 1]);
                case "--help", "-h", "help" -> {
                    if (args.length > 1 && !List.of("--help", "-h", "help").contains(args[1])) {
                        return run(out, err, args[1], "--help");
                    }
                    printOverview(out);
                }
                default -> {
                    return execute(
                            commandLine(List.of(find(name)))
                                    .setOut(new PrintWriter(new PlainText(out), true))
                                    .setErr(err),
                            args);
                }
            }
            return 0;
        } catch (InputException e) {
            return explain(e, err);
        } catch (OutOfMemoryError e) {
            err.println("roam: out of memory; allow more with, for example, ROAM_JAVA_OPTS=-Xmx8g");
            return FAILED;
        } finally {
            out.flush();
            err.flush();
        }
    }

    /** Every command with its options, from which the shell's completion script is made. */
    static CommandLine commandLine() {
        return commandLine(COMMANDS);
    }

    /** Reading a command's options takes picocli some time, so a run reads only those of the command that it names. */
    private static CommandLine commandLine(List<Class<?>> commands) {
        // It would otherwise open every jar in search of Groovy.
        System.setProperty("picocli.disable.closures", "true");
        var roam = new CommandLine(CommandSpec.create().name("roam"));
        for (Class<?> each : commands) {
            var command = new CommandLine(each);
            CommandSpec spec = command.getCommandSpec();
            spec.addOption(OptionSpec.builder("-h", "--help")
                    .usageHelp(true)
                    .description("Show this help.")
                    .build());
            spec.usageMessage()
                    .sortOptions(false)
                    .abbreviateSynopsis(true)
                    .width(100)
                    .longOptionsMaxWidth(28);
            roam.addSubcommand(command);
        }
        return roam.setCaseInsensitiveEnumValuesAllowed(true).setExpandAtFiles(false);
    }

    private static int execute(CommandLine roam, String[] args) {
        return roam.setParameterExceptionHandler((error, _) -> explain(error))
                .setExecutionExceptionHandler((error, command, _) -> explain(error, command.getErr()))
                .setExecutionStrategy(Roam::withSavedOptions)
                .execute(args);
    }

    /** Runs the command or, if the data's folder keeps options that it lacks, starts again with those added. */
    private static int withSavedOptions(ParseResult typed) {
        ParseResult command = requireNonNull(typed.subcommand());
        CommandLine roam = typed.commandSpec().commandLine();
        var saved = new SavedOptions(command);
        List<String> args = new ArrayList<>(typed.originalArgs());
        try {
            List<String> words = command.isUsageHelpRequested() ? List.of() : saved.words();
            if (words.isEmpty()) {
                return new CommandLine.RunLast().execute(typed);
            }
            caller().note(List.of(saved.note(words)), roam.getOut());
            args.addAll(args.contains("--") ? args.indexOf("--") : args.size(), words);
        } catch (InputException e) {
            return explain(e, roam.getErr());
        }
        return roam.setExecutionStrategy(new CommandLine.RunLast()).execute(args.toArray(String[]::new));
    }

    private static int explain(ParameterException error) {
        CommandSpec command = error.getCommandLine().getCommandSpec();
        String message = error.getMessage();
        if (error instanceof UnmatchedArgumentException unmatched && unmatched.isUnknownOption()) {
            String typed = unmatched.getUnmatched().getFirst().split("=", 2)[0];
            message = "no option " + typed + "; "
                    + Prose.suggest(typed, command.optionsMap().keySet());
        } else if (error.getCause() instanceof InputException cause) {
            message = cause.message().in(caller().wording());
        }
        PrintWriter err = error.getCommandLine().getErr();
        err.println(PlainText.of(command.qualifiedName() + ": " + message));
        if (caller().typesCommands()) {
            err.println("See " + command.qualifiedName() + " --help.");
        }
        return BAD_INPUT;
    }

    private static int explain(Exception error, PrintWriter err) {
        switch (error) {
            case InputException bad -> {
                err.println(PlainText.of(bad.message().in(caller().wording())));
                return BAD_INPUT;
            }
            case UncheckedIOException io -> {
                // A subclass's name is often the whole reason, as in AccessDeniedException.
                IOException cause = Objects.requireNonNull(io.getCause());
                err.println("roam: " + (cause.getClass() == IOException.class ? cause.getMessage() : cause));
            }
            default -> {
                err.println("roam: this is a fault in Roam, not in your data. Please report it with what follows.");
                error.printStackTrace(err);
            }
        }
        return FAILED;
    }

    private static Class<?> find(String name) {
        List<String> names = COMMANDS.stream().map(each -> about(each).name()).toList();
        if (!names.contains(name)) {
            throw new InputException("roam: no command " + Prose.quote(name) + "; " + Prose.suggest(name, names));
        }
        return COMMANDS.get(names.indexOf(name));
    }

    private static void printOverview(PrintWriter out) {
        out.println("Roam fits and compares models of visual categorization.\n\nUsage: roam COMMAND [OPTIONS]\n");
        for (Class<?> command : COMMANDS) {
            out.printf("  %-10s %s%n", about(command).name(), about(command).description()[0]);
        }
        out.println("\nExample:\n  roam fit examples/experiment2\n");
        out.println("roam COMMAND --help shows a command's options, with an example; roam --version, the version.");
    }

    private static Command about(Class<?> command) {
        return Objects.requireNonNull(command.getAnnotation(Command.class));
    }
}
