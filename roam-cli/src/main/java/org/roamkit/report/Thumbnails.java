package org.roamkit.report;

import static org.roamkit.report.Words.when;

import java.awt.Color;
import java.awt.Image;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URLConnection;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import javax.imageio.ImageIO;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import org.roamkit.InputException;
import org.roamkit.Prose;
import org.roamkit.io.ImageFile;
import org.roamkit.study.Stimulus;
import org.roamkit.study.StimulusSet;

/** Small pictures of the stimuli, held inside the page. */
final class Thumbnails {
    private static final int MOST = 48;
    private static final int MOST_SETS = 12;

    /** Twice what the page shows, for sharp screens and print. */
    private static final int SIDE = 144;

    /** A file this small goes in as it is, which spares loading the image libraries. */
    private static final int SMALL_FILE = 16_000;

    private Thumbnails() {}

    static List<Block> of(List<StimulusSet> sets) {
        List<StimulusSet> pictured = sets.stream()
                .filter(set ->
                        set.stimuli().stream().anyMatch(each -> !each.image().isEmpty()))
                .toList();
        List<StimulusSet> shown = Charts.sample(pictured, MOST_SETS);
        List<Block> blocks = new ArrayList<>();
        for (StimulusSet set : shown) {
            blocks.add(pictures(set, Math.max(MOST / 4, MOST / shown.size())));
        }
        if (shown.size() < pictured.size()) {
            blocks.add(new Block.Paragraph("These are " + shown.size() + " of the " + pictured.size() + " sets."));
        }
        return blocks;
    }

    /** Training exemplars come first, by category. */
    private static Block pictures(StimulusSet set, int most) {
        List<Stimulus> all = set.stimuli().stream()
                .filter(each -> !each.image().isEmpty())
                .sorted(Comparator.comparing((Stimulus each) -> !each.isTrained())
                        .thenComparing(each -> each.categories().toString()))
                .toList();
        List<Stimulus> trained = all.stream().filter(Stimulus::isTrained).toList();
        List<Stimulus> chosen = new ArrayList<>(Charts.sample(trained, most));
        chosen.addAll(Charts.sample(all.subList(trained.size(), all.size()), most - chosen.size()));
        List<Block.Picture> pictures = chosen.parallelStream()
                .flatMap(each -> dataUri(each.image()).map(uri -> new Block.Picture(label(each), uri)).stream())
                .toList();
        return new Block.Pictures(
                pictures,
                (chosen.size() < all.size() ? chosen.size() + " of the " + Prose.whole(all.size()) : "The") + " stimuli"
                        + when(!set.name().isEmpty(), " of set " + set.name())
                        + ", with the category of each training exemplar."
                        + when(
                                pictures.size() < chosen.size(),
                                " Left out, since their files are missing or are no PNG or JPEG images: "
                                        + (chosen.size() - pictures.size()) + "."));
    }

    private static String label(Stimulus stimulus) {
        return Labels.shorten(stimulus.id(), 22)
                + when(stimulus.isTrained(), ": " + Labels.shorten(String.join(", ", stimulus.categories()), 22));
    }

    /** Only images are taken in: a table could name any file, and the page is made to be sent on. */
    static Optional<String> dataUri(String image) {
        try {
            Path file = Path.of(image);
            if (!Files.isRegularFile(file)) {
                return Optional.empty();
            }
            byte[] bytes = Files.size(file) <= SMALL_FILE ? Files.readAllBytes(file) : shrink(ImageFile.read(file, 1));
            return Optional.ofNullable(URLConnection.guessContentTypeFromStream(new ByteArrayInputStream(bytes)))
                    .filter(List.of("image/png", "image/jpeg")::contains)
                    .map(type -> Download.uriOf(type, bytes));
        } catch (IOException | InputException | InvalidPathException _) {
            return Optional.empty();
        }
    }

    private static byte[] shrink(BufferedImage image) throws IOException {
        double scale = Math.min(1, (double) SIDE / Math.max(image.getWidth(), image.getHeight()));
        int width = Math.max(1, (int) (scale * image.getWidth()));
        int height = Math.max(1, (int) (scale * image.getHeight()));
        var small = new BufferedImage(width, height, BufferedImage.TYPE_INT_RGB);
        small.createGraphics()
                .drawImage(image.getScaledInstance(width, height, Image.SCALE_AREA_AVERAGING), 0, 0, Color.WHITE, null);
        var bytes = new ByteArrayOutputStream();
        try (var stream = new MemoryCacheImageOutputStream(bytes)) {
            ImageIO.write(small, "jpeg", stream);
        }
        return bytes.toByteArray();
    }
}
