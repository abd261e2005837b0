package org.roamkit.lab;

import java.awt.Color;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.roamkit.io.ImageFile;

/**
 * A stimulus as the browser receives it.
 *
 * @param hiddenOn the backgrounds on which it could hardly be seen, as a black drawing in a transparent file cannot on black
 */
record Picture(String mediaType, byte[] bytes, Set<Background> hiddenOn) {
    private static final byte PNG_FIRST_BYTE = (byte) 0x89;

    /** Of 255, in any of red, green and blue. */
    private static final int VISIBLE_DIFFERENCE = 56;

    /** A picture is hidden if less than this share of what is drawn in it stands out. */
    private static final double VISIBLE_SHARE = 0.1;

    static Picture ofSvg(String svg) {
        return new Picture("image/svg+xml", svg.getBytes(StandardCharsets.UTF_8), Set.of());
    }

    /** It is decoded once here, so that the experimenter hears of a damaged file, and no participant is shown half of one. */
    static Picture read(Path file) {
        BufferedImage image = ImageFile.read(file, 1);
        Set<Background> hiddenOn = Stream.of(Background.values())
                .filter(each -> image.getColorModel().hasAlpha() && isHidden(image, each))
                .collect(Collectors.toSet());
        try {
            byte[] bytes = Files.readAllBytes(file);
            return new Picture(bytes[0] == PNG_FIRST_BYTE ? "image/png" : "image/jpeg", bytes, hiddenOn);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static boolean isHidden(BufferedImage image, Background background) {
        int step = Math.ceilDiv(Math.max(image.getWidth(), image.getHeight()), 512);
        boolean showsBackground = false;
        double drawn = 0;
        double visible = 0;
        for (int y = 0; y < image.getHeight(); y += step) {
            for (int x = 0; x < image.getWidth(); x += step) {
                var pixel = new Color(image.getRGB(x, y), true);
                int lightest = Math.max(pixel.getRed(), Math.max(pixel.getGreen(), pixel.getBlue()));
                int darkest = Math.min(pixel.getRed(), Math.min(pixel.getGreen(), pixel.getBlue()));
                int difference = Math.max(lightest - background.level(), background.level() - darkest);
                showsBackground |= pixel.getAlpha() < 255;
                drawn += pixel.getAlpha();
                visible += difference >= VISIBLE_DIFFERENCE ? pixel.getAlpha() : 0;
            }
        }
        return showsBackground && visible < VISIBLE_SHARE * drawn;
    }
}
