package org.roamkit.inference;

import static org.roamkit.Prose.count;
import static org.roamkit.Prose.list;
import static org.roamkit.Prose.p;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.roamkit.Prose;

/** Puts a verdict into plain sentences: who is explained by what, and how sure that is. */
final class VerdictSentences {
    /** For one subject, models within this of the lowest AIC or BIC are by convention about as well supported. */
    private static final double CLOSE = 2;

    private final Verdict verdict;
    private final Lineup lineup;
    private final Tournament tournament;
    private final int subjects;
    private final String noun;

    VerdictSentences(Verdict verdict) {
        this.verdict = verdict;
        lineup = verdict.lineup();
        tournament = verdict.tournament();
        subjects = verdict.subjects().size();
        noun = verdict.isPooled() ? "pooled group" : "subject";
    }

    String sentences() {
        return Stream.of(answer(), unbeatenThroughout(), guessing(), secondOpinion())
                .filter(sentence -> !sentence.isEmpty())
                .collect(Collectors.joining(" "));
    }

    String gist() {
        if (verdict.isDivided()) {
            return "no single verdict, as its parts disagree";
        }
        if (verdict.guessers() == subjects) {
            return "no model is better than guessing";
        }
        String answer = subjects == 1
                ? names(verdict.named()) + (verdict.named().size() == 1 ? " fits best" : " fit equally well")
                : verdict.winner().map(winner -> name(winner) + " wins").orElse("no clear winner");
        return answer + (verdict.guessers() == 0 ? "" : "; " + verdict.guessers() + " of " + subjects + " guessing");
    }

    private String answer() {
        if (lineup.rivals().isEmpty()) {
            return "Only guessing was fitted, so there is nothing to compare it with.";
        }
        if (verdict.isDivided()) {
            return divided();
        }
        if (verdict.guessers() == subjects) {
            return "By " + criterion() + ", no model explains "
                    + (subjects == 1 ? "these responses" : "any of the " + count(subjects, noun))
                    + " better than guessing does.";
        }
        if (lineup.rivals().size() == 1) {
            return "Only " + name(lineup.rivals().getFirst()) + " was fitted, so it has no rival. By " + criterion()
                    + " it explains " + (subjects == 1 ? "these responses" : ofAll(subjects - verdict.guessers()))
                    + " better than guessing does.";
        }
        if (subjects == 1) {
            return ofOneSubject();
        }
        if (subjects - verdict.guessers() < Verdict.FEWEST_TO_TEST) {
            return "There is no clear winner: a test across subjects needs at least " + Verdict.FEWEST_TO_TEST
                    + (verdict.guessers() > 0 ? " who do not guess" : "") + ". " + whoIsBest(verdict.named());
        }
        return verdict.leader().map(this::ofLeader).orElseGet(this::ofUnbeaten);
    }

    private String ofLeader(int leader) {
        List<Integer> beaten = others(leader);
        double largest = beaten.stream()
                .mapToDouble(rival -> verdict.pair(leader, rival).p())
                .max()
                .orElseThrow();
        String beats = " beats "
                + (beaten.size() == 1
                        ? name(beaten.getFirst()) + " head to head (" + p(largest)
                        : "each of its " + beaten.size() + " rivals head to head (largest " + p(largest))
                + ")";
        if (verdict.winner().isPresent()) {
            boolean wasChecked = verdict.criterion() != Criterion.CV
                    && !verdict.simplerThan(leader).isEmpty();
            return "The winner is " + name(leader) + " (" + lineup.spec(leader) + "). By " + criterion() + " it" + beats
                    + (wasChecked ? ", and no simpler model beats it at predicting held-out responses. " : ". ")
                    + whoIsBest(List.of(leader));
        }
        List<HeadToHead> objections = verdict.objections();
        String objection = objections.isEmpty()
                ? "has not been cross-validated"
                : "predicts held-out responses worse than the simpler "
                        + list(objections.stream()
                                .map(test -> name(test.rival()) + " (" + p(test.p()) + ")")
                                .toList());
        return "There is no clear winner. By " + criterion() + ", " + name(leader) + beats + ", but it " + objection
                + ". " + whoIsBest(List.of(leader));
    }

    private String ofUnbeaten() {
        List<Integer> unbeaten = tournament.unbeaten();
        String opening = "There is no clear winner. Head to head by " + criterion() + ", ";
        if (unbeaten.isEmpty()) {
            return opening + "every model is beaten by another. " + whoIsBest(unbeaten);
        }
        if (unbeaten.size() == 1) {
            int model = unbeaten.getFirst();
            List<Integer> level = others(model).stream()
                    .filter(rival -> !tournament.beats(model, rival))
                    .toList();
            return opening + "only " + name(model) + " is unbeaten, but it does not beat " + anyOf(level) + ". "
                    + whoIsBest(unbeaten);
        }
        if (unbeaten.size() == lineup.rivals().size()) {
            return opening + "no model beats another. "
                    + whoIsBest(
                            unbeaten.stream().filter(m -> verdict.wins(m) > 0).toList());
        }
        return opening + unbeaten.size() + " of the " + lineup.rivals().size() + " models are unbeaten: "
                + shares(unbeaten) + "." + beatenButCommon(unbeaten);
    }

