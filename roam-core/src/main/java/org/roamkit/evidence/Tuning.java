package org.roamkit.evidence;

import java.util.List;
import java.util.random.RandomGenerator;
import org.roamkit.evidence.Schedule.Descents;
import org.roamkit.evidence.Schedule.Plan;
import org.roamkit.evidence.StagedDescent.Stage;

/**
 * Every number that steers the search of a {@link Surface}. None changes a likelihood, and few need be exact: after a
 * change, run the benchmarks {@code optima} and {@code tactics}. Losses are in nll, and places in standard deviations.
 */
final class Tuning {
    /** Two descents whose losses are this close found the same optimum. */
    static final double SAME = 0.02;

    /** So many of the best distinct optima are finished exactly. */
    static final int FINALISTS = 3;

    // ---- One step: Descent

    static final double FIRST_DAMPING = 5;
    static final double LEAST_DAMPING = 1e-14;
    static final double MORE_DAMPING = 4;
    static final double LESS_DAMPING = 3;

    /** Damping grows a little with the curvature, or rounding would spoil a matrix whose entries differ hugely in size. */
    static final double BY_CURVATURE = 1e-7;

    /** A step that gains more than this share of what was expected earns less damping; one below the next, more. */
    static final double GOOD = 0.7;

    static final double POOR = 0.3;

    /** A step is bent if it gains less than this share. Across kinks bending helps less, and is kept for worse steps. */
    static final double DISAPPOINTING = 0.35;

    static final double DISAPPOINTING_AMONG_KINKS = 0.1;

    /** A descent is slow if at its pace it would need more steps than this to catch its rival. */
    static final double HORIZON = 50;

    static final int MOST_TRIES = 14;

    /** What an evaluation of the loss costs, and what the rest of a step does, relative to a typical whole step. */
    static final double EVALUATION = 0.2;

    static final double LINEARISATION = 0.6;

    /** The damping of a probe, and the most that a descent takes over from the stage before. */
    static final double PROBING_DAMPING = 1e-11;

    static final double MOST_INHERITED_DAMPING = 50;

    /** A step that promises this share of the tolerance is not worth another try. */
    static final double NEGLIGIBLE = 1e-3;

    // ---- What a step may move: Directions

    /** The most that the logarithm of a scale may change in one step. */
    static final double LONGEST_LOG_STEP = 2;

    /** What is a large step in a bias or a coefficient, and in a weight, as multiples of their size. */
    static final double LARGE_LINEAR = 3;

    static final double LARGE_WEIGHT = 1.1;

    /** A small weight may move as freely as one of this share of the largest. */
    static final double WEIGHT_FLOOR = 0.25;

    /** So many weights may leave zero in one step, which keeps the system small among hundreds of features. */
    static final int MOST_ENTERING = 8;

    static final double IDLE = 1e-14;

    /** What is a large step in a weight of zero, and in a rate. */
    static final double LEAST_LARGE_WEIGHT = 0.01;

    static final double LARGE_RATE = 0.3;

    /** Keeps the system solvable where two training exemplars coincide. */
    static final double LEAST_STIFFNESS = 1e-6;

    /** A weight that falls by more than this share goes straight. */
    static final double STRAIGHT_FALL = 0.7;

    // ---- Where descents begin: Start

    /** Up to so many features, each gets starts of its own. With more, a random start attends to about so many. */
    static final int FEW_FEATURES = 12;

    /** For each form of a conjunctive rule, and of a rule that cuts features into regions. */
    static final int STARTS_PER_CONJUNCTION = 5;

    static final int STARTS_PER_PARTITION = 3;

    /** Random starts under the Luce rule, for a lone prototype (the most rugged, and the cheapest), and otherwise. */
    static final int STARTS_FOR_LUCE = 5;

    static final int STARTS_FOR_PROTOTYPE = 23;
    static final int STARTS_FOR_EXEMPLARS = 11;

    /** Lapses and fixed parameters bend even a convex surface, which then gets so many more. */
    static final int STARTS_FOR_CONSTRAINTS = 8;

    /** The standard deviation of ln weight in a random start, and in an uneven one. */
    static final double WEIGHT_SPREAD = 2;

    static final double UNEVEN_WEIGHT_SPREAD = 5;

    /** The weight of the other features, in a start that is mostly on one. */
    static final double MINOR_WEIGHT = 1e-3;

    /** The ln size of attention at the central start, and its standard deviation with decay and without. */
    static final double LOG_SIZE = 0.3;

    static final double LOG_SIZE_SPREAD_WITH_DECAY = 1.3;
    static final double LOG_SIZE_SPREAD = 0.6;

    /** What a steep start adds to the ln size, and a start on one feature. */
    static final Range STEEP_LOG_SIZE = new Range(1, 4.5);

    static final Range ONE_FEATURE_LOG_SIZE = new Range(4, 4.5);

    static final double MOST_STARTING_LAPSE = 0.4;

    // ---- Models with few variables: Multistart

    /** A surface gets more starts, up to so many times as many, until this share of them agree on the best. */
    static final int MOST_ROUNDS = 5;

    static final double CONSENSUS = 0.6;

    /** A brief search ends once so many descents agree, if that takes no more than so many random starts. */
    static final int BRIEF_AGREEMENT = 3;

    static final int BRIEF_STARTS = 6;

    /** It finishes to this tolerance, which leaves a parameter within a hundredth of its standard error. */
    static final double BRIEF_TOLERANCE = 2e-5;

    /** Every start descends roughly, and the finalists finely. */
    static final double ROUGH_TOLERANCE = 2e-3;

    static final int ROUGH_STEPS = 60;
    static final double FINE_TOLERANCE = 1e-7;
    static final int FINE_STEPS = 400;

