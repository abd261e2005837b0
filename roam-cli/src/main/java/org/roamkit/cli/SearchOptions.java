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
                    "The models (see roam models), or paper, strategies or learners. Default: the usual ones that the"
                            + " design can support; for learn, the six learners.")
    private List<String> models = new ArrayList<>();

    @Option(names = "--effort", description = "normal (default), or thorough, which searches ten times longer.")
    private Search.Effort effort = Search.DEFAULT.effort();

    @Option(names = "--search", description = "default, or anneal: the paper's annealing and Nelder-Mead.")
    private Search.Method method = Search.DEFAULT.method();

    @Option(names = "--count", description = "How to count an exemplar's parameters: free (default), or paper.")
    private Search.Counting counting = Search.DEFAULT.counting();

    List<String> models() {
        return models;
    }

    Search search(Seed seed) {
        return new Search(method, effort, counting, seed);
    }
}
