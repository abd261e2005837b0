package org.roamkit.report;

import static org.roamkit.report.Plot.PANEL;
import static org.roamkit.report.Words.when;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.roamkit.inference.History;
import org.roamkit.model.Family;
import org.roamkit.model.State;
import org.roamkit.study.NaturalOrder;
import org.roamkit.study.Stimulus;
import org.roamkit.study.StimulusSet;

/** Where the learners' traces and clusters end up, and how many clusters there are by then. */
record Places(Learners learners) {
    private static final int MOST_FIGURES = 4;
    private static final int MOST_FEATURES = 16;
    private static final int MOST_ROWS = 16;
    private static final int MOST_STIMULI = 150;

    private static final String WHOSE =
            " A trace's place follows from the order of the trials alone. A cluster's depends"
                    + " on the parameters too, so clusters are of fits that are better than guessing.";

    /** What one model held for one person after their last block. */
    private record End(String person, History history, List<State.Place> places) {}

    /** One model's ends for the people of one panel, from the fewest places to the most. */
    private record Ends(int model, String condition, String title, List<End> ends) {
        End typical() {
            return ends.get((ends.size() - 1) / 2);
        }
    }

    List<Block> blocks() {
        Scope scope = learners.scope;
        List<Ends> all = new ArrayList<>();
        // Where every exemplar is stored, the places are just the stimuli.
        scope.drawn().stream()
                .sorted()
                .filter(model -> storage(model) != Family.Storage.EVERY_EXEMPLAR)
                .forEach(model -> (storage(model) == Family.Storage.TRACES
                                ? learners.under(model)
                                : learners.explainedBy(model))
                        .forEach(panel -> all.add(ends(model, panel))));
        all.removeIf(own -> own.ends.isEmpty());
        Map<List<String>, List<Ends>> byFeatures = new LinkedHashMap<>();
        all.forEach(own -> byFeatures
                .computeIfAbsent(own.typical().history.features(), _ -> new ArrayList<>())
                .add(own));
        List<Block> blocks = new ArrayList<>();
        byFeatures.entrySet().stream().limit(MOST_FIGURES).forEach(each -> {
            String name = scope.name("places") + when(!blocks.isEmpty(), "-sheet" + (blocks.size() + 1));
            blocks.add(
                    each.getKey().size() == 2
                            ? plane(name, each.getKey(), each.getValue())
                            : profiles(name, each.getKey(), each.getValue()));
        });
        List<Ends> unlimited = all.stream()
                .filter(own -> storage(own.model) != Family.Storage.TRACES)
                .toList();
        if (!unlimited.isEmpty()) {
            blocks.add(counts(unlimited));
        }
        return blocks;
    }

    private Family.Storage storage(int model) {
        return learners.scope.model(model).family().storage();
    }

    private Ends ends(int model, Learners.Panel panel) {
        return new Ends(
                model,
                panel.title(),
                Words.join(learners.scope.lineup().title(model), panel.title()),
                panel.courses().stream()
                        .map(course -> new End(
                                course.person(),
                                course.steps().getLast().history(),
                                course.steps().getLast().block().state().places()))
                        .filter(end -> !end.places.isEmpty())
                        .sorted(Comparator.comparingInt(end -> end.places.size()))
                        .toList());
    }

    private static List<String> categories(List<Ends> panels) {
        return panels.stream()
                .flatMap(own -> own.ends.stream())
                .flatMap(end -> end.history.unit().set().categories().stream())
                .distinct()
                .sorted()
                .toList();
    }

    /** So many across that each model begins a row, if that can be. */
    private static int across(List<Ends> panels, int most) {
        long each = panels.stream()
                .filter(own -> own.model == panels.getFirst().model)
                .count();
        return each > 1 && each <= most ? (int) each : Math.min(most, 4);
    }

