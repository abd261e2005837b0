package org.roamkit.evidence;

import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.random.RandomGenerator;
import org.roamkit.fit.CommonDensity;
import org.roamkit.fit.Density;
import org.roamkit.fit.OwnSearch;
import org.roamkit.model.Categorizer;
import org.roamkit.model.Model;
import org.roamkit.model.Option;
import org.roamkit.model.Parameter;
import org.roamkit.model.Parameters;
import org.roamkit.study.StimulusSet;
import org.roamkit.study.Unit;

/** A family whose evidence for each category is a formula with known derivatives. */
record EvidenceFamily(
        String name,
        String title,
        String claim,
        Storage storage,
        List<Parameter> parameters,
        Set<Option> options,
        List<String> aliases,
        boolean generalises,
        Formula.Factory factory)
        implements OwnSearch {
    static EvidenceFamily of(
            String name,
            String title,
            String claim,
            Storage storage,
            List<Parameter> parameters,
            Formula.Factory factory,
            Option... options) {
        return new EvidenceFamily(
                name, title, claim, storage, parameters, EnumSet.of(Option.LAPSE, options), List.of(), true, factory);
    }

    EvidenceFamily alsoCalled(String... others) {
        return new EvidenceFamily(
                name, title, claim, storage, parameters, options, List.of(others), generalises, factory);
    }

    EvidenceFamily knowingOnlyTrainedValues() {
        return new EvidenceFamily(name, title, claim, storage, parameters, options, aliases, false, factory);
    }

    /** With one fitted exemplar the nearest is the mean: spc1 is rxm1. */
    @Override
    public String canonicalName(int stored) {
        return stored == 1 ? RoamingModels.RXM.name() + stored : OwnSearch.super.canonicalName(stored);
    }

    @Override
    public boolean includes(Model own, Model other) {
        return equals(Boundary.QBI) ? other.family().equals(Boundary.PBI) : RoamingModels.includes(own, other);
    }

    @Override
    public Map<String, Double> derived(Model model, Parameters given, Parameters estimate) {
        return equals(Boundary.PBI) ? Boundary.geometry(model, given, estimate) : Map.of();
    }

    @Override
    public Map<String, String> meaningsOfDerived() {
        return Boundary.GEOMETRY;
    }

    /** The caller adds the lapses. */
    @Override
    public Categorizer categorizer(Model model, StimulusSet set, Parameters given) {
        Model plain = model.without(Option.FEATURES).without(Option.LAPSE).as(this, model.stored(), _ -> false);
        return stimulus -> Arrays.stream(predict(plain, set, given, new double[][] {stimulus})[0])
                .map(Math::log)
                .toArray();
    }

    @Override
    public double[][] predict(Model model, StimulusSet trained, Parameters given, double[][] points) {
        return Surface.predict(model, trained, given, points);
    }

    @Override
    public Density density(Model model, List<Unit> units) {
        return new SurfaceDensity(model, units);
    }

    @Override
    public CommonDensity commonDensity(Model model, List<StimulusSet> sets, Unit unit) {
        return new StandardDensity(model, sets, unit);
    }

    @Override
    public Parameters drawTypical(Model model, StimulusSet set, double accuracy, RandomGenerator random) {
        return new TypicalParameters(model, set).draw(accuracy, random);
    }
}
