package org.roamkit.model;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.roamkit.Prose;
import org.roamkit.model.Panel.Declared;
import org.roamkit.model.Variables.Kind;
import org.roamkit.study.StimulusSet;
import org.roamkit.study.Unit;

/**
 * The loss of one model on one unit, or jointly on several, as a function of theta: all that a search knows of a model.
 * The loss is minus the log likelihood, without the multinomial coefficient. An instance serves one thread.
 */
public final class Surface {
    /** A step of the search solves a dense system of this size. */
    private static final int MOST_VARIABLES = 10_000;

    /** Stimuli are predicted this many at a time, so that memory does not grow with their number. */
    private static final int PREDICTED_AT_ONCE = 1024;

    private final Model model;
    private final Variables variables = new Variables();
    private final List<Panel> panels = new ArrayList<>();
    private final List<Sheet> sheets = new ArrayList<>();
    private final Set<String> names = new LinkedHashSet<>();
    private final FixedParameters fixed;

    /** Each set's counts are stimuli by categories, for the stimuli in its frame. */
    private Surface(Model model, List<Frame> frames, List<double[][]> counts) {
        this.model = model;
        List<Declared> declared = frames.stream()
                .map(frame -> Declared.of(model, frame, variables))
                .toList();
        requireFewVariables(model, variables.size());
        double[] anywhere = new double[variables.size()];
        Arrays.setAll(anywhere, v -> variables.get(v).clamp(0));
        for (int s = 0; s < frames.size(); s++) {
            double[][] byCategory = new double[frames.get(s).categories.size()][];
            double[][] byStimulus = counts.get(s);
            Arrays.setAll(
                    byCategory,
                    k -> Arrays.stream(byStimulus).mapToDouble(row -> row[k]).toArray());
            var panel = new Panel(model, declared.get(s), variables.size(), byCategory);
            panels.add(panel);
            sheets.addAll(panel.likelihood.sheets());
            names.addAll(panel.publish(anywhere).keySet());
        }
        fixed = new FixedParameters(model, variables, names);
        // Publishing refuses fixed values that cannot hold together.
        publish(anywhere);
    }

    /** Only stimuli that have responses are scored; the others still shape the model, as training exemplars. */
    public static Surface of(Model model, List<Unit> units) {
        List<StimulusSet> sets = units.stream().map(Unit::set).toList();
        for (StimulusSet set : sets) {
            if (!Set.copyOf(set.features()).equals(Set.copyOf(sets.getFirst().features()))) {
                throw model.error("--joint needs the same features in every set, and they differ"
                        + Prose.inSet(sets.getFirst().name()) + " and" + Prose.inSet(set.name()));
            }
            if (model.isLuce(set.categories().size())
                    != model.isLuce(sets.getFirst().categories().size())) {
                throw model.error("--joint needs one choice rule for every set; add :rule=luce");
            }
        }
        List<String> features = Frame.features(model, sets, _ -> false);
        List<Frame> frames = new ArrayList<>();
        List<double[][]> counts = new ArrayList<>();
        for (Unit unit : units) {
            frames.add(new Frame(sets, unit.set(), features, unit.answeredPoints()));
            counts.add(unit.answeredCounts());
        }
        return new Surface(model, frames, counts);
    }

    static double[][] predict(Model model, StimulusSet set, Parameters parameters, double[][] points) {
        // A joint fit has parameters for a feature that varies only in its other sets.
        List<String> features = Frame.features(model, List.of(set), parameters::involves);
        List<double[]> predicted = new ArrayList<>();
        for (int from = 0; from < points.length; from += PREDICTED_AT_ONCE) {
            double[][] some = Arrays.copyOfRange(points, from, Math.min(points.length, from + PREDICTED_AT_ONCE));
            double[][] noResponses = new double[some.length][set.categories().size()];
            var frame = new Frame(List.of(set), set, features, some);
            var surface = new Surface(model, List.of(frame), List.<double[][]>of(noResponses));
            for (double[] logP :
                    surface.logProbabilities(surface.read(List.of(parameters))).getFirst()) {
                predicted.add(Arrays.stream(logP).map(Math::exp).toArray());
            }
        }
        return predicted.toArray(double[][]::new);
    }

    static void requireFewVariables(Model model, long count) {
        if (count > MOST_VARIABLES) {
            throw model.error("it would have " + count + " parameters here, and the limit is " + MOST_VARIABLES);
        }
    }

    public Variables variables() {
        return variables;
    }

    /** The loss, with any kinks rounded off over this width, in units of the score. */
    public double loss(double[] theta, double smoothing) {
        double loss = 0;
        for (Panel panel : panels) {
            loss += panel.loss(theta, smoothing);
        }
        return loss;
    }

