import java.lang.management.ManagementFactory;
import org.roamkit.numeric.Seed;
import org.roamkit.stimulus.Design;
import org.roamkit.stimulus.DrawnSet;
import org.roamkit.stimulus.Style;
import org.roamkit.study.Stimulus;

/**
 * The processor time to draw a new grating and write its SVG, for each of 600 trials of 500 participants. Run it as a
 * server runs: java @scripts/java-options @scripts/java-options-serve -cp 'target/app/lib/*' bench/Pictures.java
 */
class Pictures {
    private static final int TRIALS = 500 * 600;

    void main() {
        DrawnSet design =
                Design.builtIn("information-integration").orElseThrow().drawnSets().getFirst();
        long start = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
        long characters = 0;
        for (Stimulus stimulus : design.distributions().orElseThrow().draw(TRIALS, Seed.DEFAULT.random())) {
            characters += design.svg(stimulus, Style.STANDARD).length();
        }
        long nanoseconds = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - start;
        System.out.printf("%d microseconds and %d bytes a picture%n", nanoseconds / TRIALS / 1000, characters / TRIALS);
    }
}
