package org.roamkit.workflow;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.HexFormat;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.codec.digest.DigestUtils;
import org.roamkit.model.Families;
import org.roamkit.model.Family;
import org.roamkit.model.Model;

/**
 * A hash of all that a job's results depend on: the job, which holds its data, settings and seed, and the program, with
 * any model that a user has added. It goes by value, whereas a job's serialized form would also tell which of its
 * equal objects happen to be one.
 */
final class Fingerprint {
    /** The search may change without the version, and the last digit of exp and log with the platform. */
    private static final List<Object> PROGRAM =
            List.of(CodeHash.of(Fingerprint.class), Runtime.version().feature(), System.getProperty("os.arch"));

    /** Thousands of units may share one stimulus set, which is hashed once. */
    private final IdentityHashMap<Record, byte[]> known = new IdentityHashMap<>();

    private Fingerprint() {}

    /** The job is a record of records, collections, arrays, text, numbers and enums. */
    static String of(Executor.Job<?> job, int parts) {
        return HexFormat.of().formatHex(new Fingerprint().hash(List.of(PROGRAM, job, parts)));
    }

    private byte[] hash(Object value) {
        return switch (value) {
            case Family family -> join("family", Families.isBuiltIn(family) ? List.of() : version(family));
            case Record whole -> hashOnce(whole);
            case Collection<?> items -> join("items", items);
            case Map<?, ?> map -> join("map", List.of(map.keySet(), map.values()));
            case Object[] items -> join("items", Arrays.asList(items));
            case double[] numbers -> {
                ByteBuffer bytes = ByteBuffer.allocate(Double.BYTES * numbers.length);
                bytes.asDoubleBuffer().put(numbers);
                yield start("doubles").digest(bytes.array());
            }
            case int[] numbers -> {
                ByteBuffer bytes = ByteBuffer.allocate(Integer.BYTES * numbers.length);
                bytes.asIntBuffer().put(numbers);
                yield start("ints").digest(bytes.array());
            }
            case BitSet bits -> start("bits").digest(bits.toByteArray());
            case String _, Number _, Boolean _, Enum<?> _ ->
                start(value.getClass().getName()).digest(value.toString().getBytes(UTF_8));
            default -> throw new IllegalArgumentException("a recorded job cannot hold a " + value.getClass());
        };
    }

    private byte[] hashOnce(Record whole) {
        byte[] hash = known.get(whole);
        if (hash == null) {
            hash = join(whole.getClass().getName(), components(whole));
            known.put(whole, hash);
        }
        return hash;
    }

    private byte[] join(String kind, Collection<?> items) {
        MessageDigest digest = start(kind);
        items.forEach(item -> digest.update(hash(item)));
        return digest.digest();
    }

    private static List<Object> components(Record whole) {
        List<Object> values = new ArrayList<>();
        try {
            for (RecordComponent component : whole.getClass().getRecordComponents()) {
                Method accessor = component.getAccessor();
                accessor.setAccessible(true);
                values.add(accessor.invoke(whole));
            }
        } catch (ReflectiveOperationException e) {
            throw new IllegalArgumentException("cannot look into a " + whole.getClass(), e);
        }
        if (whole instanceof Model model) {
            values.add(model.family());
        }
        return values;
    }

    /** A user's model is its code, and what it declares, which a program may have chosen as it ran. */
    private static List<Object> version(Family family) {
        return List.of(
                CodeHash.of(family.getClass()), family.parameters(), family.title(), family.claim(), family.revision());
    }

    private static MessageDigest start(String kind) {
        return DigestUtils.updateDigest(DigestUtils.getSha256Digest(), kind + ':');
    }
}
