package org.roamkit.cli;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import org.roamkit.Message;
import org.roamkit.Wording;
import org.roamkit.bridge.Caller;
import org.roamkit.bridge.ProgressBar;
import org.roamkit.io.OutputFolder;
import org.roamkit.workflow.Progress;

/** The caller who types commands, and to whom a setting is a flag, as in {@code --where phase=test}. */
final class Terminal implements Caller {
    private static final String CLEAR_LINE = "\r\033[K";

    @Override
    public Wording wording() {
        return mention -> {
            String flag = "--" + mention.setting().label().replace('_', '-');
            String key = mention.key().isEmpty() ? "" : mention.key() + "=";
            return mention.values().isEmpty() ? flag : flag + " " + key + String.join(",", mention.values());
        };
    }

    @Override
    public Progress progress(PrintWriter err) {
        // Java cannot tell whether standard error is a terminal, so the launcher says.
        boolean isShown = Boolean.getBoolean("roam.terminal");
        return new ProgressBar(
                line -> err.append(isShown ? CLEAR_LINE + line : "").flush(),
                sentence -> err.format("%s%n", sentence).flush());
    }

    @Override
    public OutputFolder open(Path folder, List<String> words) {
        return new OutputFolder(folder, words, wording());
    }

    @Override
    public void note(List<Message> notes, PrintWriter out) {
        wording().sentences(notes).forEach(out::println);
    }
}
