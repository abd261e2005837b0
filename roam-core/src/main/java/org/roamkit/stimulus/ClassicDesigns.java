package org.roamkit.stimulus;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.roamkit.study.Stimulus;
import org.roamkit.study.StimulusSet;

/** The problems that most studies of category learning use. */
final class ClassicDesigns {
    /** Shepard, Hovland and Jenkins's six types: the category of each stimulus, from 000 to 111. */
    private static final List<String> TYPES =
            List.of("AAAABBBB", "AABBBBAA", "AAABBABB", "AAABABBB", "AAABBBBA", "ABBABAAB");

    private ClassicDesigns() {}

    static Design shepard() {
        List<String> features =
                PlainShape.PARAMETERS.stream().map(Feature::name).toList();
        List<DrawnSet> sets = new ArrayList<>();
        for (String type : TYPES) {
            List<Stimulus> stimuli = IntStream.range(0, 8)
                    .mapToObj(i ->
                            Stimulus.of(Integer.toString(i + 1), type.substring(i, i + 1), i >> 2, (i >> 1) & 1, i & 1))
                    .toList();
            sets.add(new DrawnSet(
                    StimulusSet.of("type" + (sets.size() + 1), features, stimuli), DrawingKind.SHAPE, Map.of()));
        }
        return new Design(sets);
    }

    /** Frequency alone tells the categories apart, 95% of the time. */
    static Design ruleBased() {
        return gratings("rule-based", new double[] {8.85, 45}, new double[] {11.15, 45}, new double[] {0.7, 17.5}, 0);
    }

    /** About the rule-based design turned by 45 degrees, if 0.7 cycles count as much as 5 degrees of orientation. */
    static Design informationIntegration() {
        return gratings(
                "information-integration",
                new double[] {9.2, 51},
                new double[] {10.8, 39},
                new double[] {1.8, 13},
                0.85);
    }

    private static Design gratings(String name, double[] meanOfA, double[] meanOfB, double[] sd, double correlation) {
        double[][] covariance = Gaussian.covariance(sd, correlation);
        var distributions = new Distributions(
                Gabor.PARAMETERS.subList(0, 2),
                List.of(
                        new Distributions.Cloud("A", 1, new Gaussian(meanOfA, covariance)),
                        new Distributions.Cloud("B", 1, new Gaussian(meanOfB, covariance))));
        return new Design(List.of(DrawnSet.of(name, distributions, Distributions.SAMPLE, DrawingKind.GABOR, Map.of())));
    }
}
