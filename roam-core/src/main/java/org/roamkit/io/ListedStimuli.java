package org.roamkit.io;

import static org.roamkit.Prose.quote;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.roamkit.InputException;
import org.roamkit.Prose;
import org.roamkit.Setting;
import org.roamkit.io.StimuliFile.Listing;
import org.roamkit.study.Names;
import org.roamkit.study.NaturalOrder;
import org.roamkit.study.Stimulus;
import org.roamkit.study.StimulusSet;
import org.roamkit.study.Unit;
import org.roamkit.table.Table;

/** Stimuli from tables of stimuli, to which responses refer by set and id. */
final class ListedStimuli implements Catalogue {
    private final Request request;
    private final Notes notes;
    private final String source;
    private final Labels labels;
    private final Map<String, Listing> listed = new TreeMap<>(NaturalOrder.IDS);

    /** The tables are read first, so their spellings are the ones that stand. */
    private final FirstSpellings setNames = new FirstSpellings();

    private final FirstSpellings ids = new FirstSpellings();

    /** Where only the responses have sets, each of those is the one list of stimuli under another name. */
    private final Map<String, Listing> renamed = new TreeMap<>(NaturalOrder.IDS);

    /** The sets that hold each id; filled only for responses that name no set. */
    private final Map<String, List<Listing>> holdersOf = new HashMap<>();

    /** For each stimulus that the responses give another category than the table does, a phrase that says so. */
    private final Map<String, String> conflicts = new TreeMap<>(NaturalOrder.IDS);

    /** What stands before each id of the table in the study. */
    private final String prefix;

    ListedStimuli(List<Listing> listings, String prefix, Request request, Notes notes) {
        this.request = request;
        this.notes = notes;
        this.prefix = prefix;
        source = listings.getFirst().file().toString();
        labels = new Labels(request);
        firstThatDiffers(listings).ifPresent(other -> {
            throw new InputException(
                    other.file() + ": the stimuli" + Prose.inSet(other.set().name())
                            + " differ from another study's; give the sets different names, or fit the studies apart");
        });
        for (Listing each : listings) {
            listed.putIfAbsent(setNames.of(each.set().name()), prefix.isEmpty() ? each : each.prefixed(prefix));
            each.set().stimuli().forEach(stimulus -> ids.of(stimulus.id()));
        }
    }

    /** The first that is not as an earlier one of its name is. */
    static Optional<Listing> firstThatDiffers(List<Listing> listings) {
        Map<String, Listing> first = new HashMap<>();
        for (Listing each : listings) {
            Listing earlier = first.putIfAbsent(each.set().name(), each);
            if (earlier != null && !content(earlier.set()).equals(content(each.set()))) {
                return Optional.of(each);
            }
        }
        return Optional.empty();
    }

    private static List<?> content(StimulusSet set) {
        return List.of(
                set.features(),
                set.stimuli().stream()
                        .map(each ->
                                List.of(each.id(), each.categories(), each.shown(), Arrays.toString(each.features())))
                        .toList());
    }

    @Override
    public Binding bind(Table table, Recoder recoder) {
        int id = Advice.require(table, request, Role.STIMULUS);
        int set = request.sharedColumn(table, Role.SET);
        if (set < 0 && listed.containsKey("")) {
            request.column(table, Role.SET); // Refuses a name that is in neither table.
        }
        int category = request.sharedColumn(table, Role.CATEGORY);
        if (category < 0
                && listed.values().stream()
                        .allMatch(each -> each.set().categories().isEmpty())) {
            request.column(table, Role.CATEGORY); // And here.
        }
        int response = request.column(table, Role.RESPONSE);
        Supplier<Optional<Showing>> showing = table.memo(
                () -> table.text(id).isEmpty()
                        ? Optional.empty()
                        : Optional.of(showing(table, setOf(table, set, id), id, category, recoder)),
                Responses.join(new int[] {set, id, category}, category < 0 ? new int[0] : recoder.columns()));
        return new Binding(
                new int[] {set < 0 && listed.size() > 1 ? id : set},
                () -> setOf(table, set, id).set().name(),
                () -> {
                    Optional<Showing> found = showing.get();
                    if (found.isEmpty() && !table.isMissing(response)) {
                        throw table.error(
                                "a response with no stimulus; fill it in or, if the row is no trial, leave it out with ",
                                Setting.WHERE);
                    }
                    return found;
                },
                table.memo(() -> isKnown(table, set, id), set, id),
                listed.values().stream()
                        .map(each -> each.set().categories())
                        .distinct()
                        .toList());
    }

    private boolean isKnown(Table table, int setColumn, int idColumn) {
        boolean hasSet = setColumn < 0
                ? listed.size() == 1 || holders(table.text(idColumn)).size() == 1
                : listed.containsKey(setNames.of(StimuliFile.setName(table, setColumn)))
                        || listed.keySet().equals(Set.of(""));
        return hasSet && find(setOf(table, setColumn, idColumn).set(), table.text(idColumn)) >= 0;
    }

