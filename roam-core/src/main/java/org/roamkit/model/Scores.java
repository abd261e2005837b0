package org.roamkit.model;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.roamkit.numeric.Kernels;

/**
 * Where a model writes each category's scores. Only differences between categories matter, so with two of them the
 * second is subtracted from the first and its own sheet stays zero, which halves the work.
 */
final class Scores {
    final List<Sheet> sheets;

    Scores(int categories, int stimuli, int variables) {
        sheets = IntStream.range(0, categories)
                .mapToObj(_ -> new Sheet(stimuli, variables, 1))
                .toList();
    }

    /** Adds factor * values to a category's scores. */
    void add(int category, double factor, double[] values) {
        Kernels.addScaled(sheet(category).score, sign(category) * factor, values);
    }

    /** Adds factor * values to the derivative of a category's scores in one variable. */
    void addDerivative(int category, int variable, double factor, double[] values) {
        Kernels.addScaled(sheet(category).column(variable), sign(category) * factor, values);
    }

    Sheet sheet(int category) {
        return sheets.get(sheets.size() == 2 ? 0 : category);
    }

    /** The sign with which a category enters its sheet. */
    double sign(int category) {
        return sheets.size() == 2 && category == 1 ? -1 : 1;
    }

    void clear() {
        for (Sheet sheet : sheets) {
            Arrays.fill(sheet.score, 0);
        }
    }

    void clearDerivatives() {
        for (Sheet sheet : sheets) {
            sheet.clearColumns();
        }
    }
}
