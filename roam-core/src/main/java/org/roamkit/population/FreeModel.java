package org.roamkit.population;

import java.util.Arrays;
import java.util.List;
import org.roamkit.Prose;
import org.roamkit.fit.CommonDensity;
import org.roamkit.model.Model;
import org.roamkit.model.Parameter;
import org.roamkit.model.Parameters;
import org.roamkit.study.StimulusSet;
import org.roamkit.study.Unit;

/** A model on some participants, as a function of a point of its free scale. Threads may share it. */
public final class FreeModel {
    /** How a parameter's free scale follows from its value. */
    public enum Link {
        ITSELF("itself"),
        LOG("its logarithm"),
        LOGIT("the logit of its place in its range"),
        LOGIT_OF_LOG("the logit of its logarithm's place in its range"),
        LOG_RATIO("the logarithm of its ratio to the other"),
        CENTRED_LOG("its logarithm, less the average logarithm of its kind");

        private final String words;

        Link(String words) {
            this.words = words;
        }

        public String words() {
            return words;
        }
    }

    /** Each step solves a dense system of this size for each unit. */
    private static final int MOST_PARAMETERS = 50;

    private final Model model;
    private final Participants participants;
    final FreeScale scale;

    /** Refuses a model that cannot be fitted hierarchically to these participants. */
    public FreeModel(Model model, Participants participants) {
        this.model = model;
        this.participants = participants;
        requireAverageable();
        participants.sets().forEach(this::requireLikeTheFirst);
        CommonDensity first = density(0);
        scale = new FreeScale(model, first.names(), first.settled());
        if (parameters().isEmpty()) {
            throw model.error("it has no free parameter, so there is nothing in which people could differ");
        }
        if (parameters().size() > MOST_PARAMETERS) {
            throw model.error("it would have " + parameters().size() + " parameters for each person, and the limit is "
                    + MOST_PARAMETERS + "; use fewer features");
        }
    }

    private void requireAverageable() {
        if (model.fitsExemplars()) {
            throw model.error("one person's first fitted exemplar is not the counterpart of another's, so they have no"
                    + " population mean; choose a model without fitted exemplars, or fit each person with roam fit");
        }
        if (model.varying().isAny()) {
            throw model.error("vary= is for joint fits; in a population every parameter may differ between conditions");
        }
        if (model.family().parameters().stream().anyMatch(each -> each.kind() == Parameter.Kind.CHOICE)) {
            throw model.error("it takes one of several forms for each person, and forms have no population mean; choose"
                    + " another model, or fit each person with roam fit");
        }
    }

    private void requireLikeTheFirst(StimulusSet set) {
        StimulusSet first = participants.sets().getFirst();
        if (!set.features().equals(first.features()) || !set.categories().equals(first.categories())) {
            throw model.error("one population needs the same features and categories in every set, and they differ"
                    + Prose.inSet(first.name()) + " and" + Prose.inSet(set.name()) + "; fit those apart");
        }
    }

    public Model model() {
        return model;
    }

    public Participants participants() {
        return participants;
    }

    /** The coordinates of the free scale. Each has the name of the published parameter that it stands for. */
    public List<String> parameters() {
        return scale.names();
    }

    public Link link(int parameter) {
        return scale.links().get(parameter);
    }

    /** The model on one unit, which is worth keeping for all of that unit's draws. */
    public OnUnit on(int unit) {
        return new OnUnit(density(unit), scale);
    }

    private CommonDensity density(int unit) {
        return CommonDensity.of(model, participants.sets(), participants.units().get(unit));
    }

    /** An instance serves one thread. */
    public static final class OnUnit {
        private final CommonDensity density;
        private final FreeScale scale;
        private final double[][] one;
        private final double[] loss = new double[1];

        private OnUnit(CommonDensity density, FreeScale scale) {
            this.density = density;
            this.scale = scale;
            one = new double[][] {scale.blank()};
        }

        /** All of the model's parameters in the user's units. They are the same on any unit, and so suit a mean too. */
        public Parameters publish(double[] point) {
            return density.publish(scale.fill(point, scale.blank()));
        }

        /** ln P, as the unit's {@link Unit#cells cells} by categories. */
        public double[][] logProbabilities(double[] point) {
            return density.logProbabilities(scale.fill(point, scale.blank()));
        }

        /** Minus the log likelihood, without the multinomial coefficient; infinite where the model breaks down. */
        double loss(double[] point) {
            scale.fill(point, one[0]);
            density.losses(one, loss);
            return Double.isNaN(loss[0]) ? Double.POSITIVE_INFINITY : loss[0];
        }

        /** A learner goes through the trials once for all of these points. */
        double[] losses(double[][] points) {
            double[][] values = new double[points.length][];
            Arrays.setAll(values, m -> scale.fill(points[m], scale.blank()));
            double[] losses = new double[points.length];
            density.losses(values, losses);
            Arrays.setAll(losses, m -> Double.isNaN(losses[m]) ? Double.POSITIVE_INFINITY : losses[m]);
            return losses;
        }
    }
}
