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

    End any(RandomGenerator random) {
        return members.get(random.nextInt(size()));
    }
}
