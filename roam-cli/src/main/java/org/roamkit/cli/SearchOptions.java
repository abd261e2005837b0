package org.roamkit.cli;

import java.util.ArrayList;
import java.util.List;
import org.roamkit.fit.Search;
import org.roamkit.numeric.Seed;
import picocli.CommandLine.Option;

/** The options of every command that fits models. */
final class SearchOptions {
    @Option(
            names = "--models",
            split = ",",
            paramLabel = "SPEC",
            description =
                    "The models to fit, as in gcm,pbi (roam models lists them), or a ready-made list: paper, strategies or"
                            + " learners. Default: the usual models that suit the design; for learn, the six learners.")
    private List<String> models = new ArrayList<>();

    @Option(names = "--effort", description = "normal (default), or thorough, which searches ten times longer.")
    private Search.Effort effort = Search.DEFAULT.effort();

    @Option(names = "--search", description = "default, or anneal: the paper's annealing and Nelder-Mead.")
    private Search.Method method = Search.DEFAULT.method();

    @Option(
            names = "--count",
            description =
                    "How AIC and BIC count a fitted exemplar: free (default) counts each coordinate, and paper one"
                            + " fewer, as Peters et al. (2003) did.")
    private Search.Counting counting = Search.DEFAULT.counting();

    List<String> models() {
        return models;
    }

    Search search(Seed seed) {
        return new Search(method, effort, counting, seed);
    }
}
