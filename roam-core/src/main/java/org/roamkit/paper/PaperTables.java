package org.roamkit.paper;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.roamkit.fit.Estimate;
import org.roamkit.fit.Fit;
import org.roamkit.fit.Fitter;
import org.roamkit.fit.Search.Counting;
import org.roamkit.inference.CheckedFit;
import org.roamkit.inference.Comparison;
import org.roamkit.inference.Lineup;
import org.roamkit.inference.Measure;
import org.roamkit.inference.Ranking;
import org.roamkit.inference.Ranking.ModelRank;
import org.roamkit.inference.StudyFits;
import org.roamkit.inference.UnitFits;
import org.roamkit.model.Model;
import org.roamkit.paper.Published.Median;
import org.roamkit.paper.Published.Traits;
import org.roamkit.workflow.FitStudy;

/** The paper's three tables, made from Roam's fits. A table whose experiment has no data has no rows. */
public record PaperTables(List<Row> table1, List<Row> table2, List<Rank> table3) {
    /**
     * The table's models by one measure. They are tested among themselves, as in the paper.
     *
     * @param part the set in Table 1, and the space in Table 2
     * @param counting of the parameters, where the measure is AIC
     * @param published empty where the paper has no such row
     */
    public record Row(String part, Optional<Counting> counting, Ranking ours, List<Median> published) {
        /** Whether the published values are Roam's arithmetic on the paper's, for which there can be no test. */
        public boolean isRecounted() {
            return counting.equals(Optional.of(Counting.FREE));
        }
    }

    /** A model's place by mean rank on AIC among Table 3's models, under each way of counting. */
    public record Rank(Traits traits, int asPaperCounts, int asRoamCounts) {}

    static PaperTables of(Optional<StudyFits> experiment1, Optional<StudyFits> experiment2) {
        Optional<StudyFits> recounted = experiment2.map(PaperTables::countedAsInPaper);
        return new PaperTables(
                experiment1.map(PaperTables::table1).orElse(List.of()),
                experiment2.map(fits -> table2(fits, recounted.orElseThrow())).orElse(List.of()),
                experiment2.map(fits -> table3(fits, recounted.orElseThrow())).orElse(List.of()));
    }

    private static List<Row> table1(StudyFits all) {
        StudyFits fits = among(all, Published.TABLE1_MODELS);
        Comparison physical = fits.overall().getFirst();
        List<Comparison> sets = fits.bySet(physical);
        List<Row> rows = new ArrayList<>();
        for (Comparison set : sets.isEmpty() ? List.of(physical) : sets) {
            for (Measure measure : List.of(Measure.VARIANCE, Measure.NLL)) {
                rows.add(new Row(set.set(), Optional.empty(), set.by(measure), Published.table1(set.set(), measure)));
            }
        }
        return rows;
    }

    private static List<Row> table2(StudyFits free, StudyFits recounted) {
        List<Comparison> asRoam = among(free, Published.TABLE2_MODELS).overall();
        List<Comparison> asPaper = among(recounted, Published.TABLE2_MODELS).overall();
        List<Row> rows = new ArrayList<>();
        for (int s = 0; s < asRoam.size(); s++) {
            Comparison own = asRoam.get(s);
            String space = own.space();
            for (Measure measure : List.of(Measure.VARIANCE, Measure.NLL)) {
                rows.add(new Row(space, Optional.empty(), own.by(measure), Published.table2(space, measure)));
            }
            List<Median> aic = Published.table2(space, Measure.AIC);
            rows.add(new Row(space, Optional.of(Counting.PAPER), asPaper.get(s).by(Measure.AIC), aic));
            rows.add(new Row(space, Optional.of(Counting.FREE), own.by(Measure.AIC), withEveryCoordinate(aic)));
        }
        return rows;
    }

    /** The paper's AIC in the physical space, had it counted all four coordinates of an exemplar. */
    public static List<Median> publishedAicInFull() {
        return withEveryCoordinate(Published.table2(FitStudy.PHYSICAL.source(), Measure.AIC));
    }

    private static List<Median> withEveryCoordinate(List<Median> aic) {
        List<Integer> implied = Published.impliedCounts();
        List<Integer> free = DesignChecks.counts(Counting.FREE);
        return IntStream.range(0, aic.size())
                .mapToObj(m -> new Median(aic.get(m).value() + 2 * (free.get(m) - implied.get(m)), false))
                .toList();
    }

    private static List<Rank> table3(StudyFits free, StudyFits recounted) {
        List<String> specs =
                Published.TABLE3.stream().map(Traits::spec).distinct().toList();
        Ranking asPaper = among(recounted, specs).overall().getFirst().by(Measure.AIC);
        Ranking asRoam = among(free, specs).overall().getFirst().by(Measure.AIC);
        return Published.TABLE3.stream()
                .map(traits -> new Rank(
                        traits,
                        place(asPaper, specs.indexOf(traits.spec())),
                        place(asRoam, specs.indexOf(traits.spec()))))
                .toList();
    }

    private static int place(Ranking ranking, int model) {
        List<ModelRank> all = ranking.standings();
        return 1
                + (int) all.stream()
                        .filter(other -> other.meanRank() < all.get(model).meanRank())
                        .count();
    }

    /** The comparisons of only these models, in this order. */
    static StudyFits among(StudyFits fits, List<String> specs) {
        List<Model> models = specs.stream().map(Model::parse).toList();
        List<Integer> places = Lineup.withGuessing(models).stream()
                .map(model -> fits.lineup().specs().indexOf(model.spec()))
                .toList();
        List<UnitFits> units = fits.units().stream()
                .map(unit ->
                        new UnitFits(unit.set(), places.stream().map(unit::of).toList()))
                .toList();
        return StudyFits.compare(
                fits.study(), fits.plan(), Lineup.of(models, fits.study().sets()), units, fits.notes());
    }

    /** The count does not move an optimum, so nothing is fitted again. */
    static StudyFits countedAsInPaper(StudyFits fits) {
        return compare(
                fits,
                fits.units().stream()
                        .map(unit -> new UnitFits(
                                unit.set(),
                                unit.results().stream()
                                        .map(PaperTables::countedAsInPaper)
                                        .toList()))
                        .toList());
    }

    private static CheckedFit countedAsInPaper(CheckedFit result) {
        Fit fit = result.fit();
        Estimate was = fit.estimate();
        int k = Fitter.countParameters(fit.model(), fit.units(), Counting.PAPER);
        var estimate = new Estimate(was.theta(), k, was.trials(), was.nll(), was.varianceExplained(), was.flags());
        return new CheckedFit(
                result.space(),
                result.set(),
                new Fit(fit.units(), fit.model(), estimate),
                result.heldOutNll(),
                result.bootstrap());
    }

    static StudyFits compare(StudyFits fits, List<UnitFits> units) {
        return StudyFits.compare(fits.study(), fits.plan(), fits.lineup(), units, fits.notes());
    }
}
