package org.roamkit.io;

import static org.roamkit.Prose.quote;

import java.nio.file.Path;
import java.util.ArrayList;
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
import org.roamkit.study.Reading;
import org.roamkit.table.EmptyFileException;
import org.roamkit.table.ReadOptions;
import org.roamkit.table.Table;
import org.roamkit.table.Zips;

/** Reads tables of pairs, of triads and of odd-one-out trials, and matrices, and tells them apart by their columns. */
public final class SimilarityReader {
    /**
     * How to read the tables.
     *
     * @param columns the column that plays each role, where its name is not the role's
     * @param where columns and values whose rows are kept; values for one column are alternatives
     * @param by columns whose values split the judgements into groups
     * @param pool whether all subjects are taken as one
     * @param scale of ratings, which is 1 to 9 if absent and the ratings allow; a matrix is then taken to hold ratings on it too
     * @param similarities whether a matrix holds similarities, to be subtracted from its largest entry
     * @param keepDirection whether to accept numbers that seem to run backwards
     * @param choices empty, or the answers that mean a, b and (for odd-one-out trials) c, where a choice is not the stimulus's id
     */
    public record Options(
            ReadOptions file,
            Map<String, String> columns,
            List<Map.Entry<String, String>> where,
            List<String> by,
            boolean pool,
            Optional<Ratings.Scale> scale,
            boolean similarities,
            boolean keepDirection,
            List<String> choices) {
        public static final Options DEFAULT = new Options(
                ReadOptions.DETECT, Map.of(), List.of(), List.of(), false, Optional.empty(), false, false, List.of());
    }

    private final Options options;
    private final Request request = new Request();
    private final JudgementRows.Shared study;
    private final Notes notes = new Notes();
    private final JudgedTrials trials;
    private final JudgedMatrices matrices;

    /** The tables of trials that have no column for the phase. */
    private final List<Path> withoutPhase = new ArrayList<>();

    private boolean simulated;

    private SimilarityReader(Options options, List<Path> files) {
        this.options = options;
        options.columns().forEach((role, name) -> request.columns.put(Role.named(role, Role.OF_SIMILARITY), name));
        request.options = options.file();
        options.where().stream().map(Selection::of).forEach(request.where::add);
        request.by = StudyReader.distinct(options.by(), Setting.BY);
        for (String name : request.by) {
            if (request.is(Role.SUBJECT, name) || request.is(Role.SET, name)) {
                throw new InputException(
                        Message.of("subjects and sets are kept apart already; leave out ", Setting.BY.to(name)));
            }
        }
        request.pool = options.pool();
        // Where each person has a folder with a pairs.csv in it, the file's name does not tell them apart.
        request.subjects = StudyFiles.subjects(files);
        study = new JudgementRows.Shared(request);
        trials = new JudgedTrials(options, study, notes);
        matrices = new JudgedMatrices(options, study, notes);
    }

    /** Reads files, or folders that hold pairs.csv, triads.csv or odd-one-out.csv. One subject's trials may be spread over files. */
    public static SimilarityStudy read(List<Path> paths, Options options) {
        List<Path> files = paths.stream().flatMap(SimilarityReader::filesOf).toList();
        Set<Path> seen = new HashSet<>();
        var reader = new SimilarityReader(options, files);
        reader.study.filter.findIds(files);
        for (Path file : files) {
            if (!seen.add(file.toAbsolutePath().normalize())) {
                throw new InputException(file + ": named twice, which would count its trials twice; name it once");
            }
            try (Table table = reader.request.open(file)) {
                reader.read(table, files.size() == 1);
            } catch (EmptyFileException e) {
                if (files.size() == 1) {
                    throw e;
                }
                reader.notes.add("Left out " + file.getFileName() + ", which is empty.");
            }
        }
        return reader.finish(Zips.onDisk(files));
    }

    private static Stream<Path> filesOf(Path path) {
        var folders = new Folders();
        if (!folders.isFolder(path)) {
            return Stream.of(path);
        }
        List<Path> found = Stream.of("pairs", "triads", "odd-one-out")
                .flatMap(name -> folders.named(path, name).stream())
                .toList();
        if (found.isEmpty()) {
            throw new InputException(
                    path + ": the folder has no pairs.csv, triads.csv or odd-one-out.csv; name the files to scale");
        }
        return found.stream();
    }

