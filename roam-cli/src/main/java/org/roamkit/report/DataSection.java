package org.roamkit.report;

import static org.roamkit.Prose.count;
import static org.roamkit.Prose.listAll;
import static org.roamkit.report.Words.when;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.roamkit.Prose;
import org.roamkit.Wording;
import org.roamkit.report.Block.Definition;
import org.roamkit.report.Grid.Cell;
import org.roamkit.results.Provenance;
import org.roamkit.study.Reading;
import org.roamkit.study.Screening;
import org.roamkit.study.Stimulus;
import org.roamkit.study.StimulusSet;
import org.roamkit.study.Study;
import org.roamkit.study.Unit;

/**
 * Says which data were analysed: in the title, in a section of its own, and in the methods. Its notes are the run's, so
 * whatever a job adds to those is printed here.
 */
record DataSection(Study study, List<String> notes) {
    private static final int MOST_SETS = 60;
    private static final int MOST_NOTES_OPEN = 12;

    DataSection(Study study, Provenance run, Wording wording) {
        this(study, run.notes(wording));
    }

    /** As in "Models of categorization: faces (phase = test and block = 5)". */
    String title(String job) {
        Reading reading = study.reading();
        String chosen = Words.join(
                Reading.words(reading.where()),
                when(!reading.score().isEmpty(), "scored on " + Reading.words(reading.score())));
        return (reading.design().isEmpty() ? Page.titled(job, study.inputs()) : job + ": " + reading.design())
                + when(!chosen.isEmpty(), " (" + Labels.shorten(chosen, 120) + ")");
    }

    /** For the line under the title. */
    String summary() {
        int leftOut = study.screening().leftOut().size();
        return Words.join(
                who() + when(leftOut > 0, " (" + leftOut + " more left out)"),
                when(sets() > 1, sets() + " stimulus sets"),
                count(responses(study.units()), "response")
                        + when(!study.reading().recodings().isEmpty(), " (recoded)"));
    }

    /** The same, with which trials they were. */
    String inALine() {
        return summary()
                + when(
                        !study.reading().where().isEmpty(),
                        ", with " + Reading.words(study.reading().where()));
    }

    private String who() {
        long subjects = subjects(study.units());
        return !Unit.arePooled(study.units())
                ? count(subjects, "subject")
                : subjects == 1 ? "Subjects pooled" : count(subjects, "pooled group");
    }

    private long sets() {
        return study.units().stream().map(unit -> unit.set().name()).distinct().count();
    }

    private static long subjects(List<Unit> units) {
        return units.stream().map(Unit::subject).distinct().count();
    }

    private static long responses(List<Unit> units) {
        return units.stream().mapToLong(unit -> unit.trials().total()).sum();
    }

    /** The section, with any facts of the job's own after those of the study. */
    List<Block> blocks(String heading, Definition... more) {
        List<Definition> facts = new ArrayList<>(choices());
        facts.addAll(List.of(more));
        facts.removeIf(fact -> fact.meaning().isEmpty());
        List<Block> blocks =
                new ArrayList<>(List.of(new Block.Heading(heading), new Block.Definitions(facts), setsAsTable()));
        if (notes.size() > MOST_NOTES_OPEN) {
            blocks.add(new Block.Folded(
                    notes.size() + " notes on the data and the models", List.of(new Block.Items(notes))));
        } else if (!notes.isEmpty()) {
            blocks.addAll(List.of(new Block.Subheading("Notes on the data and the models"), new Block.Items(notes)));
        }
        leftOut().ifPresent(blocks::add);
        return blocks;
    }

    private List<Definition> choices() {
        Reading reading = study.reading();
        Screening screening = study.screening();
        boolean hasResponses = !study.units().isEmpty();
        List<String> rules = new ArrayList<>(Screening.Incomplete.phrases(screening.incomplete()));
        if (!screening.named().isEmpty()) {
            rules.add("subject " + listAll(screening.named()) + ", by name");
        }
        screening
                .rules()
                .forEach(rule ->
                        rules.add(count(screening.by(rule).size(), "subject") + " with " + screening.reason(rule)));
        return List.of(
                new Definition("Design", reading.design()),
                // Without their folders, which would tell of the user's machine.
                new Definition(
                        "Files",
                        Prose.list(study.inputs().stream()
                                .map(file -> String.valueOf(file.getFileName()))
                                .toList())),
                new Definition(
                        "Trials",
                        reading.where().isEmpty()
                                ? when(
                                        hasResponses,
                                        study.isSequence()
                                                ? "all, of every phase, in their order"
                                                : "all that have a response")
                                : "only those with " + Reading.words(reading.where())),
                new Definition(
                        "Scored",
                        when(
                                !reading.score().isEmpty(),
                                "only those with " + Reading.words(reading.score())
                                        + "; the models went through the others too")),
                new Definition(
                        "Feedback",
                        when(!reading.feedback().isEmpty(), "on the trials with " + Reading.words(reading.feedback()))),
                new Definition("Responses recoded", recodings()),
                new Definition(
                        "Columns",
                        reading.columns().entrySet().stream()
                                .map(each -> each.getKey() + " from "
                                        + (each.getValue().isEmpty() ? "none" : each.getValue()))
                                .collect(Collectors.joining(", "))),
                new Definition(
                        "Blocks", when(study.blockLength() > 0, "cut every " + count(study.blockLength(), "trial"))),
                new Definition("Split by", listAll(study.groupColumns())),
                new Definition(
                        "Left out",
                        rules.isEmpty()
                                ? when(
                                        hasResponses && !Unit.arePooled(study.units()),
                                        "nobody by name, accuracy or number of trials")
                                : String.join("; ", rules)));
    }

