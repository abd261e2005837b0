package org.roamkit.io;

import static org.roamkit.Prose.quote;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.roamkit.InputException;
import org.roamkit.table.SettingsFile;
import org.roamkit.task.FeedbackMode;
import org.roamkit.task.Phase;
import org.roamkit.task.Protocol;
import org.roamkit.task.Task;
import org.roamkit.task.Timing;

/**
 * Reads one condition's protocol from the tables of an experiment file.
 *
 * @param tables the first that has a key decides it
 * @param hasDistributions such a design is run, unless the file says otherwise, as the field usually runs one
 */
record ProtocolSettings(Task task, List<SettingsFile> tables, boolean hasDistributions, FeedbackMode usual) {
    private static final List<String> OF_A_PHASE = List.of(
            "blocks",
            "block_trials",
            "criterion",
            "max_training_blocks",
            "repeats",
            "sample",
            "feedback",
            "feedback_validity",
            "ends_with_response",
            "fixation_ms",
            "stimulus_ms",
            "response_ms",
            "feedback_ms",
            "blank_ms");

    static final List<String> KEYS = Stream.concat(
                    OF_A_PHASE.stream(), Stream.of("phases", "triad_share", "new_stimuli"))
            .toList();

    private static final List<String> LENGTHS_IN_BLOCKS = List.of("blocks", "criterion", "max_training_blocks");
    private static final Pattern NAME = Pattern.compile("[\\p{L}\\p{N}][\\p{L}\\p{M}\\p{N}_.%-]{0,49}");
    private static final int LONGEST_MS = 600_000;
    private static final int MOST_BLOCKS = 1000;
    private static final int MOST_PHASES = 100;
    private static final int USUAL_BLOCKS = 6;
    private static final int USUAL_FIXATION_MS = 500;

    Protocol protocol() {
        List<Phase> phases = listsPhases()
                ? listedPhases()
                : task == Task.CATEGORIZATION ? List.of(training(), test()) : List.of(test());
        return new Protocol(task, phases, triadShare(), holding("new_stimuli").flag("new_stimuli", true));
    }

    private boolean listsPhases() {
        return task == Task.CATEGORIZATION && has("phases");
    }

    private Phase training() {
        return phase(Phase.TRAINING, blocks(), feedback(), "");
    }

    private Phase test() {
        return phase(Phase.TEST, passes(isUsualParadigm() ? 0 : Protocol.repeats(task)), FeedbackMode.NONE, "");
    }

    private boolean isUsualParadigm() {
        return hasDistributions && task == Task.CATEGORIZATION;
    }

    private List<Phase> listedPhases() {
        List<SettingsFile> listed = holding("phases").tables("phases");
        if (listed.isEmpty() || listed.size() > MOST_PHASES) {
            throw error("phases", "there must be 1 to " + MOST_PHASES + " phases, each under the heading [[phases]]");
        }
        List<String> known = Stream.concat(Stream.of("name", "instructions"), OF_A_PHASE.stream())
                .toList();
        List<Phase> phases = new ArrayList<>();
        for (SettingsFile own : listed) {
            List<SettingsFile> all = Stream.concat(Stream.of(own.allowOnly(known)), tables.stream())
                    .toList();
            phases.add(new ProtocolSettings(task, all, hasDistributions, usual).listedPhase(own));
        }
        return phases;
    }

    private Phase listedPhase(SettingsFile own) {
        boolean hasBlocks = LENGTHS_IN_BLOCKS.stream().anyMatch(own::has);
        boolean hasPasses = own.has("repeats") || own.has("sample");
        if (hasBlocks == hasPasses) {
            throw own.error("say how long this phase is, in one way: by blocks, by criterion, or by repeats");
        }
        String name = own.text("name", "").strip();
        boolean isTest = hasPasses || name.equalsIgnoreCase(Phase.TEST);
        FeedbackMode feedback = isTest && !own.has("feedback") ? FeedbackMode.NONE : feedback();
        if (hasPasses && feedback != FeedbackMode.NONE) {
            throw own.error(
                    "feedback",
                    "a phase of repeats shows every stimulus, and has no feedback; for feedback, give its length in blocks");
        }
        if (name.isEmpty()) {
            name = feedback == FeedbackMode.NONE ? Phase.TEST : Phase.TRAINING;
        }
        requireName(own, "name", name);
        return phase(name, hasPasses ? passes(1) : blocks(), feedback, own.text("instructions", ""));
    }

