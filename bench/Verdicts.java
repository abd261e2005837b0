import java.util.random.RandomGenerator;
import org.roamkit.fit.TypicalObserver;
import org.roamkit.inference.FitPlan;
import org.roamkit.inference.Verdict;
import org.roamkit.model.Model;
import org.roamkit.numeric.Categorical;
import org.roamkit.numeric.Seed;
import org.roamkit.stimulus.Design;
import org.roamkit.study.Stimulus;
import org.roamkit.study.StimulusSet;
import org.roamkit.study.Study;
import org.roamkit.study.Trials;
import org.roamkit.study.Unit;
import org.roamkit.workflow.FitStudy;
import org.roamkit.workflow.Threads;

static final int PEOPLE = 20;
static final int TRIALS = 7;

/**
 * How often the verdict names the wrong model: simulated studies of 20 people, each fitted as roam fit does by default.
 * Arguments: the seed, the number of studies for each case and, optionally, the names of some of the designs.
 */
void main(String[] args) {
    var seed = new Seed(Long.parseLong(args[0]));
    int studies = Integer.parseInt(args[1]);
    List<String> only = List.of(args).subList(2, args.length);
    IO.println("design    true  accuracy  guessers  right  none  wrong");
    for (StimulusSet set : List.of(builtIn("experiment1", "cartoon"), builtIn("experiment2", "rot15"), plane())) {
        if (only.isEmpty() || only.contains(set.name())) {
            for (String truth : List.of("gcm", "wpsm", "pbi")) {
                for (double accuracy : new double[] {0.85, 0.99}) {
                    for (int guessers : new int[] {0, 7}) {
                        tally(set, truth, accuracy, guessers, studies, seed);
                    }
                }
            }
        }
    }
}

void tally(StimulusSet set, String truth, double accuracy, int guessers, int studies, Seed seed) {
    String name = String.format("%-9s %-5s %8.2f  %8d", set.name(), truth, accuracy, guessers);
    Map<String, Integer> winners = new TreeMap<>();
    for (int study = 0; study < studies; study++) {
        RandomGenerator random = seed.with(name).with(study).random();
        List<Unit> units = IntStream.range(0, PEOPLE)
                .mapToObj(s -> observer("s" + s, set, Model.parse(s < guessers ? "guess" : truth), accuracy, random))
                .toList();
        Verdict verdict = new FitStudy(new Study(List.of(set), units, List.of(), List.of(), true, List.of()), FitPlan.DEFAULT)
                .run(Threads.allCores())
                .overall()
                .getFirst()
                .decision();
        verdict.winner().ifPresent(winner -> winners.merge(verdict.lineup().spec(winner), 1, Integer::sum));
    }
    int right = Objects.requireNonNullElse(winners.remove(truth), 0);
    int wrong = winners.values().stream().mapToInt(count -> count).sum();
    IO.println(String.format("%s  %5d  %4d  %5d  %s", name, right, studies - right - wrong, wrong, wrong == 0 ? "" : winners));
}

Unit observer(String subject, StimulusSet set, Model model, double accuracy, RandomGenerator random) {
    double[][] probabilities = model.predict(set, new TypicalObserver(model, set).draw(accuracy, random), set.points());
    int[][] counts = new int[set.size()][2];
    for (int trial = 0; trial < TRIALS * counts.length; trial++) {
        counts[trial / TRIALS][Categorical.draw(probabilities[trial / TRIALS], random)]++;
    }
    return new Unit(subject, List.of(), set, Trials.ofCounts(counts));
}

StimulusSet builtIn(String design, String name) {
    return Design.builtIn(design).orElseThrow().sets().stream()
            .filter(set -> set.name().equals(name))
            .findFirst()
            .orElseThrow();
}

/** Two long clouds of 12 on either side of a diagonal, as in decision-bound studies, and a grid of 16 to transfer to. */
StimulusSet plane() {
    RandomGenerator random = Seed.DEFAULT.random();
    List<Stimulus> stimuli = new ArrayList<>();
    for (int i = 0; i < 24; i++) {
        double along = random.nextGaussian();
        double across = (i % 2 == 0 ? 0.6 : -0.6) + 0.2 * random.nextGaussian();
        stimuli.add(Stimulus.of("t" + i, i % 2 == 0 ? "A" : "B", along + across, along - across));
    }
    for (int i = 0; i < 16; i++) {
        stimuli.add(Stimulus.of("g" + i, "", 1.5 * (i % 4) - 2.25, 1.5 * (i / 4) - 2.25));
    }
    return StimulusSet.of("plane", List.of("x", "y"), stimuli);
}