    private void read(Table table, boolean isOnlyFile) {
        var rows = new JudgementRows(table, study);
        boolean namesOptions = rows.has(Role.A) && rows.has(Role.B);
        if (namesOptions
                && Stream.of(Role.RATING, Role.CHOICE, Role.ODD).anyMatch(rows::has)
                && request.column(table, Role.PHASE) < 0) {
            withoutPhase.add(table.file());
        }
        if (namesOptions && rows.has(Role.ANCHOR) && rows.has(Role.CHOICE)) {
            trials.readTriads(rows);
        } else if (namesOptions && rows.has(Role.ODD)) {
            trials.readOddOnes(rows);
        } else if (namesOptions && rows.has(Role.RATING) && !rows.has(Role.ANCHOR)) {
            trials.readPairs(rows);
        } else if (!matrices.read(rows, isOnlyFile)) {
            if (table.isNumbered() && table.columns().size() == 1) {
                throw new InputException(Message.of(
                        table.file() + ": no header, and only one column; if spaces part its numbers, add ",
                        Setting.SEPARATOR.to("space")));
            }
            if (table.isNumbered()) {
                throw new InputException(Message.of(
                        table.file() + ": no header, and not a square matrix; name its "
                                + table.columns().size() + " columns, as in ",
                        Setting.NAMES.to("a", "b", "rating"),
                        " or ",
                        Setting.NAMES.to("a", "b", "odd"),
                        ", or add ",
                        Setting.HEADER_LINE.to("1"),
                        " if its first row holds ids"));
            }
            throw new InputException(Message.of(
                    table.file() + ": " + lacking(rows) + "; its columns are "
                            + Prose.list(table.columns())
                            + ".\nPairs need a, b and rating; triads need anchor, a, b and choice; odd-one-out trials need a, b, c and odd; a matrix needs stimulus,"
                            + " then a column for each. Map other names with ",
                    Setting.COLUMN.at("ROLE", "NAME"),
                    "."));
        }
        simulated |= rows.anySimulated();
    }

    private String lacking(JudgementRows rows) {
        List<Role> needed = rows.has(Role.ANCHOR) || rows.has(Role.CHOICE)
                ? List.of(Role.ANCHOR, Role.A, Role.B, Role.CHOICE)
                : List.of(Role.A, Role.B, rows.has(Role.C) || rows.has(Role.ODD) ? Role.ODD : Role.RATING);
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
        RowFilter filter = study.filter;
        Map<RowFilter.Fate, Long> leftOut = study.leftOut;
        filter.refuseUnmet(source);
        filter.refuseWithoutTest(source);
        long otherPhases = leftOut.getOrDefault(RowFilter.Fate.OTHER_PHASE, 0L);
        if (otherPhases > 0 && !withoutPhase.isEmpty()) {
            throw UnmarkedFiles.lacksPhase(withoutPhase.getFirst(), request);
        }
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
        List.of(study.stimuli, study.subjects, study.sets).forEach(each -> each.note(notes));
        return new SimilarityStudy(units, request.by, describe(), notes.sentences(), files, simulated);
    }

    /** What a reader of the results must know of the options. */
    private List<String> describe() {
        List<String> sentences = new ArrayList<>();
        Reading reading = request.reading(study.filter.choseTheTestPhase(), Map.of());
        if (!reading.where().isEmpty()) {
            sentences.add("Only the rows with " + Reading.words(reading.where()) + " were used.");
        }
        reading.columns()
                .forEach((role, name) -> sentences.add("Column " + quote(name) + " was read as " + quote(role) + "."));
        if (!options.choices().isEmpty()) {
            sentences.add("The answers "
                    + Prose.listAll(options.choices().stream().map(Prose::quote).toList())
                    + " stood for the options, in order.");
        }
        if (options.pool()) {
            sentences.add("The judgements of " + Prose.count(study.people.size(), "subject") + " were pooled.");
        }
        if (options.keepDirection()) {
            sentences.add("The numbers were not checked for running backwards.");
        }
        return sentences;
    }
}
