import org.roamkit.inference.FitPlan;
import org.roamkit.io.StudyReader;
import org.roamkit.workflow.FitStudy;
import org.roamkit.workflow.Progress;
import org.roamkit.workflow.Threads;

// The library call, warm: prints the least seconds that fitting and comparing a study took in so many runs.
// Usage: Fitting.java STUDY MODELS THREADS RUNS

void main(String[] args) {
    var job = new FitStudy(new StudyReader().read(Path.of(args[0])), FitPlan.DEFAULT.withModels(args[1].split(",")));
    double least = Double.POSITIVE_INFINITY;
    for (int run = 0; run < Integer.parseInt(args[3]); run++) {
        long began = System.nanoTime();
        job.run(new Threads(Integer.parseInt(args[2]), Progress.SILENT));
        least = Math.min(least, (System.nanoTime() - began) / 1e9);
    }
    IO.println(least);
}
