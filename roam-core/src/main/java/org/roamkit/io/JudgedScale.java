package org.roamkit.io;

import static org.roamkit.Prose.plain;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import org.roamkit.InputException;
import org.roamkit.Message;
import org.roamkit.Prose;
import org.roamkit.Setting;
import org.roamkit.scaling.Polarity;
import org.roamkit.scaling.QuickFit;
import org.roamkit.scaling.Ratings;
import org.roamkit.scaling.SimilarityStudy.JudgedSet;
import org.roamkit.scaling.Transform;
import org.roamkit.study.NaturalOrder;

/** A table does not say what scale its numbers are on, or which way it runs. These checks stop at a wrong guess. */
final class JudgedScale {
    /** Scales of up to seven points are common, and of eight rare: such ratings are more likely out of nine. */
    private static final int LONGEST_SHORT_SCALE = 7;

    /** Fewer ratings may well miss the top of any scale. */
    private static final int FEWEST_RATINGS = 10;

    /** A stress-1 that the wrong scale does not reach. */
    private static final double EXACT = 0.01;

    private final SimilarityReader.Options options;
    private final Notes notes;

    JudgedScale(SimilarityReader.Options options, Notes notes) {
        this.options = options;
        this.notes = notes;
    }

    /** Asks for the scale where none was given, and nobody's ratings come near the top of the usual one. */
    void checkLength(List<JudgedSet> pairs) {
        if (pairs.isEmpty() || options.scale().isPresent()) {
            return;
        }
        var ratings = pairs.stream()
                .flatMapToDouble(unit -> Arrays.stream(((Ratings) unit.judgements()).rating()))
                .summaryStatistics();
        double top = Math.ceil(ratings.getMax());
        if (top <= LONGEST_SHORT_SCALE && ratings.getCount() >= FEWEST_RATINGS && !areExact(pairs)) {
            String likely = plain(top <= 5 ? 5 : LONGEST_SHORT_SCALE);
            throw new InputException(Message.of(
                    where(pairs.getFirst()) + ": no rating is above " + plain(ratings.getMax())
                            + ", so the scale may not be the usual 1 to 9; give the ratings for least and most alike, as in ",
                    Setting.SCALE.to("1", likely),
                    " (or ",
                    Setting.SCALE.to(likely, "1"),
                    " if high means different, or ",
                    Setting.SCALE.to("1", "9"),
                    ")"));
        }
        if (top < Ratings.Scale.ONE_TO_NINE.identical()) {
            notes.add(
                    "Took the scale to be 1 to 9, though no rating is above " + plain(ratings.getMax()),
                    Message.hint(Setting.SCALE, " gives another"),
                    ".");
        }
    }

    private static boolean areExact(List<JudgedSet> pairs) {
        return pairs.stream()
                .map(unit -> unit.judgements().dissimilarities())
                .allMatch(each -> each.trials() >= FEWEST_RATINGS && QuickFit.stress1(each, Transform.RATIO) < EXACT);
    }

    /** Stops at pairs, or at matrices, that fit far better the other way round: all of them together, or anyone's. */
    void checkDirection(List<JudgedSet> units) {
        if (units.isEmpty() || options.keepDirection()) {
            return;
        }
        List<Polarity> directions = units.parallelStream()
                .map(unit -> new Polarity(unit.judgements().dissimilarities()))
                .toList();
        List<Optional<Polarity.Misfit>> misfits = directions.parallelStream()
                .map(each -> each.backwards(units.size()))
                .toList();
        List<JudgedSet> backwards = IntStream.range(0, units.size())
                .filter(at -> misfits.get(at).isPresent())
                .mapToObj(units::get)
                .toList();
        Optional<Polarity.Misfit> misfit =
                misfits.stream().flatMap(Optional::stream).findFirst();
        Optional<Polarity.Misfit> ofAll = backwards.size() == units.size() ? misfit : Polarity.backwards(directions);
        if (ofAll.isPresent()) {
            JudgedSet first = (backwards.isEmpty() ? units : backwards).getFirst();
            throw refusal(first, "the numbers", ofAll.get(), howToReverse(first));
        }
        if (misfit.isPresent()) {
            List<String> whose = backwards.stream()
                    .map(JudgedSet::name)
                    .sorted(NaturalOrder.IDS)
                    .toList();
            throw refusal(
                    backwards.getFirst(),
                    "unlike the rest, the numbers in " + Prose.list(whose),
                    misfit.get(),
                    Message.of("Reverse those numbers, or leave them out"));
        }
    }

    private Message howToReverse(JudgedSet unit) {
        if (options.scale().isEmpty() && !(unit.judgements() instanceof Ratings)) {
            return options.similarities()
                    ? Message.of("If they are dissimilarities, leave out ", Setting.SIMILARITIES)
                    : Message.of(
                            "If they are similarities, add ",
                            Setting.SIMILARITIES,
                            " (or ",
                            Setting.SCALE.to("LOW", "HIGH"),
                            ", if you know their scale)");
        }
        Ratings.Scale scale = options.scale().orElse(Ratings.Scale.ONE_TO_NINE);
        return Message.of(
                "If " + plain(scale.unlike()) + " means most alike, give ",
                Setting.SCALE.to(plain(scale.identical()), plain(scale.unlike())));
    }

    private static InputException refusal(JudgedSet unit, String what, Polarity.Misfit misfit, Message advice) {
        String fault = String.format(
                Locale.ROOT,
                "%s: %s seem to run backwards, since they fit a space far better reversed (in a trial fit, stress1 %.2f"
                        + " against %.2f).\n",
                where(unit),
                what,
                misfit.reversed(),
                misfit.asRead());
        return new InputException(
                Message.of(fault, advice, ". To scale them as they are, add ", Setting.KEEP_DIRECTION, "."));
    }

    private static String where(JudgedSet unit) {
        return unit.origins().getFirst().replaceFirst(" (line|row) \\d+$", "");
    }
}
