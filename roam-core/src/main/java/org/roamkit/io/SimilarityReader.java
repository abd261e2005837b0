package org.roamkit.io;

import static org.roamkit.Prose.quote;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.roamkit.InputException;
import org.roamkit.Message;
import org.roamkit.Prose;
import org.roamkit.Setting;
import org.roamkit.scaling.Ratings;
import org.roamkit.scaling.SimilarityStudy;
import org.roamkit.table.ReadOptions;
import org.roamkit.table.Table;

/** Reads tables of pairs, tables of triads and matrices, and tells them apart by their columns. */
public final class SimilarityReader {
    /**
     * How to read the tables.
     *
     * @param columns the column that plays each role, where its name is not the role's
     * @param where columns and values whose rows are kept; values for one column are alternatives
     * @param pool whether all subjects are taken as one
     * @param scale of ratings, which is 1 to 9 if absent and the ratings allow; a matrix is then taken to hold ratings on it too
     * @param similarities whether a matrix holds similarities, to be subtracted from its largest entry
     * @param keepDirection whether to accept numbers that seem to run backwards
     * @param choices empty, or the two answers that mean a and b where a choice is not the stimulus's id
     */
    public record Options(
            ReadOptions file,
            Map<String, String> columns,
            List<Map.Entry<String, String>> where,
            boolean pool,
            Optional<Ratings.Scale> scale,
            boolean similarities,
            boolean keepDirection,
            List<String> choices) {
        public static final Options DEFAULT =
                new Options(ReadOptions.DETECT, Map.of(), List.of(), false, Optional.empty(), false, false, List.of());
    }

    private final Options options;
    private final Request request = new Request();
    private final RowFilter filter;
    private final Map<RowFilter.Fate, Long> leftOut = new EnumMap<>(RowFilter.Fate.class);
    private final Notes notes = new Notes();
    private final JudgedTrials trials;
    private final JudgedMatrices matrices;
    private boolean simulated;

    private SimilarityReader(Options options) {
        this.options = options;
        options.columns().forEach((role, name) -> request.columns.put(Role.named(role, Role.OF_SIMILARITY), name));
        request.options = options.file();
        options.where().stream().map(Selection::of).forEach(request.where::add);
        filter = new RowFilter(request);
        trials = new JudgedTrials(options, notes);
        matrices = new JudgedMatrices(options, notes);
    }

    /** Reads files, or folders that hold pairs.csv or triads.csv. One subject's trials may be spread over files. */
    public static SimilarityStudy read(List<Path> paths, Options options) {
        List<Path> files = paths.stream().flatMap(SimilarityReader::filesOf).toList();
        Set<Path> seen = new HashSet<>();
        var reader = new SimilarityReader(options);
        reader.filter.findIds(files);
        for (Path file : files) {
            if (!seen.add(file.toAbsolutePath().normalize())) {
                throw new InputException(file + ": named twice, which would count its trials twice; name it once");
            }
            try (Table table = Table.open(file, options.file())) {
                reader.read(table, files.size() == 1);
            }
        }
        return reader.finish(files);
    }

    private static Stream<Path> filesOf(Path path) {
        if (!Files.isDirectory(path)) {
            return Stream.of(path);
        }
        List<Path> found = Stream.of("pairs.csv", "triads.csv")
                .map(path::resolve)
                .filter(Files::exists)
                .toList();
        if (found.isEmpty()) {
            throw new InputException(path + ": the folder has no pairs.csv or triads.csv; name the files to scale");
        }
        return found.stream();
    }

    private void read(Table table, boolean isOnlyFile) {
        var rows = new JudgementRows(table, request, filter, leftOut);
        boolean namesOptions = rows.has(Role.A) && rows.has(Role.B);
        if (namesOptions && rows.has(Role.ANCHOR) && rows.has(Role.CHOICE)) {
            trials.readTriads(rows);
        } else if (namesOptions && rows.has(Role.RATING) && !rows.has(Role.ANCHOR)) {
            trials.readPairs(rows);
        } else if (!matrices.read(rows, isOnlyFile)) {
            throw new InputException(Message.of(
                    table.file() + ": " + lacking(rows) + "; its columns are "
                            + Prose.list(table.columns())
                            + ".\nPairs need a, b and rating; triads need anchor, a, b and choice; a matrix needs stimulus,"
                            + " then a column for each. Map other names with ",
                    Setting.COLUMN.at("ROLE", "NAME"),
                    "."));
        }
        simulated |= rows.anySimulated();
    }

    private String lacking(JudgementRows rows) {
        List<Role> needed = rows.has(Role.ANCHOR) || rows.has(Role.CHOICE)
                ? List.of(Role.ANCHOR, Role.A, Role.B, Role.CHOICE)
                : List.of(Role.A, Role.B, Role.RATING);
        List<Role> absent = needed.stream().filter(role -> !rows.has(role)).toList();
        return absent.size() == needed.size()
                ? "not pairs, triads or a matrix"
                : "no column "
                        + Prose.list(absent.stream()
                                .map(role -> quote(request.name(role)))
                                .toList());
    }

    private SimilarityStudy finish(List<Path> files) {
        String source = Prose.list(files.stream().map(Path::toString).toList());
        filter.refuseUnmet(source);
        long otherPhases = leftOut.getOrDefault(RowFilter.Fate.OTHER_PHASE, 0L);
        long all = leftOut.values().stream().mapToLong(Long::longValue).sum();
        notes.leftOut(otherPhases, "row", "outside the test phase", filter.otherPhases());
        notes.leftOut(all - otherPhases, "row", "by ", Setting.WHERE);
        List<SimilarityStudy.JudgedSet> units = new ArrayList<>(trials.units());
        List<SimilarityStudy.JudgedSet> pairs = units.stream()
                .filter(unit -> unit.judgements() instanceof Ratings)
                .toList();
        var scale = new JudgedScale(options, notes);
        scale.checkLength(pairs);
        scale.checkDirection(pairs);
        scale.checkDirection(matrices.unpooled());
        units.addAll(matrices.units());
        if (units.isEmpty()) {
            throw new InputException(source + ": no row holds a judgement, so there is nothing to scale");
        }
        return new SimilarityStudy(units, notes.sentences(), files, simulated);
    }
}
