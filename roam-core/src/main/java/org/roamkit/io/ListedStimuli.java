package org.roamkit.io;

import static java.util.Objects.requireNonNull;
import static org.roamkit.Prose.quote;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;
import org.roamkit.InputException;
import org.roamkit.Prose;
import org.roamkit.study.NaturalOrder;
import org.roamkit.study.Stimulus;
import org.roamkit.study.StimulusSet;
import org.roamkit.table.Table;

/** Stimuli from tables of stimuli, to which responses refer by set and id. */
final class ListedStimuli implements Catalogue {
    private final Request request;
    private final String source;
    private final Map<String, StimulusSet> listed = new TreeMap<>(NaturalOrder.IDS);
    /** Where only the responses have sets, each of those is the one list of stimuli under another name. */
    private final Map<String, StimulusSet> renamed = new TreeMap<>(NaturalOrder.IDS);

    /** The sets that hold each id; filled only for responses that name no set. */
    private final Map<String, List<StimulusSet>> holdersOf = new HashMap<>();

    ListedStimuli(List<Path> tables, Request request, Notes notes) {
        this.request = request;
        source = tables.getFirst().toString();
        for (Path table : tables) {
            for (StimulusSet set : StimuliFile.read(table, request, notes)) {
                StimulusSet earlier = listed.putIfAbsent(set.name(), set);
                if (earlier != null && !content(earlier).equals(content(set))) {
                    throw new InputException(table + ": the stimuli" + Prose.inSet(set.name())
                            + " differ from another study's; give the sets different names, or fit the studies apart");
                }
            }
        }
    }

    private static List<?> content(StimulusSet set) {
        return List.of(
                set.features(),
                set.stimuli().stream()
                        .map(each -> List.of(each.id(), each.categories(), Arrays.toString(each.features())))
                        .toList());
    }

    @Override
    public Binding bind(Table table, SubjectColumn subject, Recoder recoder) {
        int id = Advice.require(table, request, Role.STIMULUS);
        int set = request.sharedColumn(table, Role.SET);
        if (set < 0 && listed.containsKey("")) {
            request.column(table, Role.SET); // Refuses a name that is in neither table.
        }
        int response = request.column(table, Role.RESPONSE);
        Supplier<Integer> position = table.memo(
                () -> table.text(id).isEmpty() ? NO_STIMULUS : position(table, setOf(table, set, id), id), set, id);
        return new Binding(
                new int[] {set < 0 && listed.size() > 1 ? id : set},
                () -> setOf(table, set, id).name(),
                () -> {
                    int found = position.get();
                    if (found == NO_STIMULUS && !table.isMissing(response)) {
                        throw table.error(
                                "a response with no stimulus; fill it in or, if the row is no trial, leave it out with --where");
                    }
                    return found;
                },
                listed.values().stream().map(StimulusSet::categories).distinct().toList());
    }

    private StimulusSet setOf(Table table, int setColumn, int idColumn) {
        if (setColumn < 0) {
            return onlySetWith(table, table.text(idColumn));
        }
        String name = StimuliFile.setName(table, setColumn);
        StimulusSet set = listed.get(name);
        if (set != null) {
            return set;
        }
        StimulusSet common = listed.get("");
        if (common == null || listed.size() > 1) {
            throw table.error(
                    "set " + quote(name) + " is not in " + source + "; " + Prose.suggest(name, listed.keySet()));
        }
        return renamed.computeIfAbsent(
                name, _ -> new StimulusSet(name, common.features(), common.categories(), common.stimuli()));
    }

    private StimulusSet onlySetWith(Table table, String id) {
        if (listed.size() == 1) {
            return listed.values().iterator().next();
        }
        if (holdersOf.isEmpty()) {
            listed.values()
                    .forEach(set -> set.stimuli()
                            .forEach(each -> holdersOf
                                    .computeIfAbsent(each.id(), _ -> new ArrayList<>())
                                    .add(set)));
        }
        List<StimulusSet> holders = holdersOf.getOrDefault(id, List.of());
        if (holders.size() > 1) {
            throw table.error("stimulus " + quote(id) + " is in the sets "
                    + Prose.list(holders.stream().map(StimulusSet::name).toList())
                    + "; add a set column, or name it with --column set=NAME");
        }
        return holders.isEmpty() ? listed.values().iterator().next() : holders.getFirst();
    }

    private int position(Table table, StimulusSet set, int column) {
        String id = table.text(column);
        int position = set.indexOf(id) >= 0 ? set.indexOf(id) : set.indexOf(Recoder.plain(id));
        if (position < 0) {
            throw table.error("stimulus " + quote(id) + Prose.inSet(set.name()) + " is not in " + source + "; "
                    + Prose.suggest(id, set.stimuli().stream().map(Stimulus::id).toList()));
        }
        return position;
    }

    @Override
    public Seen seenBy(String subject, String name) {
        StimulusSet set = requireNonNull(listed.getOrDefault(name, renamed.get(name)));
        if (set.categories().size() < 2) {
            throw new InputException(source + ": " + Advice.tooFewCategories(set));
        }
        return new Seen(set, IntUnaryOperator.identity());
    }

    @Override
    public List<StimulusSet> sets() {
        return List.copyOf((renamed.isEmpty() ? listed : renamed).values());
    }
}
