package org.roamkit.scaling;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.hipparchus.stat.StatUtils;
import org.hipparchus.stat.ranking.NaturalRanking;
import org.hipparchus.util.MathArrays;
import org.roamkit.numeric.Seed;

/**
 * Cross-validation. All the judgements of one pair or triad are held out together, whoever made them and in whatever
 * order it was shown, or remembering them would pass for prediction.
 */
final class Folds {
    /** Gives each observer's points, from what is left of everyone's judgements. */
    @FunctionalInterface
    interface Fitter {
        List<double[][]> points(List<Judgements> kept, Scaling.Options how, Seed seed);
    }

    /** One observer's judgements, dealt out. */
    private interface Hand {
        Judgements without(int fold);

        /** Takes note of how a space that was fitted without a fold predicts it. */
        void predict(int fold, double[][] points);

        HeldOut result();
    }

    /** Ranking more pairs than this would take memory, and change no choice. */
    private static final int MOST_RANKED = 500_000;

    private final List<String> stimuli;
    private final int folds;
    private final Seed seed;

    /** A random place for each stimulus. */
    private final int[] shuffled;

    /** The stimuli are those of all the observers. */
    Folds(List<String> stimuli, int folds, Seed seed) {
        this.stimuli = stimuli;
        this.folds = folds;
        this.seed = seed.with("folds");
        List<Integer> places =
                new ArrayList<>(IntStream.range(0, stimuli.size()).boxed().toList());
        Collections.shuffle(places, this.seed.random());
        shuffled = places.stream().mapToInt(Integer::intValue).toArray();
    }

    /** How well each observer is predicted, by whichever way of fitting does that best. */
    List<HeldOut> run(List<Scaling> observers, Fitter fit) {
        return observers.getFirst().forFolds().stream()
                .map(how -> run(observers, how, fit))
                .min(Comparator.comparingDouble(
                        all -> all.stream().reduce(HeldOut::plus).orElseThrow().error()))
                .orElseThrow();
    }

    private List<HeldOut> run(List<Scaling> observers, Scaling.Options how, Fitter fit) {
        List<Hand> hands = observers.stream().map(this::deal).toList();
        for (int fold = 0; fold < folds; fold++) {
            int out = fold;
            List<double[][]> points =
                    fit.points(hands.stream().map(hand -> hand.without(out)).toList(), how, seed.with(fold));
            for (int at = 0; at < hands.size(); at++) {
                hands.get(at).predict(fold, points.get(at));
            }
        }
        return hands.stream().map(Hand::result).toList();
    }

    private Hand deal(Scaling observer) {
        int[] common = Positions.of(observer.judgements().stimuli(), stimuli);
        return observer.judgements() instanceof Choices choices
                ? new Trials(choices, common, observer.byLikelihood())
                : new Pairs(observer.dissimilarities(), common);
    }

    private long hash(int first, int second, int third) {
        long size = stimuli.size();
        return seed.with((first * size + second) * size + third).value();
    }

    private final class Trials implements Hand {
        private final Choices choices;
        private final boolean byLikelihood;

        /** Each trial's batch and fold, as batch * folds + fold. */
        private final int[] places;

        private final double[] errors = new double[HeldOut.BATCHES];
        private final double[] counts = new double[HeldOut.BATCHES];
        private Prediction all = Prediction.NONE;

        Trials(Choices choices, int[] common, boolean byLikelihood) {
            this.choices = choices;
            this.byLikelihood = byLikelihood;
            places = new int[(int) choices.trials()];
            Arrays.setAll(places, trial -> Math.floorMod(hashOf(trial, common), folds * HeldOut.BATCHES));
        }

        private long hashOf(int trial, int[] common) {
            return switch (choices) {
                case Triads triads -> {
                    int a = common[triads.a()[trial]];
                    int b = common[triads.b()[trial]];
                    yield hash(common[triads.anchor()[trial]], Math.min(a, b), Math.max(a, b));
                }
                case OddOneOut odd -> {
                    int[] shown = {common[odd.a()[trial]], common[odd.b()[trial]], common[odd.odd()[trial]]};
                    Arrays.sort(shown);
                    yield hash(shown[0], shown[1], shown[2]);
                }
            };
        }