    private Showing showing(Table table, Listing listing, int idColumn, int categoryColumn, Recoder recoder) {
        StimulusSet set = listing.set();
        int position = position(table, set, idColumn);
        Stimulus stimulus = set.stimuli().get(position);
        String own = categoryColumn < 0 ? "" : labels.trained(table, categoryColumn, set.name(), recoder::category);
        String given = stimulus.isTrained() ? stimulus.categories().getFirst() : "";
        if (!own.isEmpty() && !given.isEmpty() && !Names.areSame(own, given)) {
            conflicts.putIfAbsent(
                    set.name() + " " + stimulus.id(),
                    stimulus.id() + Prose.inSet(set.name()) + " (" + own + ", not " + given + ")");
        }
        String label = given.isEmpty() ? own : given;
        String missingWord =
                listing.missingWords().getOrDefault(stimulus.id(), Labels.missingWord(table, categoryColumn, own));
        var showing = new Showing(stimulus, label, label.isEmpty() ? missingWord : "");
        showing.rank = position;
        showing.mayTeach = stimulus.isTrained() || set.categories().isEmpty();
        return showing;
    }

    private Listing setOf(Table table, int setColumn, int idColumn) {
        if (setColumn < 0) {
            return onlySetWith(table, table.text(idColumn));
        }
        String name = setNames.of(StimuliFile.setName(table, setColumn));
        Listing set = listed.get(name);
        if (set != null) {
            return set;
        }
        Listing common = listed.get("");
        if (common == null || listed.size() > 1) {
            throw table.error(
                    "set " + quote(name) + " is not in " + source + "; " + Prose.suggest(name, listed.keySet()));
        }
        return renamed.computeIfAbsent(name, common::named);
    }

    private Listing onlySetWith(Table table, String id) {
        List<Listing> holders = listed.size() == 1 ? List.of() : holders(id);
        if (holders.size() > 1) {
            throw table.error(
                    "stimulus " + quote(id) + " is in the sets "
                            + Prose.list(holders.stream()
                                    .map(each -> each.set().name())
                                    .toList())
                            + "; add a set column, or name it with ",
                    Setting.COLUMN.at("set", "NAME"));
        }
        return holders.isEmpty() ? listed.values().iterator().next() : holders.getFirst();
    }

    private List<Listing> holders(String id) {
        if (holdersOf.isEmpty()) {
            for (Listing listing : listed.values()) {
                listing.set()
                        .stimuli()
                        .forEach(each -> holdersOf
                                .computeIfAbsent(each.id(), _ -> new ArrayList<>())
                                .add(listing));
            }
        }
        return holdersOf.getOrDefault(prefix + id, holdersOf.getOrDefault(respelt(id), List.of()));
    }

    private int find(StimulusSet set, String id) {
        return set.indexOf(prefix + id) >= 0 ? set.indexOf(prefix + id) : set.indexOf(respelt(id));
    }

    /** An id as the tables have it, where that is not how the responses do. */
    private String respelt(String id) {
        return prefix + ids.of(Names.plain(id));
    }

    private int position(Table table, StimulusSet set, int column) {
        String id = table.text(column);
        int position = find(set, id);
        if (position < 0) {
            throw table.error("stimulus " + quote(id) + Prose.inSet(set.name()) + " is not in " + source + "; "
                    + Prose.suggest(
                            id,
                            set.stimuli().stream()
                                    .map(each -> each.id().substring(prefix.length()))
                                    .toList()));
        }
        return position;
    }

    @Override
    public void finish(String responses) {
        if (!conflicts.isEmpty()) {
            throw new InputException(responses + ": the category differs from that in " + source + " for "
                    + (conflicts.size() == 1 ? "stimulus " : conflicts.size() + " stimuli: ")
                    + Prose.list(conflicts.values())
                    + "\nMend the one that is wrong or, to go by the other alone, rename its category column.");
        }
        if (listed.values().stream().allMatch(each -> each.set().categories().isEmpty())) {
            labels.finish(responses, notes);
        }
    }

    @Override
    public Optional<Listing> listing(SubjectRows.Key key) {
        return Optional.ofNullable(listed.getOrDefault(key.set(), renamed.get(key.set())));
    }

    @Override
    public List<String> features(SubjectRows.Key key) {
        return listing(key).orElseThrow().set().features();
    }

    /** As the table gives them or, where it has no categories, as they were taught. */
    @Override
    public List<StimulusSet> sets(List<Unit> units) {
        Map<String, List<StimulusSet>> taught =
                units.stream().map(Unit::set).collect(Collectors.groupingBy(StimulusSet::name));
        return (renamed.isEmpty() ? listed : renamed)
                .values().stream()
                        .map(Listing::set)
                        .map(set -> set.categories().isEmpty()
                                ? StimulusSet.union(taught.getOrDefault(set.name(), List.of(set)))
                                : set)
                        .toList();
    }

    @Override
    public Map<String, List<String>> nominal() {
        return StimuliFile.nominal(listed.values());
    }
}
