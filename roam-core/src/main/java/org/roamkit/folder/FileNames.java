package org.roamkit.folder;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.io.IOCase;

/** Names for files that stand for users' ids, which may hold anything. */
public final class FileNames {
    private static final int LONGEST = 100;
    private static final Pattern UNSAFE = Pattern.compile("[^\\w .+=,()-]|^[ .]|[ .]$");
    private static final Pattern WINDOWS_DEVICE = Pattern.compile("(?i)(con|prn|aux|nul|com\\d|lpt\\d)(\\..*)?");

    private FileNames() {}

    /** A name for each id that every system allows, and that differs from the others in more than letter case. */
    public static Map<String, String> of(List<String> ids) {
        Map<String, String> names = new HashMap<>();
        Set<String> taken = new HashSet<>();
        for (String id : ids) {
            if (safe(id).equals(id) && taken.add(id.toLowerCase(Locale.ROOT))) {
                names.put(id, id);
            }
        }
        for (int position = 0; position < ids.size(); position++) {
            String id = ids.get(position);
            for (String name = safe(id); !names.containsKey(id); name += "-" + (position + 1)) {
                if (taken.add(name.toLowerCase(Locale.ROOT))) {
                    names.put(id, name);
                }
            }
        }
        return names;
    }

    /** Whether a name fits a pattern in which * stands for any text, in any letter case. */
    public static boolean matches(String name, String pattern) {
        return FilenameUtils.wildcardMatch(name, pattern, IOCase.INSENSITIVE);
    }

    private static String safe(String id) {
        String name =
                UNSAFE.matcher(id.substring(0, Math.min(id.length(), LONGEST))).replaceAll("_");
        return WINDOWS_DEVICE.matcher(name).matches() ? "_" + name : name;
    }
}
