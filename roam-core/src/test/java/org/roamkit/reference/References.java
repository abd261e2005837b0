package org.roamkit.reference;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.roamkit.fit.Fit;
import org.roamkit.inference.FitPlan;
import org.roamkit.io.StudyReader;
import org.roamkit.study.Study;
import org.roamkit.workflow.FitStudy;
import org.roamkit.workflow.Threads;

/**
 * The simulated studies and right answers in src/test/resources/simulated, whose README.md says how they were made. The
 * tests of this package use only Roam's public interface, so that they outlast any change within.
 */
final class References {
    static final List<String> DESIGNS = List.of("two-features", "four-features", "eight-features", "three-categories");

    static final Path FOLDER = Path.of("src/test/resources/simulated");
    private static final Map<String, Study> STUDIES = new ConcurrentHashMap<>();
    private static List<Outcome> outcomes;

    private References() {}

    /** A fit by the default search, beside the best nll that any search has found. */
    record Outcome(String design, Fit fit, double best) {
        double excess() {
            return fit.estimate().nll() - best;
        }

        boolean isMiss() {
            return excess() > 0.05;
        }

        /** The number of fitted exemplars in each category. */
        int stored() {
            return Integer.parseInt("0" + fit.model().spec().replaceAll("^[a-z]+|:.*", ""));
        }

        @Override
        public String toString() {
            return "%s on %s in %s: %.3f above the best known"
                    .formatted(fit.model().spec(), fit.subject(), design, excess());
        }
    }

    static Study study(String design) {
        return STUDIES.computeIfAbsent(design, _ -> new StudyReader().read(FOLDER.resolve(design)));
    }

    /** Every model on every subject, with the default seed. They are fitted once, for all the tests that ask. */
    static synchronized List<Outcome> outcomes() {
        if (outcomes == null) {
            outcomes = outcomes(FitPlan.DEFAULT);
        }
        return outcomes;
    }

    static List<Outcome> outcomes(FitPlan plan) {
        return DESIGNS.stream().flatMap(design -> outcomes(design, plan)).toList();
    }

    private static Stream<Outcome> outcomes(String design, FitPlan plan) {
        List<String[]> known = rows(design + "/best-known.csv");
        String[] specs = known.stream().map(row -> row[1]).distinct().toArray(String[]::new);
        var results = new FitStudy(study(design), plan.withModels(specs))
                .run(Threads.allCores())
                .results();
        assertThat(results).hasSameSizeAs(known);
        return results.stream().map(result -> beside(known, design, result.fit()));
    }

    private static Outcome beside(List<String[]> known, String design, Fit fit) {
        String[] row = known.stream()
                .filter(each -> each[0].equals(fit.subject())
                        && each[1].equals(fit.model().spec()))
                .findFirst()
                .orElseThrow();
        return new Outcome(design, fit, Math.min(Double.parseDouble(row[2]), Double.parseDouble(row[3])));
    }

    /** The cells below a table's header. */
    static List<String[]> rows(String file) {
        return lines(file).stream().skip(1).map(line -> line.split(",", -1)).toList();
    }

    static List<String> lines(String file) {
        try {
            return Files.readAllLines(FOLDER.resolve(file));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
