package org.roamkit.learning;

import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.roamkit.model.Categorizer;
import org.roamkit.model.Cohort;
import org.roamkit.model.Family;
import org.roamkit.model.Model;
import org.roamkit.model.Option;
import org.roamkit.model.Parameter;
import org.roamkit.model.Parameters;
import org.roamkit.study.StimulusSet;

/** A family that learns, and whose equations are those of its cohort. */
record Learner(
        String name,
        String title,
        String claim,
        String source,
        Storage storage,
        boolean isRugged,
        List<Parameter> parameters,
        Set<Option> options,
        Factory factory)
        implements Family {
    /** Values that are this close are taken to be equal, so that rounding cannot choose between them. */
    static final double TIE = 1e-12;

    @FunctionalInterface
    interface Factory {
        /** The function gives a parameter's value for each member. */
        Cohort create(Model model, StimulusSet set, Function<String, double[]> values);
    }

    /** Those that every learner takes, and these. */
    static Set<Option> optionsAnd(Option... more) {
        Set<Option> options = EnumSet.of(Option.LAPSE, more);
        options.addAll(List.of(Option.FEATURES, Option.SCALE));
        return options;
    }

    /** A learning rate, which may be fixed at 0 to turn that learning off. */
    static Parameter rate(String name, double least, String meaning) {
        return Parameter.positive(name, least, 1, meaning).allowing(Parameter.Range.of(0, 1));
    }

    @Override
    public boolean learns() {
        return true;
    }

    @Override
    public Cohort cohort(Model model, StimulusSet set, Map<String, double[]> values) {
        return factory.create(model, set, parameter -> {
            double[] own = values.get(parameter);
            if (own == null) {
                throw model.error("it needs a value for " + parameter);
            }
            return own;
        });
    }

    @Override
    public Categorizer categorizer(Model model, StimulusSet set, Parameters given) {
        return Cohort.single(given, set.categories().size(), values -> cohort(model, set, values));
    }

    /** One member's value in each of these arrays. */
    static double[] of(int member, double[][] arrays) {
        return Arrays.stream(arrays).mapToDouble(each -> each[member]).toArray();
    }
}
