package org.roamkit.evidence;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.roamkit.Prose;
import org.roamkit.Setting;
import org.roamkit.evidence.SetLikelihood.Declared;
import org.roamkit.evidence.Variables.Effect;
import org.roamkit.model.FeatureUse;
import org.roamkit.model.Flag;
import org.roamkit.model.Model;
import org.roamkit.model.Option;
import org.roamkit.model.Parameters;
import org.roamkit.numeric.Categorical;
import org.roamkit.numeric.Kernels;
import org.roamkit.study.StimulusSet;
import org.roamkit.study.Unit;

/**
 * The likelihood surface, which is all that a search knows of a model: the loss on one unit, or jointly on several, as
 * a function of theta. The loss is minus the log likelihood, without the multinomial coefficient. An instance serves
 * one thread.
 */
final class Surface {
    /** A step of the search solves a dense system of this size. */
    private static final int MOST_VARIABLES = 10_000;

    /** Stimuli are predicted this many at a time, so that memory does not grow with their number. */
    private static final int PREDICTED_AT_ONCE = 1024;

    private final Model model;
    private final Standardised firstStimuli;
    private final double responses;
    private final Variables variables = new Variables();

    /** The loss is a sum, with a term for each set. */
    private final List<SetLikelihood> terms = new ArrayList<>();

    private final List<Jacobian> jacobians = new ArrayList<>();
    private final Set<String> names = new LinkedHashSet<>();
    private final FixedParameters fixed;

    /** Where no parameter varies there is none, and the sets simply share their variables. */
    private final @Nullable Sharing sharing;

    /** The set that declared each variable. */
    private final List<Integer> declarers = new ArrayList<>();

    /** Each set's counts are stimuli by categories, for the stimuli that it scores. */
    private Surface(Model model, List<Standardised> standardised, List<double[][]> counts) {
        this.model = model;
        firstStimuli = standardised.getFirst();
        responses = counts.stream()
                .mapToDouble(own ->
                        Arrays.stream(own).flatMapToDouble(Arrays::stream).sum())
                .max()
                .orElseThrow();
        boolean varies = standardised.size() > 1 && model.varying().isAny();
        List<Declared> declared = new ArrayList<>();
        for (int s = 0; s < standardised.size(); s++) {
            if (varies) {
                variables.keepApart(s);
            }
            declared.add(Declared.of(model, standardised.get(s), variables));
            declarers.addAll(Collections.nCopies(variables.size() - declarers.size(), s));
        }
        requireFewVariables(model, variables.size());
        double[] anywhere = new double[variables.size()];
        Arrays.setAll(anywhere, v -> variables.get(v).clamp(0));
        for (int s = 0; s < standardised.size(); s++) {
            var term = new SetLikelihood(model, declared.get(s), variables.size(), counts.get(s));
            terms.add(term);
            jacobians.addAll(term.likelihood.jacobians());
            names.addAll(term.publish(anywhere).keySet());
        }
        fixed = new FixedParameters(model, variables, names);
        sharing = varies
                ? new Sharing(
                        model,
                        standardised.getFirst().together,
                        terms.stream()
                                .map(term -> term.publish(anywhere).keySet())
                                .toList())
                : null;
        // Publishing refuses fixed values that cannot hold together.
        publish(anywhere);
    }

    /** Only stimuli that have responses are scored; the others still shape the model, as training exemplars. */
    static Surface of(Model model, List<Unit> units) {
        List<StimulusSet> sets = units.stream().map(Unit::set).toList();
        for (StimulusSet set : sets) {
            if (!Set.copyOf(set.features()).equals(Set.copyOf(sets.getFirst().features()))) {
                throw model.error(
                        Setting.JOINT,
                        " needs the same features in every set, and they differ"
                                + Prose.inSet(sets.getFirst().name()) + " and" + Prose.inSet(set.name()));
            }
            if (model.isLuce(set.categories().size())
                    != model.isLuce(sets.getFirst().categories().size())) {
                throw model.error(Setting.JOINT, " needs one choice rule for every set; add :rule=luce");
            }
        }
        List<String> features = new FeatureUse(model).among(sets, _ -> false);
        List<Standardised> standardised = new ArrayList<>();
        List<double[][]> counts = new ArrayList<>();
        for (Unit unit : units) {
            standardised.add(new Standardised(sets, unit, features));
            counts.add(unit.answeredCounts());
        }
        return new Surface(model, standardised, counts);
    }

