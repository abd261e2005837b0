package org.roamkit.evidence;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.hipparchus.util.Combinations;
import org.roamkit.model.Model;
import org.roamkit.model.Parameters;

/** The forms that a rule of {@link Regions} may take: every choice of its features, with every way to answer its regions. */
final class RegionForms {
    /** Five categories have 120 orders along a feature, and each is tried. */
    private static final int MOST_CATEGORIES = 5;

    private static final int MOST_FORMS = 5_000;

    /** The answers are each region's category. Every category has a region, or a response could be impossible. */
    record Form(int[] features, int[] answers) {
        int[] regionsOf(int category) {
            return IntStream.range(0, answers.length)
                    .filter(region -> answers[region] == category)
                    .toArray();
        }

        Map<String, Double> published() {
            Map<String, Double> published = new LinkedHashMap<>();
            IntStream.range(0, answers.length)
                    .forEach(region -> published.put("answer." + (region + 1), answers[region] + 1.0));
            return published;
        }

        boolean agreesWith(Map<String, Double> given) {
            return published().entrySet().stream()
                    .allMatch(answer -> given.getOrDefault(answer.getKey(), answer.getValue())
                            .equals(answer.getValue()));
        }
    }

    private final Model model;
    private final Standardised stimuli;
    private final int axes;
    private final int cuts;
    private final List<Form> forms = new ArrayList<>();

    /** Each of so many features, its axes, is cut by so many criteria. */
    RegionForms(Model model, Standardised stimuli, int axes, int cuts) {
        this.model = model;
        this.stimuli = stimuli;
        this.axes = axes;
        this.cuts = cuts;
        int categories = stimuli.categories.size();
        int regions = Math.powExact(cuts + 1, axes);
        int most = Math.min(regions, MOST_CATEGORIES);
        if (categories > most) {
            throw model.error("it tells at most " + most + " categories apart, and there are " + categories);
        }
        stimuli.requireFeatures(model);
        if (stimuli.dimensions() < axes) {
            throw model.error("it needs two features that vary, and there is one");
        }
        requireCriteriaInOrder();
        List<int[]> answers = IntStream.range(0, Math.powExact(categories, regions))
                .mapToObj(code -> IntStream.range(0, regions)
                        .map(region -> code / Math.powExact(categories, region) % categories)
                        .toArray())
                .filter(own -> IntStream.of(own).distinct().count() == categories)
                .filter(own -> new Form(new int[0], own).agreesWith(model.fixed()))
                .toList();
        if (answers.isEmpty()) {
            throw model.error(
                    "an answer is a category's number, from 1 to " + categories + ", and each category needs a region");
        }
        for (int[] features : new Combinations(stimuli.dimensions(), axes)) {
            answers.forEach(own -> forms.add(new Form(features, own)));
            if (forms.size() > MOST_FORMS) {
                throw model.error("there are too many features to try them all; name some, as in :features=size+angle");
            }
        }
    }

    /** A free criterion could cross one that is fixed or shared, so those along one feature go together. */
    private void requireCriteriaInOrder() {
        if (stimuli.dimensions() > axes
                && model.fixed().keySet().stream().anyMatch(name -> name.startsWith("criterion."))) {
            throw model.error("to fix a criterion, name just the rule's features with :features=");
        }
        List<String> names =
                IntStream.range(0, cuts).mapToObj(j -> criterion(0, j)).toList();
        List<Double> fixed = names.stream()
                .filter(model.fixed()::containsKey)
                .map(model.fixed()::get)
                .toList();
        if (!fixed.isEmpty()
                && (fixed.size() < cuts
                        || !fixed.equals(fixed.stream().distinct().sorted().toList()))) {
            throw model.error("fix all of the criteria, in rising order, or none");
        }
        if ((cuts > 1 || stimuli.dimensions() > axes)
                && model.varying().names().stream().anyMatch(name -> name.startsWith("criterion."))) {
            throw model.error("its criteria vary together; write vary=criterion");
        }
    }

    int size() {
        return forms.size();
    }

    Form get(int number) {
        return forms.get(number);
    }

    /** Which interval of an axis a region lies in, counting from the low end. */
    int interval(int region, int axis) {
        return axis == axes - 1 ? region % (cuts + 1) : region / (cuts + 1);
    }

    /** The published name of a criterion. */
    String criterion(int feature, int number) {
        return "criterion." + (axes == 1 ? (number + 1) + "." : "") + stimuli.features.get(feature);
    }

    /** The form that has these parameters. */
    int numberOf(Parameters parameters) {
        return IntStream.range(0, size())
                .filter(f -> IntStream.of(get(f).features).allMatch(feature -> parameters.has(criterion(feature, 0))))
                .filter(f -> get(f).agreesWith(parameters.values()))
                .findFirst()
                .orElseThrow(() -> model.error("the parameters lack a criterion, or a region for some category"));
    }
}
