package org.roamkit.inference;

import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.roamkit.Message;
import org.roamkit.model.Model;
import org.roamkit.study.StimulusSet;

/**
 * The models of a run, as a verdict knows them. Everywhere else a model is its position here. Guessing always takes
 * part: if it was not named, it comes after those that were.
 *
 * @param models what each spec comes to on the study's sets
 * @param titles in words, as in "linear boundary"
 * @param firsts for each spec, the position of the first that means the same model
 * @param named how many were asked for, and so have rows in the tables of fits
 * @param guess the position of guessing
 */
public record Lineup(
        List<Model> models, List<String> specs, List<String> titles, List<Integer> firsts, int named, int guess) {
    /** The models to fit: these and, unless it is among them, guessing. */
    public static List<Model> withGuessing(List<Model> named) {
        return named.stream().anyMatch(Model::isGuessing)
                ? named
                : Stream.concat(named.stream(), Stream.of(Model.GUESSING)).toList();
    }

    /** The sets decide what a spec means: with three categories, gcm is gcm:rule=luce. */
    public static Lineup of(List<Model> named, List<StimulusSet> sets) {
        List<Model> models =
                withGuessing(named).stream().map(model -> model.on(sets)).toList();
        List<String> meanings = models.stream().map(Model::canonical).toList();
        return new Lineup(
                models,
                models.stream().map(Model::spec).toList(),
                models.stream().map(Model::title).toList(),
                meanings.stream().map(meanings::indexOf).toList(),
                named.size(),
                meanings.indexOf(Model.GUESSING.canonical()));
    }

    public int size() {
        return specs.size();
    }

    public String spec(int model) {
        return specs.get(model);
    }

    public String title(int model) {
        return titles.get(model);
    }

    /** The models that meet head to head: each once, however many specs name it, and not guessing. */
    public List<Integer> rivals() {
        return IntStream.range(0, size())
                .filter(m -> firsts.get(m) == m && !isGuessing(m))
                .boxed()
                .toList();
    }

    /** Whether it ignores the stimuli, at fitted rates or at given ones. Any such model counts as guessing. */
    public boolean isGuessing(int model) {
        return models.get(model).name().equals(Model.GUESSING.name());
    }

    /** A model's value by a criterion, where less is better. That of guessing is the best of any way to guess. */
    public double valueOf(int model, IntToDoubleFunction value) {
        return model == guess
                ? IntStream.range(0, size())
                        .filter(this::isGuessing)
                        .mapToDouble(value)
                        .min()
                        .orElseThrow()
                : value.applyAsDouble(model);
    }

    /** All that can be a person's best: the rivals, and last guessing. */
    public List<Integer> accounts() {
        return Stream.concat(rivals().stream(), Stream.of(guess)).toList();
    }

    /** A sentence for each spec that repeats an earlier one. */
    public List<Message> notes() {
        return IntStream.range(0, size())
                .filter(m -> firsts.get(m) != m)
                .mapToObj(m -> spec(m) + " is the same model as " + spec(firsts.get(m)) + ", and counts once.")
                .map(Message::of)
                .toList();
    }
}
