package org.roamkit.table;

import static java.util.Objects.requireNonNull;
import static org.roamkit.Prose.quote;

import java.io.IOException;
import java.io.Reader;
import java.io.StringWriter;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;
import org.roamkit.InputException;

/**
 * The text log that E-Prime writes as it runs. It has a frame of "name: value" lines for each trial, then one for the
 * block that those were in, and last one for the session. As in E-DataAid, each innermost frame is a row, which also has
 * the values of the frames around it. A session that was stopped lacks those, and keeps its trials.
 */
final class EPrimeRows implements RowSource {
    private static final String HEADER = "*** Header Start ***";
    private static final String FRAME = "*** LogFrame Start ***";

    /** The frames are held in memory, since a row is not whole until its block has ended. */
    private static final int MOST_CHARS = 32_000_000;

    private static final long MOST_CELLS = 50_000_000;
    private static final int DEEPEST = 10;

    private static final class Frame {
        /** 0 for a header. */
        final int level;

        final long line;
        final Frame header;
        final Map<String, String> values = new LinkedHashMap<>();

        @Nullable
        Frame around;

        boolean holdsOthers;

        Frame(int level, long line, @Nullable Frame header) {
            this.level = level;
            this.line = line;
            this.header = header == null ? this : header;
        }
    }

    private final Text text;
    private final List<Frame> frames = new ArrayList<>();

    /** The frames whose block has not ended yet. */
    private final Deque<Frame> unclaimed = new ArrayDeque<>();

    /** What the header calls each level, from the session inwards. */
    private final List<String> levelNames = new ArrayList<>();

    /** How many frames each level has had within the present one around it. */
    private final int[] counted = new int[DEEPEST + 1];

    private final Map<String, Integer> columns = new LinkedHashMap<>();
    private final Iterator<Frame> rows;
    private boolean headerGiven;

    static boolean isOne(String sample) {
        return sample.stripLeading().startsWith(HEADER);
    }

    EPrimeRows(Text text) throws IOException {
        this.text = text;
        var log = new StringWriter();
        try (Reader reader = text.open()) {
            if (IOUtils.copyLarge(reader, log, 0, MOST_CHARS + 1L) > MOST_CHARS) {
                throw tooLarge();
            }
        }
        read(log.toString().lines().iterator());
        qualifyNamesOfSeveralLevels();
        frames.forEach(frame -> frame.values.keySet().forEach(name -> columns.putIfAbsent(name, columns.size())));
        List<Frame> innermost = frames.stream()
                .filter(frame -> frame.level > 1 && !frame.holdsOthers)
                .toList();
        if ((long) innermost.size() * columns.size() > MOST_CELLS) {
            throw tooLarge();
        }
        rows = innermost.iterator();
    }

    private void read(Iterator<String> lines) {
        var header = new Frame(0, 1, null);
        Frame open = null;
        int level = 0;
        for (long number = 1; lines.hasNext(); number++) {
            String line = lines.next().replace('\ufeff', ' ').strip();
            int colon = line.indexOf(':');
            if (line.equals(HEADER)) {
                open = header = beginSession(number);
            } else if (line.equals(FRAME) && level > 0) {
                open = begin(level, number, header);
                level = 0;
            } else if (line.endsWith(" End ***") && colon < 0) {
                open = null;
            } else if (open == null && line.matches("Level: *([1-9]|10)")) {
                level = Integer.parseInt(line.substring(colon + 1).strip());
            } else if (open != null && colon > 0) {
                String name = line.substring(0, colon).strip();
                String value = line.substring(colon + 1).strip();
                if (open.level == 0 && name.equals("LevelName")) {
                    levelNames.add(value);
                } else {
                    open.values.put(name, value);
                }
            } else if ((open == null || line.equals(FRAME)) && !line.isEmpty() && lines.hasNext()) {
                // Within a frame, such a line carries on a text of several lines. The last may have been cut short.
                throw new InputException(text.file() + " line " + number + ": " + quote(line)
                        + " has no place in an E-Prime log; give the log as E-Prime wrote it");
            }
        }
    }

    private Frame beginSession(long line) {
        unclaimed.clear();
        levelNames.clear();
        Arrays.fill(counted, 0);
        frames.add(new Frame(0, line, null));
        return frames.getLast();
    }

    private Frame begin(int level, long line, Frame header) {
        var frame = new Frame(level, line, header);
        while (!unclaimed.isEmpty() && unclaimed.getLast().level > level) {
            unclaimed.removeLast().around = frame;
            frame.holdsOthers = true;
        }
        // The frames around this one are still to come, so each is the next of its level.
        for (int outer = 2; outer <= Math.min(level, levelNames.size()); outer++) {
            frame.values.put(levelNames.get(outer - 1), Integer.toString(counted[outer] + 1));
        }
        counted[level]++;
        Arrays.fill(counted, level + 1, counted.length, 0);
        unclaimed.add(frame);
        frames.add(frame);
        return frame;
    }

    /** A name that blocks and trials both have, such as Procedure, also gets a column for each, as in E-DataAid. */
    private void qualifyNamesOfSeveralLevels() {
        Map<String, BitSet> levels = new HashMap<>();
        for (Frame frame : frames) {
            if (frame.level > 1 && frame.level <= levelNames.size()) {
                frame.values
                        .keySet()
                        .forEach(name ->
                                levels.computeIfAbsent(name, _ -> new BitSet()).set(frame.level));
            }
        }
        levels.keySet().removeAll(Set.copyOf(levelNames));
        for (Frame frame : frames) {
            for (String name : List.copyOf(frame.values.keySet())) {
                BitSet own = levels.get(name);
                if (own != null && own.cardinality() > 1 && own.get(frame.level)) {
                    frame.values.put(name + "[" + levelNames.get(frame.level - 1) + "]", frame.values.get(name));
                }
            }
        }
    }

    @Override
    public boolean next(Row row) {
        if (!headerGiven) {
            headerGiven = true;
            row.begin(1);
            columns.keySet().forEach(row::add);
            return true;
        }
        if (!rows.hasNext()) {
            return false;
        }
        Frame frame = rows.next();
        String[] cells = new String[columns.size()];
        Arrays.fill(cells, "");
        fill(cells, frame);
        row.begin(frame.line);
        Arrays.stream(cells).forEach(row::add);
        return true;
    }

    /** From the outside in, so that a trial's own value stands. */
    private void fill(String[] cells, Frame frame) {
        if (frame.level > 0) {
            fill(cells, frame.around == null ? frame.header : frame.around);
        }
        frame.values.forEach((name, value) -> cells[requireNonNull(columns.get(name))] = value);
    }

    private InputException tooLarge() {
        return new InputException(text.file() + ": past the limit for an E-Prime log, 32 million characters or"
                + " 50 million cells; export it as text from E-DataAid");
    }

    @Override
    public String format() {
        return "E-Prime log, " + text.charset();
    }

    @Override
    public boolean startsWithHeader() {
        return true;
    }

    @Override
    public void close() {}
}