    /** Fills the {@link #sheets} at the theta whose loss was taken last. */
    public void differentiate(double[] theta) {
        for (Panel panel : panels) {
            panel.differentiate(theta);
        }
        if (fixed.areImposed()) {
            fixed.chain(theta, this::project, sheets);
        }
    }

    /** Brings only the sheets' slopes up to the theta whose loss was taken last, which costs far less. */
    public void updateSlopes() {
        for (Panel panel : panels) {
            panel.likelihood.slopes();
        }
    }

    public List<Sheet> sheets() {
        return sheets;
    }

    /** Moves theta to where the fixed parameters hold, in its best-conditioned form. */
    public void project(double[] theta) {
        for (Panel panel : panels) {
            panel.evidence.normalise(theta);
            if (fixed.areImposed()) {
                panel.read(publish(panel, theta), theta);
            }
        }
    }

    /** Where the start of this number begins. Fitted exemplars are left for the caller to place. */
    public double[] draw(int start, RandomGenerator random) {
        return draw((evidence, theta) -> evidence.draw(start, random, theta), random.nextDouble(0.4));
    }

    /** An observer such as one might meet, but for the {@link #sharpen sharpness} and any fitted exemplars. */
    public double[] drawTypical(RandomGenerator random) {
        return draw((evidence, theta) -> evidence.drawTypical(random, theta), random.nextDouble(0.1));
    }

    private double[] draw(BiConsumer<Evidence, double[]> drawing, double lapse) {
        double[] theta = new double[variables.size()];
        panels.forEach(panel -> drawing.accept(panel.evidence, theta));
        for (int v = 0; v < theta.length; v++) {
            theta[v] = variables.get(v).clamp(variables.get(v).kind() == Kind.RATE ? lapse : theta[v]);
        }
        project(theta);
        return theta;
    }

    /** Makes the first unit's responses surer by a factor, where the model has a way to. */
    public void sharpen(double[] theta, double factor) {
        panels.getFirst().evidence.sharpen(theta, factor);
    }

    /** How many starts it takes to be fairly sure of the optimum; 1 where the surface is convex. */
    public int starts() {
        int starts =
                panels.stream().mapToInt(panel -> panel.evidence.starts()).max().orElseThrow();
        // Lapses and fixed parameters bend even a convex surface.
        return names.contains("lapse") || fixed.areImposed() ? starts + 8 : starts;
    }

    /** The special cases of this model, whose optima it must match or beat. */
    public List<Model> specialCases() {
        if (model.is(Option.LAPSE, "free")) {
            List<Model> cases = new ArrayList<>(panels.getFirst().evidence.specialCases());
            cases.add(model.without(Option.LAPSE));
            return cases;
        }
        return panels.getFirst().evidence.specialCases();
    }

    /** The theta at which this model is a special case with these parameters, one set of them for each unit. */
    public double[] generalise(List<Parameters> special) {
        return read(IntStream.range(0, panels.size())
                .mapToObj(s -> panels.get(s).evidence.generalise(special.get(s)).orElse(Map.of("lapse", 0.0)))
                .toList());
    }

    /** The theta of published parameters, one set of them for each unit. */
    public double[] read(List<Parameters> parameters) {
        double[] theta = new double[variables.size()];
        for (int s = 0; s < panels.size(); s++) {
            panels.get(s).read(parameters.get(s), theta);
        }
        return theta;
    }

    /** The published parameters for each unit. */
    public List<Parameters> publish(double[] theta) {
        return panels.stream().map(panel -> publish(panel, theta)).toList();
    }

    private Parameters publish(Panel panel, double[] theta) {
        Map<String, Double> parameters = panel.publish(theta);
        fixed.impose(parameters);
        return new Parameters(parameters);
    }

    /** For each unit ln P, exactly, as the stimuli that have responses by categories. */
    public List<double[][]> logProbabilities(double[] theta) {
        return panels.stream().map(panel -> panel.logProbabilities(theta)).toList();
    }

    /** The number of free parameters, counting every free coordinate of a fitted exemplar. */
    public int freedom() {
        return variables.freedom() - fixed.count(names);
    }

    /** Whether, at the theta that was scored last, the categories' evidence is large and nearly the same. */
    public boolean hasCancellingExemplars() {
        return panels.stream().anyMatch(panel -> panel.evidence.hasCancellingExemplars());
    }

    /** Whether the model does no more here than look up each training stimulus's label. */
    public boolean isLookup() {
        return panels.stream().anyMatch(panel -> panel.evidence.isLookup());
    }
}
