package org.roamkit.workflow;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.roamkit.InputException;
import org.roamkit.Message;
import org.roamkit.Prose;
import org.roamkit.Setting;
import org.roamkit.io.ImageFile;
import org.roamkit.io.ImageSets;
import org.roamkit.io.OutputFolder;
import org.roamkit.numeric.Seed;
import org.roamkit.results.HmaxTables;
import org.roamkit.results.Provenance;
import org.roamkit.stimulus.DrawnSet;
import org.roamkit.stimulus.Style;
import org.roamkit.study.Stimulus;
import org.roamkit.study.StimulusSet;
import org.roamkit.table.TableSink;
import org.roamkit.table.TableWriter;
import org.roamkit.vision.GreyImage;
import org.roamkit.vision.Hmax;
import org.roamkit.vision.ImageSpace;

/**
 * Runs images through HMAX, and makes a space of each set's principal components. Only a few images are in memory at once.
 *
 * @param dims how many components to keep
 * @param invert whether the files are dark drawings on white
 * @param size the side of the square to which files are rescaled, if they are
 */
public record ImagesToSpace(Hmax preset, int dims, boolean invert, OptionalInt size, Seed seed) {
    /** The paper's procedure. */
    public static final ImagesToSpace PAPER =
            new ImagesToSpace(Hmax.PETERS, 4, false, OptionalInt.empty(), Seed.DEFAULT);

    /** A space for each set, and sentences on what the user should know. */
    public record Spaces(List<ImageSpace> spaces, List<Message> notes) {}

    public ImagesToSpace {
        if (dims < 1 || dims > preset.units()) {
            throw new InputException(
                    Message.of(Setting.DIMS, " must be from 1 to " + preset.units() + ", not " + dims));
        }
        if (size.isPresent() && (size.getAsInt() < Hmax.SMALLEST_SIDE || size.getAsInt() > ImageFile.LARGEST_SIDE)) {
            throw new InputException(
                    Message.of(Setting.SIZE, " must be from 32 to 4,096 pixels, not " + size.getAsInt()));
        }
    }

    /** The space of a set's standard pictures, with no files read or written. */
    public ImageSpace run(DrawnSet drawn, Threads threads) {
        return space(
                drawn.set(),
                Style.STANDARD.size(),
                each -> GreyImage.of(drawn.image(each, Style.STANDARD), false),
                threads,
                (_, _) -> {});
    }

    /** Writes and commits the folder. */
    public Spaces run(ImageSets images, Threads threads, OutputFolder folder) {
        folder.reserve("hmax", HmaxTables.FILES, images.inputs());
        Spaces result = write(images, threads, folder);
        Map<String, Object> settings = Map.of(
                "preset",
                preset,
                "dims",
                dims,
                "invert",
                invert,
                "size",
                size.isPresent() ? size.getAsInt() : "as stored");
        folder.commit(new Provenance("hmax", seed, settings, images.inputs()));
        return result;
    }

    /** Writes the tables alone, to anywhere. */
    public Spaces write(ImageSets images, Threads threads, TableSink sink) {
        List<ImageSpace> spaces = new ArrayList<>();
        Set<Message> notes = new LinkedHashSet<>(images.notes());
        try (TableWriter c2 = sink.table(HmaxTables.c2(preset))) {
            for (StimulusSet set : images.sets()) {
                Stimulus first = set.stimuli().getFirst();
                GreyImage sample = read(first);
                preset.foresee(set.size(), sample);
                if (!invert && sample.isOnWhite()) {
                    notes.add(Message.of(
                            "HMAX expects light lines on black, but some images have a white background",
                            Message.hint(Setting.INVERT, " swaps them"),
                            "."));
                }
                ImageSpace space = space(
                        set,
                        sample.width(),
                        each -> readLike(each, first, sample),
                        threads,
                        (stimulus, responses) -> c2.row(set.name(), stimulus.id(), responses));
                shortfall(space).map(Message::of).ifPresent(notes::add);
                spaces.add(space);
            }
        }
        HmaxTables.write(sink, spaces);
        return new Spaces(List.copyOf(spaces), List.copyOf(notes));
    }

    private ImageSpace space(
            StimulusSet set,
            int width,
            Function<Stimulus, GreyImage> image,
            Threads threads,
            BiConsumer<Stimulus, double[]> listener) {
        int batch = Hmax.batchSize(width);
        List<double[]> c2 = new ArrayList<>();
        threads.run(
                ("HMAX " + set.name()).strip(),
                Math.ceilDiv(set.size(), batch),
                part -> preset.c2(set.stimuli().subList(part * batch, Math.min(set.size(), (part + 1) * batch)).stream()
                        .map(image)
                        .toList()),
                some -> some.forEach(responses -> {
                    listener.accept(set.stimuli().get(c2.size()), responses);
                    c2.add(responses);
                }));
        return ImageSpace.of(set, c2.toArray(double[][]::new), dims, seed);
    }

    private GreyImage read(Stimulus stimulus) {
        int smallest = size.isPresent() ? 1 : Hmax.SMALLEST_SIDE;
        GreyImage image = GreyImage.of(ImageFile.read(Path.of(stimulus.image()), smallest), invert);
        return size.isPresent() ? image.fittedTo(size.getAsInt()) : image;
    }

    private GreyImage readLike(Stimulus stimulus, Stimulus first, GreyImage sample) {
        GreyImage image = read(stimulus);
        if (image.width() != sample.width() || image.height() != sample.height()) {
            throw new InputException(Message.of(
                    stimulus.image() + " is " + image.width() + " x " + image.height() + " pixels, but "
                            + first.image() + " is " + sample.width() + " x " + sample.height()
                            + "; the images of a set must be of one size, so rescale them with ",
                    Setting.SIZE.to("128")));
        }
        return image;
    }

    private Optional<String> shortfall(ImageSpace space) {
        int kept = space.components().kept();
        int count = space.set().size();
        if (kept == dims) {
            return Optional.empty();
        }
        String why = count == 1
                ? "there is only one image"
                : kept == 0
                        ? "the images are identical, as HMAX sees them"
                        : count <= kept + 1 ? "there are only " + count + " images" : "too few of the images differ";
        String where = space.set().name().isEmpty()
                ? "The space"
                : "Set " + Prose.quote(space.set().name());
        return Optional.of(where + " has " + kept + " of the " + dims + " components asked for, since " + why + ".");
    }
}
