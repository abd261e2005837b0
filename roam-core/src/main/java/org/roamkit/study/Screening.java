package org.roamkit.study;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.roamkit.Prose;

/**
 * The rules by which people were left out of a study, and who was. A person is judged on all of their scored trials
 * together, and is in or out as a whole, so that every block has the same people.
 *
 * @param minAccuracy the least share of right answers; 0 for no rule
 * @param minTrials the fewest valid responses; 0 for no rule
 * @param named the subjects, or ranges of them, whom the user left out by name
 * @param incomplete the files and subjects that had nothing to fit
 */
public record Screening(
        double minAccuracy, int minTrials, List<String> named, List<LeftOut> leftOut, List<Incomplete> incomplete) {
    public static final Screening NONE = new Screening(0, 0, List.of(), List.of());

    /**
     * A file or a subject that was left out before any rule was applied.
     *
     * @param kind "file" or "subject"
     * @param reason words to follow the kind, such as "with no trials"
     */
    public record Incomplete(String kind, String name, String reason) {
        /** One for each reason, as in "2 files with no trials (p3.csv and p9.csv)". */
        public static List<String> phrases(List<Incomplete> all) {
            Map<List<String>, List<String>> names = new LinkedHashMap<>();
            all.forEach(each -> names.computeIfAbsent(List.of(each.kind, each.reason), _ -> new ArrayList<>())
                    .add(each.name));
            List<String> phrases = new ArrayList<>();
            names.forEach((why, own) -> phrases.add(Prose.count(own.size(), why.getFirst()) + " " + why.getLast() + " ("
                    + Prose.listAll(own.stream().sorted(NaturalOrder.IDS).toList()) + ")"));
            return phrases;
        }
    }

    /** The rules. Too few trials is tried first, since the accuracy of a few says little. */
    public enum Rule {
        TRIALS,
        ACCURACY
    }

    /** The accuracy is NaN if none of their valid responses had a right answer. */
    public record LeftOut(String subject, Rule rule, long trials, double accuracy) {
        /** As in "48.5% correct". */
        public String evidence() {
            return rule == Rule.TRIALS
                    ? Prose.count(trials, "valid trial")
                    : String.format(Locale.ROOT, "%.1f%% correct", percentCorrect());
        }

        /** Rounded down to one decimal, so that nobody seems to have met the rule. */
        public double percentCorrect() {
            return Math.floor(1000 * accuracy + 1e-9) / 10;
        }
    }

    public Screening {
        named = List.copyOf(named);
        leftOut = List.copyOf(leftOut);
        incomplete = List.copyOf(incomplete);
    }

    public Screening(double minAccuracy, int minTrials, List<String> named, List<LeftOut> leftOut) {
        this(minAccuracy, minTrials, named, leftOut, List.of());
    }

    public Screening with(List<Incomplete> others) {
        return new Screening(minAccuracy, minTrials, named, leftOut, others);
    }

    /** The rules that were in force. */
    public List<Rule> rules() {
        List<Rule> rules = new ArrayList<>();
        if (minTrials > 0) {
            rules.add(Rule.TRIALS);
        }
        if (minAccuracy > 0) {
            rules.add(Rule.ACCURACY);
        }
        return rules;
    }

    /** Who falls under a rule, as in "fewer than 100 valid trials". */
    public String reason(Rule rule) {
        return rule == Rule.TRIALS
                ? "fewer than " + Prose.count(minTrials, "valid trial")
                : "under " + Prose.plain(Math.rint(1e6 * minAccuracy) / 1e4) + "% correct";
    }

    public List<LeftOut> by(Rule rule) {
        return leftOut.stream().filter(each -> each.rule == rule).toList();
    }
}