    /** A name becomes a cell of the export, by which options choose rows. */
    static void requireName(SettingsFile table, String key, String name) {
        if (!NAME.matcher(name).matches() || name.equals("NA")) {
            throw table.error(
                    key,
                    quote(name)
                            + " cannot be a name; use one word of up to 50 letters, digits, hyphens or underscores");
        }
    }

    private Phase phase(String name, Phase.Length length, FeedbackMode feedback, String instructions) {
        double validity = share("feedback_validity", 1, true);
        return new Phase(
                name,
                length,
                blockTrials(),
                feedback,
                feedback == FeedbackMode.NONE ? 1 : validity,
                timing(),
                instructions);
    }

    private int blockTrials() {
        return integer("block_trials", Protocol.BLOCK_TRIALS, 1, 10_000);
    }

    /** The nearest table that speaks of blocks says whether their number is fixed. */
    private Phase.Blocks blocks() {
        Optional<SettingsFile> nearest = tables.stream()
                .filter(table -> LENGTHS_IN_BLOCKS.stream().anyMatch(table::has))
                .findFirst();
        if (!nearest.map(table -> table.has("blocks")).orElse(hasDistributions)) {
            return toCriterion();
        }
        if (nearest.filter(table -> table.has("criterion") || table.has("max_training_blocks"))
                .isPresent()) {
            throw error(
                    "blocks",
                    "blocks gives a fixed number, but criterion and max_training_blocks end training when it goes well;"
                            + " keep one or the other");
        }
        return Phase.Blocks.fixed(integer("blocks", USUAL_BLOCKS, 0, MOST_BLOCKS));
    }

    private Phase.Blocks toCriterion() {
        return new Phase.Blocks(
                integer("max_training_blocks", Protocol.TO_CRITERION.most(), 0, MOST_BLOCKS),
                share("criterion", Protocol.TO_CRITERION.criterion(), true));
    }

    private Phase.Passes passes(int repeats) {
        return new Phase.Passes(
                integer("repeats", repeats, task == Task.CATEGORIZATION ? 0 : 1, 10_000),
                integer("sample", 0, 0, Phase.MOST_TRIALS));
    }

    private double triadShare() {
        return share("triad_share", Protocol.TRIAD_SHARE, false);
    }

    private FeedbackMode feedback() {
        SettingsFile table = holding("feedback");
        if (table.isFlag("feedback")) {
            // True turns it on in the way that the tables above ask for.
            FeedbackMode above = new ProtocolSettings(
                            task, tables.subList(tables.indexOf(table) + 1, tables.size()), hasDistributions, usual)
                    .feedbackIfAny();
            return !table.flag("feedback", true) ? FeedbackMode.NONE : above == FeedbackMode.NONE ? usual : above;
        }
        return table.choice("feedback", usual);
    }

    private FeedbackMode feedbackIfAny() {
        return has("feedback") ? feedback() : usual;
    }

    private Timing timing() {
        boolean ends = holding("ends_with_response").flag("ends_with_response", isUsualParadigm());
        Timing standard = ends ? Timing.SELF_PACED : Timing.PACED;
        int stimulus = duration("stimulus_ms", standard.stimulusMs(), ends);
        int blank = integer("blank_ms", standard.blankMs(), 0, LONGEST_MS);
        if (!ends
                && tables.indexOf(holding("response_ms")) <= tables.indexOf(holding("ends_with_response"))
                && has("response_ms")) {
            throw error(
                    "response_ms",
                    "response_ms needs ends_with_response = true; otherwise the time to answer is stimulus_ms plus blank_ms");
        }
        return new Timing(
                duration("fixation_ms", isUsualParadigm() ? USUAL_FIXATION_MS : 0, true),
                stimulus,
                ends ? duration("response_ms", Timing.UNLIMITED, true) : stimulus + blank,
                duration("feedback_ms", standard.feedbackMs(), false),
                blank,
                ends);
    }

