package org.roamkit.table;

import static org.roamkit.Prose.quote;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.roamkit.InputException;
import org.roamkit.Message;
import org.roamkit.Prose;
import org.roamkit.Setting;
import us.hebi.matlab.mat.types.Array;
import us.hebi.matlab.mat.types.Cell;
import us.hebi.matlab.mat.types.Char;
import us.hebi.matlab.mat.types.MatFile;
import us.hebi.matlab.mat.types.Matrix;
import us.hebi.matlab.mat.types.Sources;
import us.hebi.matlab.mat.types.Sparse;
import us.hebi.matlab.mat.types.Struct;

/**
 * The table in a MAT-file of version 5 to 7: a matrix, a cell array, an array of structs, or vectors of one length. Any of
 * them may be a field of a struct.
 */
final class MatRows implements RowSource {
    private static final long MOST_BYTES = 1L << 30;

    private static final int LONGEST_SETTING = 4;

    private interface Cells {
        String at(int row, int column);
    }

    /** A variable that could be the table. Its columns have no names where it is a matrix or a cell array. */
    private record Candidate(String name, List<String> header, int rows, int columns, Cells cells) {
        String described() {
            return name + " (" + rows + " by " + columns + ")";
        }
    }

    private final Path file;
    private final List<Candidate> candidates = new ArrayList<>();

    /** Vectors of up to four values, which are more often colours and rectangles than columns. */
    private final List<Candidate> shortVectors = new ArrayList<>();

    /** A script that was stopped before its first trial leaves its matrix empty. */
    private final Set<String> emptyNames = new HashSet<>();

    /** Whether something that is no candidate might hold trials. */
    private boolean holdsMore;

    private boolean hasUnreadable;

    /** Single rows, which are a table only where nothing else is, as after a session of one trial. */
    private final List<Candidate> singleRows = new ArrayList<>();

    private final Candidate table;
    private int next;

    private MatRows(Path file, Map<String, Array> variables, ReadOptions options) {
        this.file = file;
        collect("", variables);
        table = choose(variables, options);
        next = table.header.isEmpty() ? 0 : -1;
    }

    static RowSource open(Path file, ReadOptions options) throws IOException {
        long most = Math.min(MOST_BYTES, Bytes.mostUnpacked(file));
        var allowance = new BoundedMatReader.Allowance(most);
        Map<String, Array> variables = new LinkedHashMap<>();
        try (InputStream bytes = new BufferedInputStream(Bytes.open(file))) {
            for (MatFile.Entry each : new BoundedMatReader(Sources.wrapInputStream(bytes), allowance)
                    .readMat()
                    .getEntries()) {
                variables.put(each.getName(), each.getValue());
            }
        } catch (IOException e) {
            throw allowance.isSpent()
                    ? new InputException(
                            file + ": the MAT-file is damaged, or unpacks to more than the limit, here " + (most >> 20)
                                    + " MB; save the trials alone",
                            e)
                    : damaged(file, e);
        }
        return new MatRows(file, variables, options);
    }

    private void collect(String prefix, Map<String, Array> variables) {
        Map<Integer, Map<String, Array>> vectorsByLength = new TreeMap<>();
        variables.forEach((name, value) -> {
            if (value.getNumRows() < 1 || value.getNumCols() < 1) {
                emptyNames.add(prefix + name);
                return;
            }
            hasUnreadable |= value.getNumDimensions() > 2
                    || !(holdsCells(value) || value instanceof Struct || value instanceof Char);
            holdsMore |= hasUnreadable || (holdsCells(value) && value.getNumElements() > LONGEST_SETTING);
            if (value.getNumDimensions() > 2) {
                return;
            }
            if (value instanceof Struct struct) {
                collectStruct(prefix + name, struct);
            } else if (holdsCells(value) && value.getNumElements() > 1) {
                int rows = value.getNumRows();
                var whole = new Candidate(
                        prefix + name,
                        List.of(),
                        rows,
                        value.getNumCols(),
                        (row, column) -> text(value, row + column * rows));
                if (rows == 1 || value.getNumCols() == 1) {
                    vectorsByLength
                            .computeIfAbsent(value.getNumElements(), _ -> new LinkedHashMap<>())
                            .put(name, value);
                }
                if (value.getNumCols() > 1) {
                    (rows == 1 ? singleRows : candidates).add(whole);
                }
            }
        });
        vectorsByLength.forEach((length, vectors) -> {
            List<String> names = List.copyOf(vectors.keySet());
            List<Array> values = List.copyOf(vectors.values());
            if (names.size() > 1) {
                (length > LONGEST_SETTING ? candidates : shortVectors)
                        .add(new Candidate(
                                prefix + names.getFirst(),
                                names,
                                length,
                                names.size(),
                                (row, column) -> text(values.get(column), row)));
            }
        });
    }