    private Figure plane(String name, List<String> features, List<Ends> all) {
        // A row for each condition, so that its models lie side by side over the same stimuli.
        List<Ends> panels = Learners.first(all.stream()
                .sorted(Comparator.comparing(Ends::condition, NaturalOrder.IDS))
                .toList());
        int models = (int) all.stream().map(Ends::model).distinct().count();
        List<String> categories = categories(panels);
        int most = Math.max(1, (int) (Charts.MOST_DOTS * learners.scope.share() / panels.size()));
        boolean isSample = panels.stream()
                .anyMatch(own ->
                        own.ends.stream().mapToInt(end -> end.places.size()).sum() > most);
        String caption =
                "Dots are everyone's traces or clusters after the last trial, in the colour of the category that each stands for."
                        + " Those that coincide, as they do when people had the same order of trials, are one dot, which is larger the more it holds."
                        + " Crosses are one person's training stimuli." + WHOSE
                        + when(isSample, " An even sample is drawn; states.csv has all.")
                        + Learners.omitting(all.size());
        return new Figure(name, "Where traces and clusters end up", caption, () -> {
            var places = new Layer("point", "x", "y", PANEL, "color", "size").with("alpha", 0.5);
            var stimuli = new Layer("point", "x", "y", PANEL, "color")
                    .with("shape", 3)
                    .with("size", 5.5)
                    .with("stroke", 0.6)
                    .with("show_legend", false);
            for (int p = 0; p < panels.size(); p++) {
                Map<List<Double>, Integer> marks = new LinkedHashMap<>();
                for (End end : panels.get(p).ends) {
                    List<String> own = end.history.unit().set().categories();
                    for (State.Place place : end.places) {
                        marks.merge(
                                List.of(place.at()[0], place.at()[1], (double)
                                        categories.indexOf(own.get(place.category()))),
                                1,
                                Integer::sum);
                    }
                }
                for (Map.Entry<List<Double>, Integer> mark : Charts.sample(List.copyOf(marks.entrySet()), most)) {
                    List<Double> at = mark.getKey();
                    places.row(at.get(0), at.get(1), p, at.get(2), Math.min(11, 3.2 * Math.cbrt(mark.getValue())));
                }
                StimulusSet set = panels.get(p).typical().history.unit().curriculum();
                int[] columns =
                        features.stream().mapToInt(set.features()::indexOf).toArray();
                for (Stimulus each : Charts.sample(
                        set.stimuli().stream().filter(Stimulus::isTrained).toList(), MOST_STIMULI)) {
                    stimuli.row(
                            each.features()[columns[0]],
                            each.features()[columns[1]],
                            p,
                            categories.indexOf(each.categories().getFirst()));
                }
            }
            return Learners.plot(panels.stream().map(Ends::title).toList(), Math.clamp(models, 3, 5), 270, "free")
                    .add(places, stimuli)
                    .scale("size", "scale_mapper_kind", "identity", "guide", "none")
                    .key("category", categories, "color")
                    .theme("panel_grid", "blank")
                    .axes(features.getFirst(), features.getLast());
        });
    }

