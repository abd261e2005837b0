package org.roamkit.io;

import static org.roamkit.Prose.quote;

import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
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

    /** The ids of a matrix that has two spellings of one as two columns, and so means them to differ. */
    private final Set<String> keptAsWritten = new HashSet<>();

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
        int bareSize = free.length == header.size() && !rows.has(Role.STIMULUS) && !header.contains("")
                ? BareMatrix.size(table.file(), options.file())
                : 0;
        boolean isBare = bareSize > 0;
        if (table.isNumbered() && !isBare) {
            return false;
        }
        int label = isBare ? -1 : rows.has(Role.STIMULUS) ? rows.column(Role.STIMULUS) : free[0];
        List<Integer> columns = IntStream.of(free)
                .limit(isBare ? bareSize : free.length)
                .filter(column -> column != label && !header.get(column).isEmpty())
                .boxed()
                .sorted(Comparator.comparing(header::get, NaturalOrder.IDS))
                .toList();
        List<String> ids = columns.stream().map(header::get).toList();
        Map<String, Integer> positions = positions(rows, ids);
        int[] cells = columns.stream().mapToInt(Integer::intValue).toArray();

        Map<Owner, MatrixCells> matrices = new LinkedHashMap<>();
        for (int number = 0; rows.next(); number++) {
            String id = isBare ? header.get(number) : table.text(label);
            Integer row = positions.getOrDefault(id, positions.get(Spellings.keyOf(id)));
            if (row == null && matrices.isEmpty() && !rows.has(Role.STIMULUS)) {
                return false;
            }
            if (row == null) {
                throw table.error("stimulus " + quote(id)
                        + " has a row and no column, so the matrix is not square; its columns are "
                        + Prose.list(ids));
            }
            matrices.computeIfAbsent(rows.owner(isOnlyFile), _ -> new MatrixCells(ids, options))
                    .readRow(row, rows, cells);
        }
        matrices.forEach((key, matrix) -> add(key, matrix.toUnit(key, rows, study, notes)));
        return true;
    }

    /** By each column's name and, if no two are spellings of one id, by its key too. */
    private Map<String, Integer> positions(JudgementRows rows, List<String> ids) {
        if (ids.size() > Judgements.MOST_STIMULI) {
            throw new InputException(rows.table().file() + ": " + ids.size()
                    + " stimuli are more than the 10,000 that can be scaled; split them into sets");
        }
        Map<String, Integer> positions = new HashMap<>();
        for (String id : ids) {
            if (positions.put(id, positions.size()) != null) {
                throw rows.table()
                        .error("two columns are named " + quote(id) + "; give each its own name"
                                + (id.matches("[-+.,\\d]+")
                                        ? " or, if this line is data, mend the cell in it that is not a number"
                                        : ""));
            }
        }
        if (ids.stream().map(Spellings::keyOf).distinct().count() == ids.size()) {
            IntStream.range(0, ids.size()).forEach(at -> positions.put(study.stimuli.meet(ids.get(at)), at));
        } else {
            keptAsWritten.addAll(ids);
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
        return units.entrySet().stream()
                .map(each -> {
                    JudgedSet own = each.getValue();
                    List<String> ids = own.judgements().stimuli().stream()
                            .map(id -> keptAsWritten.contains(id) ? id : study.stimuli.name(Spellings.keyOf(id)))
                            .toList();
                    return study.unit(
                            each.getKey(), own.judgements().dissimilarities().renamed(ids), 0, own.origins());
                })
                .toList();
    }

    List<JudgedSet> units() {
        if (!options.pool()) {
            return unpooled();
        }
        Map<Owner, List<Dissimilarities>> bySet = unpooled().stream()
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
