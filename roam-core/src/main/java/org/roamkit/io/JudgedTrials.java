package org.roamkit.io;

import static org.roamkit.Prose.quote;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.roamkit.InputException;
import org.roamkit.Message;
import org.roamkit.Prose;
import org.roamkit.Setting;
import org.roamkit.io.JudgementRows.Owner;
import org.roamkit.scaling.Judgements;
import org.roamkit.scaling.OddOneOut;
import org.roamkit.scaling.Ratings;
import org.roamkit.scaling.SimilarityStudy.JudgedSet;
import org.roamkit.scaling.Triads;
import org.roamkit.study.NaturalOrder;
import org.roamkit.study.Space;
import org.roamkit.table.RowLimit;
import org.roamkit.table.Table;

/** Collects the trials of each task, from any number of tables, by subject, set and group. */
final class JudgedTrials {
    private final SimilarityReader.Options options;
    private final JudgementRows.Shared study;
    private final Notes notes;
    private final Ratings.Scale scale;
    private final Map<Owner, Pile> pairs = new HashMap<>();
    private final Map<Owner, Pile> triads = new HashMap<>();
    private final Map<Owner, Pile> oddOnes = new HashMap<>();

    /** The answers that stand for the options, if those are not named. */
    private final List<String> keys;

    private long trials;
    private long withoutStimuli;
    private long selfPairs;
    private long twinOptions;
    private long twinsShown;

    JudgedTrials(SimilarityReader.Options options, JudgementRows.Shared study, Notes notes) {
        this.study = study;
        keys = options.choices().stream().map(Spellings::keyOf).toList();
        this.options = options;
        this.notes = notes;
        scale = options.scale().orElse(Ratings.Scale.ONE_TO_NINE);
    }

    void readPairs(JudgementRows rows) {
        Table table = rows.table();
        Supplier<Pile> piles = piles(pairs, rows);
        Supplier<String> a = rows.stimulus(Role.A);
        Supplier<String> b = rows.stimulus(Role.B);
        int[] shown = {rows.column(Role.A), rows.column(Role.B)};
        int answer = rows.column(Role.RATING);
        int count = rows.column(Role.COUNT);
        while (rows.next()) {
            String idA = a.get();
            String idB = b.get();
            boolean isMissed = table.isMissing(answer);
            if (isMissed && IntStream.of(shown).allMatch(table::isMissing)) {
                withoutStimuli++;
                continue;
            }
            Pile pile = piles.get();
            int one = pile.number(idA, Role.A, rows);
            int other = pile.number(idB, Role.B, rows);
            int times = times(table, count);
            if (isMissed) {
                pile.missed += times;
            } else {
                selfPairs += one == other ? times : 0;
                pile.addPair(one, other, rating(table, answer), times);
            }
        }
    }

    private double rating(Table table, int column) {
        double rating = table.number(column);
        if (!scale.holds(rating)) {
            throw table.error(
                    table.columns().get(column) + " " + quote(table.text(column)) + " is off the scale of " + scale
                            + "; mend it, or give the scale with ",
                    Setting.SCALE.to("LOW", "HIGH"));
        }
        return rating;
    }

    void readTriads(JudgementRows rows) {
        requireKeys(2, rows, Setting.CHOICES.to("left", "right"));
        Table table = rows.table();
        Supplier<Pile> piles = piles(triads, rows);
        Supplier<String> anchor = rows.stimulus(Role.ANCHOR);
        Supplier<String> a = rows.stimulus(Role.A);
        Supplier<String> b = rows.stimulus(Role.B);
        Supplier<String> choice = rows.answer(Role.CHOICE);
        int[] shown = {rows.column(Role.ANCHOR), rows.column(Role.A), rows.column(Role.B)};
        int answer = rows.column(Role.CHOICE);
        int count = rows.column(Role.COUNT);
        while (rows.next()) {
            String idA = a.get();
            String idB = b.get();
            if (table.isMissing(answer) && IntStream.of(shown).allMatch(table::isMissing)) {
                withoutStimuli++;
                continue;
            }
            Pile pile = piles.get();
            int middle = pile.number(anchor.get(), Role.ANCHOR, rows);
            int one = pile.number(idA, Role.A, rows);
            int other = pile.number(idB, Role.B, rows);
            int times = times(table, count);
            int side = side(choice.get(), List.of(idA, idB), table, answer);
            if (side < 0) {
                pile.missed += times;
            } else if (one == other) {
                twinOptions += times;
            } else {
                pile.addChoice(middle, one, other, side, times);
            }
        }
    }

