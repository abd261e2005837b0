package org.roamkit.lab;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.commons.io.FilenameUtils;
import org.roamkit.study.Stimulus;
import org.roamkit.study.StimulusSet;

/** Images that are sorted into a folder for each category. Any folders above those are sets. */
final class CategoryFolders {
    private static final Pattern NO_CATEGORY = Pattern.compile("(?i)test|transfer");

    private record Filed(String folder, Stimulus stimulus) {}

    private CategoryFolders() {}

    /** Regroups the images of each folder, which come as a set that is named by the folder's path. */
    static List<StimulusSet> of(List<StimulusSet> folders) {
        Map<String, List<Filed>> bySet = new LinkedHashMap<>();
        for (StimulusSet folder : folders) {
            String path = folder.name();
            // Images beside the categories' folders belong to none of them.
            boolean isLoose = path.isEmpty()
                    || folders.stream().anyMatch(other -> parent(other.name()).equals(path));
            String name = isLoose ? "" : FilenameUtils.getName(path).strip();
            List<Filed> filed = bySet.computeIfAbsent(isLoose ? path : parent(path), _ -> new ArrayList<>());
            folder.stimuli().forEach(each -> filed.add(new Filed(name, each)));
        }
        return bySet.entrySet().stream()
                .map(each -> set(each.getKey(), each.getValue()))
                .toList();
    }

    private static String parent(String path) {
        return path.substring(0, Math.max(0, path.lastIndexOf('/')));
    }

    private static StimulusSet set(String name, List<Filed> all) {
        Map<String, Integer> uses = new HashMap<>();
        all.forEach(each -> uses.merge(each.stimulus().id(), 1, Integer::sum));
        // Folders often number their files alike, and then the folder is part of every id.
        boolean namesClash = uses.size() < all.size();
        List<Stimulus> stimuli = new ArrayList<>();
        for (Filed each : all) {
            String id = (namesClash && !each.folder().isEmpty() ? each.folder() + "/" : "")
                    + each.stimulus().id();
            String category = NO_CATEGORY.matcher(each.folder()).matches() ? "" : each.folder();
            stimuli.add(Stimulus.of(id, category).withImage(each.stimulus().image()));
        }
        return StimulusSet.of(name, List.of(), stimuli);
    }
}
