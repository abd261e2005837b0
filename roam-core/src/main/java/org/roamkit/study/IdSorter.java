package org.roamkit.study;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;

/**
 * Sorts many things by their ids, in {@link NaturalOrder}. Continuous stimuli make hundreds of thousands of ids, and most
 * of the time to compare two goes to fetching them. So the start of each is copied into a key, and keys sort as numbers.
 */
public final class IdSorter<T> {
    private static final int MANY = 2000;
    private static final int KEY_LENGTH = 20;

    /** A long holds five characters of a key, at seven bits each, above a position in the list. */
    private static final int AT_ONCE = 5;

    private static final int POSITION_BITS = 28;

    /** Fills the rest of a key, after what a key cannot tell. */
    private static final byte UNTOLD = 0x7f;

    private final List<T> items;
    private final Comparator<T> order;
    private final byte[] keys;
    private final long[] places;
    private final List<T> sorted;

    private IdSorter(List<T> items, Function<T, String> id, Comparator<T> order) {
        this.items = items;
        this.order = order;
        keys = new byte[KEY_LENGTH * items.size()];
        places = new long[items.size()];
        sorted = new ArrayList<>(items.size());
        // Keys start after what all ids begin with. The few ids that show it to be less nearly always come early.
        String first = id.apply(items.getFirst());
        int shared = first.length();
        int written = 0;
        while (written < places.length) {
            String next = id.apply(items.get(written));
            if (first.regionMatches(0, next, 0, shared) && (shared == 0 || !NaturalOrder.isDigit(first, shared - 1))) {
                places[written] = written;
                writeKey(next, shared, KEY_LENGTH * written++);
            } else {
                shared = sharedStart(first, next, shared);
                written = 0;
            }
        }
    }

    /** The order must be one that goes by the ids first. */
    public static <T> List<T> sort(Collection<T> items, Function<T, String> id, Comparator<T> order) {
        if (items.size() < MANY) {
            return items.stream().sorted(order).toList();
        }
        var sorter = new IdSorter<>(List.copyOf(items), id, order);
        sorter.sort(0, items.size(), 0);
        return List.copyOf(sorter.sorted);
    }

    /** How much two ids begin with, short of any number that may run on. */
    private static int sharedStart(String one, String other, int most) {
        int shared = most;
        while (!one.regionMatches(0, other, 0, shared) || (shared > 0 && NaturalOrder.isDigit(one, shared - 1))) {
            shared--;
        }
        return shared;
    }

    /** Each number is led by how many digits it has, so that 10 comes after 9. */
    private void writeKey(String id, int from, int start) {
        int end = start + KEY_LENGTH;
        Arrays.fill(keys, start, end, (byte) 0);
        int written = start;
        for (int at = from, numberEnd = from; at < id.length() && written < end; ) {
            int next;
            if (at >= numberEnd && NaturalOrder.isDigit(id, at)) {
                at = NaturalOrder.skip(id, at, '0');
                numberEnd = NaturalOrder.skip(id, at, '9');
                next = '0' + Math.min(numberEnd - at, 9);
            } else {
                next = Math.min(id.charAt(at++), UNTOLD);
            }
            keys[written++] = (byte) next;
            if (next == UNTOLD || numberEnd - at >= 9) {
                Arrays.fill(keys, written, end, UNTOLD);
                return;
            }
        }
    }

    /** Sorts a run of places whose keys agree so far, and adds their items to the result. */
    private void sort(int from, int to, int agreed) {
        if (to - from == 1 || agreed == KEY_LENGTH) {
            for (int i = from; i < to; i++) {
                sorted.add(items.get(position(i)));
            }
            if (to - from > 1) {
                sorted.subList(from, to).sort(order);
            }
            return;
        }
        for (int i = from; i < to; i++) {
            long key = 0;
            for (int at = 0; at < AT_ONCE; at++) {
                key = (key << 7) | keys[KEY_LENGTH * position(i) + agreed + at];
            }
            places[i] = (key << POSITION_BITS) | position(i);
        }
        Arrays.sort(places, from, to);
        for (int start = from, end; start < to; start = end) {
            end = start + 1;
            while (end < to && (places[end] >> POSITION_BITS) == (places[start] >> POSITION_BITS)) {
                end++;
            }
            sort(start, end, agreed + AT_ONCE);
        }
    }

    private int position(int place) {
        return (int) (places[place] & ((1 << POSITION_BITS) - 1));
    }
}
