package org.roamkit.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.io.file.PathUtils;
import org.roamkit.bridge.Bridge;

/**
 * Runs the common commands once on simulated data. The build does this to fill Java's ahead-of-time cache with the
 * classes and profiles that they need, so that a short run starts sooner.
 */
final class Rehearsal {
    /** In each, @ stands for a scratch folder. */
    private static final List<String> COMMANDS = List.of(
            "--help",
            "fit --help",
            "models",
            "stimuli experiment1 --out @stimuli",
            "simulate experiment2 --set rot15 --model gcm --subjects 6 --out @study",
            "check @study",
            "fit @study --models gcm,adm,wpsm,wcvm,pbi,qbi,rxm1,rxm2,spc2 --out @fit",
            "simulate experiment2 --set rot0,rot45 --model delta --subjects 2 --blocks 2 --out @sets",
            "fit @sets --models wpm,wfcvm,qbi,spc3 --out @groups",
            "learn @sets --models delta,rxl1,rxl2 --where phase=training --out @learn",
            "fit @study --models wpm,pbi --cross-validate 2 --bootstrap 3 --out @checked",
            "population @study --models gcm:rule=luce,pbi --out @population",
            "predict @fit --stimuli @study --out @predict",
            "recover @study --models gcm:rule=luce,pbi --simulations 3 --trials 2,4 --out @recover",
            "simulate @stimuli --set fish --task pairs --subjects 2 --out @pairs",
            "simulate @stimuli --set fish --task triads --subjects 2 --out @triads",
            "scale @pairs/pairs.csv @triads/triads.csv --target @pairs/stimuli.csv --out @scale",
            "hmax @stimuli --out @hmax");

    private Rehearsal() {}

    static void main() throws IOException {
        Path scratch = Files.createTempDirectory("roam");
        try {
            var err = new PrintWriter(System.err, true, System.err.charset());
            for (String command : COMMANDS) {
                String[] words = Arrays.stream(command.split(" "))
                        .map(word -> word.startsWith("@")
                                ? scratch.resolve(word.substring(1)).toString()
                                : word)
                        .toArray(String[]::new);
                if (Roam.run(new PrintWriter(Writer.nullWriter()), err, words) != 0) {
                    throw new IllegalStateException("roam " + command + " failed");
                }
            }
            Bridge.rehearse(new ForPackages());
        } finally {
            PathUtils.deleteDirectory(scratch);
        }
    }
}
