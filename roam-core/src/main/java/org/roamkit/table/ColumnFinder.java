package org.roamkit.table;

import static org.roamkit.Prose.quote;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.roamkit.InputException;

/** Finds a table's columns by name or by number, and remembers which were asked for. */
final class ColumnFinder {
    static final Pattern NUMBER = Pattern.compile("[1-9]\\d{0,5}");

    private final Header header;
    private final boolean byNumber;
    private final String place;

    /** The columns of each name, as it is written and as it may be typed. */
    private final Map<String, List<Integer>> exactly = new HashMap<>();

    private final Map<String, List<Integer>> loosely = new HashMap<>();
    private final Set<String> askedFor = new HashSet<>();

    /** The place is the header's, for messages. */
    ColumnFinder(Header header, boolean byNumber, String place) {
        this.header = header;
        this.byNumber = byNumber || header.isAbsent();
        this.place = place;
        for (int column = 0; column < header.names().size(); column++) {
            String name = header.names().get(column);
            exactly.computeIfAbsent(name, _ -> new ArrayList<>()).add(column);
            loosely.computeIfAbsent(loosely(name), _ -> new ArrayList<>()).add(column);
        }
    }

    static String loosely(String name) {
        // By way of capitals, in which Größe is GRÖSSE.
        return name.toUpperCase(Locale.ROOT).toLowerCase(Locale.ROOT).replace(' ', '_');
    }

    int find(String name) {
        String loose = loosely(name);
        askedFor.add(loose);
        List<Integer> found = exactly.getOrDefault(name, loosely.getOrDefault(loose, List.of()));
        if (found.size() > 1) {
            throw new InputException(place + ": two columns are called "
                    + quote(header.names().get(found.getFirst())) + "; rename or delete one");
        }
        if (found.isEmpty() && byNumber && NUMBER.matcher(name).matches()) {
            int column = Arrays.binarySearch(header.cells(), Integer.parseInt(name) - 1);
            return column < 0 ? -1 : find(header.names().get(column));
        }
        return found.isEmpty() ? -1 : found.getFirst();
    }

    boolean wasAskedFor(String name) {
        return askedFor.contains(loosely(name));
    }
}