    private void collectStruct(String name, Struct struct) {
        List<String> fields = struct.getFieldNames();
        if (struct.getNumElements() > 1) {
            candidates.add(new Candidate(
                    name,
                    fields,
                    struct.getNumElements(),
                    fields.size(),
                    (row, column) -> single(struct.get(fields.get(column), row))));
        } else {
            Map<String, Array> values = new LinkedHashMap<>();
            fields.forEach(field -> values.put(field, struct.get(field)));
            collect(name + ".", values);
        }
    }

    /** Where there are several, the only one as wide as the user's names is meant. */
    private Candidate choose(Map<String, Array> variables, ReadOptions options) {
        List<Candidate> all = Stream.of(candidates, shortVectors, singleRows)
                .flatMap(List::stream)
                .toList();
        if (variables.isEmpty()
                || emptyNames.contains(options.sheet())
                || (candidates.isEmpty() && !emptyNames.isEmpty() && !holdsMore)) {
            throw new EmptyFileException(file);
        }
        if (all.isEmpty()
                || (candidates.isEmpty() && hasUnreadable && options.sheet().isEmpty())) {
            throw new InputException(file + ": no matrix of trials among the variables "
                    + quote(Prose.list(variables.keySet())) + "; in MATLAB, save a table with writetable, and an array"
                    + " of three dimensions as a matrix with a row for each trial");
        }
        List<Candidate> fitting = options.sheet().isEmpty()
                ? Stream.of(candidates, shortVectors, singleRows)
                        .filter(kind -> !kind.isEmpty())
                        .findFirst()
                        .orElseThrow()
                : all.stream()
                        .filter(each -> each.name.equals(options.sheet()))
                        .limit(1)
                        .toList();
        List<Candidate> named = fitting.stream()
                .filter(each ->
                        each.header.isEmpty() && each.columns == options.names().size())
                .toList();
        if (fitting.size() == 1 || named.size() == 1) {
            return (fitting.size() == 1 ? fitting : named).getFirst();
        }
        throw new InputException(Message.of(
                file
                        + (fitting.isEmpty()
                                ? ": no table " + quote(options.sheet())
                                : ": several variables hold a table"),
                "; choose among ",
                Prose.list((fitting.isEmpty() ? all : fitting)
                                .stream().map(Candidate::described).toList())
                        .replaceAll("\\p{Cc}", " "),
                " with ",
                Setting.SHEET));
    }

    private static boolean holdsCells(Array value) {
        return value instanceof Cell
                || (value instanceof Matrix matrix && !matrix.isComplex() && !(value instanceof Sparse));
    }

    /** MATLAB counts an array's elements down each column in turn. */
    private static String text(Array array, int index) {
        if (array instanceof Cell cell) {
            return single(cell.get(index));
        }
        var matrix = (Matrix) array;
        return switch (matrix.getType()) {
            case Double -> Csv.format(matrix.getDouble(index));
            case Single -> Csv.format(Double.parseDouble(Float.toString(matrix.getFloat(index))));
            default -> Long.toString(matrix.getLong(index));
        };
    }

    /** What is no single number or word must not pass for one, nor for a blank. */
    private static String single(Array value) {
        if (value.getNumElements() == 0) {
            return "";
        }
        if (value instanceof Char word && word.getNumRows() == 1) {
            return word.getString();
        }
        return holdsCells(value) && value.getNumElements() == 1
                ? text(value, 0)
                : "[" + value.getNumRows() + " by " + value.getNumCols() + "]";
    }

    @Override
    public boolean next(Row row) {
        if (next == table.rows) {
            return false;
        }
        row.begin(next + 1L);
        try {
            for (int column = 0; column < table.columns; column++) {
                row.add(next < 0 ? table.header.get(column) : table.cells.at(next, column));
            }
        } catch (IndexOutOfBoundsException | IllegalArgumentException e) {
            throw damaged(file, e);
        }
        next++;
        return true;
    }

    private static InputException damaged(Path file, Exception cause) {
        return new InputException(file + ": the MAT-file is damaged or cut short; copy it again", cause);
    }

    @Override
    public String format() {
        return "MAT-file, " + table.described();
    }

    @Override
    public boolean startsWithHeader() {
        return !table.header.isEmpty();
    }

    @Override
    public boolean isArray() {
        return true;
    }

    @Override
    public void close() {}
}
