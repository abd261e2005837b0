package org.roamkit.cli;

import static org.roamkit.Prose.quote;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.roamkit.InputException;
import org.roamkit.Prose;
import org.roamkit.population.Priors;
import org.roamkit.population.Priors.Prior;
import picocli.CommandLine.Option;

/** The options that change the priors of a hierarchical fit. */
final class PriorOptions {
    /** The key of the prior that names no parameter. */
    private static final String GENERAL = "";

    @Option(
            names = "--prior-mean",
            paramLabel = "[PARAMETER=]CENTRE,SD",
            description =
                    "The normal prior of each population mean (default: 0,2.5), on the parameter's free scale, such as"
                            + " the logarithm of c. Repeat it for single parameters, as in c=1,0.5.")
    private List<String> means = new ArrayList<>();

    @Option(
            names = "--prior-sd",
            paramLabel = "[PARAMETER=]SCALE",
            description = "The scale of the half-normal prior of each standard deviation between people (default: 2).")
    private List<String> sds = new ArrayList<>();

    Priors priors() {
        Map<String, double[]> mean = parse(means, "--prior-mean", 2, "0,2.5 or c=0,2.5");
        Map<String, double[]> sd = parse(sds, "--prior-sd", 1, "2 or c=2");
        Prior general = changed(Priors.DEFAULT.general(), GENERAL, mean, sd);
        Map<String, Prior> own = new TreeMap<>();
        mean.keySet().forEach(name -> own.put(name, changed(general, name, mean, sd)));
        sd.keySet().forEach(name -> own.put(name, changed(general, name, mean, sd)));
        own.remove(GENERAL);
        return new Priors(general, own);
    }

    private static Prior changed(Prior prior, String name, Map<String, double[]> means, Map<String, double[]> sds) {
        double[] mean = means.getOrDefault(name, new double[] {prior.centre(), prior.spread()});
        return new Prior(mean[0], mean[1], sds.getOrDefault(name, new double[] {prior.sdScale()})[0]);
    }

    private static Map<String, double[]> parse(List<String> typed, String option, int count, String example) {
        Map<String, double[]> all = new TreeMap<>();
        for (String each : typed) {
            int equals = each.lastIndexOf('=');
            String name = equals < 0 ? GENERAL : each.substring(0, equals).strip();
            String[] numbers = each.substring(equals + 1).split(",", -1);
            if (numbers.length != count
                    || !Arrays.stream(numbers)
                            .allMatch(number -> number.matches(" *[-+]?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d+)? *"))) {
                throw new InputException(option + " takes " + Prose.count(count, "number") + ", as in " + example
                        + ", not " + quote(each));
            }
            if (all.put(
                            name,
                            Arrays.stream(numbers)
                                    .mapToDouble(Double::parseDouble)
                                    .toArray())
                    != null) {
                throw new InputException(
                        option + " is given twice for " + (name.isEmpty() ? "all parameters" : quote(name)));
            }
        }
        return all;
    }
}
