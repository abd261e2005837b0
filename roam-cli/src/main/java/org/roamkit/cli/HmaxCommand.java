package org.roamkit.cli;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.OptionalInt;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.roamkit.Prose;
import org.roamkit.io.ImageSets;
import org.roamkit.io.OutputFolder;
import org.roamkit.io.StudyReader;
import org.roamkit.numeric.PrincipalComponents;
import org.roamkit.vision.FeatureChecks;
import org.roamkit.vision.Hmax;
import org.roamkit.vision.ImageSpace;
import org.roamkit.workflow.ImagesToSpace;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "hmax",
        description = "Make a space from images, through a model of visual cortex.",
        footer = {"", "Example:", "  roam stimuli experiment2 --out faces", "  roam hmax faces --out pixels"})
final class HmaxCommand implements Runnable {
    /** The paper also reports the variance in this many components. */
    private static final int MANY = 50;

    @Spec
    private CommandSpec spec;

    @Parameters(
            paramLabel = "IMAGES",
            description =
                    "A folder of PNG or JPEG files (each subfolder is a set), or a study whose stimuli.csv has a column image.")
    private Path images;

    @Option(names = "--preset", paramLabel = "NAME", description = "peters (576 units; the default) or standard (256).")
    private Hmax preset = ImagesToSpace.PAPER.preset();

    @Option(
            names = "--dims",
            paramLabel = "N",
            description = "Principal components to keep (default: ${DEFAULT-VALUE}).")
    private int dims = ImagesToSpace.PAPER.dims();

    @Option(names = "--invert", description = "The images are dark drawings on white.")
    private boolean invert;

    @Option(names = "--size", paramLabel = "PIXELS", description = "Rescale each image to fit a square of this side.")
    private @Nullable Integer size;

    @Option(
            names = "--features",
            paramLabel = "NAME",
            split = ",",
            description = "The physical features to check against (default: every numeric column).")
    private List<String> features = new ArrayList<>();

    @Mixin
    private RunOptions run;

    @Mixin
    private FileOptions files;

    @Override
    public void run() {
        var job = new ImagesToSpace(
                preset, dims, invert, size == null ? OptionalInt.empty() : OptionalInt.of(size), run.seed());
        ImageSets sets = ImageSets.open(
                images, new StudyReader().withOptions(files.readOptions()).withFeatures(features));
        PrintWriter out = spec.commandLine().getOut();
        try (OutputFolder folder = run.openFolder()) {
            ImagesToSpace.Spaces result = job.run(sets, run.threads(), folder);
            result.spaces().forEach(space -> print(space, out));
            Roam.caller().note(result.notes(), out);
            Roam.caller().sayWhere("Wrote c2.csv and space.csv in " + folder.path(), out);
        }
    }

    private static void print(ImageSpace space, PrintWriter out) {
        PrincipalComponents components = space.components();
        int count = space.set().size();
        out.print((space.set().name().isEmpty() ? "" : space.set().name() + ": ") + Prose.count(count, "image"));
        if (components.kept() > 0) {
            out.printf(
                    Locale.ROOT,
                    "; variance explained %.1f%% by %s",
                    100 * components.shareOfFirst(components.kept()),
                    Prose.count(components.kept(), "component"));
        }
        if (components.kept() < MANY && components.shares().length > MANY) {
            out.printf(Locale.ROOT, ", %.1f%% by %d", 100 * components.shareOfFirst(MANY), MANY);
        }
        out.println();
        space.checks().ifPresent(checks -> print(checks, count, out));
    }

    private static void print(FeatureChecks checks, int count, PrintWriter out) {
        if (!Double.isNaN(checks.distances())) {
            out.printf(
                    Locale.ROOT,
                    "  correlation of distances, features against C2: %.3f%s%n",
                    checks.distances(),
                    checks.sampled() < count ? " (" + checks.sampled() + " images at random)" : "");
        }
        if (!checks.bestUnits().isEmpty()) {
            out.println(checks.bestUnits().stream()
                    .map(best -> String.format(Locale.ROOT, "%s %.3f", best.feature(), Math.abs(best.r())))
                    .collect(Collectors.joining(", ", "  |r| of the best unit for each feature: ", "")));
        }
    }
}
