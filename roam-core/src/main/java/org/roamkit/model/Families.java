package org.roamkit.model;

import static org.roamkit.Prose.quote;

import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.roamkit.InputException;

/**
 * The registry of models. A program adds its own with {@link #register}. For the command, and for a cluster, a jar on
 * the class path names a {@link Provider} in META-INF/services.
 */
public final class Families {
    /** A source of families. */
    public interface Provider {
        List<Family> families();
    }

    private static final List<Family> ALL = new CopyOnWriteArrayList<>();

    static {
        ServiceLoader.load(Provider.class, Families.class.getClassLoader())
                .forEach(provider -> provider.families().forEach(Families::register));
    }

    private Families() {}

    /** Makes a family known to every later spec. */
    public static synchronized void register(Family family) {
        for (String name : names(family).toList()) {
            if (!name.matches("[a-z]+")) {
                throw new InputException("a model's name must be lower-case letters only, not " + quote(name));
            }
            if (named(name).filter(other -> !other.equals(family)).isPresent()) {
                throw new InputException("there is already a model called " + name + "; give yours another name");
            }
        }
        if (!ALL.contains(family)) {
            ALL.add(family);
        }
    }

    public static List<Family> all() {
        return List.copyOf(ALL);
    }

    static Optional<Family> named(String name) {
        for (Family family : ALL) {
            if (family.name().equals(name) || family.aliases().contains(name)) {
                return Optional.of(family);
            }
        }
        return Optional.empty();
    }

    private static Stream<String> names(Family family) {
        return Stream.concat(Stream.of(family.name()), family.aliases().stream());
    }
}
