package org.roamkit.population;

import java.util.Arrays;
import java.util.random.RandomGenerator;

/** One Markov chain. A step moves every unit given the population, then the population, and at times both together. */
final class Chain {
    /** How often a learner's step goes back and forth between its candidates and the population. */
    private static final int EXCHANGES = 60;

    /** A learner's random walk costs half as much as all of its candidates. */
    private static final double LEARNERS_WALKING = 0.25;

    final Hierarchy model;
    final Tuning tuning;
    final UnitMoves unitMoves;
    final JointMove jointMove;

    /** Counts that the warm-up reads, and clears. */
    final int[] refusals;

    /** For each parameter 1 if the last step's joint move was taken, -1 if it was refused, and 0 if there was none. */
    final int[] joined;

    private final PopulationMoves populationMoves;
    private final RandomGenerator random;
    private final Cloud.Mixture[] mixtures;

    Chain(Hierarchy model, Tuning tuning, RandomGenerator random) {
        this.model = model;
        this.tuning = tuning;
        this.random = random;
        unitMoves = new UnitMoves(model, tuning.approximations(), random);
        jointMove = new JointMove(model, tuning.approximations(), random);
        populationMoves = new PopulationMoves(model, random);
        refusals = new int[model.units];
        joined = new int[model.parameters];
        mixtures = new Cloud.Mixture[tuning.clouds().length];
    }

    boolean learns() {
        return mixtures.length > 0;
    }

    /** Takes up the tuning's clouds. */
    void readClouds() {
        Arrays.setAll(mixtures, unit -> new Cloud.Mixture(tuning.clouds()[unit]));
    }

    void step() {
        if (learns()) {
            moveLearners();
        } else {
            for (int unit = 0; unit < model.units; unit++) {
                moveUnit(unit);
            }
        }
        for (int subject = 0; model.isWithin && subject < model.unitsOf.length; subject++) {
            moveSubject(subject);
        }
        populationMoves.move();
        populationMoves.shiftWeights();
        for (int j = 0; j < model.parameters; j++) {
            boolean isDue = random.nextDouble() < tuning.joining()[j];
            joined[j] = !isDue ? 0 : jointMove.move(j, tuning.stride()[j]) ? 1 : -1;
        }
    }

    private void moveUnit(int unit) {
        unitMoves.takeUnit(unit);
        refusals[unit] += unitMoves.redraw() ? 0 : 1;
        if (random.nextDouble() < tuning.exploring()[unit]) {
            unitMoves.explore();
        }
    }

    private void moveSubject(int subject) {
        unitMoves.takeSubject(subject);
        unitMoves.redraw();
        if (random.nextDouble() < tuning.exploring()[model.unitsOf[subject][0]]) {
            unitMoves.explore();
        }
    }

    private void moveLearners() {
        var candidates = new Candidates[model.units];
        for (int unit = 0; unit < model.units; unit++) {
            if (random.nextDouble() < LEARNERS_WALKING) {
                unitMoves.takeUnit(unit);
                unitMoves.walk();
            }
            candidates[unit] = new Candidates(model, unit, mixtures[unit], random);
        }
        for (int exchange = 0; exchange < EXCHANGES; exchange++) {
            for (Candidates own : candidates) {
                own.choose(random);
            }
            populationMoves.move();
        }
    }
}
