package org.roamkit.io;

import static org.roamkit.Prose.quote;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.roamkit.InputException;
import org.roamkit.Message;
import org.roamkit.Prose;
import org.roamkit.Setting;
import org.roamkit.study.StimulusSet;
import org.roamkit.table.Table;

/** Messages for a table whose columns are not named as Roam expects, with the options that would mend that. */
final class Advice {
    private static final int MOST_GUESSES = 4;

    private Advice() {}

    static int require(Table table, Request request, Role role) {
        int column = request.sharedColumn(table, role);
        if (column < 0) {
            throw missing(table, request, List.of(role), false);
        }
        return column;
    }

    /** A trial file needs responses, true categories, and features or else the ids of stimuli in a space. */
    static void requireTrialColumns(Table table, Request request, Recoder recoder) {
        if (table.find("a") >= 0
                && table.find("b") >= 0
                && request.column(table, Role.CATEGORY) < 0
                && (table.find("rating") >= 0 || table.find("anchor") >= 0)) {
            throw table.noColumn(List.of("category"), "; these are judgements of similarity, which roam scale reads");
        }
        List<Role> missing = new ArrayList<>();
        if (request.column(table, Role.RESPONSE) < 0 && !recoder.hasColumnForEach(request.categories)) {
            missing.add(Role.RESPONSE);
        }
        if (request.column(table, Role.CATEGORY) < 0) {
            missing.add(Role.CATEGORY);
        }
        boolean noStimuli = request.features.isEmpty() && request.column(table, Role.STIMULUS) < 0;
        if (noStimuli) {
            missing.add(Role.STIMULUS);
        }
        if (!missing.isEmpty()) {
            throw missing(table, request, missing, true);
        }
    }

    /** Counts with a column for each category and condition, as in A-easy and B-easy, are a layout that is not read. */
    static void refuseOtherLayouts(Table table, Request request, List<String> labels) {
        if (request.sharedColumn(table, Role.RESPONSE) >= 0 || labels.size() < 2) {
            return;
        }
        for (String column : table.columns()) {
            List<String> sides =
                    List.of(column.split("(?<![\\p{L}\\d])" + Pattern.quote(labels.getFirst()) + "(?![\\p{L}\\d])", 2));
            List<String> group =
                    labels.stream().map(label -> String.join(label, sides)).toList();
            if (sides.size() == 2 && table.columns().containsAll(group)) {
                throw table.noColumn(
                        List.of("response"),
                        "; " + Prose.list(group) + " look like the counts of one condition"
                                + "\nGive each condition rows of its own, with the columns stimulus, condition, "
                                + Prose.list(labels) + ", and add ",
                        Setting.BY.to("condition"),
                        "; or read that one alone, with ",
                        Setting.RECODE.to(IntStream.range(0, labels.size())
                                .mapToObj(i -> group.get(i) + "=" + labels.get(i))
                                .toList()),
                        ".");
            }
        }
    }

    private static InputException unnamed(Table table, List<Role> roles, boolean lacksFeatures) {
        List<Object> mends = new ArrayList<>();
        roles.stream()
                .filter(role -> role != Role.STIMULUS || !lacksFeatures)
                .forEach(role -> mends.add(Setting.COLUMN.at(role.label(), "N")));
        if (lacksFeatures) {
            mends.add(Setting.FEATURES.to("N", "N"));
        }
        return table.noColumn(
                roles.stream().map(Role::label).toList(),
                "; the file has no header, so its columns go by number\nName them all in order with ",
                Setting.NAMES.to("a", "b", "..."),
                ", or give the numbers with ",
                Message.list(mends),
                "; roam check shows what each column holds.");
    }

    private static InputException missing(Table table, Request request, List<Role> roles, boolean isTrialFile) {
        if (table.isNumbered()) {
            return unnamed(table, roles, isTrialFile && request.features.isEmpty());
        }
        List<Object> mends = new ArrayList<>();
        for (Role role : roles) {
            if (role != Role.STIMULUS || !isTrialFile) {
                mends.add(guess(table, role));
            }
        }
        if (isTrialFile && request.features.isEmpty()) {
            mends.add(Setting.FEATURES.to("NAME", "NAME"));
        }
        boolean headerIsData = table.columns().stream().anyMatch(name -> name.matches("-?\\d+([.,]\\d+)?"));
        return table.noColumn(
                roles.stream().map(request::name).toList(),
                "; the columns are "
                        + Prose.list(table.columns().stream().map(Advice::shown).toList()),
                headerIsData
                        ? Message.of(
                                "\nIf that line is data, add a header or give ",
                                Setting.NAMES.to("a", "b", "..."),
                                "; if not, add ")
                        : "\nAdd ",
                Message.list(mends),
                isTrialFile && roles.equals(List.of(Role.CATEGORY)) ? ", or name a stimuli.csv as well" : "",
                "; roam check shows what each column holds.");
    }

    private static String shown(String column) {
        return column.matches("[^\\p{Cc}]{1,40}") ? column : quote(column);
    }

    /** The setting that would name the column, as far as its name can be guessed. */
    private static Message guess(Table table, Role role) {
        List<String> likely = likely(table, role);
        if (likely.isEmpty()
                && role == Role.STIMULUS
                && table.columns().getFirst().isEmpty()) {
            return Message.of(Setting.COLUMN.at(role.label(), ""), " (with nothing after it, for the row names)");
        }
        String perhaps = likely.stream().limit(MOST_GUESSES).map(Advice::shown).collect(Collectors.joining(" or "));
        return Message.of(
                Setting.COLUMN.at(role.label(), likely.size() == 1 ? perhaps : "NAME"),
                likely.size() > 1 ? " (perhaps " + perhaps + ")" : "");
    }

    /** The columns whose names suggest that they play a role. */
    static List<String> likely(Table table, Role role) {
        Pattern usual = Pattern.compile(role.otherNames(), Pattern.CASE_INSENSITIVE);
        return table.columns().stream()
                .filter(name -> usual.matcher(name).matches())
                .toList();
    }

    static Message tooFewCategories(StimulusSet set) {
        return Message.of(
                (set.categories().isEmpty()
                                ? "no category"
                                : "only category " + quote(set.categories().getFirst()))
                        + " has a training exemplar" + Prose.inSet(set.name())
                        + "; label the exemplars of at least two in the category column, or name it with ",
                Setting.COLUMN.at("category", "NAME"));
    }
}
