package org.roamkit.model;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import org.roamkit.InputException;

/**
 * The registry of models. A program adds its own with {@link #register}. For the command, and for a cluster, a jar on
 * the class path lists its classes in META-INF/services/org.roamkit.model.Family.
 */
public final class Families {
    /** A source of several families, which is how Roam's own packages list theirs. */
    public interface Provider {
        List<Family> families();
    }

    private static volatile List<Family> known = List.of();

    private Families() {}

    /** Makes a family known to every later spec. Registering an equal one again does nothing. */
    public static synchronized void register(Family family) {
        List<Family> families = new ArrayList<>(all());
        add(family, families);
        known = List.copyOf(families);
    }

    /** Frees the name of a family that was registered. */
    public static synchronized void unregister(Family family) {
        known = all().stream().filter(other -> !other.equals(family)).toList();
    }

    public static List<Family> all() {
        List<Family> families = known;
        return families.isEmpty() ? load() : families;
    }

    /** Whether it comes with Roam. Any other is checked as it runs. */
    public static boolean isBuiltIn(Family family) {
        return family.getClass().getName().startsWith("org.roamkit.")
                && family.revision().isEmpty();
    }

    /** On first use and not in an initialiser, from which a faulty jar's message would not reach the user. */
    private static synchronized List<Family> load() {
        if (known.isEmpty()) {
            List<Family> found = new ArrayList<>();
            ClassLoader loader = Families.class.getClassLoader();
            try {
                ServiceLoader.load(Provider.class, loader)
                        .forEach(provider -> provider.families().forEach(family -> add(family, found)));
                ServiceLoader.load(Family.class, loader).forEach(family -> add(family, found));
            } catch (ServiceConfigurationError | LinkageError e) {
                throw new InputException(
                        "cannot load a model from the class path: " + e.getMessage()
                                + (e.getCause() == null ? "" : " (" + e.getCause() + ")")
                                + "\nIt must be a public class with a public constructor that takes nothing, compiled"
                                + " against this version of Roam.",
                        e);
            }
            known = List.copyOf(found);
        }
        return known;
    }

    private static void add(Family family, List<Family> families) {
        if (!families.contains(family)) {
            new Declarations(family).check(families);
            families.add(family);
        }
    }

    static Optional<Family> named(String name) {
        for (Family family : all()) {
            if (family.name().equals(name) || family.aliases().contains(name)) {
                return Optional.of(family);
            }
        }
        return Optional.empty();
    }
}
