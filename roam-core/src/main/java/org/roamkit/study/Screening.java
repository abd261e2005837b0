package org.roamkit.study;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.roamkit.Prose;

/**
 * The rules by which people were left out of a study, and who was. A person is judged on all of their scored trials
 * together, and is in or out as a whole, so that every block has the same people.
 *
 * @param minAccuracy the least share of right answers; 0 for no rule
 * @param minTrials the fewest valid responses; 0 for no rule
 * @param named the subjects, or ranges of them, whom the user left out by name
 */
public record Screening(double minAccuracy, int minTrials, List<String> named, List<LeftOut> leftOut) {
    public static final Screening NONE = new Screening(0, 0, List.of(), List.of());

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
