package org.roamkit.io;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SequencedMap;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.roamkit.InputException;
import org.roamkit.Message;
import org.roamkit.Prose;
import org.roamkit.Setting;
import org.roamkit.study.Names;
import org.roamkit.study.NaturalOrder;
import org.roamkit.study.Screening;
import org.roamkit.study.Stimulus;
import org.roamkit.study.StimulusSet;
import org.roamkit.study.Unit;
import org.roamkit.table.EmptyFileException;
import org.roamkit.table.MissingColumnException;
import org.roamkit.table.RowLimit;
import org.roamkit.table.Table;

/** Reads a study's tables of responses into units, and keeps count of what it leaves out. */
final class Responses {
    final Catalogue catalogue;
    final Notes notes;
    final RowFilter filter;
    final Feedback feedback;
    final Recoder.Uses recodings = new Recoder.Uses();
    final SubjectIds subjectIds = new SubjectIds();
    final Chronology chronology = new Chronology();
    final Set<Path> leftOutFiles = new LinkedHashSet<>();
    long noStimulus;
    Screening screening = Screening.NONE;

    private final Request request;
    private final SequencedMap<SubjectRows.Key, SubjectRows> people = new LinkedHashMap<>();
    private final Map<String, Set<Path>> filesOfSubject = new HashMap<>();
    private final BlockCutter cutter;
    private final Dropouts dropouts;
    private final UnmarkedFiles unmarked;

    /** The phases as they were first spelt, by their names in lower case. */
    private final Map<String, String> phases = new HashMap<>();

    private final Map<List<?>, String> groups = new HashMap<>();

    /** A file of each width, among those whose columns go by number. */
    private final Map<Integer, Path> numberedByWidth = new LinkedHashMap<>();

    private long rows;
    private long missed;
    private long otherPhase;
    private long otherTime;
    private long excluded;
    private boolean simulated;
    private String source = "";

    Responses(Request request, StudyFiles files, Catalogue catalogue, Notes notes) {
        dropouts = new Dropouts(request, files);
        this.request = request;
        this.catalogue = catalogue;
        this.notes = notes;
        filter = new RowFilter(request);
        feedback = new Feedback(request);
        cutter = new BlockCutter(request);
        unmarked = new UnmarkedFiles(request);
    }

    void read(List<Path> files) {
        filter.findIds(files);
        feedback.findIds(files);
        for (Path file : files) {
            try (Table table = request.open(file)) {
                read(table, files);
            } catch (EmptyFileException e) {
                dropouts.isEmpty(file, Set.of(), e);
            }
        }
        leftOutFiles.addAll(dropouts.settleFiles());
        leftOutFiles.forEach(filter::excuse);
        source = files.getFirst() + (files.size() > 1 ? " and " + Prose.count(files.size() - 1, "other file") : "");
        filter.refuseUnmet(source);
        recodings.refuseUnmatched(source);
    }

    /** The phases to fit where none is called test; otherwise none. */
    List<String> phasesInPlaceOfTest() {
        List<String> chosen = filter.lacksTheTest() ? Feedback.phasesToFit(people.values()) : List.of();
        if (chosen.isEmpty()) {
            filter.refuseWithoutTest(source);
        }
        return chosen;
    }

    private void read(Table table, List<Path> files) {
        ResponseTable reader;
        try {
            reader = new ResponseTable(table, request, this);
        } catch (MissingColumnException e) {
            dropouts.lacksColumns(table, e);
            return;
        }
        unmarked.meet(table);
        long before = rows;
        long excludedBefore = excluded;
        InputException ofCutLine = null;
        try {
            while (table.next()) {
                if (table.ending().isTotals() && rows > before && !reader.mayShowThatWord()) {
                    dropouts.totals(table);
                    break;
                }
                if (table.ending().isCutShort() && rows > before && !reader.survivesTheCut()) {
                    dropouts.cutLine(table);
                    break;
                }
                if (table.ending().isZeros()) {
                    dropouts.padding(table);
                    break;
                }

                reader.read();
                if (++rows == RowLimit.WORTH_COUNTING && files.size() > 1) {
                    RowLimit.check(files);
                }
            }
        } catch (InputException e) {
            if (!table.ending().isCutShort()) {
                throw e;
            }
            dropouts.cutLine(table);
            ofCutLine = e;
        }
        if (rows == before) {
            dropouts.isEmpty(
                    table.file(),
                    Dropouts.columns(table),
                    ofCutLine != null
                            ? ofCutLine
                            : new InputException(
                                    table.file() + ": the table is empty; it needs a row for each response"));
        } else {
            dropouts.wasRead(table, rows - before, reader.trials > 0, excluded > excludedBefore);
        }
        if (table.isNumbered() && rows > before + 1) {
            refuseAnotherWidth(table);
        }
    }

