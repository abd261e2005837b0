package org.roamkit.population;

import java.util.List;
import java.util.Locale;
import org.roamkit.numeric.Convergence;

/**
 * What the posterior says of one number.
 *
 * @param place the condition of a mean, the first of a difference, or the unit of a subject; otherwise {@link #NOWHERE}
 * @param less the condition that a difference takes away; otherwise {@link #NOWHERE}
 * @param free on the free scale, around the posterior mean
 * @param value in the user's units, around the median; none for an sd
 */
public record Quantity(
        Kind kind,
        int parameter,
        int place,
        int less,
        Interval free,
        double posteriorSd,
        Convergence convergence,
        Interval value) {
    public static final int NOWHERE = -1;

    public enum Kind {
        MEAN,
        SD,
        SD_SUBJECT,
        DIFFERENCE,
        SUBJECT;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    static Quantity of(Posterior posterior, Kind kind, int parameter, int place, int less, Interval value) {
        double[][] chains = draws(posterior, kind, parameter, place, less);
        int length = chains[0].length;
        double[] draws = new double[chains.length * length];
        for (int chain = 0; chain < chains.length; chain++) {
            System.arraycopy(chains[chain], 0, draws, chain * length, length);
        }
        double sum = 0;
        for (double draw : draws) {
            sum += draw;
        }
        double mean = sum / draws.length;
        double squares = 0;
        for (double draw : draws) {
            squares += (draw - mean) * (draw - mean);
        }
        Interval central = Interval.of(draws);
        return new Quantity(
                kind,
                parameter,
                place,
                less,
                new Interval(mean, central.lower(), central.upper()),
                Math.sqrt(squares / (draws.length - 1)),
                Convergence.of(chains),
                value);
    }

    /** Whether it is a mean or an sd, by which the chains are judged. */
    public boolean isSampled() {
        return kind != Kind.DIFFERENCE && kind != Kind.SUBJECT;
    }

    /** Chains by draws. */
    public double[][] draws(Posterior posterior) {
        return draws(posterior, kind, parameter, place, less);
    }

    private static double[][] draws(Posterior posterior, Kind kind, int parameter, int place, int less) {
        return switch (kind) {
            case MEAN -> posterior.mean(parameter, place);
            case SD -> posterior.sd(parameter);
            case SD_SUBJECT -> posterior.sdSubject(parameter);
            case DIFFERENCE -> posterior.difference(parameter, place, less);
            case SUBJECT -> posterior.unit(parameter, place);
        };
    }

    /** Its condition by one of these names, or two as "A - B"; empty for an sd. */
    public String condition(List<String> names, Participants who) {
        return switch (kind) {
            case MEAN -> names.get(place);
            case SD, SD_SUBJECT -> "";
            case DIFFERENCE -> names.get(place) + " - " + names.get(less);
            case SUBJECT -> names.get(who.conditionOf()[place]);
        };
    }
}