    /** For how many subjects each of these is best. */
    private String whoIsBest(List<Integer> models) {
        if (models.isEmpty()) {
            return beatenButCommon(models).strip();
        }
        boolean isJustNamed = models.size() == 1 && tournament.unbeaten().size() == 1;
        String first = (isJustNamed ? "It" : "By " + criterion() + ", " + name(models.getFirst())) + " is best for "
                + ofAll(verdict.wins(models.getFirst()));
        List<String> rest = models.stream()
                .skip(1)
                .map(m -> name(m) + " for " + number(verdict.wins(m)))
                .toList();
        return list(Stream.concat(Stream.of(first), rest.stream()).toList()) + ties(models) + "."
                + beatenButCommon(models);
    }

    private String shares(List<Integer> models) {
        return list(models.stream()
                        .map(m -> name(m) + " (best for "
                                + (m.equals(models.getFirst()) ? ofAll(verdict.wins(m)) : number(verdict.wins(m)))
                                + ")")
                        .toList())
                + ties(models);
    }

    private String ties(List<Integer> models) {
        return models.stream().anyMatch(m -> number(verdict.wins(m)).contains(".")) ? ", with ties shared" : "";
    }

    /** A model can lose head to head and yet be the best for more people than any that was named; that must be said. */
    private String beatenButCommon(List<Integer> named) {
        int commonest = tournament.byWins().getFirst();
        return named.stream().anyMatch(m -> verdict.wins(m) >= verdict.wins(commonest))
                ? ""
                : " Though beaten, " + name(commonest) + " is best for " + number(verdict.wins(commonest)) + ".";
    }

    private String ofOneSubject() {
        double[] values = verdict.values(verdict.criterion().measure())[0];
        List<Integer> best = verdict.named();
        List<Integer> rest = lineup.accounts().stream()
                .filter(m -> !best.contains(m))
                .sorted(Comparator.comparingDouble(m -> values[m]))
                .toList();
        double lowest = values[best.getFirst()];
        List<Integer> close = rest.stream()
                .filter(m -> verdict.criterion().logEvidence(values[m] - lowest) > -CLOSE / 2)
                .toList();
        double margin = values[rest.getFirst()] - lowest;
        String lead = !close.isEmpty()
                ? ", but " + names(close) + (close.size() == 1 ? " is" : " are") + " about as good"
                : Double.isFinite(margin)
                        ? String.format(Locale.ROOT, ", %.1f ahead of %s", margin, name(rest.getFirst()))
                        : "";
        return "By " + criterion() + ", " + names(best) + (best.size() == 1 ? " fits" : " fit") + " best" + lead + "."
                + (verdict.condition().label().isEmpty()
                        ? " No winner is named, since that takes a test across subjects."
                        : "");
    }

    /** Gives as its example the reversed pair that is best for most people. */
    private String divided() {
        if (subjects == 1) {
            return "There is no single verdict, because the model that fits best differs between conditions.";
        }
        List<Integer> rivals = tournament.byWins();
        HeadToHead pair = rivals.stream()
                .flatMap(model -> rivals.stream()
                        .filter(rival -> verdict.isReversed(model, rival))
                        .map(rival -> verdict.pair(model, rival)))
                .max(Comparator.comparingDouble(each -> verdict.wins(each.model()) + verdict.wins(each.rival())))
                .orElseThrow();
        return "There is no single verdict, because the conditions disagree: by " + criterion() + ", "
                + name(pair.model()) + " beats " + name(pair.rival()) + " in " + where(pair.model(), pair.rival())
                + ", but loses to it in " + where(pair.rival(), pair.model()) + ".";
    }

