import java.lang.management.ManagementFactory;
import org.roamkit.io.ImageFile;
import org.roamkit.vision.GreyImage;
import org.roamkit.vision.Hmax;

/** Prints the warm CPU milliseconds an image, reading left out. Usage: HmaxKernel.java PRESET FOLDER */
void main(String[] args) throws IOException {
    Hmax preset = Hmax.valueOf(args[0].toUpperCase(Locale.ROOT));
    List<GreyImage> images;
    try (Stream<Path> files = Files.list(Path.of(args[1]))) {
        images = files.sorted()
                .map(file -> GreyImage.of(ImageFile.read(file, Hmax.SMALLEST_SIDE), false))
                .toList();
    }
    preset.foresee(100_000, images.getFirst()); // As in a job that is large enough to repay vectors.
    for (int warmUp = 0; warmUp < 3; warmUp++) {
        preset.c2(images);
    }
    long began = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
    int count = preset.c2(images).size();
    long spent = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - began;
    IO.println(String.format(Locale.ROOT, "%.3f", spent / 1e6 / count));
}
