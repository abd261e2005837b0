package org.roamkit.population;

import java.util.List;
import java.util.Optional;
import org.roamkit.population.Quantity.Kind;

/**
 * One model's posterior, summed up.
 *
 * @param column the one whose values are the conditions
 * @param quantities the population's, and then each unit's
 * @param clear the differences that are clearly not 0; none if the chains did not converge
 * @param check none if the chains did not converge
 */
public record PopulationFit(
        Posterior posterior,
        String column,
        List<Quantity> quantities,
        List<Quantity> clear,
        Optional<PredictiveCheck> check) {
    /** The model in words, as in "linear boundary". */
    public String title() {
        return posterior.model().on(posterior.participants().sets()).title();
    }

    public List<Quantity> all(Kind kind) {
        return quantities.stream().filter(each -> each.kind() == kind).toList();
    }

    public List<Quantity> all(Kind kind, int parameter) {
        return quantities.stream()
                .filter(each -> each.kind() == kind && each.parameter() == parameter)
                .toList();
    }

    /** The means and sds. */
    public List<Quantity> sampled() {
        return quantities.stream().filter(Quantity::isSampled).toList();
    }

    public String parameter(Quantity quantity) {
        return posterior.parameters().get(quantity.parameter());
    }

    /** The conditions as a sentence names them: "load", but "block 3". */
    public List<String> conditions() {
        return posterior.participants().conditions().stream()
                .map(name ->
                        name.length() > 1 && Character.isLetter(name.charAt(0)) ? name : (column + " " + name).strip())
                .toList();
    }

    public String condition(Quantity quantity) {
        return quantity.condition(conditions(), posterior.participants());
    }

    /** The line that explains a parameter. */
    public String meaning(int parameter) {
        return posterior
                .model()
                .declaration(posterior.parameters().get(parameter))
                .orElseThrow()
                .meaning();
    }

    /** A sentence without which no weight or threshold can be read. */
    public String firstCategory() {
        return "The first category is "
                + posterior.participants().sets().getFirst().categories().getFirst() + ".";
    }

    /** Over the means and sds; NaN if any has none. */
    public double greatestRhat() {
        return sampled().stream()
                .mapToDouble(each -> each.convergence().rhat())
                .max()
                .orElseThrow();
    }

    public double leastEss() {
        return sampled().stream()
                .mapToDouble(each -> each.convergence().bulkEss())
                .min()
                .orElseThrow();
    }
}
