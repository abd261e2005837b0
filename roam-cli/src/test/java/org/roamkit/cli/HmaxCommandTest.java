package org.roamkit.cli;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import java.awt.Transparency;
import java.awt.color.ColorSpace;
import java.awt.color.ICC_Profile;
import java.awt.image.BufferedImage;
import java.awt.image.ComponentColorModel;
import java.awt.image.DataBuffer;
import java.awt.image.IndexColorModel;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HmaxCommandTest {
    private static final int SIDE = 40;

    @TempDir
    Path images;

    @TempDir
    Path results;

    /** Saves seeded noise, with each grey level stored as the given samples. */
    private Path save(String name, BufferedImage image, int seed, IntFunction<int[]> samples) throws IOException {
        var random = new SplittableRandom(seed);
        for (int i = 0; i < image.getWidth() * image.getHeight(); i++) {
            image.getRaster().setPixel(i % image.getWidth(), i / image.getWidth(), samples.apply(random.nextInt(256)));
        }
        Path file = images.resolve(name);
        Files.createDirectories(file.resolveSibling("."));
        assertThat(ImageIO.write(image, name.substring(name.lastIndexOf('.') + 1), file.toFile()))
                .isTrue();
        return file;
    }

    private Path grey(String name, int side, int seed) throws IOException {
        return save(name, new BufferedImage(side, side, BufferedImage.TYPE_BYTE_GRAY), seed, v -> new int[] {v});
    }

    private static BufferedImage blank(int type) {
        return new BufferedImage(SIDE, SIDE, type);
    }

    private String refusal() {
        String message = Run.refused("hmax", images, "--out", results);
        assertThat(results).isEmptyDirectory();
        return message;
    }

    private List<Map<String, String>> responses(Path out) {
        List<Map<String, String>> rows = Run.rows(out.resolve("c2.csv"));
        rows.forEach(row -> row.remove("stimulus"));
        return rows;
    }

    @Test
    void everyWayOfStoringAPictureGivesTheSameResponses() throws IOException {
        grey("grey.png", SIDE, 1);
        save("deep.png", blank(BufferedImage.TYPE_USHORT_GRAY), 1, v -> new int[] {257 * v});
        save("colour.png", blank(BufferedImage.TYPE_3BYTE_BGR), 1, v -> new int[] {v, v, v});
        save("glass.png", blank(BufferedImage.TYPE_4BYTE_ABGR), 1, v -> new int[] {255, 255, 255, v});
        var greyAlpha = new ComponentColorModel(
                ColorSpace.getInstance(ColorSpace.CS_GRAY),
                true,
                false,
                Transparency.TRANSLUCENT,
                DataBuffer.TYPE_BYTE);
        save(
                "grey-alpha.png",
                new BufferedImage(greyAlpha, greyAlpha.createCompatibleWritableRaster(SIDE, SIDE), false, null),
                1,
                v -> new int[] {v, 255});
        byte[] levels = new byte[256];
        for (int i = 0; i < levels.length; i++) {
            levels[i] = (byte) (i + 100);
        }
        var palette = new IndexColorModel(8, 256, levels, levels, levels);
        save("palette.png", new BufferedImage(SIDE, SIDE, BufferedImage.TYPE_BYTE_INDEXED, palette), 1, v ->
                new int[] {(v + 156) % 256});

        assertThat(Run.ok("hmax", images, "--out", results)).contains("6 images", "0 of the 4 components", "identical");

        assertThat(responses(results).stream().distinct()).hasSize(1);
    }

    private static byte[] inserted(byte[] file, int at, byte[] extra) {
        return ByteBuffer.allocate(file.length + extra.length)
                .put(file, 0, at)
                .put(extra)
                .put(file, at, file.length - at)
                .array();
    }

    @Test
    void aJpegsProfileAndPaddingChangeNothingAndHideNoDamage() throws IOException {
        Path plain = save("plain.jpg", blank(BufferedImage.TYPE_3BYTE_BGR), 1, v -> new int[] {v, v / 2, 255 - v});
        ImageIO.write(
                ImageIO.read(plain.toFile()), "png", images.resolve("same.png").toFile());
        byte[] bytes = Files.readAllBytes(plain);
        int afterJfif = 20;
        byte[] linear = ICC_Profile.getInstance(ColorSpace.CS_LINEAR_RGB).getData();
        byte[] profile = ByteBuffer.allocate(18 + linear.length)
                .putShort((short) 0xffe2)
                .putShort((short) (16 + linear.length))
                .put("ICC_PROFILE\0\1\1".getBytes(US_ASCII))
                .put(linear)
                .array();
        byte[] padded = inserted(bytes, afterJfif, new byte[3]);
        Files.write(images.resolve("profile.jpg"), inserted(bytes, afterJfif, profile));
        Files.write(images.resolve("padded.jpg"), padded);
        Files.write(images.resolve("padded-end.jpg"), inserted(padded, padded.length - 2, new byte[16]));

        Run.ok("hmax", images, "--out", results.resolve("all"));
        assertThat(responses(results.resolve("all")).stream().distinct()).hasSize(1);

        byte[] endedEarly = inserted(padded, padded.length - 200, new byte[] {-1, (byte) 0xd9});
        byte[] leftOver = inserted(padded, padded.length - 2, "what a damaged picture leaves".getBytes(US_ASCII));
        for (byte[] damaged : List.of(endedEarly, leftOver)) {
            Files.write(images.resolve("padded.jpg"), damaged);
            assertThat(Run.refused("hmax", images, "--out", results.resolve("none")))
                    .contains("padded.jpg", "damaged");
        }
    }

    @Test
    void invertServesDarkInkOnWhiteOrOnNothing() throws IOException {
        grey("light.png", SIDE, 1);
        Run.ok("hmax", images, "--out", results.resolve("light"));
        Files.delete(images.resolve("light.png"));
        save("on-white.png", blank(BufferedImage.TYPE_BYTE_GRAY), 1, v -> new int[] {255 - v});
        save("on-nothing.png", blank(BufferedImage.TYPE_4BYTE_ABGR), 1, v -> new int[] {0, 0, 0, v});

        Run.ok("hmax", images, "--invert", "--out", results.resolve("dark"));

        assertThat(responses(results.resolve("dark")))
                .hasSize(2)
                .containsOnly(responses(results.resolve("light")).getFirst());
    }

    @Test
    void subfoldersAreSetsAndThreadsChangeNothing() throws IOException {
        for (int i = 0; i < 60; i++) {
            grey("many/s" + i + ".png", SIDE, i);
        }
        grey("few/a.jpg", 50, 1);
        grey("few/b.jpg", 50, 2);
        Files.writeString(images.resolve("few/._a.jpg"), "left by macOS");
        Files.writeString(images.resolve("notes.txt"), "");

        assertThat(Run.ok("hmax", images, "--out", results.resolve("one"), "--threads", 1))
                .contains("many: 60 images", "\"few\" has 1 of the 4 components", "Left out 1 file");
        Run.ok("hmax", images, "--out", results.resolve("three"), "--threads", 3);

        for (String table : List.of("c2.csv", "space.csv", "variance.csv")) {
            assertThat(results.resolve("one/" + table)).hasSameBinaryContentAs(results.resolve("three/" + table));
        }
    }

    @Test
    void mixedAndTinySizesNeedRescaling() throws IOException {
        grey("a.png", SIDE, 1);
        grey("b.png", 90, 2);
        assertThat(refusal()).contains("b.png is 90 x 90", "a.png is 40 x 40", "--size");
        grey("b.png", 31, 2);
        assertThat(refusal()).contains("b.png: 31 x 31", "32");
        assertThat(Run.ok("hmax", images, "--size", 64, "--out", results)).contains("2 images");
    }

    @Test
    void damagedFilesAreNamed() throws IOException {
        for (String name : List.of("a.png", "a.jpg")) {
            Path file = grey(name, SIDE, 1);
            byte[] whole = Files.readAllBytes(file);
            for (int length : new int[] {0, 20, whole.length / 2, whole.length - 10}) {
                Files.write(file, Arrays.copyOf(whole, length));
                assertThat(refusal()).contains(name);
            }
            Files.delete(file);
        }
        Path file = grey("flipped.png", SIDE, 1);
        byte[] bytes = Files.readAllBytes(file);
        bytes[bytes.length / 2] ^= 1;
        Files.write(file, bytes);
        assertThat(refusal()).contains("flipped.png", "damaged");
    }

    @Test
    void anOversizedImageIsRefusedFromItsHeader() throws IOException {
        Path file = grey("huge.png", SIDE, 1);
        Files.write(
                file,
                ByteBuffer.wrap(Files.readAllBytes(file))
                        .putInt(16, 60_000)
                        .putInt(20, 60_000)
                        .array());
        assertThat(refusal()).contains("huge.png: 60000 x 60000", "4,096");
    }

    @Test
    void twinsAndMissingImagesAreNamed() throws IOException {
        assertThat(refusal()).contains("no PNG or JPEG files");
        grey("a.png", SIDE, 1);
        grey("a.jpg", SIDE, 1);
        assertThat(refusal()).contains("a.png", "a.jpg", "rename one");
        Files.writeString(images.resolve("stimuli.csv"), "stimulus,image\none,a.png\ntwo,b.png\n");
        assertThat(refusal()).contains("stimulus \"two\"", "b.png");
    }
}