    /** No plane shows three features or more, so each place is a row of cells. */
    private Figure profiles(String name, List<String> every, List<Ends> all) {
        List<Ends> panels = Learners.first(all);
        List<String> categories = categories(panels);
        List<Integer> features = mostAttended(every.size(), panels);
        int rows = panels.stream()
                .mapToInt(own -> own.typical().places.size())
                .max()
                .orElseThrow();
        String caption =
                "Each row is a trace or a cluster after the last trial, with a dot for the category that it stands"
                        + " for. A cell is its place on a feature, from the stimuli's lowest value (white) to their highest"
                        + " (black); grey lies between, as where it blends stimuli that differ on that feature. Each panel is of"
                        + " one person, named in brackets: the one with the median number of rows; states.csv has everyone."
                        + WHOSE
                        + when(rows > MOST_ROWS, " At most the " + MOST_ROWS + " strongest rows are drawn.")
                        + when(
                                features.size() < every.size(),
                                " These are the " + features.size() + " most attended of " + every.size()
                                        + " features.")
                        + Learners.omitting(all.size());
        return new Figure(name, "Where traces and clusters end up", caption, () -> {
            var cells = new Layer("rect", "xmin", "xmax", "ymin", "ymax", PANEL, "fill")
                    .with("color", Palette.GREY)
                    .with("size", 0.3);
            var dots = new Layer("point", "x", "y", PANEL, "color").with("size", 3.6);
            for (int p = 0; p < panels.size(); p++) {
                End end = panels.get(p).typical();
                StimulusSet set = end.history.unit().set();
                List<State.Place> places = end.places.stream()
                        .sorted(Comparator.comparingDouble(place -> -place.strength()))
                        .limit(MOST_ROWS)
                        .sorted(Comparator.comparingInt(State.Place::category)
                                .thenComparing(State.Place::at, Arrays::compare))
                        .toList();
                for (int column = 0; column < features.size(); column++) {
                    int j = features.get(column);
                    DoubleSummaryStatistics range =
                            StimulusSet.values(List.of(set), every.get(j)).summaryStatistics();
                    for (int row = 0; row < places.size(); row++) {
                        double share = (places.get(row).at()[j] - range.getMin()) / (range.getMax() - range.getMin());
                        cells.row(column + 0.5, column + 1.5, -row - 0.42, -row + 0.42, p, Math.clamp(share, 0, 1));
                    }
                }
                for (int row = 0; row < places.size(); row++) {
                    dots.row(
                            0.1,
                            -row,
                            p,
                            categories.indexOf(
                                    set.categories().get(places.get(row).category())));
                }
            }
            List<String> names = new ArrayList<>(List.of(""));
            features.forEach(j -> names.add(every.get(j)));
            return Learners.plot(
                            panels.stream()
                                    .map(own -> own.title
                                            + when(!own.typical().person.isEmpty(), " (" + own.typical().person + ")"))
                                    .toList(),
                            across(panels, features.size() > 8 ? 3 : 6),
                            90 + 11 * Math.min(rows, MOST_ROWS),
                            "free_y")
                    .add(cells, dots)
                    .columns(names)
                    .key("category", categories, "color")
                    .shades("place", Palette.PAPER, Palette.INK)
                    .scale("fill", "guide", "none")
                    .keyBelow()
                    .theme("panel_grid", "blank")
                    .theme("axis_text_x", Plot.map("angle", 90))
                    .theme("axis_text_y", "blank")
                    .theme("axis_ticks", "blank")
                    .axes("", "");
        });
    }

    /** Their positions, in the set's order. */
    private static List<Integer> mostAttended(int features, List<Ends> panels) {
        double[] total = new double[features];
        for (Ends own : panels) {
            double[] attention = own.typical()
                    .history
                    .people()
                    .getFirst()
                    .blocks()
                    .getLast()
                    .state()
                    .attention();
            double sum = Arrays.stream(attention).sum();
            for (int j = 0; j < attention.length; j++) {
                total[j] += attention[j] / sum;
            }
        }
        return IntStream.range(0, features)
                .boxed()
                .sorted(Comparator.comparingDouble(j -> -total[j]))
                .limit(MOST_FEATURES)
                .sorted()
                .toList();
    }

    private Figure counts(List<Ends> all) {
        List<Ends> rows = Learners.first(all);
        String caption =
                "How many clusters a fit had recruited by the last trial. A dot's area is the share of people with"
                        + " that many, among those whom the model explains better than guessing."
                        + Learners.omitting(all.size());
        return new Figure(learners.scope.name("clusters"), "The number of clusters", caption, () -> {
            var dots = new Layer("point", "x", "y", "size")
                    .with("color", Palette.BLUE)
                    .with("alpha", 0.7);
            int most = 0;
            for (int row = 0; row < rows.size(); row++) {
                List<End> ends = rows.get(row).ends;
                TreeMap<Integer, Integer> people = new TreeMap<>();
                ends.forEach(end -> people.merge(end.places.size(), 1, Integer::sum));
                for (Map.Entry<Integer, Integer> each : people.entrySet()) {
                    dots.row(each.getKey(), -row, 14 * Math.sqrt((double) each.getValue() / ends.size()));
                }
                most = Math.max(most, people.lastKey());
            }
            return new Plot(Plot.WIDE, Charts.MARGINS + (Charts.ROW + 10) * rows.size())
                    .add(dots)
                    .rows(rows.stream().map(Ends::title).toList())
                    .scale("size", "scale_mapper_kind", "identity", "guide", "none")
                    .scale("x", "breaks", Learners.breaks(0, most), "format", "d", "limits", List.of(0, most + 0.5))
                    .axes("clusters", "");
        });
    }
}