    private String recodings() {
        return study.reading().recodings().stream().map(Reading.Recoded::words).collect(Collectors.joining("; "));
    }

    private Grid setsAsTable() {
        Map<String, List<Unit>> bySet = study.units().stream()
                .collect(Collectors.groupingBy(unit -> unit.set().name()));
        List<StimulusSet> sets = study.sets().stream()
                .filter(set -> bySet.isEmpty() || bySet.containsKey(set.name()))
                .toList();
        boolean hasSubjects = !bySet.isEmpty() && !Unit.arePooled(study.units());
        var grid = new Grid(
                "",
                "The stimulus set" + when(sets.size() > 1, "s"),
                "Training stimuli were taught with their category; any others are transfer items."
                        + when(
                                sets.size() > MOST_SETS,
                                " These are the first " + MOST_SETS + " of " + sets.size() + "."));
        grid.row(
                "set",
                sparse(
                        hasSubjects,
                        !bySet.isEmpty(),
                        List.of(
                                Cell.number("subjects"),
                                Cell.number("responses"),
                                Cell.number("stimuli"),
                                Cell.number("training"),
                                Cell.text("categories"),
                                Cell.text("features"))));
        for (StimulusSet set : sets.subList(0, Math.min(sets.size(), MOST_SETS))) {
            List<Unit> units = bySet.getOrDefault(set.name(), List.of());
            grid.row(
                    set.name().isEmpty() ? "all" : set.name(),
                    sparse(
                            hasSubjects,
                            !bySet.isEmpty(),
                            List.of(
                                    Cell.number(Prose.whole(subjects(units))),
                                    Cell.number(Prose.whole(responses(units))),
                                    Cell.number(Prose.whole(set.size())),
                                    Cell.number(Prose.whole(set.stimuli().stream()
                                            .filter(Stimulus::isTrained)
                                            .count())),
                                    Cell.text(Prose.list(set.categories())),
                                    Cell.text(set.features().isEmpty() ? Words.NONE : Prose.list(set.features())))));
        }
        return grid.records();
    }

    /** Pooled data have no number of subjects, and a design no responses either. */
    private static List<Cell> sparse(boolean hasSubjects, boolean hasResponses, List<Cell> cells) {
        return cells.subList(hasSubjects ? 0 : hasResponses ? 1 : 2, cells.size());
    }

    /** Everybody whom a rule left out; nothing if nobody was. */
    private Optional<Block> leftOut() {
        Screening screening = study.screening();
        if (screening.leftOut().isEmpty()) {
            return Optional.empty();
        }
        var grid = new Grid("left-out", "The subjects who were left out", "Over all of a subject's fitted trials.")
                .row("subject", List.of(Cell.text("reason"), Cell.number("valid trials"), Cell.number("% correct")));
        screening
                .leftOut()
                .forEach(each -> grid.row(
                        each.subject(),
                        List.of(
                                Cell.text(screening.reason(each.rule())),
                                Cell.number(Prose.whole(each.trials())),
                                Cell.number(each.percentCorrect(), 1))));
        return Optional.of(new Block.Folded(
                "The " + count(screening.leftOut().size(), "subject") + " left out, and why", List.of(grid)));
    }

    /** The methods' sentences on which trials and people were chosen, and how they were read; each after a space. */
    static String methods(Study study) {
        Reading reading = study.reading();
        Screening screening = study.screening();
        var sentences = new StringBuilder()
                .append(when(
                        !reading.where().isEmpty(),
                        " Only the trials with " + Reading.words(reading.where()) + " were analysed."))
                .append(when(
                        !reading.score().isEmpty(),
                        " Only the trials with " + Reading.words(reading.score()) + " were scored."))
                .append(when(
                        !reading.feedback().isEmpty(),
                        " The trials with " + Reading.words(reading.feedback()) + " had feedback."))
                .append(when(
                        !reading.recodings().isEmpty(),
                        " Responses were recoded (" + new DataSection(study, List.of()).recodings() + ")."))
                .append(when(
                        !screening.named().isEmpty(),
                        " We had left out subject" + when(screening.named().size() > 1, "s") + " "
                                + listAll(screening.named()) + "."));
        if (!screening.incomplete().isEmpty()) {
            sentences.append(" We had left out " + listAll(Screening.Incomplete.phrases(screening.incomplete())) + ".");
        }
        for (Screening.Rule rule : screening.rules()) {
            List<String> names =
                    screening.by(rule).stream().map(Screening.LeftOut::subject).toList();
            String whose = " with " + screening.reason(rule) + " on the trials that were fitted";
            sentences.append(
                    names.isEmpty()
                            ? " Subjects" + whose + " would have been left out, but there were none."
                            : " We had left out " + count(names.size(), "further subject") + whose + " ("
                                    + listAll(names) + ").");
        }
        return sentences
                + when(
                        study.blockLength() > 0,
                        " Each subject's trials were cut, in order and with missed ones included, into blocks of "
                                + study.blockLength() + ".");
    }
}
