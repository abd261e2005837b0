package org.roamkit.io;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.roamkit.InputException;
import org.roamkit.Message;
import org.roamkit.Prose;
import org.roamkit.Setting;
import org.roamkit.study.Names;
import org.roamkit.study.NaturalOrder;
import org.roamkit.study.Screening;
import org.roamkit.study.Screening.LeftOut;
import org.roamkit.study.Screening.Rule;

/** Applies {@link Setting#MIN_ACCURACY} and {@link Setting#MIN_TRIALS} to people, before any are pooled. */
record Screener(Request request, Catalogue catalogue, Notes notes) {
    /** One person's scored responses: those that are a category, those of them that have a right answer, and the right. */
    private static final class Tally {
        long valid;
        long marked;
        long right;
    }

    Screening screen(Collection<SubjectRows> people, String source) {
        List<String> named = request.where.stream()
                .filter(each -> each.isExcluded() && request.is(Role.SUBJECT, each.column()))
                .map(Selection::value)
                .toList();
        if (request.minAccuracy == 0 && request.minTrials == 0) {
            return new Screening(0, 0, named, List.of());
        }
        Map<String, Tally> tallies = tallies(people);
        List<LeftOut> leftOut = new ArrayList<>();
        tallies.forEach((person, own) -> {
            double accuracy = (double) own.right / own.marked;
            if (own.valid < request.minTrials || accuracy < request.minAccuracy) {
                leftOut.add(new LeftOut(
                        person, own.valid < request.minTrials ? Rule.TRIALS : Rule.ACCURACY, own.valid, accuracy));
            }
        });
        var screening = new Screening(request.minAccuracy, request.minTrials, named, leftOut);
        List<String> sentences = screening.rules().stream()
                .map(rule -> sentence(screening, rule, tallies.size()))
                .toList();
        if (!leftOut.isEmpty() && leftOut.size() == tallies.size()) {
            throw new InputException(source + ": no subject is left. " + String.join(" ", sentences));
        }
        sentences.forEach(notes::add);
        if (request.minAccuracy > 0) {
            noteUnmarked(tallies, source);
        }
        return screening;
    }

    private Map<String, Tally> tallies(Collection<SubjectRows> people) {
        Map<String, Set<String>> labelsOfSet = new HashMap<>();
        for (SubjectRows rows : people) {
            Set<String> labels = labelsOfSet.computeIfAbsent(rows.key.set(), _ -> new HashSet<>());
            catalogue
                    .listing(rows.key)
                    .ifPresent(listed -> labels.addAll(listed.set().categories()));
            rows.rows().forEach(row -> labels.add(rows.showing[row].label));
            labels.remove("");
        }
        Map<String, Tally> tallies = new TreeMap<>(NaturalOrder.IDS);
        for (SubjectRows rows : people) {
            List<String> labels = List.copyOf(labelsOfSet.getOrDefault(rows.key.set(), Set.of()));
            for (int row :
                    rows.rows().filter(each -> rows.occasion[each].isScored()).toArray()) {
                Tally own = tallies.computeIfAbsent(rows.key.person(), _ -> new Tally());
                int answer = rows.answer[row].label().isEmpty() ? -1 : Names.indexOf(labels, rows.answer[row].label());
                String label = rows.showing[row].label;
                if (answer >= 0) {
                    own.valid += rows.count(row);
                    own.marked += label.isEmpty() ? 0 : rows.count(row);
                    own.right += label.equals(labels.get(answer)) ? rows.count(row) : 0;
                }
            }
        }
        return tallies;
    }

    private static String sentence(Screening screening, Rule rule, int of) {
        List<String> people = screening.by(rule).stream()
                .map(each -> each.subject() + " (" + each.evidence() + ")")
                .toList();
        return people.isEmpty()
                ? "No subject was left out for " + screening.reason(rule) + "."
                : "Left out " + Prose.whole(people.size()) + " of " + Prose.count(of, "subject") + " with "
                        + screening.reason(rule) + ": " + Prose.list(people) + ".";
    }

    private void noteUnmarked(Map<String, Tally> tallies, String source) {
        if (tallies.values().stream().allMatch(own -> own.marked == 0 && own.valid > 0) && !tallies.isEmpty()) {
            throw new InputException(Message.of(
                    source + ": ",
                    Setting.MIN_ACCURACY,
                    " needs trials that have a right answer, and none of those that are fitted has one"));
        }
        notes.name(
                "Kept whatever their accuracy, as none of their trials has a right answer",
                tallies.entrySet().stream()
                        .filter(each ->
                                each.getValue().marked == 0 && each.getValue().valid >= Math.max(1, request.minTrials))
                        .map(Map.Entry::getKey));
    }
}
