package org.roamkit.cli;

import java.io.PrintWriter;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.roamkit.Prose;
import org.roamkit.io.DesignSource;
import org.roamkit.io.OutputFolder;
import org.roamkit.io.StudyReader;
import org.roamkit.stimulus.BestAccuracy;
import org.roamkit.stimulus.Design;
import org.roamkit.stimulus.DrawingKind;
import org.roamkit.stimulus.DrawnSet;
import org.roamkit.stimulus.Separability;
import org.roamkit.stimulus.Style;
import org.roamkit.study.StimulusSet;
import org.roamkit.workflow.DrawStimuli;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "stimuli",
        description = "Draw the stimuli of a design: gratings, lines, shapes, faces or fish.",
        footer = {
            "",
            "Examples:",
            "  roam stimuli experiment2 --out faces",
            "  roam stimuli information-integration --out gratings",
            "  roam stimuli my-fish.csv --kind fish --size 512 --on-white",
            "",
            "docs/stimuli.md lists each kind's parameters, and describes design files."
        })
final class StimuliCommand implements Runnable {
    @Spec
    private CommandSpec spec;

    @Parameters(
            paramLabel = "DESIGN",
            description =
                    "experiment1, experiment2, shepard, rule-based, information-integration, a design or experiment file (.toml), or a table with a column for each parameter that varies.")
    private String design;

    @Option(names = "--kind", paramLabel = "KIND", description = "What a table's rows are: ${COMPLETION-CANDIDATES}.")
    private @Nullable DrawingKind kind;

    @Option(names = "--size", paramLabel = "PIXELS", description = "The side of an image (default: ${DEFAULT-VALUE}).")
    private int size = Style.STANDARD.size();

    @Option(
            names = "--line-width",
            paramLabel = "PIXELS",
            description = "Default: 1.5 at a size of 128, and in proportion at others.")
    private @Nullable Double lineWidth;

    @Option(names = "--on-white", description = "Dark lines on white, not light lines on black.")
    private boolean onWhite;

    @Option(names = "--format", paramLabel = "FORMAT", split = ",", description = "png, svg, or both (the default).")
    private Set<DrawStimuli.Format> formats = EnumSet.allOf(DrawStimuli.Format.class);

    @Mixin
    private RunOptions run;

    @Mixin
    private FileOptions files;

    @Override
    public void run() {
        Style style = lineWidth == null ? Style.of(size, onWhite) : new Style(size, lineWidth, onWhite);
        // A built-in design is drawn again even if an earlier run left a folder of the same name.
        DesignSource source = Design.builtIn(design)
                .filter(_ -> kind == null)
                .map(DesignSource::of)
                .orElseGet(() -> DesignSource.ofExperiment(design, kind, new StudyReader(), files.readOptions()));
        PrintWriter out = spec.commandLine().getOut();
        try (OutputFolder folder = run.openFolder()) {
            new DrawStimuli(style, formats).run(source, run.seed(), run.threads(), folder);
            source.design().drawnSets().forEach(drawn -> out.println(describe(drawn)));
            Roam.caller().note(source.notes(), out);
            Roam.caller().sayWhere("Wrote stimuli.csv, images/ and sheets/ in " + folder.path(), out);
        }
    }

    private static String bestAccuracy(DrawnSet drawn) {
        var best = BestAccuracy.of(drawn.distributions().orElseThrow());
        List<String> features = drawn.set().features();
        List<String> alone = IntStream.range(0, features.size())
                .mapToObj(j -> percent(best.byOneFeature().get(j)) + " by " + features.get(j) + " alone")
                .toList();
        return "The best possible accuracy is " + percent(best.overall())
                + (features.size() == 1 ? "." : "; it is " + Prose.list(alone) + ".");
    }

    private static String percent(double share) {
        return String.format(Locale.ROOT, "%.1f%%", 100 * share);
    }

    private static String describe(DrawnSet drawn) {
        StimulusSet set = drawn.set();
        String stimuli = (set.name().isEmpty() ? "" : set.name() + ": ") + set.size() + " " + drawn.kind()
                + (set.size() == 1 ? " stimulus" : " stimuli");
        if (drawn.distributions().isPresent()) {
            return stimuli + ", as a sample of categories " + Prose.list(set.categories()) + ".\n"
                    + bestAccuracy(drawn);
        }
        if (set.categories().size() < 2) {
            return stimuli + ".";
        }
        List<String> mixed = Separability.inseparablePairs(set).stream()
                .map(pair -> String.join(" from ", pair))
                .toList();
        String verdict = set.categories().size() == 2
                ? (mixed.isEmpty() ? "linearly separable" : "not linearly separable")
                : mixed.isEmpty()
                        ? "linearly separable, pair by pair"
                        : "not linearly separable: no plane divides " + Prose.list(mixed);
        return stimuli + "; categories " + Prose.list(set.categories()) + " are " + verdict + ".";
    }
}
