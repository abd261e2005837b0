package org.roamkit.cli;

import java.io.PrintWriter;
import java.util.stream.Collectors;
import org.roamkit.model.Families;
import org.roamkit.model.Family;
import org.roamkit.model.Option;
import org.roamkit.model.Parameter;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
        name = "models",
        description = "List the models, with their parameters and options.",
        footer = {"%nExample:", "  roam models"})
final class ModelsCommand implements Runnable {
    @Spec
    private CommandSpec command;

    @Override
    public void run() {
        PrintWriter out = command.commandLine().getOut();
        for (Family family : Families.all()) {
            out.printf("%-12s %s%n", family.name() + (family.storage().isNumbered() ? "M" : ""), family.title());
            out.printf("%-12s   %s%n", "", family.claim());
            if (family.learns()) {
                out.printf("%-12s   learns trial by trial: fit it with roam learn%n", "");
            }
            if (!family.aliases().isEmpty()) {
                out.printf("%-12s   also called: %s%n", "", String.join(", ", family.aliases()));
            }
            family.parameters()
                    .forEach(each ->
                            out.printf("%-12s     %s: %s%s%n", "", each.name(), each.meaning(), range(family, each)));
            out.printf(
                    "%-12s   options: %s%n",
                    "", family.options().stream().map(Option::key).collect(Collectors.joining(", ")));
        }
        out.println("\nOptions, with the default first:");
        for (Option option : Option.values()) {
            String choices = option.choices().isEmpty() ? "NAME" : String.join("|", option.choices());
            out.printf("  %-25s %s%n", option.key() + "=" + choices, option.meaning());
        }
        out.println("""

                gcm and wpsm are the paper's: the choice goes by the difference of two similarities. Most of the field
                means their ratio, which is rule=luce, so the default set has both gcm and gcm:rule=luce:gamma=free.
                Under rule=luce, beta.CATEGORY takes the place of t, and in gcm and wpsm gamma that of sigma.
                A spec is a name, then :option=value for variants and :parameter=number for fixed parameters:
                  roam fit STUDY --models gcm,rxm2,spc10,rxm1:region=box,gcm:c=2.5,pbi:features=size,gcm:rule=luce:p=2
                --models paper is the first ten families, with M = 1, 2, 3, 5, 7 and 10.
                --models strategies is guessing, a boundary on each single feature, conjunctive, pbi and qbi; with more than
                two categories, unidimensional and quadrants are its rules.
                The learners' parameters refer to features that are scaled to run from 0 to 1. roam learn also takes any
                other model, as a rival that does not learn:
                  roam learn STUDY --models alcove,rxl1,rxl2,rxl3,recency,gcm""");
    }

    /** A learner's search stays within a range, which a user must know to read a fit. */
    private static String range(Family family, Parameter parameter) {
        return family.learns() && parameter.kind() != Parameter.Kind.ATTENTION
                ? " (" + parameter.searched().words() + ")"
                : "";
    }
}
