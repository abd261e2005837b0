package org.roamkit.numeric;

import java.io.Serializable;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;

/**
 * The root of a random stream. Each piece of work derives its own from what it is, as in {@code
 * seed.with(subject).with(model)}, so that no result depends on what else is run, or on which thread.
 */
public record Seed(long value) implements Serializable {
    public static final Seed DEFAULT = new Seed(2003);

    public Seed with(long number) {
        return new Seed(new SplittableRandom(new SplittableRandom(value).nextLong() ^ number).nextLong());
    }

    public Seed with(String name) {
        Seed derived = with(name.length());
        for (int i = 0; i < name.length(); i++) {
            derived = derived.with(name.charAt(i));
        }
        return derived;
    }

    /** A new generator at the start of this stream. */
    public RandomGenerator random() {
        return new SplittableRandom(value);
    }
}
