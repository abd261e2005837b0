package org.roamkit.report;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;

/** Small simulated studies for the reports' tests. */
final class Studies {
    static final String SCRIPT = "<script>alert(1)</script>";

    /** Text that means something in HTML, XML, LaTeX, a path or Lets-Plot's formats. */
    static final List<String> HOSTILE = List.of(SCRIPT, "../a&b_%$#{x}", "\\(10^2\\)]]>\u0007", "1.2345 'q'");

    private Studies() {}

    /** Nine stimuli on a diagonal band, whose first feature decides the category. */
    static Path write(Path folder, List<String> subjects, List<String> features, List<String> categories)
            throws IOException {
        var random = new Random(1);
        var stimuli = new StringBuilder("stimulus,category," + String.join(",", features) + "\n");
        var responses = new StringBuilder("subject,block,stimulus,response,count\n");
        for (int i = 0; i < 9; i++) {
            int own = i * categories.size() / 9;
            stimuli.append("s" + i + "," + categories.get(own) + "," + i);
            features.stream().skip(1).forEach(_ -> stimuli.append("," + random.nextInt(100)));
            stimuli.append("\n");
            for (String subject : subjects) {
                for (int row = 0; row < 2 * categories.size(); row++) {
                    int count = row / 2 == own ? 4 + random.nextInt(4) : 1 + random.nextInt(2);
                    responses.append(
                            subject + "," + row % 2 + ",s" + i + "," + categories.get(row / 2) + "," + count + "\n");
                }
            }
        }
        Files.createDirectories(folder);
        Files.writeString(folder.resolve("stimuli.csv"), stimuli);
        Files.writeString(folder.resolve("responses.csv"), responses);
        return folder;
    }

    static Path hostile(Path folder) throws IOException {
        return write(folder, HOSTILE, List.of("<b>x</b>", "y&z", "w"), List.of("<i>", "B&"));
    }
}
