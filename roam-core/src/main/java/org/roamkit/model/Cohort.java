package org.roamkit.model;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;

/**
 * Observers of one model, each with parameters of their own, who go through the same trials side by side. Trials must
 * come one after another, but observers need not, so a loop over the members vectorises.
 */
public interface Cohort {
    /** Sets each member's {@link Categorizer#logProbabilities}, as categories by members. */
    void score(double[] stimulus, double[][] scores);

    /** Gives all of them feedback on the stimulus that was scored last. */
    void learn(double[] stimulus, int category);

    State state(int member);

    /** The cohort of any model: one categorizer for each member. */
    static Cohort of(Map<String, double[]> values, Function<Parameters, Categorizer> categorizer) {
        var members = new Categorizer
                [values.values().stream()
                        .mapToInt(each -> each.length)
                        .findAny()
                        .orElse(1)];
        Arrays.setAll(members, m -> {
            Map<String, Double> own = new LinkedHashMap<>();
            values.forEach((name, all) -> own.put(name, all[m]));
            return categorizer.apply(new Parameters(own));
        });
        return new Cohort() {
            @Override
            public void score(double[] stimulus, double[][] scores) {
                for (int m = 0; m < members.length; m++) {
                    double[] own = members[m].logProbabilities(stimulus);
                    for (int k = 0; k < scores.length; k++) {
                        scores[k][m] = own[k];
                    }
                }
            }

            @Override
            public void learn(double[] stimulus, int category) {
                for (Categorizer member : members) {
                    member.learn(stimulus, category);
                }
            }

            @Override
            public State state(int member) {
                return members[member].state();
            }
        };
    }

    /** The reverse, so that a family that has a cohort writes its equations once: a cohort with one member. */
    static Categorizer single(Parameters parameters, int categories, Function<Map<String, double[]>, Cohort> cohort) {
        Map<String, double[]> values = new LinkedHashMap<>();
        parameters.values().forEach((name, value) -> values.put(name, new double[] {value}));
        Cohort alone = cohort.apply(values);
        double[][] scores = new double[categories][1];
        return new Categorizer() {
            @Override
            public double[] logProbabilities(double[] stimulus) {
                alone.score(stimulus, scores);
                double[] own = new double[categories];
                Arrays.setAll(own, k -> scores[k][0]);
                return own;
            }

            @Override
            public void learn(double[] stimulus, int category) {
                alone.learn(stimulus, category);
            }

            @Override
            public State state() {
                return alone.state(0);
            }
        };
    }
}
