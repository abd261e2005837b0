package org.roamkit.fit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;
import org.roamkit.fit.BoxLoss.Point;

/**
 * Differential evolution (Storn and Price 1997), for likelihoods that jump. Each member of a population has a child,
 * which takes its place if it is better. It goes on for as long as the best members disagree, within a limit.
 */
final class Evolution {
    private static final int POPULATION = 128;
    private static final int LEAST_GENERATIONS = 5;
    private static final int MOST_GENERATIONS = 60;

    /** The best share of the population, from which leaders are drawn. It has agreed when its losses lie this close. */
    private static final double ELITE = 0.2;

    private static final double AGREED = 0.25;
    private static final double CROSSOVER = 0.9;

    /** The share of children that lie beside a leader, at any of several scales, since optima may be of any width. */
    private static final double NEAR_A_LEADER = 0.25;

    private final BoxLoss loss;
    private final RandomGenerator random;

    Evolution(BoxLoss loss, RandomGenerator random) {
        this.loss = loss;
        this.random = random;
    }

    /** Returns the last generation, best first. Effort goes into more members and more generations alike. */
    List<Point> improve(List<Point> bestFirst, double effort) {
        double root = Math.sqrt(effort);
        List<Point> population =
                new ArrayList<>(bestFirst.subList(0, Math.min(bestFirst.size(), (int) (POPULATION * root))));
        int elite = (int) Math.ceil(ELITE * population.size());
        double most = MOST_GENERATIONS * Math.min(root, effort);
        for (int generation = 0; generation < most; generation++) {
            if (generation >= LEAST_GENERATIONS * root
                    && !(population.get(elite - 1).loss()
                            > population.getFirst().loss() + AGREED / root)) {
                break;
            }
            List<Point> children = loss.sharpened(population.stream()
                    .map(parent -> loss.box.confine(child(
                            parent.at(), population.get(random.nextInt(elite)).at(), population)))
                    .toList());
            for (int m = 0; m < children.size(); m++) {
                if (children.get(m).loss() < population.get(m).loss()) {
                    population.set(m, children.get(m));
                }
            }
            population.sort(Point.BEST_FIRST);
        }
        return population;
    }

    private double[] child(double[] parent, double[] leader, List<Point> population) {
        double[] child = new double[parent.length];
        if (random.nextDouble() < NEAR_A_LEADER) {
            double scale = Math.pow(10, -random.nextDouble(0.7, 3));
            Arrays.setAll(child, s -> leader[s] + (random.nextDouble() < 0.7 ? scale * random.nextGaussian() : 0));
            return child;
        }
        double[] one = population.get(random.nextInt(population.size())).at();
        double[] other = population.get(random.nextInt(population.size())).at();
        double weight = random.nextDouble(0.2, 0.8);
        Arrays.setAll(
                child,
                s -> parent[s]
                        + (random.nextDouble() < CROSSOVER ? weight * (leader[s] - parent[s] + one[s] - other[s]) : 0));
        return child;
    }
}
