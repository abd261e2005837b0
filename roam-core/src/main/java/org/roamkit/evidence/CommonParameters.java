package org.roamkit.evidence;

import java.util.List;
import org.roamkit.model.Parameter;
import org.roamkit.model.Parameter.Kind;
import org.roamkit.model.Parameter.Range;

/** The parameters that several of these families publish. */
final class CommonParameters {
    static final Parameter ALPHA =
            Parameter.attention("alpha", "the weight of a feature, in that feature's units; the weights sum to 1");
    static final Parameter SHARE =
            Parameter.of("share.FEATURE", Kind.SHARE, Range.ANY, "a feature's share of attention, whatever its units");
    static final Parameter C = Parameter.of("c", Kind.SCALE, Range.POSITIVE, "how fast similarity falls with distance");
    static final Parameter T = Parameter.of(
            "t",
            Kind.LINEAR,
            Range.ANY,
            "the threshold: the lead in evidence that the first category needs to be chosen half the time");
    static final Parameter SIGMA = Parameter.of(
            "sigma",
            Kind.SCALE,
            Range.POSITIVE,
            "the noise in the evidence; the smaller, the more deterministic the responses");
    static final Parameter BETA =
            Parameter.bias("beta", "the bias toward a category, in guessing and under the ratio rule; they sum to 1");
    static final Parameter GAMMA = Parameter.of(
            "gamma",
            Kind.SCALE,
            Range.POSITIVE,
            "response scaling under the ratio rule: 1 is probability matching, and higher is more deterministic");
    static final Parameter EXEMPLAR = Parameter.of(
            "exemplar.CATEGORY.M.FEATURE",
            Kind.EXEMPLAR,
            Range.ANY,
            "where a category's Mth fitted exemplar lies on a feature");

    /** Of the models whose evidence is linear in their weights or distances. */
    static final List<Parameter> WITHOUT_DECAY = List.of(ALPHA, SHARE, T, SIGMA, BETA);

    static final List<Parameter> WITH_DECAY = List.of(ALPHA, SHARE, C, T, SIGMA, BETA, GAMMA);

    private CommonParameters() {}
}