    /** With no header, an added column is all that shows that a number may mean something else here. */
    private void refuseAnotherWidth(Table table) {
        numberedByWidth.putIfAbsent(table.width(), table.file());
        if (numberedByWidth.size() > 1) {
            Map.Entry<Integer, Path> first =
                    numberedByWidth.entrySet().iterator().next();
            throw new InputException(
                    table.file() + ": " + Prose.count(table.width(), "column") + ", but " + first.getValue() + " has "
                            + first.getKey()
                            + ", so a column's number may not mean the same in both; give the files headers, or the same columns");
        }
    }

    /** Train and train are one phase, and so are 1 and 1.0. */
    String phase(String given) {
        return phases.computeIfAbsent(Names.plain(given).toLowerCase(Locale.ROOT), _ -> Names.withoutExponent(given));
    }

    /** A value in a column that splits the study, as it was first spelt. */
    String group(int place, String given) {
        return groups.computeIfAbsent(List.of(place, Names.plain(given)), _ -> Names.withoutExponent(given));
    }

    SubjectRows rowsOf(SubjectRows.Key key, Path file) {
        catalogue.meet(key, file);
        return people.computeIfAbsent(
                key,
                _ -> new SubjectRows(
                        key, people.isEmpty() ? 0 : people.lastEntry().getValue().size));
    }

    void meet(String subject, Path file, boolean isSimulated) {
        filesOfSubject.computeIfAbsent(subject, _ -> new HashSet<>()).add(file);
        simulated |= isSimulated;
    }

    void leaveOut(RowFilter.Fate fate) {
        switch (fate) {
            case OTHER_PHASE -> otherPhase++;
            case OTHER_TIME -> otherTime++;
            default -> excluded++;
        }
    }

    boolean areSimulated() {
        return simulated;
    }

    /** The words, such as None, that were read as no value and turn out to be categories. */
    Set<String> overlookedCategories() {
        return request.categories.isEmpty() ? MissingWords.thatAreCategories(people.values(), source) : Set.of();
    }

    /** The units, once every row is in. */
    List<Unit> settle() {
        catalogue.finish(source);
        Copies.refuse(people.values());
        feedback.finish(source, people.values());
        Set<String> everyone = people.keySet().stream()
                .map(SubjectRows.Key::person)
                .collect(Collectors.toCollection(LinkedHashSet::new));
        dropouts.settlePeople(people.values(), catalogue);
        if (filter.choseTheTestPhase()) {
            unmarked.refuseWithoutPhase(people.values(), otherPhase > 0);
        }
        unmarked.refuseWithoutFeedback(people.values());
        arrange();
        Set<String> answers = new HashSet<>();
        Map<List<String>, List<SubjectRows>> together = new LinkedHashMap<>();
        for (SubjectRows person : people.values()) {
            missed += person.missed(answers);
            if (catalogue
                    .listing(person.key)
                    .filter(StimuliFile.Listing::saysHowOften)
                    .isEmpty()) {
                feedback.refuseDoubt(person);
            }

            together.computeIfAbsent(List.of(person.key.owner(), person.key.set()), _ -> new ArrayList<>())
                    .add(person);
        }
        people.clear();
        var maker = new Units(request, catalogue);
        List<Unit> units = new ArrayList<>();
        for (List<SubjectRows> own : together.values()) {
            own.sort(Comparator.comparing(person -> person.key.person(), NaturalOrder.IDS));
            units.addAll(maker.of(own));
            own.clear(); // Frees the rows of a large study as it goes.
        }
        noteLeftOut(units.isEmpty(), maker.invalid());
        checkSubjects(units, everyone);
        screening = screening.with(dropouts.leftOut());
        checkCategories(units, List.copyOf(answers));
        noteExemplars(units, maker.neverTaught());
        return units;
    }

    /** Puts each person's rows in order, cuts them into any blocks, and leaves out the people who fail a rule. */
    private void arrange() {
        Map<SubjectRows, String> orders = new HashMap<>();
        for (SubjectRows person : people.values()) {
            orders.put(person, TrialOrder.impose(person));
            cutter.cut(person);
        }
        cutter.finish(source, notes);
        otherTime += cutter.unscored();
        screening = new Screener(request, catalogue, notes).screen(people.values(), source);
        Set<String> gone =
                screening.leftOut().stream().map(Screening.LeftOut::subject).collect(Collectors.toSet());
        people.keySet().removeIf(key -> gone.contains(key.person()));
        filesOfSubject.keySet().removeAll(gone);
        people.values().forEach(person -> chronology.add(person, requireNonNull(orders.get(person))));
    }

