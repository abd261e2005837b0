package org.roamkit.study;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;

class NaturalOrderTest {
    @Test
    void numbersCountAsNumbers() {
        assertThat(Stream.of("s10", "s2", "1", "01", "s02b", "-", "").sorted(NaturalOrder.IDS))
                .containsExactly("", "-", "01", "1", "s2", "s02b", "s10");
    }

    @Property(tries = 300, seed = "1")
    void isATotalOrderOnText(@ForAll List<@Chars({'0', '1', '9', '-', 'a'}) @StringLength(max = 4) String> ids) {
        List<String> sorted =
                ids.stream().distinct().limit(25).sorted(NaturalOrder.IDS).toList();
        for (int i = 0; i < sorted.size(); i++) {
            for (int j = 0; j < sorted.size(); j++) {
                assertThat(Integer.signum(NaturalOrder.IDS.compare(sorted.get(i), sorted.get(j))))
                        .isEqualTo(Integer.signum(i - j));
            }
        }
    }

    @Test
    void sortsManyIdsAsItDoesFew() {
        var random = new Random(4);
        String letters = "0001239.-= aZé语";
        for (String start : List.of("", "x=", "s10")) {
            List<String> ids = Stream.generate(() -> start
                            + (random.nextInt(20) == 0 ? random.nextLong(1L << 40) : "")
                            + random.ints(random.nextInt(14), 0, letters.length())
                                    .mapToObj(at -> letters.substring(at, at + 1))
                                    .collect(Collectors.joining()))
                    .limit(5000)
                    .toList();
            assertThat(IdSorter.sort(ids, id -> id, NaturalOrder.IDS))
                    .isEqualTo(ids.stream().sorted(NaturalOrder.IDS).toList());
        }
    }
}
