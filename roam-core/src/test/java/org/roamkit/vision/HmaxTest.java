package org.roamkit.vision;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.roamkit.PublishedData;
import org.roamkit.io.ImageFile;
import org.roamkit.numeric.Vectors;
import org.roamkit.table.ReadOptions;
import org.roamkit.table.Table;

class HmaxTest {
    private final SplittableRandom random = new SplittableRandom(1);

    /** Speckles in some columns, and black elsewhere. */
    private GreyImage speckles(int width, int height, int from, int to, double density, int brightest) {
        byte[] samples = new byte[width * height];
        for (int i = 0; i < samples.length; i++) {
            if (i % width >= from && i % width < to && random.nextDouble() < density) {
                samples[i] = (byte) random.nextInt(Math.max(1, brightest - 200), brightest + 1);
            }
        }
        return new GreyImage(width, height, samples);
    }

    @ParameterizedTest
    @EnumSource
    void matchesTheReferenceVectors(Hmax preset) {
        Path folder = PublishedData.path("hmax");
        int images = 0;
        try (Table table = Table.open(folder.resolve("c2-" + preset + ".csv"), ReadOptions.DETECT)) {
            for (; table.next(); images++) {
                var image = GreyImage.of(ImageFile.read(folder.resolve(table.text(0) + ".png"), 1), false);
                double[] expected = IntStream.rangeClosed(1, preset.units())
                        .mapToDouble(table::number)
                        .toArray();
                assertThat(preset.c2(image)).containsExactly(expected, within(1e-6));
            }
        }
        assertThat(images).isEqualTo(6);
    }

    @ParameterizedTest
    @CsvSource({
        "32, 32, 0, 32, 1, 255",
        "33, 47, 0, 1, 0.5, 255",
        "67, 35, 66, 67, 0.5, 255",
        "75, 41, 30, 41, 0.1, 255",
        "49, 61, 0, 49, 0.002, 1"
    })
    void matchesTheFormulasAtAwkwardSizes(int width, int height, int from, int to, double density, int brightest) {
        GreyImage image = speckles(width, height, from, to, density, brightest);
        assertThat(Hmax.PETERS.c2(image)).containsExactly(PlainHmax.c2(image, 6, 0, 90), within(1e-6));
        assertThat(Hmax.STANDARD.c2(image)).containsExactly(PlainHmax.c2(image, 1, 0, 45, 90, 135), within(1e-6));
    }

    @ParameterizedTest
    @EnumSource
    void anImagesResponsesDoNotDependOnItsCompany(Hmax preset) {
        List<GreyImage> images = IntStream.range(0, 19)
                .mapToObj(i -> speckles(90, 37, 4 * i, 4 * i + 9, 0.2, 255))
                .toList();
        assertThat(preset.c2(images))
                .containsExactlyElementsOf(images.stream().map(preset::c2).toList());
    }

    /** One after another, so that what an image leaves in the working arrays would show in the next. */
    @ParameterizedTest
    @CsvSource({"PETERS, 33, 47", "STANDARD, 67, 35"})
    void vectorsGiveTheSameBits(Hmax preset, int width, int height) {
        Vectors.expect(Long.MAX_VALUE / 4);
        assumeTrue(Vectors.areOn() && Rows.FUSED, "this Java has no wide vectors, or does not export their loader");
        List<GreyImage> images = List.of(
                speckles(width, height, 0, width, 1, 255),
                speckles(width, height, width - 1, width, 0.5, 255),
                speckles(width, height, 0, 0, 0, 255),
                speckles(width, height, 3, 9, 0.1, 1));
        assertThat(preset.inStrips(images)).containsExactlyElementsOf(preset.inBatches(images));
    }

    @Tag("slow")
    @ParameterizedTest
    @EnumSource
    void vectorsGiveTheSameBitsOnceCompiled(Hmax preset) {
        for (int round = 0; round < 150; round++) {
            vectorsGiveTheSameBits(preset, random.nextInt(32, 140), random.nextInt(32, 140));
        }
    }

    @Test
    void blackGivesTheLeastResponse() {
        double[] c2 = Hmax.PETERS.c2(new GreyImage(32, 32, new byte[32 * 32]));
        assertThat(Arrays.stream(c2).distinct().toArray()).containsExactly(new double[] {Math.exp(-2)}, within(1e-8));
    }

    @Test
    void sumsMayOverflowOnALargeBrightImage() {
        byte[] white = new byte[400 * 400];
        Arrays.fill(white, (byte) 255);
        byte[] dim = new byte[white.length];
        Arrays.fill(dim, (byte) 1);
        assertThat(Hmax.PETERS.c2(new GreyImage(400, 400, white)))
                .containsExactly(Hmax.PETERS.c2(new GreyImage(400, 400, dim)), within(1e-6));
    }
}
