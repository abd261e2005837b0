package example;

import java.nio.file.Path;
import org.roamkit.inference.FitPlan;
import org.roamkit.io.StudyReader;
import org.roamkit.workflow.FitStudy;
import org.roamkit.workflow.Threads;

/** Fits the generalized context model to each subject of a study. */
public final class FitOneModel {
    public static void main(String[] args) {
        var study = new StudyReader().read(Path.of(args[0]));
        var fits = new FitStudy(study, FitPlan.DEFAULT.withModels("gcm")).run(Threads.allCores());
        for (var result : fits.results()) {
            System.out.println(result.fit().subject() + ": nll " + result.fit().estimate().nll());
        }
    }
}
