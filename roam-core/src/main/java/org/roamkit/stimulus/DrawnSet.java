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

    /**
     * A feature that names no parameter of the kind has no effect on the pictures.
     *
     * @param constants values, other than the standard ones, for parameters that are not features
     * @throws InputException if a value is out of its parameter's range
     */
    public DrawnSet(StimulusSet set, DrawingKind kind, Map<Feature, Double> constants) {
        this.set = set;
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
        viewport = kind.viewport().reaching(reach);
    }

    public StimulusSet set() {
        return set;
    }

    public DrawingKind kind() {
        return kind;
    }

    /** A standalone SVG document, which may also be placed in a page. */
    public String svg(Stimulus stimulus, Style style) {
        return new Svg(style.size(), style.size(), style.paper())
                .draw(marks(stimulus, style.size()), 0, 0, style.ink(), style.lineWidth(), 1)
                .toString();
    }

    /** An antialiased 8-bit grey image. */
    public BufferedImage image(Stimulus stimulus, Style style) {
        var image = new BufferedImage(style.size(), style.size(), BufferedImage.TYPE_BYTE_GRAY);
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
