package org.roamkit.bridge;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.roamkit.Wording;
import org.roamkit.bridge.Argument.Kind;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;

/**
 * A command as a function in R or Python. All of it follows from the command's own declarations, so a new option needs
 * no code here.
 *
 * @param arguments those that the command takes by position come first
 * @param flags every flag of the command, with its dashes
 */
record Signature(Language language, String command, String purpose, List<Argument> arguments, Set<String> flags) {
    /** The others run a server, or make no tables. */
    static final List<String> COMMANDS = List.of(
            "fit", "learn", "population", "predict", "simulate", "recover", "scale", "hmax", "stimuli", "check");

    /** Saved fits hold no functions, so predict is given them in an argument that the command lacks. */
    static final Argument OWN_MODELS = new Argument(
            "models",
            Kind.MODEL,
            true,
            false,
            true,
            List.of(),
            "Your own models, if the fits are in a folder and include any. A result remembers its own.");

    private static final Argument STIMULI = new Argument(
            "stimuli",
            Kind.DATA,
            false,
            false,
            false,
            List.of(),
            "A table with a row for each stimulus: its id, category and features. Leave it out if each trial has its own features.");

    /** The options that work otherwise from a script. */
    private static final Map<String, String> OWN_HELP = Map.of(
            "out", "A folder to write the results and the report into, as the command does (default: none).",
            "spark", "Not available here: only the command can use a Spark cluster.");

    /** A user's own text, which stays as it is; or a flag; or a command. */
    private static final Pattern SPELT_FOR_A_SHELL =
            Pattern.compile("\"[^\"\\n]*\"|'?(?<![\\w-])(?<flag>--[a-z][a-z-]*)'?|\\broam (?<command>"
                    + String.join("|", COMMANDS) + ")\\b");

    static Signature of(Language language, CommandSpec spec) {
        List<Argument> arguments = new ArrayList<>(byPosition(spec));
        spec.options().stream()
                .filter(option -> !option.usageHelp())
                .map(option -> Argument.of(option.longestName().substring(2), option))
                .map(each -> each.described(OWN_HELP.getOrDefault(each.name(), each.description())))
                .forEach(arguments::add);
        if (spec.name().equals("predict")) {
            arguments.add(OWN_MODELS);
        }
        return new Signature(
                language,
                spec.name(),
                spec.usageMessage().description()[0],
                arguments,
                spec.optionsMap().keySet());
    }

    private static List<Argument> byPosition(CommandSpec spec) {
        ArgSpec first = spec.positionalParameters().getFirst();
        String label = first.paramLabel().toLowerCase(Locale.ROOT);
        if (!label.equals("study")) {
            Argument data = Argument.of(label.equals("file") ? "data" : label, first);
            return List.of(data.described(data.description()
                    + (label.equals("results") ? " Or the result itself." : " A table may be a data frame.")));
        }
        // The commands that simulate have an option called trials, and take a design as well.
        boolean simulates = spec.findOption("--trials") != null;
        return List.of(
                Argument.of(simulates ? "study" : "trials", first)
                        .optional()
                        .described(
                                "A data frame with a row for each trial, the path of a study's folder or files, or a simulated result"
                                        + (simulates ? "; or a design file, or the name of a built-in design." : ".")),
                STIMULI);
    }

    boolean has(String name) {
        return arguments.stream().anyMatch(each -> each.name().equals(name));
    }

    /** Names a setting as an argument. */
    Wording wording() {
        return mention -> name(mention.setting().label().replace('_', '-'), mention.key(), mention.values());
    }

    String name(String option, String key, List<String> values) {
        boolean isSwitch =
                arguments.stream().anyMatch(each -> each.name().equals(option) && each.kind() == Kind.SWITCH);
        return "`" + (isSwitch ? language.switchingOn(option) : language.giving(option, key, values)) + "`";
    }

    /** Text that was written for the command line, such as an option's help, in the script's own names. */
    String reworded(String text) {
        return SPELT_FOR_A_SHELL.matcher(text).replaceAll(found -> {
            String flag = found.group("flag");
            if (flag != null && flags.contains(flag)) {
                return name(flag.substring(2), "", List.of());
            }
            String other = found.group("command");
            return other != null ? language.function(other) + "()" : Matcher.quoteReplacement(found.group());
        });
    }
}