    static double[][] predict(Model model, StimulusSet set, Parameters parameters, double[][] points) {
        // A joint fit has parameters for a feature that varies only in its other sets.
        List<String> features = new FeatureUse(model).among(List.of(set), new FeatureUse(model).involvedIn(parameters));
        List<double[]> predicted = new ArrayList<>();
        for (int from = 0; from < points.length; from += PREDICTED_AT_ONCE) {
            double[][] some = Arrays.copyOfRange(points, from, Math.min(points.length, from + PREDICTED_AT_ONCE));
            double[][] noResponses = new double[some.length][set.categories().size()];
            var stimuli = new Standardised(List.of(set), set, features, some);
            var surface = new Surface(model, List.of(stimuli), List.<double[][]>of(noResponses));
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

    /** How many responses are scored, in the largest set. */
    double responses() {
        return responses;
    }

    /** A source of the first set's stimuli, standardised, that draws each by how badly this theta fits it. */
    Supplier<double[]> misfits(double[] theta, RandomGenerator random) {
        loss(theta, 0);
        updateSlopes();
        Scores scores = terms.getFirst().scores;
        double[] misfit = new double[firstStimuli.size];
        for (Jacobian jacobian : scores.jacobians) {
            Kernels.addProduct(misfit, jacobian.slope, jacobian.slope);
        }
        Kernels.scale(misfit, 1 / Arrays.stream(misfit).sum(), misfit);
        return () -> {
            int stimulus = Categorical.draw(misfit, random);
            return Arrays.stream(firstStimuli.x)
                    .mapToDouble(feature -> feature[stimulus])
                    .toArray();
        };
    }

    Variables variables() {
        return variables;
    }

    /** The loss, with any kinks rounded off over this width, in units of the score. */
    double loss(double[] theta, double smoothing) {
        double loss = 0;
        for (SetLikelihood term : terms) {
            loss += term.loss(theta, smoothing);
        }
        return loss;
    }

    /** Fills the {@link #jacobians} at the theta whose loss was taken last. */
    void differentiate(double[] theta) {
        for (SetLikelihood term : terms) {
            term.differentiate(theta);
        }
        if (fixed.areImposed() || sharing != null) {
            double[] here = theta.clone();
            project(here);
            fixed.chain(theta, here, (moved, v) -> project(moved, movedBy(v)), jacobians);
        }
    }

    /** Where parameters vary most variables move one set alone, which saves projecting the others. */
    private IntStream movedBy(int variable) {
        return sharing == null ? IntStream.range(0, terms.size()) : sharing.movedBy(declarers.get(variable));
    }

    /** Brings only the jacobians' slopes up to the theta whose loss was taken last, which costs far less. */
    void updateSlopes() {
        for (SetLikelihood term : terms) {
            term.likelihood.slopes();
        }
    }

    List<Jacobian> jacobians() {
        return jacobians;
    }

    /** Moves theta to where the fixed and the shared parameters hold, in its best-conditioned form. */
    void project(double[] theta) {
        if (fixed.areImposed() || sharing != null) {
            project(theta, IntStream.range(0, terms.size()));
            return;
        }
        for (SetLikelihood term : terms) {
            term.formula.normalise(theta);
        }
    }

    private void project(double[] theta, IntStream sets) {
        Map<Integer, Map<String, Double>> owners = new HashMap<>();
        sets.forEach(s -> {
            terms.get(s).formula.normalise(theta);
            terms.get(s).read(publish(s, theta, owners), theta);
        });
    }

    /** A place of this sort. Fitted exemplars are left for the caller to place. */
    double[] draw(Start start, RandomGenerator random) {
        return draw(
                (formula, theta) -> formula.draw(start, random, theta), random.nextDouble(Tuning.MOST_STARTING_LAPSE));
    }

    /** An observer such as one might meet, but for the {@link #sharpen sharpness} and any fitted exemplars. */
    double[] drawTypical(RandomGenerator random) {
        return draw((formula, theta) -> formula.drawTypical(random, theta), random.nextDouble(0.1));
    }

    private double[] draw(BiConsumer<Formula, double[]> drawing, double lapse) {
        double[] theta = new double[variables.size()];
        terms.forEach(term -> drawing.accept(term.formula, theta));
        for (int v = 0; v < theta.length; v++) {
            theta[v] = variables.get(v).clamp(variables.get(v).effect() == Effect.RATE ? lapse : theta[v]);
        }
        project(theta);
        return theta;
    }

    /** Makes the first unit's responses surer by a factor, where the model has a way to. */
    void sharpen(double[] theta, double factor) {
        terms.getFirst().formula.sharpen(theta, factor);
    }

    /** The starts that it takes to be fairly sure of the optimum. A convex surface has no random ones. */
    List<Start> starts() {
        List<Start> starts = new ArrayList<>(terms.stream()
                .map(term -> term.formula.starts())
                .max(Comparator.comparingInt(List::size))
                .orElseThrow());
        if (names.contains("lapse") || fixed.areImposed()) {
            Start.random(Tuning.STARTS_FOR_CONSTRAINTS).forEach(starts::add);
        }
        return starts;
    }

    /** The special cases of this model, whose optima it must match or beat. */
    List<Model> specialCases() {
        if (model.is(Option.LAPSE, "free")) {
            List<Model> cases = new ArrayList<>(terms.getFirst().formula.specialCases());
            cases.add(model.without(Option.LAPSE));
            return cases;
        }
        return terms.getFirst().formula.specialCases();
    }

    /** The theta at which this model is a special case with these parameters, one set of them for each unit. */
    double[] generalise(List<Parameters> special) {
        return read(IntStream.range(0, terms.size())
                .mapToObj(s -> terms.get(s).formula.generalise(special.get(s)).orElse(Map.of("lapse", 0.0)))
                .toList());
    }

    /** The theta of published parameters, one set of them for each unit. */
    double[] read(List<Parameters> parameters) {
        double[] theta = new double[variables.size()];
        for (int s = 0; s < terms.size(); s++) {
            terms.get(s).read(parameters.get(s), theta);
        }
        return theta;
    }

    /** The published parameters for each unit. */
    List<Parameters> publish(double[] theta) {
        Map<Integer, Map<String, Double>> owners = new HashMap<>();
        return IntStream.range(0, terms.size())
                .mapToObj(s -> publish(s, theta, owners))
                .toList();
    }

    /** The map remembers the parameters of the sets that own shared ones. */
    private Parameters publish(int set, double[] theta, Map<Integer, Map<String, Double>> owners) {
        Map<String, Double> parameters = unshared(set, theta);
        if (sharing != null) {
            owners.put(set, parameters);
            sharing.impose(set, parameters, owner -> owners.computeIfAbsent(owner, _ -> unshared(owner, theta)));
        }
        return new Parameters(parameters);
    }

    private Map<String, Double> unshared(int set, double[] theta) {
        Map<String, Double> parameters = terms.get(set).publish(theta);
        fixed.impose(parameters);
        return parameters;
    }

    /** For each unit ln P, exactly, as the stimuli that have responses by categories. */
    List<double[][]> logProbabilities(double[] theta) {
        return terms.stream().map(term -> term.logProbabilities(theta)).toList();
    }

    /** The number of free parameters, counting every free coordinate of a fitted exemplar. */
    int freedom() {
        return sharing == null ? variables.freedom() - fixed.count(names) : sharing.freedom();
    }

    /** What the model itself has to say against this theta. */
    Set<Flag> flags(double[] theta) {
        loss(theta, 0);
        return terms.stream().anyMatch(term -> term.formula.hasCancellingExemplars())
                ? Set.of(Flag.CANCELLING_EXEMPLARS)
                : Set.of();
    }

    /** Whether the model does no more here than look up each training stimulus's label. */
    boolean isLookup() {
        return terms.stream().anyMatch(term -> term.formula.isLookup());
    }
}
