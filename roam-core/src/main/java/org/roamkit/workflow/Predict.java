package org.roamkit.workflow;

import static org.roamkit.Prose.list;
import static org.roamkit.Prose.quote;
import static org.roamkit.results.Columns.CATEGORY;
import static org.roamkit.results.Columns.MODEL;
import static org.roamkit.results.Columns.PREDICTED;
import static org.roamkit.results.Columns.SET;
import static org.roamkit.results.Columns.STIMULUS;
import static org.roamkit.results.Columns.SUBJECT;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.roamkit.InputException;
import org.roamkit.Message;
import org.roamkit.Prose;
import org.roamkit.io.OutputFolder;
import org.roamkit.results.SavedFits;
import org.roamkit.results.SavedObserver;
import org.roamkit.study.Names;
import org.roamkit.study.StimulusSet;
import org.roamkit.table.Schema;
import org.roamkit.table.TableSink;
import org.roamkit.table.TableWriter;

/**
 * What saved fits predict for new stimuli. A fit meets the new stimuli of its own set or, if they have no set, all of
 * them. It remembers the exemplars that it was trained on, whatever categories the new stimuli have; a learner
 * answers as it would after its own training, and learns nothing from them.
 */
public record Predict(SavedFits fits, List<StimulusSet> stimuli) {
    /** Every file that it may write, for {@link OutputFolder#reserve}. */
    public static final List<String> FILES = List.of("predictions.csv");

    private static final Schema PREDICTIONS = Schema.of(
            "predictions",
            "one fit's prediction for a new stimulus and a category",
            SUBJECT,
            SET,
            MODEL,
            STIMULUS,
            CATEGORY,
            PREDICTED);

    /** How many fits made predictions, and sentences on those that could not. */
    public record Summary(int fits, List<Message> notes) {}

    /** Writes the table predictions. A folder is the caller's to commit. */
    public Summary run(TableSink sink) {
        List<String> fitted =
                fits.sets().stream().map(StimulusSet::name).distinct().toList();
        Set<String> fittedKeys = fitted.stream().map(Names::idKey).collect(Collectors.toSet());
        Map<String, List<StimulusSet>> byName =
                stimuli.stream().collect(Collectors.groupingBy(set -> Names.idKey(set.name())));
        for (StimulusSet set : stimuli) {
            if (!set.name().isEmpty() && !fittedKeys.contains(Names.idKey(set.name())) && !fitted.contains("")) {
                throw new InputException(
                        "no fit is of set " + quote(set.name()) + "; " + Prose.suggest(set.name(), fitted));
            }
        }
        int used = 0;

        Set<String> reasons = new LinkedHashSet<>();
        try (TableWriter table = sink.table(fits.keys().after(PREDICTIONS))) {
            for (SavedObserver observer : fits.observers()) {
                List<StimulusSet> shown = observer.set().name().isEmpty()
                        ? stimuli
                        : Stream.of("", Names.idKey(observer.set().name()))
                                .flatMap(name -> byName.getOrDefault(name, List.of()).stream())
                                .toList();
                Optional<String> lack = shown.isEmpty()
                        ? Optional.of("there are no new stimuli in set "
                                + quote(observer.set().name()))
                        : shown.stream()
                                .flatMap(set -> observer.lacks(set).stream())
                                .findFirst();
                lack.ifPresent(reasons::add);

                if (lack.isEmpty()) {
                    shown.forEach(set -> write(table, observer, set));
                    used++;
                }
            }
        }
        if (used == 0) {
            throw new InputException("no fit can predict these stimuli: " + list(reasons));
        }
        return new Summary(
                used,
                reasons.stream()
                        .map(reason -> Message.of("Left out some fits: " + reason + "."))
                        .toList());
    }

    private void write(TableWriter table, SavedObserver observer, StimulusSet set) {
        double[][] predicted = observer.predict(set);
        String name =
                observer.set().name().isEmpty() ? set.name() : observer.set().name();
        List<String> whose = List.of(observer.subject(), name, observer.model().spec());
        List<Object> keys = fits.keys().cells(observer.space(), observer.group());
        for (int i = 0; i < predicted.length; i++) {
            for (int k = 0; k < predicted[i].length; k++) {
                table.row(
                        whose,
                        set.stimuli().get(i).id(),
                        observer.set().categories().get(k),
                        predicted[i][k],
                        keys);
            }
        }
    }
}
