package org.roamkit.numeric;

import java.util.concurrent.atomic.LongAdder;

/**
 * Decides when loops go over to Java's Vector API. Each loop that does has a plain twin that gives the same bits, so the
 * change can come at any moment, or never.
 *
 * <p>Naming the API's module when Java starts would print a warning, and slow every command. So it is loaded late, once
 * it would have saved about as much time as loading and compiling it takes. That goes through an internal class, which
 * Java must be told to export (scripts/java-options); where it was not, the plain loops carry on.
 */
public final class Vectors {
    private static final String MODULE = "jdk.incubator.vector";

    /** In nanoseconds. The property is in milliseconds: 0 for at once, and negative for never. */
    private static final long WORTH_LOADING = Long.getLong("roam.vectors.after", 300) * 1_000_000;

    private static final LongAdder SPENT = new LongAdder();

    /** Not volatile, since hot loops read it: a thread that sees a change late only stays with the plain loops longer. */
    private static boolean areOn;

    private Vectors() {}

    /** Whether the twins that use the Vector API may be called. */
    public static boolean areOn() {
        return areOn;
    }

    /** Notes work that vectors would speed up, as a rough count of the nanoseconds that they would save. */
    public static void expect(long nanoseconds) {
        if (!areOn && WORTH_LOADING >= 0) {
            SPENT.add(nanoseconds);
            if (SPENT.sum() >= WORTH_LOADING && Loaded.IS_USABLE) {
                areOn = true;
            }
        }
    }

    /** The same for a whole job, before it begins. It counts only if it is enough by itself. */
    public static void foresee(long nanoseconds) {
        if (nanoseconds >= WORTH_LOADING) {
            expect(nanoseconds);
        }
    }

    /** Java initialises this class once, when it is first used. */
    private static final class Loaded {
        static final boolean IS_USABLE = load() && VectorKernels.areWide();

        private static boolean load() {
            try {
                if (ModuleLayer.boot().findModule(MODULE).isEmpty()) {
                    Class.forName("jdk.internal.module.Modules")
                            .getMethod("loadModule", String.class)
                            .invoke(null, MODULE);
                }
                return true;
            } catch (ReflectiveOperationException notExportedOrMissing) {
                return false;
            }
        }
    }
}
