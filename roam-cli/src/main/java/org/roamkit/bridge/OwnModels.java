package org.roamkit.bridge;

import static org.roamkit.Prose.quote;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import org.roamkit.InputException;
import org.roamkit.model.Families;
import org.roamkit.model.Family;
import org.roamkit.model.Parameter;
import tools.jackson.databind.JsonNode;

/** The models that a call brings as functions. They are known to Roam until this is closed. */
final class OwnModels implements AutoCloseable {
    /** A positive range whose ends differ by this factor is searched on its logarithm. */
    private static final double WIDE = 50;

    private final List<FunctionFamily> families = new ArrayList<>();
    private final Evaluator evaluator;

    /** Unless a model says whether it learns, it is taken to where that is expected, and otherwise tried. */
    OwnModels(JsonNode declared, boolean expectsLearners, Evaluator evaluator) {
        this.evaluator = evaluator;
        try {
            for (JsonNode model : declared) {
                var family = family(model, expectsLearners);
                Families.register(family);
                families.add(family);
            }
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    private FunctionFamily family(JsonNode model, boolean expectsLearners) {
        String name = model.path("name").asString();
        List<Parameter> parameters = model.path("parameters")
                .propertyStream()
                .map(each -> parameter(
                        name,
                        each.getKey(),
                        each.getValue(),
                        model.path("meanings").path(each.getKey())))
                .toList();
        return new FunctionFamily(
                new Declared(
                        families.size(),
                        name.toLowerCase(Locale.ROOT),
                        text(model.path("title"), name),
                        text(model.path("claim"), name + ": a model of the authors' own"),
                        parameters),
                evaluator,
                model.path("learns").asBoolean(expectsLearners),
                model.path("learns").isBoolean());
    }

    private static String text(JsonNode given, String otherwise) {
        return given.isString() ? given.asString() : otherwise;
    }

    private static Parameter parameter(String model, String name, JsonNode range, JsonNode meaning) {
        if (text(range, "").equals("attention")) {
            return Parameter.attention(name, text(meaning, "the share of attention that a feature gets"));
        } else if (text(range, "").equals("bias")) {
            return Parameter.bias(name, text(meaning, "the bias toward a category"));
        }
        double least = range.path(0).asDouble(Double.NaN);
        double most = range.path(1).asDouble(Double.NaN);
        if (range.size() != 2 || !(least < most) || Double.isInfinite(most - least)) {
            throw new InputException("model " + quote(model) + ": the range of " + name
                    + " must be two finite numbers, the lesser first; or \"attention\" or \"bias\"");
        }
        String words = text(
                meaning,
                "a parameter of " + model + ", "
                        + Parameter.Range.of(least, most).words());
        return least > 0 && most >= WIDE * least
                ? Parameter.positive(name, least, most, words)
                : Parameter.between(name, least, most, words);
    }

    boolean isEmpty() {
        return families.isEmpty();
    }

    /** The names of those that are taken to learn. */
    Set<String> learners() {
        return families.stream().filter(Family::learns).map(Family::name).collect(Collectors.toSet());
    }

    void markAsLearners(Set<String> names) {
        families.stream().filter(each -> names.contains(each.name())).forEach(FunctionFamily::markAsLearner);
    }

    /** Whether one that was taken not to learn has shown that it does. From now on it is taken to. */
    boolean reconsider() {
        if (evaluator.failure().orElse(null) instanceof FunctionFamily.Learns found) {
            markAsLearners(Set.of(found.name));
            evaluator.forgetFailure();
            return true;
        }
        return false;
    }

    /** A search may pass over an error, as it does with a start that fails. The user must still hear of it. */
    void rethrowFailure() {
        evaluator.failure().ifPresent(failure -> {
            throw failure;
        });
    }

    @Override
    public void close() {
        evaluator.fail(new InputException("the call is over"));
        families.forEach(Families::unregister);
    }
}
