package org.roamkit.scaling;

import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.roamkit.study.NaturalOrder;

/** Takes several observers' judgements in one task as those of one. */
public final class Pooling {
    private Pooling() {}

    /** Trials are put together, and matrices are averaged. The observers need not have seen the same stimuli. */
    public static Judgements of(List<? extends Judgements> observers) {
        List<String> all = stimuli(observers);
        return switch (observers.getFirst()) {
            case Dissimilarities _ ->
                Dissimilarities.mean(
                        observers.stream().map(Judgements::dissimilarities).toList());
            case Ratings first -> {
                List<Ratings> each = observers.stream()
                        .map(own -> ((Ratings) own).among(all))
                        .toList();
                double[] ratings = each.stream()
                        .flatMapToDouble(own -> Arrays.stream(own.rating()))
                        .toArray();
                yield new Ratings(all, joined(each, Ratings::a), joined(each, Ratings::b), ratings, first.scale());
            }
            case Triads _ -> {
                List<Triads> each =
                        observers.stream().map(own -> ((Triads) own).among(all)).toList();
                int[] anchors = joined(each, Triads::anchor);
                boolean[] choseB = new boolean[anchors.length];
                int filled = 0;
                for (Triads own : each) {
                    System.arraycopy(own.choseB(), 0, choseB, filled, own.choseB().length);
                    filled += own.choseB().length;
                }
                yield new Triads(all, anchors, joined(each, Triads::a), joined(each, Triads::b), choseB);
            }
            case OddOneOut _ -> {
                List<OddOneOut> each = observers.stream()
                        .map(own -> ((OddOneOut) own).among(all))
                        .toList();
                yield new OddOneOut(
                        all, joined(each, OddOneOut::a), joined(each, OddOneOut::b), joined(each, OddOneOut::odd));
            }
        };
    }

    /** Every stimulus that anyone judged, in order. */
    public static List<String> stimuli(List<? extends Judgements> observers) {
        return observers.stream()
                .flatMap(each -> each.stimuli().stream())
                .distinct()
                .sorted(NaturalOrder.IDS)
                .toList();
    }

    private static <T> int[] joined(List<T> observers, Function<T, int[]> column) {
        return observers.stream().map(column).flatMapToInt(Arrays::stream).toArray();
    }
}
