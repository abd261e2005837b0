package org.roamkit.inference;

import static org.roamkit.Prose.list;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.roamkit.Message;
import org.roamkit.Setting;
import org.roamkit.fit.Density;
import org.roamkit.fit.Fitter;
import org.roamkit.fit.Search.Counting;
import org.roamkit.model.FeatureUse;
import org.roamkit.model.Flag;
import org.roamkit.model.Model;
import org.roamkit.study.StimulusSet;
import org.roamkit.study.Unit;

/**
 * The models that a run fits: those named or, if none is, the usual ones that the design can support.
 *
 * @param notes sentences on the models and features that were left out
 */
public record ModelChoice(List<Model> models, List<Message> notes) {
    /** The main theories, which are fitted however small the design: a verdict without one of them would mislead. */
    private static final List<String> ALWAYS = List.of("guess", "gcm", "gcm:rule=luce:gamma=free", "wpsm");

    private static final List<String> LEARNERS = List.of("delta", "alcove", "sustain", "rxl1", "rxl2", "recency");

    private static final List<String> WHERE_SUPPORTED = List.of("pbi", "wcvm", "rxm1", "rxm2", "rxm3", "spc2", "spc3");

    /** The most categories that criteria along one feature, and a criterion on each of two, can tell apart. */
    private static final int MOST_IN_ORDER = 5;

    private static final int QUADRANTS = 4;

    /**
     * Chooses the models, and refuses any that cannot be fitted.
     *
     * @param cases the units of each fit that will be made: one, or several in a joint fit
     */
    public static ModelChoice of(List<String> specs, List<List<Unit>> cases, Counting counting) {
        // What can be fitted depends on the sets alone, so one case of each design is enough.
        IdentityHashMap<StimulusSet, Integer> numbers = new IdentityHashMap<>();
        Set<List<Integer>> seen = new HashSet<>();
        List<List<Unit>> designs = cases.stream()
                .filter(units -> seen.add(units.stream()
                        .map(unit -> numbers.computeIfAbsent(unit.set(), _ -> numbers.size()))
                        .toList()))
                .toList();
        List<Message> notes = new ArrayList<>(constantFeatures(designs));
        if (specs.isEmpty() && cases.getFirst().getFirst().trials().isSequence()) {
            return of(LEARNERS, cases, counting);
        }
        if (specs.isEmpty()) {
            List<Model> usual = usual(designs, counting, notes);
            notes.addAll(0, ManyFeatures.notes(usual, designs, counting));
            return new ModelChoice(usual, notes);
        }
        List<Model> models = specs.stream()
                .map(String::strip)
                .flatMap(spec -> expand(spec, designs, notes))
                .distinct()
                .map(Model::parse)
                .toList();
        for (Model model : models) {
            if (model.varying().isAny() && designs.stream().allMatch(units -> units.size() == 1)) {
                throw model.error(
                        "vary= says what the sets or groups of a joint fit do not share, so it needs ", Setting.JOINT);
            }
        }
        models.forEach(model -> designs.forEach(units -> Density.of(model, units)));
        notes.addAll(ManyFeatures.notes(models, designs, counting));
        return new ModelChoice(models, notes);
    }

    /** The models that these specs name, where no design is at hand: of the lists, only the learners' needs none. */
    public static List<Model> named(List<String> specs) {
        return specs.stream()
                .map(String::strip)
                .flatMap(spec -> spec.equalsIgnoreCase("learners") ? LEARNERS.stream() : Stream.of(spec))
                .distinct()
                .map(Model::parse)
                .toList();
    }

    /** Whether any of these specs, or of the lists that they name, is of a model that learns. */
    public static boolean anyLearns(List<String> specs) {
        return specs.stream().anyMatch(spec -> switch (spec.strip().toLowerCase(Locale.ROOT)) {
            case "learners" -> true;
            case "paper", "strategies" -> false;
            default -> Model.parse(spec).learns();
        });
    }

    private static Stream<String> expand(String spec, List<List<Unit>> designs, List<Message> notes) {
        return switch (spec.toLowerCase(Locale.ROOT)) {
            case "paper" ->
                Stream.concat(
                        Stream.of("gcm", "adm", "wpsm", "wpm", "wcvm", "wfcvm", "pbi", "qbi"),
                        Stream.of("rxm", "spc")
                                .flatMap(name -> Stream.of(1, 2, 3, 5, 7, 10).map(m -> name + m)));
            case "learners" -> LEARNERS.stream();
            case "strategies" ->
                strategies(designs.stream().flatMap(List::stream).map(Unit::set).toList(), notes);
            default -> Stream.of(spec);
        };
    }

