package org.roamkit.report;

import static org.roamkit.Prose.listAll;
import static org.roamkit.report.Words.when;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.roamkit.inference.Measure;
import org.roamkit.model.Families;
import org.roamkit.model.Flag;
import org.roamkit.model.Model;
import org.roamkit.model.Option;
import org.roamkit.model.Parameter;
import org.roamkit.report.Block.Definition;

/** Says on the page what its models claim, and what its parameters, flags and measures mean, from what each model declares. */
final class Glossary {
    static final String HEADING = "What the terms mean";

    private static final Pattern WORD = Pattern.compile("\\b[a-z]+");

    /** For each name as it was declared, and each meaning that it has, the models in which it has that. */
    private final Map<String, Map<String, Set<String>>> parameters = new LinkedHashMap<>();

    private final Set<List<Object>> seen = new HashSet<>();
    private final Map<String, String> others = new LinkedHashMap<>();
    private final Set<Flag> flags = new TreeSet<>();
    private final Map<String, String> terms = new LinkedHashMap<>();

    /** Each model by its title, with its claim and the spec that names it in the CSV tables. */
    static Block claims(List<Model> models) {
        List<Definition> all = new ArrayList<>();
        for (Model model : models) {
            String claim = StringUtils.stripEnd(model.family().claim(), ". ");
            all.add(new Definition(
                    model.title(),
                    StringUtils.capitalize(model.stored() == 0 ? claim : numbered(claim, model.stored())) + "."
                            + variants(model) + " [" + model.spec() + "]"));
        }
        return new Block.Definitions(all);
    }

    /** As in "1 fitted exemplar" for "M fitted exemplars". */
    private static String numbered(String claim, int stored) {
        return claim.replaceAll("\\bM (\\w+ \\w+)s\\b", stored + " $1" + when(stored > 1, "s"));
    }

    /** What the models claim that some notes name by their specs, as they do one that was not fitted. */
    Glossary mentioned(List<String> notes, List<Model> explained) {
        Set<String> words = notes.stream()
                .flatMap(note -> WORD.matcher(note).results())
                .map(MatchResult::group)
                .collect(Collectors.toSet());
        Families.all().stream()
                .filter(family -> words.contains(family.name()))
                .filter(family -> explained.stream()
                        .noneMatch(model -> model.name().equals(family.name()) && model.stored() == 0))
                .forEach(family ->
                        others.put(family.name() + when(family.storage().isNumbered(), "M"), family.claim()));
        return this;
    }

    /** What the words that follow the family's in a title stand for, where they do not explain themselves. */
    private static String variants(Model model) {
        boolean isRatio = model.is(Option.RULE, "luce");
        return when(
                        isRatio,
                        " A category is chosen in proportion to its evidence"
                                + when(model.is(Option.GAMMA, "free"), ", raised to a fitted power") + ".")
                + when(
                        !isRatio && model.family().options().contains(Option.GAMMA),
                        " The choice goes by the noisy difference between the two similarities.")
                + when(model.is(Option.R, "1"), " Distance is summed over the features.")
                + when(model.is(Option.P, "2"), " Similarity falls with the square of distance.")
                + when(model.options().containsKey(Option.LAPSE), " Some responses are random guesses.");
    }

    /** Notes that these published parameters of a model appear on the page. */
    Glossary parameters(Model model, Collection<String> names) {
        for (String name : names) {
            if (seen.add(List.of(model.name(), name))) {
                Optional<Parameter> declared = model.declaration(name);
                String shared = name.replaceFirst("@.*", "");
                String meaning = declared.map(Parameter::meaning)
                        .orElseGet(() -> model.family()
                                .meaningsOfDerived()
                                .getOrDefault(shared, "follows from the model's other parameters"));
                parameters
                        .computeIfAbsent(declared.map(Parameter::name).orElse(shared), _ -> new LinkedHashMap<>())
                        .computeIfAbsent(meaning, _ -> new LinkedHashSet<>())
                        .add(model.family().title());
                if (!shared.equals(name)) {
                    term("@", "after a parameter's name, the set or group for which it has that value");
                }
            }
        }
        return this;
    }

    Glossary flags(Collection<Flag> shown) {
        flags.addAll(shown);
        return this;
    }

    Glossary term(String term, String meaning) {
        terms.put(term, meaning);
        return this;
    }

    Glossary measures(Collection<Measure> measures) {
        measures.forEach(measure -> term(
                Words.title(measure),
                switch (measure) {
                    case VARIANCE ->
                        "how much of the variation in the response shares the model predicts: 100 times their squared correlation; higher is better";
                    case NLL ->
                        "the misfit: minus the logarithm of the probability of the responses under the model; lower is better";
                    case AIC ->
                        "twice the misfit, plus 2 for each free parameter; lower is better. A difference under 2 is slight, and one over 10 is strong";
                    case AICC -> "AIC with a greater charge for parameters where trials are few";
                    case BIC ->
                        "like AIC, but the charge for a parameter is the logarithm of the number of trials, which favours simpler models";
                    case HELD_OUT ->
                        "the misfit to responses that were left out when the model was fitted (cross-validation); lower is better";
                }));
        return this;
    }

    List<Definition> ofParameters() {
        List<Definition> named = new ArrayList<>();
        parameters.forEach((name, meanings) -> meanings.forEach((meaning, models) -> named.add(new Definition(
                name,
                meaning + " (in "
                        + listAll(
                                models.stream().map(title -> '"' + title + '"').toList()) + ")"))));
        if (parameters.keySet().stream()
                .anyMatch(name -> name.contains(Parameter.FEATURE) || name.contains(Parameter.CATEGORY))) {
            named.add(
                    new Definition(
                            "FEATURE, CATEGORY",
                            "stand for the name of each feature, or each category. The first category is the first in the table of sets"));
        }
        return named;
    }

    /** The section; none if nothing was noted. */
    List<Block> blocks() {
        List<Block> blocks = new ArrayList<>();
        add(blocks, "Parameters", ofParameters());
        add(
                blocks,
                "Flags",
                flags.stream()
                        .map(flag -> new Definition(flag.name(), flag.meaning()))
                        .toList());
        add(blocks, "Measures and other terms", definitions(terms));
        add(blocks, "Models that the notes name", definitions(others));
        return blocks;
    }

    private static List<Definition> definitions(Map<String, String> meanings) {
        return meanings.entrySet().stream()
                .map(each -> new Definition(each.getKey(), each.getValue()))
                .toList();
    }

    private static void add(List<Block> blocks, String heading, List<Definition> definitions) {
        if (!definitions.isEmpty()) {
            if (blocks.isEmpty()) {
                blocks.add(new Block.Heading(HEADING));
            }
            blocks.addAll(List.of(new Block.Subheading(heading), new Block.Definitions(definitions)));
        }
    }
}
