package org.roamkit.evidence;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.random.RandomGenerator;
import org.roamkit.model.Family;
import org.roamkit.model.Model;
import org.roamkit.study.Unit;

/**
 * The search for a model that compares each of thousands of stimuli with thousands of exemplars. Most steps of a search
 * only find out which valley a start lies in, and the responses to a sample of the stimuli are enough for that. So each
 * start descends on a sample, with every exemplar in memory, and the places that they reach are the starts on all the
 * responses.
 */
record SampledSearch(Model model, List<Unit> units, Domain whole, RandomGenerator random) {
    /** The stimuli in a sample. */
    private static final int SAMPLE = 400;

    /** A sample pays from so many pairs of a stimulus and an exemplar, if it is at most a third of the stimuli. */
    private static final long MANY_PAIRS = 4_000_000;

    /** One sample may lack a valley that the whole has, so the starts are shared among several. */
    private static final int SAMPLES = 3;

    /**
     * The optimum of a sample lies above that of its valley by about half a unit of loss for each parameter and each
     * sample's worth of stimuli. A start that lies so many such units above the best is in a worse valley.
     */
    private static final double HOPELESS = 8;

    /** Rough descents whose losses are this close found the same optimum. */
    private static final double AGREEING = 0.1;

    private static final double ROUGH_TOLERANCE = 0.01;

    static boolean suits(Model model, List<Unit> units) {
        return model.family().storage() == Family.Storage.EVERY_EXEMPLAR
                && units.stream().anyMatch(unit -> {
                    long answered = unit.answered().length;
                    return answered >= 3 * SAMPLE && answered * unit.set().size() >= MANY_PAIRS;
                });
    }

    Found search(List<Point> specialCases, int effort) {
        List<Point> starts = new ArrayList<>(specialCases);
        IdentityHashMap<double[], Origin> origins = new IdentityHashMap<>();
        for (int sample = 0; sample < SAMPLES * effort; sample++) {
            starts.addAll(optimaOfSample(sample % SAMPLES, origins));
        }
        starts.replaceAll(start -> whole.evaluate(start, 0));
        starts.sort(Comparator.comparingDouble(Point::loss));
        var descent = new Descent(whole);
        List<Point> found = new ArrayList<>();
        Point best = starts.getFirst();
        double hopeless = HOPELESS * whole.surface.freedom() / 2 * whole.stimuli() / SAMPLE;
        for (Point start : starts) {
            Origin origin = origins.get(start.theta());
            if (!found.isEmpty() && origin != null && origin.isValleyOf(best)) {
                found.add(best);
                continue;
            }
            if (start.loss() > best.loss() + hopeless) {
                break;
            }
            descent.restart();
            Point end = descent.tryToBeat(
                    start,
                    0,
                    ROUGH_TOLERANCE,
                    Tuning.ROUGH_STEPS,
                    found.isEmpty() ? Double.POSITIVE_INFINITY : best.loss());
            found.add(end);
            best = end.loss() < best.loss() ? end : best;
        }
        Point finished = descent.from(best, 0, Tuning.FINE_TOLERANCE, Tuning.FINE_STEPS);
        long agreeing = found.stream()
                .filter(end -> end.loss() < finished.loss() + AGREEING)
                .count();
        return new Found(finished, agreeing > 1);
    }

    /** The distinct ends of this sample's share of the starts. */
    private List<Point> optimaOfSample(int sample, IdentityHashMap<double[], Origin> origins) {
        var domain =
                new Domain(Surface.of(model, units.stream().map(this::sampleOf).toList()));
        var descent = new Descent(domain);
        List<Point> ends = new ArrayList<>();
        List<Start> starts = domain.surface.starts();
        for (int start = sample; start < starts.size(); start += SAMPLES) {
            Point end = descent.from(domain.draw(starts.get(start), 0, random), 0, ROUGH_TOLERANCE, Tuning.ROUGH_STEPS);
            if (ends.stream().noneMatch(other -> Math.abs(other.loss() - end.loss()) < Tuning.SAME)) {
                ends.add(end);
            }
        }
        ends.forEach(end -> origins.put(end.theta(), new Origin(domain, end.loss())));
        return ends;
    }

    /** The sample on which a start was found, and its loss there. */
    private record Origin(Domain sample, double loss) {
        private static final int MOST_STEPS = 20;

        /** If on the sample a point descends to the start, then on the whole the start would only lead back to it. */
        boolean isValleyOf(Point point) {
            return Math.abs(new Descent(sample)
                                    .from(point, 0, ROUGH_TOLERANCE, MOST_STEPS)
                                    .loss()
                            - loss)
                    < AGREEING;
        }
    }

    private Unit sampleOf(Unit unit) {
        List<Integer> answered =
                new ArrayList<>(Arrays.stream(unit.answered()).boxed().toList());
        Collections.shuffle(answered, random);
        var chosen = new BitSet();
        answered.stream().limit(SAMPLE).forEach(chosen::set);
        return unit.with(
                unit.trials().scoringOnly(row -> chosen.get(unit.trials().stimulus()[row])));
    }
}
