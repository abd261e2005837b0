package org.roamkit.io;

import static org.roamkit.Prose.quote;

import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.roamkit.InputException;
import org.roamkit.Message;
import org.roamkit.Prose;
import org.roamkit.Setting;
import org.roamkit.study.StimulusSet;
import org.roamkit.study.Study;
import org.roamkit.study.Unit;
import org.roamkit.table.ReadOptions;
import org.roamkit.table.Table;
import org.roamkit.table.Zips;

/**
 * Reads a study from a folder of two tables, or from the trial files of an experiment program. It is immutable: each
 * {@code with} method returns a reader that differs in one respect.
 *
 * <pre>{@code
 * Study study = new StudyReader().withWhere("block", "5").read(Path.of("my-study"));
 * }</pre>
 */
public final class StudyReader {
    private final Request request;

    public StudyReader() {
        this(new Request());
    }

    private StudyReader(Request request) {
        this.request = request;
    }

    public StudyReader withOptions(ReadOptions options) {
        return with(copy -> copy.options = options);
    }

    /**
     * The columns that are features, in place of every numeric column. Each may also be a range, as in {@code x1-x9} and
     * {@code x1:y9}, or a pattern, as in {@code unit*}. A column of words is a nominal feature.
     */
    public StudyReader withFeatures(List<String> features) {
        return with(copy -> copy.features = distinct(features, Setting.FEATURES));
    }

    /** In a table of stimuli, gives these features' words the numbers that they had in a study or a fit. */
    public StudyReader withNominal(Map<String, List<String>> words) {
        return with(copy -> copy.nominal = Map.copyOf(words));
    }

    /**
     * Keeps the rows that have this value, or a number in a range such as {@code 200-299}. Values for one column are
     * alternatives; all columns must match.
     */
    public StudyReader withWhere(String column, String value) {
        return with(copy -> copy.where.add(Selection.of(column, value)));
    }

    /** Leaves out the rows that have this value, or a number in this range. */
    public StudyReader withWhereNot(String column, String value) {
        return with(copy -> copy.where.add(new Selection(column.strip(), value.strip(), true)));
    }

    /** Cuts each subject's trials on a set, missed ones included, into blocks of so many, as the column {@code block}. */
    public StudyReader withBlocks(int trials) {
        if (trials < 1) {
            throw new InputException(
                    Message.of(Setting.BLOCKS, " is the number of trials in a block, and must be 1 or more"));
        }
        return with(copy -> copy.blocks = trials);
    }

    /** Leaves out the people who have a lower share correct, over all of their scored trials. */
    public StudyReader withMinAccuracy(double share) {
        if (!(share >= 0 && share <= 1)) {
            throw new InputException(
                    Message.of(Setting.MIN_ACCURACY, " is a share from 0 to 1, such as 0.6 for 60% correct"));
        }
        return with(copy -> copy.minAccuracy = share);
    }

    /** Leaves out the people who have fewer valid responses among their scored trials. */
    public StudyReader withMinTrials(int trials) {
        if (trials < 0) {
            throw new InputException(Message.of(Setting.MIN_TRIALS, " must be 0 or more"));
        }
        return with(copy -> copy.minTrials = trials);
    }

    /**
     * Reads the trials for models that learn: in their order, which they must have, and with every phase scored. Each
     * response is then explained by itself, and not as part of a count.
     */
    public StudyReader withLearning(boolean learning) {
        return with(copy -> copy.learning = learning);
    }

    /** Scores only the rows that have this value, and keeps the others in the record. Values combine as in {@link #withWhere}. */
    public StudyReader withScore(String column, String value) {
        return with(copy -> copy.score.add(Selection.of(column, value)));
    }

    /** Says that the rows with this value had feedback, and no others. Values combine as in {@link #withWhere}. */
    public StudyReader withFeedback(String column, String value) {
        return with(copy -> copy.feedback.add(Selection.of(column, value)));
    }

    /** Splits each subject's responses into one unit for each value of these columns. */
    public StudyReader withBy(List<String> columns) {
        return with(copy -> copy.by = distinct(columns, Setting.BY));
    }

    /** Sums over subjects; the subject is then {@code pooled}. */
    public StudyReader withPool(boolean pool) {
        return with(copy -> copy.pool = pool);
    }

    /** Names the column that plays a role, such as {@code subject} or {@code response}. */
    public StudyReader withColumn(String role, String name) {
        return with(copy -> copy.columns.put(Role.named(role, Role.OF_CATEGORIZATION), name.strip()));
    }

    /** Turns responses, such as keys, into category labels. */
    public StudyReader withRecode(Map<String, String> labels) {
        return withRecode("", List.of(), labels);
    }

    /** Recodes only the rows that have one of these values in a column, as when keys are counterbalanced. */
    public StudyReader withRecode(String column, List<String> values, Map<String, String> labels) {
        var added = new Request.Recoding(column, List.copyOf(values), Map.copyOf(labels));
        if (request.recodings.stream().anyMatch(added::contradicts)) {
            throw new InputException(
                    Message.of(
                            Setting.RECODE,
                            " gives one key two labels on the same rows; say which rows each is for, as in subject=2,4:j=B,f=A"));
        }
        return with(copy -> copy.recodings.add(added));
    }

    /** The labels that were trained; any other marks a transfer item. */
    public StudyReader withCategories(List<String> categories) {
        return with(copy -> copy.categories = distinct(categories, Setting.CATEGORIES));
    }

    /** Leaves out, and counts, responses that are no category, in place of refusing them. */
    public StudyReader withSkipInvalid(boolean skipInvalid) {
        return with(copy -> copy.skipInvalid = skipInvalid);
    }