    /** A screen cannot show less than a frame, and this refuses seconds typed for milliseconds. */
    private int duration(String key, int standard, boolean mayBeZero) {
        return mayBeZero && holding(key).integer(key, standard) == 0 ? 0 : integer(key, standard, 10, LONGEST_MS);
    }

    /**
     * For {@link org.roamkit.task.Procedure#settings}. Studies' databases keep these, so a name is never changed, and a
     * later setting is listed only where it departs from the paper's procedure.
     */
    Map<String, String> settings() {
        Map<String, Object> settings = new LinkedHashMap<>();
        List<Phase> phases = protocol().phases();
        for (int i = 0; i < phases.size(); i++) {
            String prefix = listsPhases() ? "phases." + (i + 1) + "." : "";
            settings(phases.get(i)).forEach((key, value) -> settings.putIfAbsent(prefix + key, value));
            if (listsPhases()) {
                settings.put(prefix + "name", phases.get(i).name());
            }
        }
        if (task == Task.CATEGORIZATION) {
            settings.put("feedback", feedback());
        } else {
            settings.remove("feedback");
        }
        if (task == Task.TRIADS) {
            settings.put("triad_share", triadShare());
        }
        Map<String, String> asText = new LinkedHashMap<>();
        settings.forEach((key, value) -> asText.put(key, value.toString()));
        return asText;
    }

    private static Map<String, Object> settings(Phase phase) {
        Map<String, Object> settings = new TreeMap<>(
                switch (phase.length()) {
                    case Phase.Blocks blocks
                    when blocks.hasCriterion() ->
                        Map.of("criterion", blocks.criterion(), "max_training_blocks", blocks.most());
                    case Phase.Blocks blocks -> Map.of("blocks", blocks.most());
                    case Phase.Passes passes -> Map.of("repeats", passes.repeats(), "sample", passes.sample());
                });
        Timing timing = phase.timing();
        settings.putAll(Map.of(
                "block_trials", phase.blockTrials(),
                "feedback", phase.feedback(),
                "stimulus_ms", timing.stimulusMs(),
                "blank_ms", timing.blankMs()));
        if (phase.validity() < 1) {
            settings.put("feedback_validity", phase.validity());
        }
        if (timing.fixationMs() > 0) {
            settings.put("fixation_ms", timing.fixationMs());
        }
        if (timing.feedbackMs() != Timing.PACED.feedbackMs()) {
            settings.put("feedback_ms", timing.feedbackMs());
        }
        if (timing.endsWithResponse()) {
            settings.putAll(Map.of("ends_with_response", true, "response_ms", timing.responseMs()));
        }
        return settings;
    }

    private boolean has(String key) {
        return tables.stream().anyMatch(table -> table.has(key));
    }

    private SettingsFile holding(String key) {
        return tables.stream().filter(table -> table.has(key)).findFirst().orElse(tables.getLast());
    }

    private InputException error(String key, String message) {
        return holding(key).error(key, message);
    }

    private int integer(String key, int standard, int least, int most) {
        return holding(key).integer(key, standard, least, most);
    }

    private double share(String key, double standard, boolean mayBeZero) {
        double share = holding(key).number(key, standard);
        if (share < 0 || share > 1 || (share == 0 && !mayBeZero)) {
            throw error(
                    key,
                    key + " is a share " + (mayBeZero ? "from 0" : "above 0 and up") + " to 1, such as "
                            + (standard == 1 ? 0.8 : standard) + ", not " + share);
        }
        return share;
    }
}
