package org.roamkit.report;

import static org.roamkit.report.Plot.PANEL;
import static org.roamkit.report.Words.when;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import org.roamkit.inference.History;
import org.roamkit.model.FeatureUse;
import org.roamkit.report.Learners.Course;
import org.roamkit.report.Learners.Step;

/** Attention block by block, under each model that has any. */
record AttentionCurves(Learners learners) {
    /** More lines than this could not be told apart. */
    private static final int MOST_FEATURES = 8;

    /** The shares of the people in one panel, by feature and block. */
    private record Shares(String title, Map<String, NavigableMap<Integer, DoubleSummaryStatistics>> byFeature) {
        void add(int block, Step step, List<String> features) {
            double[] attention = step.block().state().attention();
            double total = Arrays.stream(attention).sum();
            for (int j = 0; j < attention.length && attention.length > 1 && total > 0; j++) {
                byFeature
                        .computeIfAbsent(features.get(j), _ -> new TreeMap<>())
                        .computeIfAbsent(block, _ -> new DoubleSummaryStatistics())
                        .accept(attention[j] / total);
            }
        }
    }

    Optional<Figure> figure() {
        Scope scope = learners.scope;
        List<Shares> all = new ArrayList<>();
        List<Integer> models =
                scope.drawn().stream().sorted().filter(this::shiftsAttention).toList();
        int across = 0;
        for (int model : models) {
            List<Shares> own = learners.explainedBy(model).stream()
                    .map(panel -> shares(Words.join(scope.lineup().title(model), panel.title()), panel))
                    .filter(shares -> !shares.byFeature.isEmpty())
                    .toList();
            all.addAll(own);
            across = Math.max(across, own.size());
        }
        if (all.isEmpty()) {
            return Optional.empty();
        }
        List<Shares> panels = Learners.first(all);
        Map<String, Double> totals = new LinkedHashMap<>();
        panels.forEach(own -> own.byFeature.forEach((feature, blocks) ->
                totals.merge(feature, blocks.lastEntry().getValue().getAverage(), Double::sum)));
        List<String> features = new ArrayList<>(totals.keySet());
        features.retainAll(features.stream()
                .sorted(Comparator.comparingDouble(feature -> -totals.getOrDefault(feature, 0.0)))
                .limit(MOST_FEATURES)
                .toList());
        String caption = "Each feature's share of a model's attention at the end of each block, under the models that"
                + " learn where to attend; all features start equal. A share is the feature's weight or tuning over the sum"
                + " of all, so compare features within a model, and not one model with another. Lines are means over"
                + " the people whom the model explains better than guessing; one who stops early keeps their last shares."
                + " Features that get equal attention hide one another."
                + learners.joining()
                + when(
                        features.size() < totals.size(),
                        " These are the " + features.size() + " most attended of " + totals.size() + " features.")
                + Learners.omitting(all.size());
        int mostAcross = Math.clamp(across, 4, 6);
        return Optional.of(new Figure(
                scope.name("attention-over-trials"),
                "Attention over trials",
                caption,
                () -> plot(panels, features, mostAcross)));
    }

    /** False where attention is a parameter, and so the same on every trial. */
    private boolean shiftsAttention(int model) {
        History any = learners.fits
                .histories()
                .of(learners.scope.units().getFirst().of(model))
                .getFirst();
        return new FeatureUse(learners.scope.model(model))
                .attention(any.parameters(), any.unit().set())
                .isEmpty();
    }

    /** Attention stays as it is once a person stops. Leaving them out would make the mean seem to unlearn. */
    private static Shares shares(String title, Learners.Panel panel) {
        var shares = new Shares(title, new LinkedHashMap<>());
        NavigableSet<Integer> blocks = new TreeSet<>();
        panel.courses()
                .forEach(course ->
                        course.steps().forEach(step -> blocks.add(step.block().number())));
        IdentityHashMap<History, List<String>> features = new IdentityHashMap<>();
        for (Course course : panel.courses()) {
            for (Step step : course.steps()) {
                shares.add(step.block().number(), step, features.computeIfAbsent(step.history(), History::features));
            }
            Step last = course.steps().getLast();
            for (int later : blocks.tailSet(last.block().number(), false)) {
                shares.add(later, last, features.computeIfAbsent(last.history(), History::features));
            }
        }
        return shares;
    }

    private static Plot plot(List<Shares> panels, List<String> features, int across) {
        var floor = new Layer("point", "x", "y", PANEL).with("alpha", 0);
        var lines = new Layer("line", "x", "y", PANEL, "color").with("size", 0.9);
        var lone = new Layer("point", "x", "y", PANEL, "color").with("size", 3);
        int first = Integer.MAX_VALUE;
        int last = Integer.MIN_VALUE;
        for (int p = 0; p < panels.size(); p++) {
            for (var feature : panels.get(p).byFeature.entrySet()) {
                NavigableMap<Integer, DoubleSummaryStatistics> blocks = feature.getValue();
                first = Math.min(first, blocks.firstKey());
                last = Math.max(last, blocks.lastKey());
                int colour = features.indexOf(feature.getKey());
                for (var block : blocks.entrySet()) {
                    if (colour >= 0) {
                        (blocks.size() == 1 ? lone : lines)
                                .row(block.getKey(), block.getValue().getAverage(), p, colour);
                    }
                }
            }
            floor.row(first, 0, p);
        }
        return Learners.plot(panels.stream().map(Shares::title).toList(), across, 220, "fixed")
                .add(floor, lines, lone)
                .key("feature", features, "color")
                .keyBelow()
                .scale("x", "breaks", Learners.breaks(first, last), "format", "d")
                .axes("block", "share of attention");
    }
}
