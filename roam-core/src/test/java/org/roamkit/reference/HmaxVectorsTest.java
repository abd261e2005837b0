package org.roamkit.reference;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.roamkit.vision.GreyImage;
import org.roamkit.vision.Hmax;

/** Both presets against HMAX written plainly in NumPy and SciPy, on made-up images. */
class HmaxVectorsTest {
    private static GreyImage image(String name) {
        List<String> rows = References.lines("hmax/" + name + ".txt");
        var samples = new ByteArrayOutputStream();
        rows.stream()
                .flatMap(row -> Arrays.stream(row.strip().split(" +")))
                .mapToInt(Integer::parseInt)
                .forEach(samples::write);
        return new GreyImage(samples.size() / rows.size(), rows.size(), samples.toByteArray());
    }

    @ParameterizedTest
    @CsvSource({"PETERS, drawing, 0", "PETERS, noise, 1", "STANDARD, drawing, 0", "STANDARD, noise, 1"})
    void matchesThePlainImplementation(Hmax preset, String image, int column) {
        double[] expected = References.rows("hmax/c2-" + preset + ".csv").stream()
                .mapToDouble(row -> Double.parseDouble(row[column]))
                .toArray();
        assertThat(preset.c2(image(image))).containsExactly(expected, within(1e-6));
    }
}
