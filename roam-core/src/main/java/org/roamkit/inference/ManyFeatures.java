package org.roamkit.inference;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.roamkit.Message;
import org.roamkit.Prose;
import org.roamkit.Setting;
import org.roamkit.fit.Fitter;
import org.roamkit.fit.Search.Counting;
import org.roamkit.model.FeatureUse;
import org.roamkit.model.Model;
import org.roamkit.study.StimulusSet;
import org.roamkit.study.Unit;

/** What a user, and the readers of their paper, must be told where features are many for the stimuli. */
public final class ManyFeatures {
    private ManyFeatures() {}

    /** On the models that get equal attention unasked, and on those that can fit anything. */
    static List<Message> notes(List<Model> models, List<List<Unit>> designs, Counting counting) {
        List<Message> notes = new ArrayList<>();
        equalAttention(models, designs)
                .ifPresent(sentence -> notes.add(Message.of(
                        sentence + " To fit the weights, reduce the features with ",
                        Setting.COMPONENTS.to("10"),
                        ", or add :attention=free to a model's name.")));
        for (Model model : models) {
            designs.stream()
                    .filter(units -> !model.learns() && units.size() == 1)
                    .filter(units ->
                            new FeatureUse(model).areMany(units.getFirst().set()))
                    .limit(1)
                    .forEach(units -> {
                        int k = Fitter.countParameters(model, units, counting);
                        int stimuli = units.getFirst().answered().length;
                        if (k >= stimuli * (units.getFirst().set().categories().size() - 1)) {
                            notes.add(Message.of(model.spec() + " has " + Prose.count(k, "parameter") + " for "
                                    + Prose.whole(stimuli) + " stimuli. It can match nearly any responses, so its close"
                                    + " fit is no evidence for it, and its parameters mean nothing."));
                        }
                    });
        }
        return notes;
    }

    /** The sentences for the methods of a report, each after a space; empty for most studies. */
    public static String methods(StudyFits fits) {
        List<List<Unit>> cases =
                fits.units().stream().map(each -> each.of(0).fit().units()).toList();
        List<Model> models = fits.units().getFirst().results().stream()
                .map(each -> each.fit().model())
                .toList();
        return equalAttention(models, cases).map(sentence -> " " + sentence).orElse("");
    }

    private static Optional<String> equalAttention(List<Model> models, List<List<Unit>> cases) {
        List<String> specs = new ArrayList<>();
        List<List<Unit>> affected = List.of();
        for (Model model : models) {
            List<List<Unit>> own = cases.stream()
                    .filter(units -> !model.attending(setsOf(units)).equals(model))
                    .toList();
            if (!own.isEmpty()) {
                specs.add(model.spec());
                affected = own;
            }
        }
        if (specs.isEmpty()) {
            return Optional.empty();
        }
        StimulusSet set = affected.getFirst().getFirst().set();
        String counts =
                Prose.count(set.varyingFeatures().size(), "feature") + " and " + Prose.whole(set.size()) + " stimuli";
        String which = "attention was equal on all features in " + Prose.listAll(specs);
        return Optional.of(
                affected.size() == cases.size()
                        ? "With " + counts + ", a weight for each feature would fit noise, so " + which + "."
                        : "Wherever features were many for the stimuli, as with " + counts + ", " + which
                                + "; elsewhere it was fitted.");
    }

    private static List<StimulusSet> setsOf(List<Unit> units) {
        return units.stream().map(Unit::set).toList();
    }
}
