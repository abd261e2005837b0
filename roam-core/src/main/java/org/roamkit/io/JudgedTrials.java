package org.roamkit.io;

import static org.roamkit.Prose.quote;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.roamkit.Message;
import org.roamkit.Prose;
import org.roamkit.Setting;
import org.roamkit.io.JudgementRows.Owner;
import org.roamkit.scaling.Judgements;
import org.roamkit.scaling.Ratings;
import org.roamkit.scaling.SimilarityStudy.JudgedSet;
import org.roamkit.scaling.Triads;
import org.roamkit.study.NaturalOrder;
import org.roamkit.study.Space;
import org.roamkit.table.Table;

/** Collects the trials of pairs and triads, from any number of tables, by subject and set. */
final class JudgedTrials {
    private final SimilarityReader.Options options;
    private final Notes notes;
    private final Ratings.Scale scale;
    private final Map<Owner, Pile> pairs = new HashMap<>();
    private final Map<Owner, Pile> triads = new HashMap<>();
    private long trials;
    private long withoutStimuli;
    private long selfPairs;
    private long twinOptions;

    JudgedTrials(SimilarityReader.Options options, Notes notes) {
        this.options = options;
        this.notes = notes;
        scale = options.scale().orElse(Ratings.Scale.ONE_TO_NINE);
    }

    void readPairs(JudgementRows rows) {
        Table table = rows.table();
        Supplier<Pile> piles = piles(pairs, rows);
        Supplier<String> a = rows.cell(Role.A);
        Supplier<String> b = rows.cell(Role.B);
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
        Table table = rows.table();
        Supplier<Pile> piles = piles(triads, rows);
        Supplier<String> anchor = rows.cell(Role.ANCHOR);
        Supplier<String> a = rows.cell(Role.A);
        Supplier<String> b = rows.cell(Role.B);
        Supplier<String> choice = rows.cell(Role.CHOICE);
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
            int side = side(choice.get(), idA, idB, table, answer);
            if (side < 0) {
                pile.missed += times;
            } else if (one == other) {
                twinOptions += times;
            } else {
                pile.addTriad(middle, one, other, side, times);
            }
        }
    }

    /** 0 for a, 1 for b, and -1 for a missed trial. NA is a choice where it names an option. */
    private int side(String choice, String a, String b, Table table, int column) {
        boolean byId = options.choices().isEmpty();
        String forA = byId ? a : options.choices().getFirst();
        String forB = byId ? b : options.choices().getLast();
        if (choice.equals(forA) || choice.equals(forB)) {
            return choice.equals(forA) ? 0 : 1;
        }
        if (table.isMissing(column)) {
            return -1;
        }
        // A column of numbers with a gap in it comes back from pandas as 7.0 where the options say 7.
        int same = Recoder.indexOf(List.of(forA, forB), choice);
        if (same >= 0) {
            return same;
        }
        throw table.error(
                table.columns().get(column) + " " + quote(choice) + " is neither option; they are " + quote(forA)
                        + " and " + quote(forB),
                byId
                        ? Message.of(". If choices are keys or sides, name the two with ", Setting.CHOICES.to("A", "B"))
                        : "");
    }

    private int times(Table table, int column) {
        double count = column < 0 ? 1 : table.number(column);
        if (count < 0 || count != Math.rint(count)) {
            throw table.error(table.columns().get(column) + " " + quote(table.text(column))
                    + " is not a number of trials; it must be whole, and 0 or more");
        }
        if (trials + count > Table.MOST_ROWS) {
            throw table.error("more than 50 million trials, which is the limit; scale fewer subjects at a time");
        }
        trials += (long) count;
        return (int) count;
    }

    private Supplier<Pile> piles(Map<Owner, Pile> piles, JudgementRows rows) {
        return rows.byOwner(() -> {
            Owner own = rows.owner(StudyFiles.stem(rows.table().file()));
            return piles.computeIfAbsent(options.pool() ? new Owner(Space.POOLED, own.set()) : own, _ -> new Pile());
        });
    }

    List<JudgedSet> units() {
        List<JudgedSet> all = new ArrayList<>();
        pairs.forEach((owner, pile) -> all.add(pile.toUnit(owner, pile.toRatings(scale))));
        triads.forEach((owner, pile) -> all.add(pile.toUnit(owner, pile.toTriads())));
        notes.leftOut(withoutStimuli, "row", "with no stimuli");
        notes.leftOut(all.stream().mapToLong(JudgedSet::missed).sum(), "missed trial", "with no answer");
        notes.leftOut(selfPairs, "rating", "of a stimulus with itself, whose dissimilarity is 0 by definition");
        notes.leftOut(twinOptions, "triad", "whose two options are the same stimulus");
        noteLookAlikes(all);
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

    /** Ids are text, so a slip such as "Hog" for "hog" makes a new stimulus, and nothing else would give it away. */
    private void noteLookAlikes(List<JudgedSet> units) {
        Map<String, String> byLook = new HashMap<>();
        List<String> twins = new ArrayList<>();
        units.stream()
                .flatMap(unit -> unit.judgements().stimuli().stream())
                .distinct()
                .sorted(NaturalOrder.IDS)
                .forEach(id -> {
                    String earlier = byLook.putIfAbsent(Labels.likeness(id.replaceFirst("(?<=\\d)\\.0$", "")), id);
                    if (earlier != null) {
                        twins.add(quote(earlier) + "/" + quote(id));
                    }
                });
        if (!twins.isEmpty()) {
            notes.add("Some ids look alike, and were scaled as different stimuli: " + Prose.list(twins) + ".");
        }
    }

    /** One unit's trials so far. Its stimuli are numbered as they come, and put in order at the end. */
    private static final class Pile {
        final Map<String, Integer> numbers = new HashMap<>();
        final List<String> ids = new ArrayList<>();
        final Map<String, String> origins = new HashMap<>();
        final IntStream.Builder anchor = IntStream.builder();
        final IntStream.Builder a = IntStream.builder();
        final IntStream.Builder b = IntStream.builder();
        final IntStream.Builder side = IntStream.builder();
        final DoubleStream.Builder rating = DoubleStream.builder();
        long missed;

        int number(String id, Role role, JudgementRows rows) {
            Integer known = numbers.get(id);
            return known != null ? known : introduce(rows.id(rows.column(role)), rows);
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

        void addTriad(int middle, int one, int other, int chosenSide, int times) {
            for (int each = 0; each < times; each++) {
                anchor.add(middle);
                a.add(one);
                b.add(other);
                side.add(chosenSide);
            }
        }

        JudgedSet toUnit(Owner owner, Judgements judgements) {
            List<String> firstSeen =
                    judgements.stimuli().stream().map(origins::get).toList();
            return new JudgedSet(owner.subject(), owner.set(), judgements, missed, firstSeen);
        }

        private List<String> sortedIds() {
            return ids.stream().sorted(NaturalOrder.IDS).toList();
        }

        Ratings toRatings(Ratings.Scale scale) {
            return new Ratings(
                            ids,
                            a.build().toArray(),
                            b.build().toArray(),
                            rating.build().toArray(),
                            scale)
                    .among(sortedIds());
        }

        Triads toTriads() {
            int[] sides = side.build().toArray();
            boolean[] choseB = new boolean[sides.length];
            for (int trial = 0; trial < sides.length; trial++) {
                choseB[trial] = sides[trial] == 1;
            }
            return new Triads(
                            ids,
                            anchor.build().toArray(),
                            a.build().toArray(),
                            b.build().toArray(),
                            choseB)
                    .among(sortedIds());
        }
    }
}
