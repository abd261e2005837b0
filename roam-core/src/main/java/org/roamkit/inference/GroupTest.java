package org.roamkit.inference;

import java.util.List;
import java.util.stream.Stream;
import org.roamkit.inference.Strategies.Group;

/**
 * One comparison of the shares of strategies.
 *
 * @param compared the {@link Factors} whose levels are compared
 * @param held those that are held at one level, which every side's place gives; it spans any others
 * @param sides the groups that are compared, with only the people who count in the test
 * @param corrected the whole test's p, with Holm's correction for the comparisons that are listed with it
 * @param parts the same comparison on each occasion or, if it is paired, in each condition
 */
public record GroupTest(
        Kind kind,
        List<Integer> compared,
        List<Integer> held,
        List<Group> sides,
        int subjects,
        ShareTest test,
        double corrected,
        List<GroupTest> parts) {

    public enum Kind {
        /** Different people, on one occasion. */
        BETWEEN,
        /** Different people, over the occasions that nearly all of them have. */
        SUMMED,
        /** The same people, on two occasions that are the first and the last, or have no order. */
        PAIRED,
        /** The same people, on two successive ones among more. */
        STEP;

        public boolean isPaired() {
            return this == PAIRED || this == STEP;
        }
    }

    /** Whether the shares differ, after the correction. */
    public boolean differs() {
        return corrected < Ranking.SIGNIFICANT;
    }

    /** The number of occasions on which each subject is seen. */
    public int occasions() {
        return sides.stream().mapToInt(Group::total).sum() / subjects;
    }

    /** This, followed by its parts. */
    public List<GroupTest> withParts() {
        return Stream.concat(Stream.of(this), parts.stream()).toList();
    }

    GroupTest correctedTo(double p) {
        return new GroupTest(kind, compared, held, sides, subjects, test, p, parts);
    }

    GroupTest with(List<GroupTest> narrower) {
        return new GroupTest(kind, compared, held, sides, subjects, test, corrected, narrower);
    }
}