    /** Leaves out the files and folders of these names, in which * stands for any characters. */
    public StudyReader withSkipFiles(List<String> patterns) {
        return with(copy -> copy.skippedFiles = distinct(patterns, Setting.SKIP_FILES));
    }

    /** Says that the settings came from this file, which the study then names among its inputs and notes. */
    public StudyReader withOptionsFrom(Path file) {
        return with(copy -> copy.optionFiles = List.of(file));
    }

    public Study read(Path folder) {
        return read(List.of(folder));
    }

    public Study read(List<Path> foldersOrTrialFiles) {
        return inspect(foldersOrTrialFiles).study();
    }

    /** A study, with the tables that it came from, and what they say of the order of its trials and their feedback. */
    public record Inspection(Study study, List<Path> tables, Chronology chronology) {}

    public Inspection inspect(List<Path> foldersOrTrialFiles) {
        StudyFiles files = StudyFiles.find(foldersOrTrialFiles, request);
        return Zips.whileOpen(files.all(), () -> read(files, Set.of(), List.of()));
    }

    private Inspection read(StudyFiles files, Set<String> wordsThatAreLabels, List<String> firstNotes) {
        Request asked = new Request(request);
        asked.subjects = files.subjects();
        asked.wordsThatAreLabels = wordsThatAreLabels;
        Notes notes = new Notes();
        firstNotes.forEach(notes::add);
        wordsThatAreLabels.forEach(
                word -> notes.add(quote(word) + " is read as a category, since people answered with it."));
        Catalogue catalogue =
                files.stimuli().isEmpty() ? new ShownStimuli(asked, notes) : OwnStimuli.of(files, asked, notes);
        var responses = new Responses(asked, files, catalogue, notes);
        responses.read(files.requireResponses());
        List<String> phases = responses.phasesInPlaceOfTest();
        if (!phases.isEmpty()) {
            return with(copy -> copy.testPhases = phases)
                    .read(
                            files,
                            wordsThatAreLabels,
                            List.of("No phase is called test, so the trials of "
                                    + (phases.size() > 1 ? "phases " : "phase ") + Prose.listAll(phases)
                                    + " are fitted."));
        }
        Set<String> overlooked = responses.overlookedCategories();
        if (!overlooked.isEmpty() && wordsThatAreLabels.isEmpty()) {
            return read(files, overlooked, firstNotes);
        }
        List<Unit> units = responses.settle();
        notes.name("Not read", files.unread().stream().map(files.shortNames()));
        request.optionFiles.forEach(file -> notes.add("Read with the options in " + file.getFileName() + "."));
        var study = new Study(
                request.wanted(catalogue.sets(units)),
                units,
                request.by,
                Zips.onDisk(Stream.concat(files.all().stream(), request.optionFiles.stream())
                        .toList()),
                responses.areSimulated(),
                notes.sentences(),
                request.blocks,
                responses.screening,
                request.reading(responses.filter.choseTheTestPhase(), catalogue.nominal()));
        List<Path> used = files.all().stream()
                .filter(file -> !responses.leftOutFiles.contains(file))
                .toList();
        return new Inspection(study, used, responses.chronology);
    }

    /** The stimuli alone, of a table or of a study's folder. Categories and features may both be absent. */
    public List<StimulusSet> readSets(Path stimuliTableOrFolder) {
        return readStimuli(List.of(stimuliTableOrFolder)).sets();
    }

    /** As {@link #readSets}, with the notes and the files that were read, as a study that has no units. */
    public Study readStimuli(List<Path> tablesOrFolders) {
        List<Path> tables = StudyFiles.stimuliTables(tablesOrFolders);
        Notes notes = new Notes();
        List<StimuliFile.Listing> listings = StimuliFile.read(tables, request, notes);
        List<StimulusSet> sets = request.wanted(new ListedStimuli(listings, "", request, notes).sets(List.of()));
        for (Selection each : request.where) {
            if (!request.is(Role.SET, each.column())) {
                notes.add(
                        "Only stimuli were read, so ",
                        Setting.WHERE.to(each.column()),
                        " has no effect; it can choose only a set.");
            }
        }
        return new Study(sets, List.of(), List.of(), Zips.onDisk(tables), false, notes.sentences());
    }

    /** The tables that these paths stand for. */
    public List<Path> tables(List<Path> foldersOrTrialFiles) {
        return StudyFiles.find(foldersOrTrialFiles, request).all();
    }

    /** The innermost folder that holds all these. */
    public static Path commonFolder(List<Path> files) {
        return StudyFiles.commonFolder(files);
    }

    /** Opens one of them as it would be for reading. */
    public Table open(Path table) {
        return request.open(table);
    }

    /** Whether these paths hold responses, and not only stimuli. */
    public boolean hasResponses(List<Path> foldersOrTrialFiles) {
        StudyFiles files = StudyFiles.find(foldersOrTrialFiles, request);
        return (files.all().size() == 1 && files.stimuli().isEmpty())
                ? !new TableKinds(request).listsStimuli(files.responses().getFirst())
                : !files.responses().isEmpty();
    }

    private StudyReader with(Consumer<Request> change) {
        Request copy = new Request(request);
        change.accept(copy);
        return new StudyReader(copy);
    }

    static List<String> distinct(List<String> names, Setting setting) {
        List<String> stripped = names.stream().map(String::strip).toList();
        Set<String> seen = new HashSet<>();
        for (String name : stripped) {
            if (name.isEmpty() || !seen.add(name)) {
                throw new InputException(
                        Message.of(setting, " has ", name.isEmpty() ? "an empty name" : quote(name) + " twice"));
            }
        }
        return stripped;
    }
}
