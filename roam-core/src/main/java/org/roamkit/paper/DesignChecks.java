package org.roamkit.paper;

import static org.roamkit.paper.Finding.fixed;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.roamkit.fit.Fitter;
import org.roamkit.fit.Search.Counting;
import org.roamkit.fit.TypicalObserver;
import org.roamkit.model.Model;
import org.roamkit.model.Parameters;
import org.roamkit.numeric.Quantile;
import org.roamkit.numeric.Seed;
import org.roamkit.scaling.Chance;
import org.roamkit.study.StimulusSet;
import org.roamkit.study.Trials;
import org.roamkit.study.Unit;
import org.roamkit.vision.FeatureChecks;
import org.roamkit.vision.ImageSpace;

/** The paper's claims that follow from its designs and models alone, and so can be checked without its subjects. */
final class DesignChecks {
    /** Several standard errors of the difference between two means of 100,000 draws. */
    private static final double CHANCE_TOLERANCE = 0.0005;

    private static final double ROUNDING = 1e-12;

    private DesignChecks() {}

    /** The faces are the HMAX spaces of Experiment 2's sets. */
    static List<Finding> run(List<ImageSpace> faces, Seed seed) {
        List<Finding> findings = new ArrayList<>(List.of(chance(seed), oneExemplar(faces, seed)));
        findings.addAll(counts());
        findings.addAll(hmax(faces));
        return findings;
    }

    private static Finding chance(Seed seed) {
        StimulusSet faces = PaperData.design(PaperData.EXPERIMENT1).sets().getFirst();
        double mean = Chance.of(faces.points(), faces.features().size(), Chance.DRAWS, seed.with("chance"))
                .mean();
        return new Finding(
                "Mean rsd of random configurations",
                fixed(Published.CHANCE_RSD, 4),
                fixed(mean, 4),
                "within " + fixed(CHANCE_TOLERANCE, 4),
                Math.abs(mean - Published.CHANCE_RSD) <= CHANCE_TOLERANCE);
    }

    /** The fitter takes the two for one model, so it is their predictions that are compared, each by its own formula. */
    private static Finding oneExemplar(List<ImageSpace> faces, Seed seed) {
        Model roaming = Model.parse("rxm1");
        double widest = 0;
        for (ImageSpace each : faces) {
            StimulusSet set = each.set();
            Parameters drawn = new TypicalObserver(roaming, set)
                    .draw(TypicalObserver.ACCURACY, seed.with(set.name()).random());
            double[][] one = roaming.predict(set, drawn, set.points());
            double[][] other = Model.parse("spc1").predict(set, drawn, set.points());
            for (int i = 0; i < one.length; i++) {
                widest = Math.max(widest, Math.abs(one[i][0] - other[i][0]));
            }
        }
        return new Finding(
                "rxm1 = spc1: largest gap in P",
                "0",
                widest == 0 ? "0" : Float.toString((float) widest),
                "0, up to rounding",
                widest < ROUNDING);
    }

    /** The number of parameters of each of Table 2's models, on the paper's design. */
    static List<Integer> counts(Counting counting) {
        StimulusSet set = PaperData.design(PaperData.EXPERIMENT2).sets().getFirst();
        int[][] counts = new int[set.size()][];
        Arrays.setAll(counts, _ -> new int[] {1, 1});
        List<Unit> anyone = List.of(new Unit("", List.of(), set, Trials.ofCounts(counts)));
        return Published.TABLE2_MODELS.stream()
                .map(spec -> Fitter.countParameters(Model.parse(spec), anyone, counting))
                .toList();
    }

    private static List<Finding> counts() {
        List<Integer> free = counts(Counting.FREE);
        List<Integer> fewer = counts(Counting.PAPER);
        return List.of(
                count("Parameters of gcm, pbi and wpsm", free, false),
                count("Parameters of rxm1-3 and spc2-3", free, true),
                count("The same, with 3 numbers for each 4-D exemplar", fewer, true));
    }

    private static Finding count(String claim, List<Integer> ours, boolean ofRoaming) {
        String published = listed(Published.impliedCounts(), ofRoaming);
        return new Finding(
                claim, published, listed(ours, ofRoaming), "equal", published.equals(listed(ours, ofRoaming)));
    }

    private static String listed(List<Integer> counts, boolean ofRoaming) {
        return IntStream.range(0, counts.size())
                .filter(m -> (Model.parse(Published.TABLE2_MODELS.get(m)).stored() > 0) == ofRoaming)
                .mapToObj(m -> counts.get(m).toString())
                .collect(Collectors.joining(", "));
    }

    private static List<Finding> hmax(List<ImageSpace> faces) {
        double four = 100 * median(faces, space -> space.components().shareOfFirst(4));
        double fifty = 100 * median(faces, space -> space.components().shareOfFirst(50));
        double distances = median(faces, space -> space.checks().orElseThrow().distances());
        List<Finding> findings = new ArrayList<>(List.of(
                new Finding(
                        "HMAX: variance in 4 components",
                        "about 80%",
                        fixed(four, 1) + "%",
                        "within 5 points",
                        Math.abs(four - 80) <= 5),
                new Finding(
                        "HMAX: variance in 50 components", "over 95%", fixed(fifty, 1) + "%", "over 95%", fifty > 95),
                new Finding(
                        "HMAX: correlation of distances",
                        "over 0.8",
                        fixed(distances, 2),
                        "over 0.8",
                        distances > 0.8)));
        for (String feature : faces.getFirst().set().features()) {
            double published = Objects.requireNonNull(Published.BEST_UNITS.get(feature));
            double ours = median(faces, space -> bestUnit(space, feature));
            findings.add(new Finding(
                    "HMAX: best unit's r with " + feature,
                    Double.toString(published),
                    fixed(ours, 3),
                    "within 0.05",
                    Math.abs(ours - published) <= 0.05));
        }
        return findings;
    }

    private static double bestUnit(ImageSpace space, String feature) {
        return space.checks().orElseThrow().bestUnits().stream()
                .filter(unit -> unit.feature().equals(feature))
                .mapToDouble(FeatureChecks.BestUnit::r)
                .map(Math::abs)
                .findFirst()
                .orElse(0);
    }

    private static double median(List<ImageSpace> spaces, ToDoubleFunction<ImageSpace> value) {
        return Quantile.median(spaces.stream().mapToDouble(value).toArray());
    }
}