    /** The strategy set of decision-bound studies, as far as it applies to every set. */
    private static Stream<String> strategies(List<StimulusSet> sets, List<Message> notes) {
        int most = sets.stream().mapToInt(set -> set.categories().size()).max().orElseThrow();
        List<String> specs = new ArrayList<>(List.of("guess", "guess:bias=equal"));
        boolean areInOrder = most > 2 && most <= MOST_IN_ORDER;
        String onTwo = most == 2 ? "conjunctive" : "quadrants";
        if (most > MOST_IN_ORDER) {
            notes.add(Message.of("Left out unidimensional: it tells at most " + MOST_IN_ORDER
                    + " categories apart, and there are " + most + "."));
        }
        if (sets.stream().anyMatch(set -> set.varyingFeatures().size() < 2)) {
            notes.add(Message.of("Left out " + onTwo
                    + ", and the boundaries on single features: they need two features that vary in every set."));
            if (areInOrder) {
                specs.add("unidimensional");
            }
        } else {
            // With several categories pbi on one feature is nearly the same rule, and the two would split its users.
            specs.addAll(onSingleFeatures(areInOrder ? "unidimensional" : "pbi", sets, notes));
            if (most <= QUADRANTS) {
                specs.add(onTwo);
            } else {
                notes.add(Message.of(
                        "Left out quadrants: it tells at most 4 categories apart, and there are " + most + "."));
            }
        }
        return Stream.concat(specs.stream(), Stream.of("pbi", "qbi"));
    }

    private static List<String> onSingleFeatures(String family, List<StimulusSet> sets, List<Message> notes) {
        List<String> specs = new ArrayList<>();
        List<String> uneven = new ArrayList<>();
        sets.stream().flatMap(set -> set.varyingFeatures().stream()).distinct().forEach(feature -> {
            boolean isInAll =
                    sets.stream().allMatch(set -> set.varyingFeatures().contains(feature));
            (isInAll ? specs : uneven).add(family + ":features=" + feature);
        });
        if (!uneven.isEmpty()) {
            notes.add(Message.of("Left out " + list(uneven) + ": a boundary's feature must vary in every set."));
        }
        return specs;
    }

    private static List<Model> usual(List<List<Unit>> designs, Counting counting, List<Message> notes) {
        List<String> kept = new ArrayList<>(ALWAYS);
        List<String> tooRich = new ArrayList<>();
        boolean isJoint = designs.stream().anyMatch(units -> units.size() > 1);
        if (designs.stream().flatMap(List::stream).map(Unit::set).anyMatch(new FeatureUse(Model.GUESSING)::areMany)) {
            notes.add(Message.of(
                    "Left out " + list(WHERE_SUPPORTED)
                            + ": each has a parameter or more for every feature, and so could fit"
                            + " nearly any responses. To compare them too, reduce the features with ",
                    Setting.COMPONENTS.to("10"),
                    "."));
            return kept.stream().map(Model::parse).toList();
        }
        for (String spec : WHERE_SUPPORTED) {
            Model model = Model.parse(spec);
            if (isJoint && model.fitsExemplars()) {
                continue;
            }
            if (designs.stream().anyMatch(units -> isTooRich(model, units, counting))) {
                tooRich.add(spec);
            } else if (designs.stream()
                    .anyMatch(units -> Density.of(model, units).foreseenFlags().contains(Flag.LOOKUP))) {
                notes.add(Message.of(
                        "Left out " + spec + ": the training exemplars' feature values do not recur, so it would only"
                                + " look up their labels."));
            } else {
                kept.add(spec);
            }
        }
        if (!tooRich.isEmpty()) {
            notes.add(Message.of(
                    "Left out " + list(tooRich) + ": too many parameters for so few stimuli (over half their number)."
                            + " A model that ",
                    Setting.MODELS,
                    " names is always fitted."));
        }
        if (isJoint) {
            notes.add(
                    Message.of(
                            "Left out rxm and spc: their fitted exemplars belong to one set, and cannot be shared in a joint fit."));
        }
        return kept.stream().map(Model::parse).toList();
    }

    /** It could fit nearly anything, and is not even as simple as the exemplar model, which is always fitted. */
    private static boolean isTooRich(Model model, List<Unit> units, Counting counting) {
        int k = Fitter.countParameters(model, units, counting);
        return 2 * k > stimuli(units) && k > Fitter.countParameters(Model.parse("gcm"), units, counting);
    }

    private static int stimuli(List<Unit> units) {
        return units.stream().mapToInt(unit -> unit.set().size()).sum();
    }

    private static Set<Message> constantFeatures(List<List<Unit>> designs) {
        Set<Message> notes = new LinkedHashSet<>();
        for (List<Unit> units : designs) {
            StimulusSet set = units.getFirst().set();
            List<String> constant = new ArrayList<>(set.features());
            units.forEach(unit -> constant.removeAll(Set.copyOf(unit.set().varyingFeatures())));
            if (!constant.isEmpty() && units.size() == 1) {
                notes.add(Message.of("Left out " + list(constant)
                        + (constant.size() == 1 ? ", which never varies" : ", which never vary")
                        + (set.name().isEmpty() ? "." : " in set " + set.name() + ".")));
            }
        }
        return notes;
    }
}
