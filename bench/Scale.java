import java.lang.management.ManagementFactory;
import org.roamkit.io.SimilarityReader;
import org.roamkit.io.StudyReader;
import org.roamkit.numeric.Seed;
import org.roamkit.scaling.Chance;
import org.roamkit.scaling.Embedding;
import org.roamkit.scaling.Judgements;
import org.roamkit.scaling.Scaling;

/** The library calls of baseline_scale.py's three jobs, with the same arguments. Prints a result and CPU seconds. */
void main(String[] args) {
    Supplier<String> job = job(args[0], Path.of(args[1]), args.length > 2 ? Integer.parseInt(args[2]) : 0);
    var system = (com.sun.management.OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
    int warmUps = 8;
    int runs = 5;
    String result = "";
    for (int run = 0; run < warmUps; run++) {
        result = job.get();
    }
    long began = system.getProcessCpuTime();
    for (int run = 0; run < runs; run++) {
        result = job.get();
    }
    System.out.printf(Locale.ROOT, "%s %.3f%n", result, (system.getProcessCpuTime() - began) / 1e9 / runs);
}

Supplier<String> job(String kind, Path file, int dims) {
    if (kind.equals("chance")) {
        double[][] target = new StudyReader().readSets(file).getFirst().points();
        return () -> format("chance mean %.4f", Chance.of(target, target[0].length, Chance.DRAWS, Seed.DEFAULT).mean());
    }
    Judgements judgements = SimilarityReader.read(List.of(file), SimilarityReader.Options.DEFAULT)
            .units()
            .getFirst()
            .judgements();
    return () -> {
        Embedding fit = new Scaling(judgements, Scaling.Options.DEFAULT).fit(dims, Seed.DEFAULT);
        return fit.choices()
                .map(choices -> format("nll %.3f", choices.nll()))
                .orElse(format("stress %.6f", fit.shepard().stress()));
    };
}

String format(String format, double value) {
    return String.format(Locale.ROOT, format, value);
}
