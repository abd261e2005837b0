package org.roamkit.io;

import static org.roamkit.Prose.quote;

import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.roamkit.InputException;
import org.roamkit.Prose;
import org.roamkit.io.JudgementRows.Owner;
import org.roamkit.scaling.Dissimilarities;
import org.roamkit.scaling.Judgements;
import org.roamkit.scaling.SimilarityStudy.JudgedSet;
import org.roamkit.study.NaturalOrder;
import org.roamkit.study.Space;
import org.roamkit.table.Table;

/** Collects matrices from any number of tables. A table holds one for each of its subjects and sets. */
final class JudgedMatrices {
    private final SimilarityReader.Options options;
    private final Map<Owner, JudgedSet> units = new LinkedHashMap<>();
    private final JudgementRows.Shared study;
    private final Notes notes;

    JudgedMatrices(SimilarityReader.Options options, JudgementRows.Shared study, Notes notes) {
        this.study = study;
        this.options = options;
        this.notes = notes;
    }

    /** Reads a table, or returns false if it is no matrix. A lone matrix is nobody's, so its space serves everyone. */
    boolean read(JudgementRows rows, boolean isOnlyFile) {
        Table table = rows.table();
        List<String> header = table.columns();
        int[] free = IntStream.range(0, header.size())
                .filter(column -> !rows.describesRow(column))
                .toArray();
        if (free.length < 2) {
            return false;
        }
        int label = rows.has(Role.STIMULUS) ? rows.column(Role.STIMULUS) : free[0];
        List<Integer> columns = IntStream.of(free)
                .filter(column -> column != label && !header.get(column).isEmpty())
                .boxed()
                .sorted(Comparator.comparing(header::get, NaturalOrder.IDS))
                .toList();
        List<String> ids = columns.stream().map(header::get).toList();
        Map<String, Integer> positions = positions(rows, ids);
        int[] cells = columns.stream().mapToInt(Integer::intValue).toArray();

        Map<Owner, MatrixCells> matrices = new LinkedHashMap<>();
        while (rows.next()) {
            Integer row = positions.get(table.text(label));
            if (row == null && matrices.isEmpty() && !rows.has(Role.STIMULUS)) {
                return false;
            }
            if (row == null) {
                throw table.error("stimulus " + quote(table.text(label))
                        + " has a row and no column, so the matrix is not square; its columns are "
                        + Prose.list(ids));
            }
            matrices.computeIfAbsent(rows.owner(isOnlyFile), _ -> new MatrixCells(ids, options))
                    .readRow(row, rows, cells);
        }
        matrices.forEach((key, matrix) -> add(key, matrix.toUnit(key, rows, study, notes)));
        return true;
    }

    private static Map<String, Integer> positions(JudgementRows rows, List<String> ids) {
        if (ids.size() > Judgements.MOST_STIMULI) {
            throw new InputException(rows.table().file() + ": " + ids.size()
                    + " stimuli are more than the 10,000 that can be scaled; split them into sets");
        }
        Map<String, Integer> positions = new HashMap<>();
        for (String id : ids) {
            if (positions.put(id, positions.size()) != null) {
                throw rows.table().error("two columns are named " + quote(id) + "; give each its own name");
            }
        }
        return positions;
    }

    private void add(Owner key, JudgedSet unit) {
        if (units.put(key, unit) != null) {
            throw new InputException(unit.locate(unit.judgements().stimuli().getFirst())
                    + ": an earlier file holds it too; give each its own subject or set");
        }
    }

    List<JudgedSet> unpooled() {
        return List.copyOf(units.values());
    }

    List<JudgedSet> units() {
        if (!options.pool()) {
            return unpooled();
        }
        Map<Owner, List<Dissimilarities>> bySet = units.values().stream()
                .sorted(Comparator.comparing(JudgedSet::subject))
                .collect(Collectors.groupingBy(
                        unit -> new Owner(Space.POOLED, unit.set(), unit.group()),
                        Collectors.mapping(unit -> unit.judgements().dissimilarities(), Collectors.toList())));
        return bySet.entrySet().stream()
                .map(set -> new JudgedSet(
                        Space.POOLED, set.getKey().set(), set.getKey().group(), Dissimilarities.mean(set.getValue())))
                .toList();
    }
}
