package org.roamkit.inference;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.roamkit.inference.Strategies.Group;
import org.roamkit.inference.Strategies.Use;
import org.roamkit.numeric.Seed;

/** The expected values are SciPy's: chi2_contingency, random_table and binomtest. */
final class ShareTestsTest {
    private static final int STUDIES = 2000;
    private static final int BLOCKS = 3;

    /** Each person's row, and each person's column. */
    private static int[][] people(int[]... table) {
        List<int[]> all = new ArrayList<>();
        for (int row = 0; row < table.length; row++) {
            for (int column = 0; column < table[row].length; column++) {
                all.addAll(Collections.nCopies(table[row][column], new int[] {row, column}));
            }
        }
        return new int[][] {
            all.stream().mapToInt(each -> each[0]).toArray(),
            all.stream().mapToInt(each -> each[1]).toArray()
        };
    }

    @Test
    void pearsonsChiSquareAndItsExactP() {
        int[][] people = people(new int[] {8, 2, 1, 0}, new int[] {3, 5, 4, 0});
        var test = ShareTest.between(new int[][] {people[1]}, people[0], 4, 9999, Seed.DEFAULT);
        assertThat(test.whole().chi2()).isCloseTo(5.325029515938605, within(1e-12));
        assertThat(test.whole().df()).isEqualTo(2);
        assertThat(test.whole().p()).isCloseTo(0.100485, within(0.01));
        assertThat(test.each().getFirst().chi2()).isCloseTo(5.2391528925619815, within(1e-12));
        assertThat(test.corrected()[0]).isCloseTo(3 * test.each().getFirst().p(), within(1e-12));
        assertThat(test.corrected()[3]).isNaN();
    }

    @Test
    void seeingTheSamePeopleAgainAddsNoEvidence() {
        int[][] people = people(new int[] {8, 2, 1}, new int[] {3, 5, 4});
        var once = ShareTest.between(new int[][] {people[1]}, people[0], 3, 999, Seed.DEFAULT);
        var thrice = ShareTest.between(new int[][] {people[1], people[1], people[1]}, people[0], 3, 999, Seed.DEFAULT);
        assertThat(thrice.whole().chi2()).isCloseTo(3 * once.whole().chi2(), within(1e-9));
        assertThat(thrice.whole().p()).isEqualTo(once.whole().p());
    }

    @Test
    void mcNemarForEachStrategyAndTheirSum() {
        int[][] people = people(new int[] {20, 10, 5}, new int[] {3, 30, 15}, new int[] {0, 5, 40});
        var test = ShareTest.paired(people[0], people[1], 4, 9999, Seed.DEFAULT);
        assertThat(test.whole().chi2()).isCloseTo(2.0 / 3 * (144.0 / 18 + 9.0 / 33 + 225.0 / 25), within(1e-12));
        assertThat(test.whole().df()).isEqualTo(2);
        assertThat(test.each().getFirst().chi2()).isCloseTo(8, within(1e-12));
        assertThat(test.each().getFirst().p()).isCloseTo(0.007538, within(0.003));
        assertThat(ShareTest.paired(people[0], people[0], 3, 99, Seed.DEFAULT).whole())
                .isEqualTo(new ShareTest.Outcome(0, 0, 1));
    }

    @ParameterizedTest
    @CsvSource({
        "0, 10, 0, 0.27753279986288926",
        "3, 11, 0.09746059290024892, 0.5656453011761292",
        "12, 12, 0.7575059933447592, 1"
    })
    void wilsonsInterval(int users, int of, double lower, double upper) {
        var interval = new Group(List.of(), new int[] {users, of - users}).interval(0);
        assertThat(interval.lower()).isCloseTo(lower, within(1e-12));
        assertThat(interval.upper()).isCloseTo(upper, within(1e-12));
    }

    /**
     * Simulated people, whose shares are the same in every set and block. They keep a strategy, or take a new one at
     * random; or they go round the strategies in a circle, which keeps equal shares, though no swap leaves it alike.
     */
    @Tag("slow")
    @ParameterizedTest
    @CsvSource({
        "4 5,       50 30 20,        0.5, false, 0",
        "3 30,      70 20 5 5,       0.8, false, 0",
        "1 8 20,    40 30 15 10 5,   0,   false, 0",
        "12 12,     90 10,           0.5, false, 0",
        "10 25 40,  30 30 20 10 5 5, 0.6, false, 0",
        "8 30,      50 30 20,        0.8, false, 0.3",
        "6 14,      1 1 1,           0.5, true,  0",
        "20 40,     1 1 1 1,         0.3, true,  0"
    })
    void aTrueNullIsRejectedAtMostSevenTimesInAHundred(
            String sizes, String shares, double keeping, boolean circles, double leaving) {
        int[] people = numbers(sizes);
        int[] weights = numbers(shares);
        int[] urn = IntStream.range(0, weights.length)
                .flatMap(s -> IntStream.range(0, weights[s]).map(_ -> s))
                .toArray();
        var factors = new Factors(
                List.of("set", "block"),
                List.of(List.of("0", "1", "2"), List.of("0", "1", "2")),
                List.of(0),
                List.of(1));
        Map<String, Integer> rejected = new TreeMap<>();
        for (int study = 0; study < STUDIES; study++) {
            Seed seed = Seed.DEFAULT.with(sizes).with(study);
            RandomGenerator random = seed.random();
            List<Use> uses = new ArrayList<>();
            for (int set = 0; set < people.length; set++) {
                for (int person = 0; person < people[set]; person++) {
                    int strategy = urn[random.nextInt(urn.length)];
                    // Only the last set loses people.
                    for (int block = 0; block < BLOCKS; block++) {
                        uses.add(new Use(set + "-" + person, List.of("" + set, "" + block), strategy));
                        if (set == people.length - 1 && random.nextDouble() < leaving) {
                            break;
                        }
                        if (random.nextDouble() >= keeping) {
                            strategy = circles ? (strategy + 1) % weights.length : urn[random.nextInt(urn.length)];
                        }
                    }
                }
            }
            uses.sort(Comparator.comparing(Use::place, factors.order()));
            new GroupTests(factors, uses, weights.length, 99, seed)
                    .families().stream()
                            .flatMap(List::stream)
                            .flatMap(each -> each.withParts().stream())
                            .flatMap(ShareTestsTest::rejections)
                            .forEach(test -> rejected.merge(test, 1, Integer::sum));
        }
        assertThat(rejected)
                .isNotEmpty()
                .allSatisfy((test, times) -> assertThat(times).as(test).isLessThanOrEqualTo(STUDIES * 7 / 100));
    }

    /** The names of a comparison's tests that reject: that of all strategies, that of each, and any after correction. */
    private static Stream<String> rejections(GroupTest each) {
        String name = each.kind() + " " + each.sides().getFirst().place()
                + each.sides().getLast().place();
        ShareTest test = each.test();
        return Stream.concat(
                        Stream.of(
                                Map.entry("all", test.whole().p()),
                                Map.entry(
                                        "any",
                                        Arrays.stream(test.corrected())
                                                .filter(p -> p > 0)
                                                .min()
                                                .orElse(1))),
                        IntStream.range(0, test.each().size())
                                .mapToObj(s ->
                                        Map.entry("" + s, test.each().get(s).p())))
                // With 99 permutations, p takes the value 0.05 itself, and only that makes the test's level 5%.
                .filter(p -> p.getValue() <= Ranking.SIGNIFICANT)
                .map(p -> name + " " + p.getKey());
    }

    private static int[] numbers(String list) {
        return Stream.of(list.split(" ")).mapToInt(Integer::parseInt).toArray();
    }
}
