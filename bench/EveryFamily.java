import org.roamkit.fit.Fit;
import org.roamkit.io.StudyReader;
import org.roamkit.model.Families;
import org.roamkit.model.Family;
import org.roamkit.model.Model;

// Every family in the registry, warm, on one core: prints its milliseconds a fit, special cases included.
// Usage: EveryFamily.java STUDY

void main(String[] args) {
    var units = new StudyReader().read(Path.of(args[0])).units();
    for (Family family : Families.all()) {
        if (family.learns()) continue;
        Model model = Model.parse(family.name() + (family.storage().isNumbered() ? "2" : ""));
        double least = Double.POSITIVE_INFINITY;
        for (int run = 0; run < 3; run++) {
            long began = System.nanoTime();
            units.forEach(unit -> Fit.of(unit, model));
            least = Math.min(least, (System.nanoTime() - began) / 1e6 / units.size());
        }
        IO.print("%s %.1f  ".formatted(model.spec(), least));
    }
}
