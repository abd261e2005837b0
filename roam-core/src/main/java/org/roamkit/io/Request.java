package org.roamkit.io;

import static org.roamkit.Prose.quote;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.roamkit.InputException;
import org.roamkit.Message;
import org.roamkit.Prose;
import org.roamkit.Setting;
import org.roamkit.study.Reading;
import org.roamkit.study.StimulusSet;
import org.roamkit.table.ReadOptions;
import org.roamkit.table.Table;

/** What a {@link StudyReader} or a {@link SimilarityReader} was asked for. Only a fresh copy is ever changed. */
final class Request {
    /** Labels for responses, on the rows that have one of these values in a column; on all rows if that is empty. */
    record Recoding(String column, List<String> values, Map<String, String> labels) {
        boolean contradicts(Recoding other) {
            return column.equalsIgnoreCase(other.column)
                    && (column.isEmpty() || !Collections.disjoint(values, other.values))
                    && labels.entrySet().stream()
                            .anyMatch(each -> !other.labels
                                    .getOrDefault(each.getKey(), each.getValue())
                                    .equals(each.getValue()));
        }
    }

    ReadOptions options = ReadOptions.DETECT;
    List<String> features = List.of();
    List<String> by = List.of();
    List<String> categories = List.of();
    boolean pool;
    boolean skipInvalid;

    /** The length of the blocks to cut; 0 to keep the data's own. */
    int blocks;

    double minAccuracy;
    int minTrials;

    /** Whether the trials are for models that learn, which are scored in every phase and keep their whole record. */
    boolean learning;

    /** Words such as None that are categories here, and do not mean that there is no value. */
    Set<String> wordsThatAreLabels = Set.of();

    /** The words that a fit knew for its nominal features. */
    Map<String, List<String>> nominal = Map.of();

    /** The phases that are fitted where the user chooses none. */
    List<String> testPhases = List.of(RowFilter.TEST);
    /** Whose trials each file holds, where that is not just its name. */
    Map<Path, String> subjects = Map.of();

    /** The files that the settings came from, if they came from any. */
    List<Path> optionFiles = List.of();

    /** Patterns for the names of files to leave out. */
    List<String> skippedFiles = List.of();

    final List<Selection> where = new ArrayList<>();
    final List<Selection> score = new ArrayList<>();
    final List<Selection> feedback = new ArrayList<>();
    final Map<Role, String> columns = new HashMap<>();
    final List<Recoding> recodings = new ArrayList<>();

    Request() {}

    Request(Request other) {
        options = other.options;
        features = other.features;
        by = other.by;
        optionFiles = other.optionFiles;
        skippedFiles = other.skippedFiles;
        categories = other.categories;
        pool = other.pool;
        skipInvalid = other.skipInvalid;
        blocks = other.blocks;
        minAccuracy = other.minAccuracy;
        minTrials = other.minTrials;
        learning = other.learning;
        testPhases = other.testPhases;
        nominal = other.nominal;
        where.addAll(other.where);
        score.addAll(other.score);
        feedback.addAll(other.feedback);
        columns.putAll(other.columns);
        recodings.addAll(other.recodings);
    }

    /** Opens a table of trials. */
    Table open(Path file) {
        return Table.open(file, options, numbersColumns());
    }

    boolean numbersColumns() {
        return columns.values().stream().anyMatch(Table::isColumnNumber);
    }

    /** The name of the column that plays a role. */
    String name(Role role) {
        return columns.getOrDefault(role, role.label());
    }

    /** The column that plays a role, or -1. One that the user named must be there. */
    int column(Table table, Role role) {
        if (columns.containsKey(role)) {
            return isDisowned(role) ? -1 : table.require(name(role));
        }
        // A feature may well be called count.
        return features.stream().anyMatch(role.label()::equalsIgnoreCase) ? -1 : table.find(role.label());
    }

    /** An empty name says that no column has the role; but stimuli may be named by row names, which have no heading. */
    private boolean isDisowned(Role role) {
        return name(role).isEmpty() && role != Role.STIMULUS;
    }

    /** For a role that two tables share, of which only one may have needed a name from the user. */
    int sharedColumn(Table table, Role role) {
        if (isDisowned(role)) {
            return -1;
        }
        int named = table.find(name(role));
        return named >= 0 && !(name(role).isEmpty() && table.find(role.label()) >= 0)
                ? named
                : table.find(role.label());
    }

    /** The role that a setting such as {@link #by} means by a name, which is the role's own or its column's. */
    Optional<Role> role(String name) {
        return Role.OF_CATEGORIZATION.stream()
                .filter(role ->
                        role.label().equalsIgnoreCase(name) || name(role).equalsIgnoreCase(name))
                .findFirst();
    }

    boolean is(Role role, String name) {
        return role(name).equals(Optional.of(role));
    }

    /** Whether a setting means by this name the blocks that are cut, which no file has. */
    boolean isCutBlock(String name) {
        return blocks > 0 && name.equalsIgnoreCase(Role.BLOCK.label());
    }

    /** The column that such a setting means. */
    int column(Table table, String name) {
        int column = role(name).map(role -> sharedColumn(table, role)).orElse(-1);
        return column >= 0 ? column : table.require(name);
    }

    /** The same, or -1 where it names the subject and there is no such column, so that it means the file's name. */
    int columnOrFileName(Table table, String name) {
        return name.equalsIgnoreCase(Role.SUBJECT.label()) && column(table, Role.SUBJECT) < 0
                ? -1
                : column(table, name);
    }

    /** Whose trials a file holds where it has no subject column. */
    String subjectOf(Path file) {
        return subjects.getOrDefault(file, Folders.stem(file));
    }

    /** What was asked for, as a study records it. */
    Reading reading(boolean choseTheTestPhase, Map<String, List<String>> words) {
        List<Selection> kept = new ArrayList<>(where);
        if (choseTheTestPhase) {
            kept.addAll(
                    0,
                    testPhases.stream()
                            .map(phase -> new Selection(Role.PHASE.label(), phase, false))
                            .toList());
        }
        Map<String, String> named = new TreeMap<>();
        columns.forEach((role, column) -> named.put(role.label(), column));
        return new Reading(
                "",
                Selection.rows(kept),
                Selection.rows(score),
                Selection.rows(feedback),
                recodings.stream()
                        .map(each -> new Reading.Recoded(
                                each.column.isEmpty() || each.values.isEmpty()
                                        ? List.of()
                                        : List.of(new Reading.Rows(each.column, each.values, false)),
                                each.labels))
                        .toList(),
                named,
                words);
    }

    /** The sets that {@link #where} asks for by name, or all. */
    List<StimulusSet> wanted(List<StimulusSet> sets) {
        var asked = new RowCondition(Role.SET.label(), Setting.WHERE, this);
        where.stream().filter(each -> is(Role.SET, each.column())).forEach(asked::add);
        List<String> known = sets.stream().map(StimulusSet::name).toList();
        known.forEach(asked::takeAsId);
        List<StimulusSet> kept =
                sets.stream().filter(set -> asked.admits(set.name())).toList();
        // A set whose rows were left out is no longer known from them.
        asked.unmet()
                .filter(name -> where.stream()
                        .noneMatch(each -> each.isExcluded() && each.value().equals(name)))
                .ifPresent(name -> {
                    throw new InputException(
                            Message.of(Setting.WHERE, ": no set " + quote(name) + "; " + Prose.suggest(name, known)));
                });
        return kept;
    }
}
