package org.roamkit.population;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.roamkit.PublishedData;
import org.roamkit.io.StudyReader;
import org.roamkit.model.Model;
import org.roamkit.study.Study;

/** Real studies, against what bench/baselines/baseline_population.py gets from Stan. */
@Tag("slow")
class StanTest {
    @ParameterizedTest
    @CsvSource({
        "zeithamova2006,pbi,UDnone UDload,set,population-pbi-stan.csv",
        "bartlema2014,gcm:rule=luce,diagonal,'',population-gcm-stan.csv"
    })
    void agrees(String name, String spec, String sets, String column, String file) throws IOException {
        Path folder = PublishedData.path(name);
        Study study = new StudyReader().read(folder).only(List.of(sets.split(" ", -1)));
        Posterior posterior =
                People.fit(study, PopulationPlan.of(List.of(Model.parse(spec))).withCondition(column));
        assertThat(posterior.converged()).isTrue();
        Participants people = posterior.participants();
        List<String> lines = Files.readAllLines(folder.resolve(file));
        assertThat(lines)
                .hasSize(1
                        + posterior.parameters().size()
                                * (people.conditions().size()
                                        + 1
                                        + people.units().size()));
        for (String line : lines.subList(1, lines.size())) {
            String[] cells = line.split(",", -1);
            int j = posterior.parameters().indexOf(cells[1]);
            double estimate = Double.parseDouble(cells[4]);
            double sd = Double.parseDouble(cells[5]);
            if (cells[0].equals("subject")) {
                double[][] draws = posterior.unit(j, people.subjects().indexOf(cells[3]));
                assertThat(People.mean(draws)).as(line).isCloseTo(estimate, within(0.3 * sd));
            } else {
                double[][] draws = cells[0].equals("sd")
                        ? posterior.sd(j)
                        : posterior.mean(j, people.conditions().indexOf(cells[2]));
                assertThat(People.mean(draws)).as(line).isCloseTo(estimate, within(0.2 * sd));
                assertThat(People.sd(draws)).as(line).isCloseTo(sd, withinPercentage(15));
            }
        }
    }
}