    /** Conditions that disagree, or that each have no winner, may yet agree that nothing beats some model. */
    private String unbeatenThroughout() {
        List<Verdict> narrowest =
                verdict.parts().stream().filter(part -> part.parts().isEmpty()).toList();
        List<Verdict> tested = narrowest.stream()
                .filter(part -> part.subjects().size() - part.guessers() >= Verdict.FEWEST_TO_TEST)
                .toList();
        List<Integer> unbeaten = tournament.byWins().stream()
                .filter(model ->
                        tested.stream().noneMatch(part -> part.tournament().isBeaten(model)))
                .toList();
        // Where the test over all conditions counts, it is the stronger one, and may already have set these models
        // aside.
        boolean isOutdone = !verdict.isDivided()
                && (verdict.leader().isPresent() || unbeaten.stream().anyMatch(tournament::isBeaten));
        if (tested.size() < 2
                || unbeaten.isEmpty()
                || unbeaten.size() == lineup.rivals().size()
                || isOutdone) {
            return "";
        }
        boolean areSets = tested.stream()
                .allMatch(part ->
                        part.condition().group().equals(verdict.condition().group()));
        String where = (tested.size() == 2 ? "both" : "all " + Prose.whole(tested.size()))
                + (areSets ? " sets" : " conditions")
                + (tested.size() < narrowest.size() ? " that have enough subjects for a test" : "");
        long won = tested.stream()
                .filter(part -> part.winner().equals(Optional.of(unbeaten.getFirst())))
                .count();
        return "Only " + names(unbeaten) + (unbeaten.size() == 1 ? " is" : " are") + " unbeaten in " + where
                + (won == 0 ? "." : ", and it wins in " + (won == tested.size() ? "each" : won + " of them") + ".");
    }

    private String where(int winning, int losing) {
        return verdict.parts().stream()
                .filter(part -> part.tournament().beats(winning, losing))
                .findFirst()
                .orElseThrow()
                .condition()
                .label();
    }

    private String guessing() {
        int guessers = verdict.guessers();
        if (subjects == 1 || guessers == subjects || lineup.rivals().size() < 2) {
            return "";
        }
        return guessers == 0
                ? (verdict.isPooled() ? "" : "Nobody is just guessing.")
                : "Guessing accounts for " + number(guessers) + " of the " + number(subjects)
                        + ": no model explains them better.";
    }

    /** Where the other criterion would name other models. Its leader is not cross-validated, and so is not called a winner. */
    private String secondOpinion() {
        Tournament other = verdict.secondOpinion();
        String by = "By " + verdict.criterion().secondOpinion().title() + ", ";
        if (verdict.isDivided() || lineup.rivals().isEmpty()) {
            return "";
        }
        if (other.wins(lineup.guess()) == subjects) {
            return verdict.guessers() == subjects ? "" : by + "no model would be better than guessing.";
        }
        if (subjects - Math.max(verdict.guessers(), other.wins(lineup.guess())) < Verdict.FEWEST_TO_TEST) {
            int commonest = other.byWins().getFirst();
            double most = verdict.wins(tournament.byWins().getFirst());
            if (most == 0 || verdict.wins(commonest) < most) {
                return by + name(commonest) + " would "
                        + (subjects == 1 ? "fit best." : "be best for most (" + number(other.wins(commonest)) + ").");
            }
            return tournament.leader().isPresent() ? by + "too few would be better than guessing for a test." : "";
        }
        Optional<Integer> leader = other.leader();
        if (leader.isPresent()) {
            return leader.equals(tournament.leader()) ? "" : by + name(leader.get()) + " would beat every rival.";
        }
        List<Integer> unbeaten = other.unbeaten();
        if (tournament.leader().isEmpty() && Set.copyOf(unbeaten).equals(Set.copyOf(tournament.unbeaten()))) {
            return "";
        }
        return by + (tournament.leader().isPresent() ? "no model would beat every rival, and " : "")
                + (unbeaten.isEmpty()
                        ? "none"
                        : unbeaten.size() == lineup.rivals().size() ? "all" : names(unbeaten))
                + " would be unbeaten.";
    }

    private List<Integer> others(int model) {
        return verdict.inOrder().stream()
                .filter(m -> m != model && m != lineup.guess())
                .toList();
    }

    private String criterion() {
        return verdict.criterion().title();
    }

    /** In quotes, since a title may hold a comma. */
    private String name(int model) {
        return model == lineup.guess() ? lineup.title(model) : '"' + lineup.title(model) + '"';
    }

    private String names(List<Integer> models) {
        return list(models.stream().map(this::name).toList());
    }

    private String anyOf(List<Integer> models) {
        List<String> names = new ArrayList<>(models.stream().map(this::name).toList());
        String last = names.removeLast();
        return names.isEmpty() ? last : String.join(", ", names) + " or " + last;
    }

    private String ofAll(double some) {
        if (some == 2 && subjects == 2) {
            return "both " + noun + "s";
        }
        return (some == subjects ? "all " : number(some) + " of the ") + count(subjects, noun);
    }

    private static String number(double wins) {
        long tenths = Math.round(Math.rint(10 * wins));
        return Prose.whole(tenths / 10) + (tenths % 10 == 0 ? "" : "." + tenths % 10);
    }
}
