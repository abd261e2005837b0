package org.roamkit.io;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.roamkit.InputException;
import org.roamkit.table.ReadOptions;
import org.roamkit.table.Table;

/** Tells tables of stimuli from tables of responses by their columns. A file that will not open is left to its reader. */
record TableKinds(Request request) {
    /** Whether a file has a header with a column of responses. */
    boolean headsResponses(Path file) {
        return ask(file, ReadOptions.DETECT, table -> request.sharedColumn(table, Role.RESPONSE) >= 0);
    }

    /** Whether a file has responses to stimuli that it names. */
    boolean holdsResponses(Path file) {
        try (Table table = request.open(file)) {
            return request.sharedColumn(table, Role.RESPONSE) >= 0 && request.sharedColumn(table, Role.STIMULUS) >= 0;
        } catch (InputException _) {
            return false;
        }
    }

    boolean listsStimuli(Path file) {
        return !Folders.isNamed(file, StudyFiles.RESPONSES) && ask(file, request.options, this::listsStimuli);
    }

    private boolean listsStimuli(Table table) {
        return request.sharedColumn(table, Role.STIMULUS) >= 0
                && request.sharedColumn(table, Role.RESPONSE) < 0
                && request.sharedColumn(table, Role.SUBJECT) < 0
                && Advice.likely(table, Role.RESPONSE).isEmpty()
                && request.categories.stream().noneMatch(label -> table.find(label) >= 0);
    }

    /** Those that are called stimuli or, if none is, those that list stimuli where the others hold responses. */
    Set<Path> ofStimuli(List<Path> files) {
        Set<Path> named = files.stream()
                .filter(file -> Folders.isNamed(file, StudyFiles.STIMULI))
                .collect(Collectors.toSet());
        if (!named.isEmpty() || files.size() < 2) {
            return named;
        }
        Map<Path, List<String>> lists = new HashMap<>();
        Set<String> ofResponses = new HashSet<>();
        for (Path file : files) {
            try (Table table = request.open(file)) {
                if (!Folders.isNamed(file, StudyFiles.RESPONSES) && listsStimuli(file, table)) {
                    lists.put(file, table.columns());
                } else if (files.size() > 2 && describesItsStimuli(table)) {
                    return Set.of();
                } else {
                    ofResponses.addAll(table.columns());
                }
            } catch (InputException _) {
                // It is refused, or left out, when it is read.
            }
        }
        // A jsPsych session that ends before its first response has a column called stimulus too, and none of its own.
        lists.entrySet()
                .removeIf(each -> ofResponses.containsAll(each.getValue())
                        && !ask(
                                each.getKey(),
                                request.options,
                                table -> request.sharedColumn(table, Role.CATEGORY) >= 0 && files.size() == 2));
        return lists.size() < files.size() ? lists.keySet() : Set.of();
    }

    /** Columns that the user numbers are those of the responses. */
    private boolean listsStimuli(Path file, Table open) {
        return (request.numbersColumns() ? listsStimuli(file) : listsStimuli(open)) && Features.areIn(open, request);
    }

    private boolean describesItsStimuli(Table table) {
        return !request.features.isEmpty() && Features.areIn(table, request);
    }

    private static boolean ask(Path file, ReadOptions options, Predicate<Table> question) {
        try (Table table = Table.open(file, options)) {
            return question.test(table);
        } catch (InputException _) {
            return false;
        }
    }
}
