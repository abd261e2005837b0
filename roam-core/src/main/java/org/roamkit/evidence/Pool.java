package org.roamkit.evidence;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.random.RandomGenerator;
import org.roamkit.evidence.StagedDescent.End;

/** The distinct optima that a search is still working on, the best first. */
final class Pool {
    private final List<End> members = new ArrayList<>();

    int size() {
        return members.size();
    }

    End best() {
        return members.getFirst();
    }

    List<End> best(int count) {
        return List.copyOf(members.subList(0, Math.min(count, size())));
    }

    /** Of two at the same optimum, the lower stays. */
    void admit(End newcomer) {
        if (members.stream().noneMatch(own -> own.isSameAs(newcomer) && own.loss() <= newcomer.loss())) {
            members.removeIf(newcomer::isSameAs);
            members.add(newcomer);
            members.sort(Comparator.comparingDouble(End::loss));
        }
    }

    void replace(End parent, End child) {
        members.remove(parent);
        admit(child);
    }

    void keepBest(int count) {
        members.subList(Math.min(count, size()), size()).clear();
    }

    /** The best of so many members, drawn at random. */
    End bestOf(int drawn, RandomGenerator random) {
        int best = size();
        for (int draw = 0; draw < drawn; draw++) {
            best = Math.min(best, random.nextInt(size()));
        }
        return members.get(best);
    }
}