    /** With a column c, odd names one of the three; without, it is the third stimulus. */
    void readOddOnes(JudgementRows rows) {
        Table table = rows.table();
        boolean hasThree = rows.has(Role.C);
        requireKeys(hasThree ? 3 : 0, rows, Setting.CHOICES.to("left", "middle", "right"));
        Supplier<Pile> piles = piles(oddOnes, rows);
        List<Role> roles = List.of(Role.A, Role.B, hasThree ? Role.C : Role.ODD);
        List<Supplier<String>> shown = roles.stream().map(rows::stimulus).toList();
        Supplier<String> odd = rows.answer(Role.ODD);
        int answer = rows.column(Role.ODD);
        int count = rows.column(Role.COUNT);
        int[] columns = roles.stream().mapToInt(rows::column).toArray();
        while (rows.next()) {
            if (table.isMissing(answer) && IntStream.of(columns).allMatch(table::isMissing)) {
                withoutStimuli++;
                continue;
            }
            Pile pile = piles.get();
            List<String> ids =
                    List.of(shown.get(0).get(), shown.get(1).get(), shown.get(2).get());
            int times = times(table, count);
            int side = hasThree ? side(odd.get(), ids, table, answer) : third(ids, table, answer);
            if (side < 0) {
                pile.missed += times;
            } else if (ids.get(0).equals(ids.get(1)) || ids.indexOf(ids.get(2)) < 2) {
                twinsShown += times;
            } else {
                int[] three = new int[3];
                Arrays.setAll(three, at -> pile.number(ids.get(at), roles.get(at), rows));
                pile.addChoice(three[side], three[(side + 1) % 3], three[(side + 2) % 3], 0, times);
            }
        }
    }

    private static int third(List<String> ids, Table table, int column) {
        if (table.isMissing(column)) {
            return -1;
        }
        if (ids.indexOf(ids.getLast()) < 2 && !ids.get(0).equals(ids.get(1))) {
            throw table.error(
                    table.columns().get(column) + " " + quote(table.text(column))
                            + " is also a or b, which without a column c are the two that were left; name the third stimulus's column with ",
                    Setting.COLUMN.at("c", "NAME"));
        }
        return 2;
    }

    private void requireKeys(int options, JudgementRows rows, Message.Mention example) {
        if (!keys.isEmpty() && keys.size() != options) {
            throw new InputException(
                    options == 0
                            ? Message.of(
                                    rows.table().file() + ": ",
                                    Setting.CHOICES,
                                    " needs the three stimuli in columns a, b and c")
                            : Message.of(
                                    rows.table().file() + ": its trials have " + options
                                            + " options, so give as many answers, as in ",
                                    example));
        }
    }

    /** The position of the option that was chosen, or -1 for a missed trial. NA is a choice where it names an option. */
    private int side(String choice, List<String> shown, Table table, int column) {
        List<String> answers = keys.isEmpty() ? shown : keys;
        int side = answers.indexOf(choice);
        if (side >= 0 || table.isMissing(column)) {
            return side;
        }
        boolean isOfTwo = shown.size() == 2;
        throw table.error(
                table.columns().get(column) + " " + quote(table.text(column))
                        + (isOfTwo ? " is neither option" : " is none of the options") + "; they are "
                        + Prose.list(answers.stream().map(Prose::quote).toList()),
                keys.isEmpty()
                        ? Message.of(
                                ". If choices are keys or sides, name the " + (isOfTwo ? "two" : "three") + " with ",
                                Setting.CHOICES.to(List.of("A", "B", "C").subList(0, shown.size())))
                        : "");
    }

    private int times(Table table, int column) {
        double count = column < 0 ? 1 : table.number(column);
        if (count < 0 || count != Math.rint(count)) {
            throw table.error(table.columns().get(column) + " " + quote(table.text(column))
                    + " is not a number of trials; it must be whole, and 0 or more");
        }
        if (trials + count > RowLimit.MOST) {
            throw table.error("more than 50 million trials, which is the limit; scale fewer subjects at a time");
        }
        trials += (long) count;
        return (int) count;
    }

    private Supplier<Pile> piles(Map<Owner, Pile> piles, JudgementRows rows) {
        return rows.byOwner(() -> {
            Owner own = rows.owner(false);
            return piles.computeIfAbsent(
                    options.pool() ? new Owner(Space.POOLED, own.set(), own.group()) : own, _ -> new Pile());
        });
    }