        private Choices only(int[] trials) {
            return switch (choices) {
                case Triads triads -> triads.only(trials);
                case OddOneOut odd -> odd.only(trials);
            };
        }

        @Override
        public Judgements without(int fold) {
            return only(IntStream.range(0, places.length)
                    .filter(trial -> places[trial] % folds != fold)
                    .toArray());
        }

        @Override
        public void predict(int fold, double[][] points) {
            int[] held = IntStream.range(0, places.length)
                    .filter(trial -> places[trial] % folds == fold)
                    .toArray();
            int[][] batches = Buckets.of(HeldOut.BATCHES, held.length, at -> places[held[at]] / folds, at -> held[at]);
            for (int batch = 0; batch < batches.length; batch++) {
                if (batches[batch].length > 0) {
                    Prediction made = ChoiceLikelihood.of(only(batches[batch])).assess(points);
                    errors[batch] += byLikelihood ? made.nll() : made.trials() - made.correct();
                    counts[batch] += made.trials();
                    all = all.plus(made);
                }
            }
        }

        @Override
        public HeldOut result() {
            return new HeldOut(errors, counts, Optional.of(byLikelihood ? all : all.withoutNll()));
        }
    }

    /**
     * Pairs are judged by their ranks. Raw errors would reward dimensions that only bend the space to suit a rating scale
     * that saturates: Ekman's circle of colours would get five.
     */
    private final class Pairs implements Hand {
        private final Dissimilarities data;
        private final int[] common;
        private final int stride;
        private final double[] judged;
        private final double[] predicted;
        private final int[] batches;

        Pairs(Dissimilarities data, int[] common) {
            this.data = data;
            this.common = common;
            stride = (int) Math.max(1, Math.ceilDiv(data.trials(), MOST_RANKED));
            judged = new double[(int) Math.ceilDiv(data.trials(), stride)];
            predicted = new double[judged.length];
            batches = new int[judged.length];
        }

        /**
         * A stimulus's pairs all have different sums, so in a full matrix it loses an equal share to each fold. The sums
         * are shuffled too, or a fold would take whole blocks of the matrix.
         */
        private int foldOf(int one, int other) {
            return shuffled[(shuffled[common[one]] + shuffled[common[other]]) % shuffled.length] % folds;
        }

        @Override
        public Judgements without(int fold) {
            return data.only((one, other) -> foldOf(one, other) != fold);
        }

        @Override
        public void predict(int fold, double[][] points) {
            for (int i = 0, pair = 0; i < points.length; i++) {
                for (int at = 0; at < data.partners[i].length; at++, pair++) {
                    int j = data.partners[i][at];
                    if (pair % stride == 0 && foldOf(i, j) == fold) {
                        judged[pair / stride] = data.delta[i][at];
                        predicted[pair / stride] = MathArrays.distance(points[i], points[j]);
                        batches[pair / stride] = Math.floorMod(
                                hash(0, Math.min(common[i], common[j]), Math.max(common[i], common[j])),
                                HeldOut.BATCHES);
                    }
                }
            }
        }

        @Override
        public HeldOut result() {
            var result = new HeldOut(new double[HeldOut.BATCHES], new double[HeldOut.BATCHES], Optional.empty());
            double[] wanted = standardRanks(judged);
            double[] found = standardRanks(predicted);
            for (int pair = 0; pair < wanted.length; pair++) {
                // Values that are all alike have no order to predict, which counts as no correlation.
                double error = Math.pow(found[pair] - wanted[pair], 2) / 2;
                result.errors()[batches[pair]] += Double.isNaN(error) ? 1 : error;
                result.counts()[batches[pair]]++;
            }
            return result;
        }

        private static double[] standardRanks(double[] values) {
            if (values.length == 0) {
                return values;
            }
            double[] ranks = new NaturalRanking().rank(values);
            double mean = StatUtils.mean(ranks);
            double sd = Math.sqrt(StatUtils.populationVariance(ranks));
            return Arrays.stream(ranks).map(rank -> (rank - mean) / sd).toArray();
        }
    }
}
