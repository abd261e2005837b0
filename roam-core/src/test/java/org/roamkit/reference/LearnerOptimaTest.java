package org.roamkit.reference;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.roamkit.PublishedData;
import org.roamkit.fit.Fit;
import org.roamkit.io.StudyReader;
import org.roamkit.model.Model;
import org.roamkit.study.Unit;

/** The search for learners against optima that were found without Roam. */
class LearnerOptimaTest {
    @Test
    void reachesTheOptimaOfSimulatedLearners() throws IOException {
        requireNear(References.FOLDER.resolve("shepard"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"lewandowsky2011", "bartlema2014"})
    @Tag("slow")
    void reachesTheOptimaOfRealSubjects(String name) throws IOException {
        requireNear(PublishedData.path(name));
    }

    private static void requireNear(Path folder) throws IOException {
        // A header, and then subject, set, model and nll.
        List<String> known = Files.readAllLines(folder.resolve("best-known-learn.csv"));
        List<Unit> units = new StudyReader().withLearning(true).read(folder).units();
        Map<String, List<Double>> excess = known.stream()
                .skip(1)
                .parallel()
                .map(line -> line.split(",", -1))
                .collect(Collectors.groupingBy(
                        row -> Model.parse(row[2]).family().isRugged() ? row[2] : "smooth",
                        Collectors.mapping(row -> nll(units, row) - Double.parseDouble(row[3]), Collectors.toList())));
        List<Double> smooth = excess.get("smooth");
        assertThat(smooth).allMatch(each -> each <= 2);
        assertThat(smooth.stream().filter(each -> each >= 0.05).count()).isLessThanOrEqualTo(smooth.size() / 50);
        assertThat(mean(excess.get("alcove"))).isLessThanOrEqualTo(0.1);
        assertThat(mean(excess.get("sustain"))).isLessThanOrEqualTo(0.3);
    }

    private static double nll(List<Unit> units, String[] row) {
        Unit unit = units.stream()
                .filter(each ->
                        each.subject().equals(row[0]) && each.set().name().equals(row[1]))
                .findFirst()
                .orElseThrow();
        return Fit.of(unit, Model.parse(row[2])).estimate().nll();
    }

    private static double mean(List<Double> values) {
        return values.stream().mapToDouble(each -> each).average().orElseThrow();
    }
}
