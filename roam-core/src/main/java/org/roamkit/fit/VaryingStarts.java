package org.roamkit.fit;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.roamkit.InputException;
import org.roamkit.model.Model;
import org.roamkit.model.Option;
import org.roamkit.model.Parameters;

/**
 * Where the search begins when parameters vary; each start has parameters for every unit. Random starts would seldom be
 * right for all units at once, so their separate fits are pieced together.
 *
 * @param apart a fitter for each unit by itself
 */
record VaryingStarts(Function<Model, List<Parameters>> jointly, List<Fitter> apart) {
    /** So many units take a turn at giving the shared parameters. */
    private static final int MOST_DONORS = 4;

    /** Among them are the optima with fewer things varying, so that the model never fits worse than those. */
    List<List<Parameters>> of(Model model) {
        List<List<Parameters>> starts = new ArrayList<>();
        try {
            model.varying().withOneFewer().forEach(fewer -> starts.add(jointly.apply(fewer)));
            Model plain = model.without(Option.VARY);
            List<Parameters> together = jointly.apply(plain);
            List<Parameters> alone = IntStream.range(0, apart.size())
                    .mapToObj(u -> apart.get(u)
                            .fit(plain)
                            .parameters()
                            .orElse(together.get(u).values()))
                    .toList();
            starts.add(sharing(model, alone, together.getFirst()));
            alone.stream().limit(MOST_DONORS).forEach(donor -> starts.add(sharing(model, alone, donor)));
        } catch (InputException _) {
            // A simpler model, or a unit by itself, may have no fit where this has one. The other starts remain.
        }
        return starts;
    }

    private static List<Parameters> sharing(Model model, List<Parameters> alone, Parameters donor) {
        Map<String, Double> shared = new HashMap<>(donor.values());
        shared.keySet().removeIf(model.varying()::includes);
        return alone.stream().map(own -> own.with(shared)).toList();
    }
}
