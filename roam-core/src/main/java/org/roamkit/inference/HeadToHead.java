package org.roamkit.inference;

import java.util.Arrays;
import java.util.Locale;

/**
 * One model against another by the signed-rank test, over the people whom either explains better than guessing.
 *
 * @param subjects how many such people there are
 * @param better for how many of them the model is better than its rival; the rest are worse, or tie
 */
public record HeadToHead(int model, int rival, int subjects, int better, int worse, double p, Outcome outcome) {
    public enum Outcome {
        BEATS,
        LOSES,
        UNDECIDED;

        Outcome opposite() {
            return this == BEATS ? LOSES : this == LOSES ? BEATS : UNDECIDED;
        }

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** A person's lead is how much lower their criterion is under the model than under its rival. */
    static HeadToHead of(int model, int rival, double[] leads) {
        Wilcoxon test = Wilcoxon.test(leads);
        return new HeadToHead(
                model,
                rival,
                leads.length,
                (int) Arrays.stream(leads)
                        .filter(lead -> lead >= Wilcoxon.NO_DIFFERENCE)
                        .count(),
                (int) Arrays.stream(leads)
                        .filter(lead -> lead <= -Wilcoxon.NO_DIFFERENCE)
                        .count(),
                test.p(),
                test.p() >= Ranking.SIGNIFICANT
                        ? Outcome.UNDECIDED
                        : test.isPositive() ? Outcome.BEATS : Outcome.LOSES);
    }

    /** The same test, as the rival sees it. */
    HeadToHead mirrored() {
        return new HeadToHead(
                /* model= */ rival,
                /* rival= */ model,
                subjects,
                /* better= */ worse,
                /* worse= */ better,
                p,
                outcome.opposite());
    }

    HeadToHead undecided() {
        return new HeadToHead(model, rival, subjects, better, worse, p, Outcome.UNDECIDED);
    }
}
