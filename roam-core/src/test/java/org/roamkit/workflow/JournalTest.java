package org.roamkit.workflow;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.roamkit.Damage;
import org.roamkit.numeric.Seed;

class JournalTest {
    private static final List<Seed> ALL =
            LongStream.range(0, 6).mapToObj(Seed::new).toList();

    private Journal<Seed> journal;
    private byte[] whole;

    @BeforeEach
    void writeThreeBlocks(@TempDir Path directory) throws IOException {
        journal = new Journal<>(directory.resolve("journal"), Seed.class);
        for (int first = 0; first < ALL.size(); first += 2) {
            journal.append(first, ALL.subList(first, first + 2));
        }
        whole = Files.readAllBytes(journal.file());
    }

    private List<Seed> read() {
        List<Seed> results = new ArrayList<>();
        assertThat(journal.replay(results::add)).isEqualTo(results.size());
        return results;
    }

    /** How many results survive in a file of these bytes, which must then take the rest. */
    private int survivors(byte[] bytes) throws IOException {
        Files.write(journal.file(), bytes);
        int kept = read().size();
        journal.append(kept, ALL.subList(kept, ALL.size()));
        assertThat(read()).isEqualTo(ALL);
        return kept;
    }

    @Test
    void aFileTornAnywhereKeepsItsWholeBlocks() throws IOException {
        for (int length = 0; length <= whole.length; length++) {
            assertThat(survivors(Arrays.copyOf(whole, length))).isEqualTo(2 * (3 * length / whole.length));
        }
        // A power cut can leave a file's length without its content.
        assertThat(survivors(Arrays.copyOf(whole, whole.length + 100))).isEqualTo(6);
    }

    @Test
    void damageNeverChangesAResult() throws IOException {
        var random = new Random(1);
        for (int each = 0; each < 200; each++) {
            survivors(Damage.to(whole, random));
        }
    }

    @Test
    void aBlockOutOfPlaceIsNotUsed() {
        journal.append(4, ALL.subList(4, 6));
        assertThat(read()).isEqualTo(ALL);
    }

    private record Holder(Object content) implements Serializable {}

    private static final class NoValue implements Serializable {}

    @Test
    void onlyTheJobsOwnResultsAreRead() {
        var holders = new Journal<>(journal.file(), Holder.class);
        assertThat(holders.replay(_ -> {})).isZero();

        holders.append(0, List.of(new Holder(List.of(Seed.DEFAULT))));
        holders.append(1, List.of(new Holder(List.of(new NoValue()))));
        assertThat(holders.replay(_ -> {})).isOne();
    }
}