    /** A fine descent hardly ever makes up more than this. */
    static final double FINISHING_REACH = 1;

    // ---- How long the search for fitted exemplars goes on: Schedule

    /** A usual run has so many steps for each exemplar of a category, within two limits, since many make a step costly. */
    static final double STEPS_PER_EXEMPLAR = 800;

    static final double MOST_STEPS = 2400;
    static final double STEPS_TIMES_EXEMPLARS = 19_000;

    static final Plan SMOOTH_RUNS = new Plan(0.38, 3, 2, 3);
    static final Plan SMOOTH_RUNS_IN_A_PLANE = new Plan(0.25, 12, 4, 6);
    static final Plan ROUGH_RUNS = new Plan(1.75, 24, 8, 8);
    static final Plan ROUGH_RUNS_IN_A_PLANE = new Plan(1, 24, 8, 8);

    /** With one exemplar a category the optimum must be exact, and on any design a person who nearly guesses makes that hard. */
    static final Plan SMOOTH_RUNS_FOR_ONE = new Plan(0.3, 72, 4, 14);

    static final Plan ROUGH_RUNS_FOR_ONE = new Plan(0.5, 60, 20, 20);

    /** After every so many runs, a sequel starts from so many of their best optima, and is so many times as long. */
    static final int RUNS_PER_SEQUEL = 6;

    static final int SEQUEL_POOL = 8;
    static final double SEQUEL_LENGTH = 2;

    /** A fit that fewer runs reached is flagged, unless its plan asks for fewer. */
    static final int CONFIRMING_RUNS = 3;

    /** With more exemplars a category, runs never agree, and many more would gain little beside the cost of the parameters. */
    static final int FEW_EXEMPLARS = 3;

    /** A design is rough with more features than this, or fewer responses to a stimulus. */
    static final int USUAL_FEATURES = 4;

    static final int FEW_RESPONSES = 4;

    /** With more features than a plane has, it is also rough with so few stimuli, or with hulls that come this close. */
    static final int PLANE = 2;

    static final int FEW_STIMULI = 24;
    static final double TOUCHING = 0.5;

    /** Runs are dropped to keep steps x variables x (variables + stimuli) below this, which takes a few seconds. */
    static final double MOST_ARITHMETIC = 1.2e9;

    // ---- One run: BasinHopping and StagedDescent

    /** With one exemplar a category the optimum must be found exactly, and two may differ only in the side of a kink. */
    static final Descents DESCENTS_FOR_ONE = new Descents(
            List.of(new Stage(1, 0.07, 50), new Stage(0.15, 0.02, 20), new Stage(1e-3, 3e-3, 40)), 0.5, 0.03, 1e-6);

    static final Descents DESCENTS_FOR_SEVERAL = new Descents(
            List.of(new Stage(1.1, 0.045, 100), new Stage(0.4, 0.03, 20), new Stage(0.12, 0.012, 30)), 0, 0.15, 1e-3);

    /** The share of a run's steps that goes into filling the pool, and of those starts that are put in a valley. */
    static final double FILLING_SHARE = 0.22;

    static final double VALLEY_START_SHARE = 0.75;

    /** While the pool is filled, a start is kept if it ends within this of the best. */
    static final double ADMITTED_GAP = 4;

    /** A hop is the best of so many, and a start in a valley of so many. */
    static final int HOPS_SCREENED = 6;

    static final int STARTS_SCREENED = 3;

    /** Polishing cuts the smoothing by this factor, again and again, down to the least, with so many steps each time. */
    static final double POLISHING_FACTOR = 6;

    static final double LEAST_SMOOTHING = 1e-6;
    static final int POLISHING_STEPS = 100;

    /** It hardly ever makes up more than this. */
    static final double POLISHING_REACH = 0.5;

    // ---- Hops and Valleys

    /** A random place mixes so many training exemplars, but this share of scattered exemplars land on one. */
    static final int EXEMPLARS_MIXED = 2;

    static final double ON_EXEMPLAR_SHARE = 0.4;

    /** A feature is steep if its weight is at least this share of the largest. */
    static final double STEEP = 0.01;

    /** This share of hops into a valley keep most of the steep features that they had. */
    static final double KEPT_STEEP_SHARE = 0.5;

    /** The standard deviation of the change in ln weight, when weights change at random, and what is added first, by scale. */
    static final double REWEIGHING = 1.5;

    static final double REVIVED = 1e-3;

    /** What the scales are cut to, in units of the score, when cancelling stops and when it only moves. */
    static final double SCALE_OUTSIDE = 20;

    static final double SCALE_INSIDE = 1000;

    /** So many of a category's exemplars, on average, meet their counterparts at a training exemplar. */
    static final double AT_STIMULUS = 0.6;

    /** Exemplars that gather stay this share as far apart, so that each keeps a part to play. */
    static final double SPREAD_KEPT = 0.05;

    /** The ln factor by which scales grow once exemplars have met. For pairs, the range is shared among them. */
    static final double PAIRED_LOG_FACTOR = 1.4;

    static final double PAIRED_LOG_RANGE = 6;
    static final Range GATHERED_LOG_FACTOR = new Range(2.4, 4.4);
    static final Range DEEPER_LOG_FACTOR = new Range(1, 6);

    /** Added before that, so that a weight of zero grows too. */
    static final double WEIGHT_ADDED = 0.1;

    /** How far from a stimulus a pair lands. */
    static final double BESIDE = 0.02;

    record Range(double least, double most) {
        double draw(RandomGenerator random) {
            return random.nextDouble(least, most);
        }
    }

    private Tuning() {}
}
