package org.roamkit.fit;

import java.util.List;
import java.util.random.RandomGenerator;
import org.roamkit.InputException;
import org.roamkit.Message;
import org.roamkit.Setting;
import org.roamkit.model.Model;
import org.roamkit.model.Parameters;
import org.roamkit.study.StimulusSet;

/** Draws the parameters of a simulated observer who learns a set about as well as people do. */
public record TypicalObserver(Model model, StimulusSet set) {
    public TypicalObserver {
        model = model.attending(List.of(set));
    }

    /** The paper's criterion for ending training. */
    public static final double ACCURACY = 0.85;

    /**
     * Parameters that the spec fixes are kept, and the others drawn. Responses are then made just so sure that the
     * training stimuli get the wanted accuracy. Where the model cannot reach it, the observer is the best of many draws.
     */
    public Parameters draw(double accuracy, RandomGenerator random) {
        if (set.categories().stream().anyMatch(category -> set.exemplars(category).length == 0)) {
            throw new InputException("a simulated observer needs a training exemplar in every category");
        }
        double chance = 1.0 / set.categories().size();
        if (set.categories().size() > 1 && !(accuracy > chance && accuracy < 1)) {
            throw new InputException(Message.of(
                    Setting.ACCURACY,
                    " must be a share between chance, " + (float) chance + ", and 1, not " + accuracy));
        }
        return model.family() instanceof OwnSearch own
                ? own.drawTypical(model, set, accuracy, random)
                : new TypicalDraws(model, set, random).reaching(accuracy);
    }
}
