import org.roamkit.fit.Fitter;
import org.roamkit.fit.Search;
import org.roamkit.fit.TypicalObserver;
import org.roamkit.model.Model;
import org.roamkit.numeric.Categorical;
import org.roamkit.numeric.Seed;
import org.roamkit.study.Stimulus;
import org.roamkit.study.StimulusSet;
import org.roamkit.study.Trials;
import org.roamkit.study.Unit;

// How far the default search ends above the best of much longer ones, on simulated designs of very different kinds.
// Usage: Optima.java SEED SUBJECTS

/** The gap is between the categories' means, in standard deviations. */
record Design(String name, int features, int exemplars, int transfer, double gap, int trials) {}

static final List<Design> DESIGNS = List.of(
        new Design("1 feature", 1, 8, 20, 2, 10),
        new Design("2 features", 2, 8, 30, 2.5, 10),
        new Design("10 features", 10, 15, 60, 3, 10),
        new Design("overlapping hulls", 3, 15, 30, 0.7, 10),
        new Design("500 exemplars, one trial each", 2, 250, 0, 2, 1),
        new Design("one trial a stimulus", 4, 10, 130, 3, 1));
static final List<String> SIMPLE = List.of("gcm", "adm", "wpsm", "wpm", "rxm1");
static final List<String> RICH = List.of("rxm2", "rxm3", "spc2", "spc3");
static final int LONG_RUNS = 2;

void main(String[] args) {
    for (Design design : DESIGNS) {
        Seed seed = new Seed(Long.parseLong(args[0])).with(design.name);
        List<double[][]> excess = IntStream.range(0, Integer.parseInt(args[1])).parallel()
                .mapToObj(subject -> excess(simulate(design, subject, seed.with(subject).random()), seed))
                .toList();
        var simple = excess.stream().flatMapToDouble(each -> Arrays.stream(each[0])).boxed().toList();
        var rich = excess.stream().flatMapToDouble(each -> Arrays.stream(each[1])).summaryStatistics();
        IO.println("%-32s M <= 1: %d of %d within 0.05, worst %.2f;  M = 2, 3: mean %.2f, worst %.2f".formatted(
                design.name,
                simple.stream().filter(each -> each < 0.05).count(),
                simple.size(),
                simple.stream().mapToDouble(each -> each).max().orElseThrow(),
                rich.getAverage(),
                rich.getMax()));
    }
}

double[][] excess(Unit unit, Seed seed) {
    List<Fitter> fitters = new ArrayList<>(List.of(new Fitter(List.of(unit), Search.DEFAULT)));
    for (int run = 0; run < LONG_RUNS; run++) {
        fitters.add(new Fitter(List.of(unit), Search.DEFAULT.with(Search.Effort.THOROUGH).with(seed.with(run))));
    }
    return Stream.of(SIMPLE, RICH)
            .map(specs -> specs.stream().map(Model::parse).mapToDouble(model -> {
                double[] nll = fitters.stream().mapToDouble(fitter -> fitter.fit(model).estimate().nll()).toArray();
                return nll[0] - Arrays.stream(nll).min().orElseThrow();
            }).toArray())
            .toArray(double[][]::new);
}

Unit simulate(Design design, int subject, RandomGenerator random) {
    List<Stimulus> stimuli = new ArrayList<>();
    for (int i = 0; i < 2 * design.exemplars + design.transfer; i++) {
        String category = i >= 2 * design.exemplars ? "" : i % 2 == 0 ? "A" : "B";
        double mean = (category.isEmpty() ? 0 : i % 2 - 0.5) * design.gap / Math.sqrt(design.features);
        stimuli.add(Stimulus.of("s" + i, category, IntStream.range(0, design.features).mapToDouble(_ -> random.nextGaussian(mean, 1)).toArray()));
    }
    var set = StimulusSet.of("", IntStream.range(0, design.features).mapToObj(j -> "f" + j).toList(), stimuli);
    Model truth = Model.parse(List.of("gcm", "pbi", "spc2").get(subject % 3));
    double[][] p = truth.predict(set, new TypicalObserver(truth, set).draw(0.85, random), set.points());
    int[][] counts = new int[set.size()][2];
    for (int trial = 0; trial < design.trials * set.size(); trial++) {
        counts[trial % set.size()][Categorical.draw(p[trial % set.size()], random)]++;
    }
    return new Unit("sim", List.of(), set, Trials.ofCounts(counts));
}
