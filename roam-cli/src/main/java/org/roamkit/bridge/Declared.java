package org.roamkit.bridge;

import java.util.List;
import org.roamkit.InputException;
import org.roamkit.Prose;
import org.roamkit.model.Parameter;
import org.roamkit.study.StimulusSet;

/**
 * What a user says of a model that is a function.
 *
 * @param number its place among the call's models, by which the script finds the function
 */
record Declared(int number, String name, String title, String claim, List<Parameter> parameters) {
    /** The parameters that its function is given on a set. Roam applies any lapse rate itself. */
    List<String> names(StimulusSet set) {
        return parameters.stream()
                .flatMap(each -> each.names(set.features(), set.categories()).stream())
                .toList();
    }

    InputException error(String reason) {
        return new InputException("model " + Prose.quote(name) + ": " + reason);
    }
}