    private void noteLeftOut(boolean isEverything, Map<String, Long> invalid) {
        Notes leftOut = isEverything ? new Notes() : notes;
        leftOut.leftOut(excluded + (request.learning ? 0 : otherTime), "row", "by ", Setting.WHERE);
        if (request.learning && otherTime > 0) {
            leftOut.add("The models go through " + Prose.count(otherTime, "more row") + " that are not scored.");
        }
        leftOut.leftOut(otherPhase, "row", "outside the test phase", filter.otherPhases());
        leftOut.leftOut(noStimulus, "row", "with no stimulus, such as instructions and breaks");
        leftOut.leftOut(missed, "missed trial", "with a blank or NA response");
        leftOut.leftOut(
                invalid.values().stream().mapToLong(Long::longValue).sum(),
                "invalid response",
                "(" + Prose.list(invalid.keySet().stream().map(Prose::quote).toList()) + ")");
        if (isEverything) {
            throw new InputException(Message.of(
                    source + ": no responses are left.",
                    Message.of(leftOut.sentences().stream()
                            .map(note -> Message.of(" ", note))
                            .toArray())));
        }
    }

    private void checkSubjects(List<Unit> settled, Set<String> everyone) {
        Set<String> subjects = filesOfSubject.keySet();
        Set<String> kept = settled.stream().map(Unit::subject).collect(Collectors.toSet());
        screening.leftOut().forEach(each -> everyone.remove(each.subject()));
        dropouts.leftOut().stream()
                .filter(each -> each.kind().equals("subject"))
                .forEach(each -> everyone.remove(each.name()));
        everyone.stream()
                .filter(each -> !request.pool && !each.isEmpty() && !kept.contains(each))
                .forEach(each -> dropouts.leaveOut(
                        each,
                        subjects.contains(each)
                                ? "with no valid response"
                                : "with none of the trials that are fitted"));
        dropouts.explain(notes);
        notes.name(
                "Subjects whose trials were joined from several files",
                subjects.stream()
                        .filter(each -> requireNonNull(filesOfSubject.get(each)).size() > 1));
        notes.name(
                "Subjects who are kept apart, though their names are nearly the same",
                kept.stream().collect(Collectors.groupingBy(Names::likeness)).values().stream()
                        .filter(alike -> alike.size() > 1)
                        .flatMap(alike -> alike.stream().map(Prose::quote)));
    }

    /** In a trial file, a label that nobody ever answers with most likely marks the transfer items. */
    private void checkCategories(List<Unit> settled, List<String> given) {
        Set<String> categories = new TreeSet<>();
        settled.forEach(unit -> categories.addAll(unit.set().categories()));
        List<String> unused = categories.stream()
                .filter(each -> Names.indexOf(given, each) < 0)
                .toList();
        categories.removeAll(Set.copyOf(unused));
        if (unused.isEmpty() || categories.size() < 2 || !request.categories.isEmpty()) {
            return;
        }
        List<String> shown = Stream.concat(
                        categories.stream().limit(10), categories.size() > 10 ? Stream.of("...") : Stream.empty())
                .toList();
        Message advice = Message.of(
                "nobody responded " + Prose.list(unused) + "; if that marks transfer items, add ",
                Setting.CATEGORIES.to(shown));
        if (catalogue instanceof ShownStimuli) {
            throw new InputException(
                    Message.of(source + ": ", advice, "\nIf it is a trained category, list it there too."));
        }
        notes.add("Among the categories, ", advice, ".");
    }

    private void noteExemplars(List<Unit> units, Set<String> neverTaught) {
        Set<StimulusSet> sets = Collections.newSetFromMap(new IdentityHashMap<>());
        units.forEach(unit -> sets.add(unit.set()));
        notes.name(
                "Taught under several labels, and so an exemplar of each",
                sets.stream()
                        .flatMap(set -> set.stimuli().stream())
                        .filter(each -> each.categories().size() > 1)
                        .map(Stimulus::id)
                        .distinct());
        notes.name("Not exemplars for the subjects who never had feedback on them", neverTaught.stream());
        if (!request.learning && sets.stream().anyMatch(StimulusSet::isWeighted)) {
            notes.add("Some exemplars were taught more often than others, and weigh more in proportion.");
        }
    }

    static int[] join(int[]... columns) {
        return Arrays.stream(columns).flatMapToInt(Arrays::stream).toArray();
    }
}