    List<JudgedSet> units() {
        List<JudgedSet> all = new ArrayList<>();
        pairs.forEach((owner, pile) -> all.add(pile.toUnit(owner, pile.toRatings(scale))));
        triads.forEach((owner, pile) -> all.add(pile.toUnit(owner, pile.toTriads())));
        oddOnes.forEach((owner, pile) -> all.add(pile.toUnit(owner, pile.toOddOnes())));
        notes.leftOut(withoutStimuli, "row", "with no stimuli");
        notes.leftOut(all.stream().mapToLong(JudgedSet::missed).sum(), "missed trial", "with no answer");
        notes.leftOut(selfPairs, "rating", "of a stimulus with itself, whose dissimilarity is 0 by definition");
        notes.leftOut(twinOptions, "triad", "whose two options are the same stimulus");
        notes.leftOut(twinsShown, "odd-one-out trial", "that showed one stimulus twice");
        List<String> silent = all.stream()
                .filter(unit -> unit.judgements().trials() == 0)
                .map(JudgedSet::name)
                .sorted(NaturalOrder.IDS)
                .toList();
        if (!silent.isEmpty()) {
            notes.add("Left out " + Prose.list(silent) + ", for having no answers.");
        }
        return all.stream().filter(unit -> unit.judgements().trials() > 0).toList();
    }

    /** One unit's trials so far. Its stimuli are numbered as they come, and put in order at the end. */
    private final class Pile {
        final Map<String, Integer> numbers = new HashMap<>();
        final List<String> ids = new ArrayList<>();
        final Map<String, String> origins = new HashMap<>();

        /** The anchor of a triad, or the odd one out. */
        final IntStream.Builder third = IntStream.builder();

        final IntStream.Builder a = IntStream.builder();
        final IntStream.Builder b = IntStream.builder();
        final IntStream.Builder side = IntStream.builder();
        final DoubleStream.Builder rating = DoubleStream.builder();
        long missed;

        int number(String id, Role role, JudgementRows rows) {
            Integer known = numbers.get(id);
            if (known != null) {
                return known;
            }
            rows.id(rows.column(role)); // Refuses a blank.
            return introduce(id, rows);
        }

        private int introduce(String id, JudgementRows rows) {
            if (ids.size() == Judgements.MOST_STIMULI) {
                throw rows.table()
                        .error("stimulus " + quote(id) + " is one more than the 10,000 that can be scaled; split them"
                                + " into sets");
            }
            numbers.put(id, ids.size());
            origins.put(id, rows.origin());
            ids.add(id);
            return ids.size() - 1;
        }

        void addPair(int one, int other, double value, int times) {
            for (int each = 0; each < times; each++) {
                a.add(one);
                b.add(other);
                rating.add(value);
            }
        }

        void addChoice(int apart, int one, int other, int chosenSide, int times) {
            for (int each = 0; each < times; each++) {
                third.add(apart);
                a.add(one);
                b.add(other);
                side.add(chosenSide);
            }
        }

        JudgedSet toUnit(Owner owner, Judgements judgements) {
            List<String> firstSeen = judgements.stimuli().stream()
                    .map(id -> origins.get(Spellings.keyOf(id)))
                    .toList();
            return study.unit(owner, judgements, missed, firstSeen);
        }

        private List<String> names() {
            return ids.stream().map(study.stimuli::name).toList();
        }

        private List<String> sortedIds() {
            return names().stream().sorted(NaturalOrder.IDS).toList();
        }

        Ratings toRatings(Ratings.Scale scale) {
            return new Ratings(
                            names(),
                            a.build().toArray(),
                            b.build().toArray(),
                            rating.build().toArray(),
                            scale)
                    .among(sortedIds());
        }

        OddOneOut toOddOnes() {
            return new OddOneOut(
                            names(),
                            a.build().toArray(),
                            b.build().toArray(),
                            third.build().toArray())
                    .among(sortedIds());
        }

        Triads toTriads() {
            int[] sides = side.build().toArray();
            boolean[] choseB = new boolean[sides.length];
            for (int trial = 0; trial < sides.length; trial++) {
                choseB[trial] = sides[trial] == 1;
            }
            return new Triads(
                            names(),
                            third.build().toArray(),
                            a.build().toArray(),
                            b.build().toArray(),
                            choseB)
                    .among(sortedIds());
        }
    }
}
