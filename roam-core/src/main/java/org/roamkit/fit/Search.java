package org.roamkit.fit;

import java.io.Serializable;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.roamkit.numeric.Seed;

/** How to look for each optimum, and how to count what was fitted. */
public record Search(Method method, Effort effort, Counting counting, Seed seed, Purpose purpose)
        implements Serializable {
    public static final Search DEFAULT = new Search(Method.DEFAULT, Effort.NORMAL, Counting.FREE, Seed.DEFAULT);

    public enum Method {
        /** Levenberg-Marquardt from many starts, with hops between optima. */
        DEFAULT,
        /** The paper's: adaptive simulated annealing, then Nelder-Mead. */
        ANNEAL;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public enum Effort {
        NORMAL,
        THOROUGH;

        /** How many times the usual work it asks for. */
        public int times() {
            return this == THOROUGH ? 10 : 1;
        }

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** What a fit is for. One that nobody reads needs no flags, and may have a shorter search. */
    public enum Purpose {
        /** To be reported. */
        ESTIMATE,
        /** To predict held-out responses. */
        FOLD,
        /** To be one of many fits to responses that were simulated from another. */
        SAMPLE
    }

    /** How many parameters a fitted exemplar is. */
    public enum Counting {
        /** As many as its region has dimensions. */
        FREE,
        /** One fewer than there are features, as Table 2 of Peters, Gabbiani and Koch (2003) implies. */
        PAPER;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public Search(Method method, Effort effort, Counting counting, Seed seed) {
        this(method, effort, counting, seed, Purpose.ESTIMATE);
    }

    public Search with(Purpose other) {
        return new Search(method, effort, counting, seed, other);
    }

    /** For run.json: these settings, and a plan's own. */
    public Map<String, Object> settingsAnd(Map<String, ?> more) {
        Map<String, Object> settings = new HashMap<>(more);
        settings.putAll(Map.of("search", method, "effort", effort, "count", counting));
        return settings;
    }

    public Search with(Seed other) {
        return new Search(method, effort, counting, other);
    }

    public Search with(Effort other) {
        return new Search(method, other, counting, seed);
    }

    public Search with(Counting other) {
        return new Search(method, effort, other, seed);
    }

    public Search with(Method other) {
        return new Search(other, effort, counting, seed);
    }
}
