package org.roamkit.stimulus;

import static org.roamkit.Prose.quote;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.image.BufferedImage;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.roamkit.InputException;
import org.roamkit.Prose;
import org.roamkit.study.Stimulus;
import org.roamkit.study.StimulusSet;

/** A stimulus set whose features are parameters of a drawing. All its pictures have one scale. */
public final class DrawnSet {
    private final StimulusSet set;
    private final DrawingKind kind;
    private final Map<Feature, Double> constants;
    private final Map<Feature, Integer> columns = new HashMap<>();
    private final Viewport viewport;
    private final Optional<Distributions> distributions;

    /**
     * A feature that names no parameter of the kind has no effect on the pictures.
     *
     * @param constants values, other than the standard ones, for parameters that are not features
     * @throws InputException if a value is out of its parameter's range
     */
    public DrawnSet(StimulusSet set, DrawingKind kind, Map<Feature, Double> constants) {
        this(set, Optional.empty(), kind, constants);
    }

    private DrawnSet(
            StimulusSet set, Optional<Distributions> distributions, DrawingKind kind, Map<Feature, Double> constants) {
        this.set = set;
        this.distributions = distributions;
        this.kind = kind;
        this.constants = Map.copyOf(constants);
        for (String feature : set.features()) {
            kind.parameter(feature)
                    .ifPresent(found -> columns.put(found, set.features().indexOf(feature)));
        }
        double reach = 0;
        for (Stimulus stimulus : set.stimuli()) {
            kind.parameters().forEach(parameter -> checkRange(stimulus, parameter));
            reach = Math.max(reach, kind.viewport().reach(geometry(stimulus)));
        }
        viewport = kind.viewport()
                .reaching(Math.max(reach, distributions.map(this::reachOfDraws).orElse(0.0)));
    }

    /** Categories that are distributions. A sample of so many stimuli stands for them as the {@link #set}. */
    public static DrawnSet of(
            String name, Distributions distributions, int sample, DrawingKind kind, Map<Feature, Double> constants) {
        return new DrawnSet(distributions.sample(name, sample), Optional.of(distributions), kind, constants);
    }

    /** The scale must suit stimuli that are yet to be drawn, so each feature is tried at its extremes. */
    private double reachOfDraws(Distributions source) {
        double reach = 0;
        for (Stimulus stimulus : source.sample("", Distributions.SAMPLE).stimuli()) {
            for (int j = 0; j < source.features().size(); j++) {
                for (double extreme : source.extremes(j)) {
                    double[] point = stimulus.features().clone();
                    point[j] = extreme;
                    reach = Math.max(reach, kind.viewport().reach(geometry(stimulus.at(point))));
                }
            }
        }
        return reach;
    }

    /** Where new stimuli come from, if the categories are not just lists. */
    public Optional<Distributions> distributions() {
        return distributions;
    }

    public StimulusSet set() {
        return set;
    }

    public DrawingKind kind() {
        return kind;
    }

    /** A standalone SVG document, which may also be placed in a page. */
    public String svg(Stimulus stimulus, Style style) {
        var svg = new Svg(style.size(), style.size(), kind.isOnGrey() ? Gabor.GREY : style.paper());
        draw(svg, stimulus, 0, 0, style);
        return svg.toString();
    }

    /** Draws a stimulus with its top left corner here. */
    void draw(Svg svg, Stimulus stimulus, int x, int y, Style style) {
        if (kind == DrawingKind.GABOR) {
            gabor(stimulus).draw(svg, x, y, style.size());
        } else {
            svg.draw(marks(stimulus, style.size()), x, y, style.ink(), style.lineWidth(), 1);
        }
    }

    private Gabor gabor(Stimulus stimulus) {
        return Gabor.of(parameter -> value(stimulus, parameter));
    }

    /** An antialiased 8-bit grey image. */
    public BufferedImage image(Stimulus stimulus, Style style) {
        var image = new BufferedImage(style.size(), style.size(), BufferedImage.TYPE_BYTE_GRAY);
        if (kind == DrawingKind.GABOR) {
            gabor(stimulus).paint(image.getRaster());
            return image;
        }
        Graphics2D pen = image.createGraphics();
        pen.setColor(style.onWhite() ? Color.WHITE : Color.BLACK);
        pen.fillRect(0, 0, style.size(), style.size());
        pen.setColor(style.onWhite() ? Color.BLACK : Color.WHITE);
        pen.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
        // Otherwise lines snap to whole pixels, and small differences between stimuli vanish.
        pen.setRenderingHint(RenderingHints.KEY_STROKE_CONTROL, RenderingHints.VALUE_STROKE_PURE);
        for (Mark mark : marks(stimulus, style.size())) {
            if (mark.isArea()) {
                pen.fill(mark.shape());
            } else {
                float width = (float) (mark.weight() * style.lineWidth());
                pen.setStroke(new BasicStroke(width, BasicStroke.CAP_ROUND, BasicStroke.JOIN_ROUND));
                pen.draw(mark.shape());
            }
        }
        pen.dispose();
        return image;
    }

    List<Mark> marks(Stimulus stimulus, int size) {
        return viewport.toPixels(geometry(stimulus), size);
    }

    private List<Mark> geometry(Stimulus stimulus) {
        return kind.draw(parameter -> value(stimulus, parameter));
    }

    private double value(Stimulus stimulus, Feature parameter) {
        Integer column = columns.get(parameter);
        return column != null ? stimulus.features()[column] : constants.getOrDefault(parameter, parameter.standard());
    }

    private void checkRange(Stimulus stimulus, Feature parameter) {
        double value = value(stimulus, parameter);
        if (!parameter.allows(value)) {

            throw new InputException(
                    "stimulus " + quote(stimulus.id()) + Prose.inSet(set.name()) + ": " + parameter.refusal(value));
        }
    }
}
