package org.roamkit.stimulus;

import java.awt.geom.AffineTransform;
import java.awt.geom.Path2D;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** A face with hair, brows and pupils. The study varied four of its 28 parameters. */
final class CartoonFace {
    private static final Feature EH = new Feature("EH", 0.4, -5, 5, "eye height");
    private static final Feature ES = new Feature("ES", 2.2, 0, 10, "eye separation");
    private static final Feature NL = new Feature("NL", 0.9, 0, 5, "nose length");
    private static final Feature MH = new Feature("MH", -1.9, -5, 5, "mouth height");
    private static final Feature HEAD_WIDTH = new Feature("head_half_width", 2.6, 0.5, 8, "from midline to cheek");
    private static final Feature TOP_FACTOR = new Feature("top_factor", 1.2, 0, 3, "fullness of the skull");
    private static final Feature BOTTOM_FACTOR = new Feature("bottom_factor", 0.9, 0, 3, "fullness of the jaw");
    private static final Feature TOP = new Feature("head_top", 3.7, 0.5, 8, "height of the crown");
    private static final Feature BOTTOM = new Feature("head_bottom", -3, -8, -0.5, "height of the chin");
    private static final Feature HAIR_WIDTH = new Feature("hair_width", 0.12, 0, 1, "as a share of the head");
    private static final Feature HAIR_STYLE = new Feature("hair_style", 0, 0, 1, "filled below 0.5, else outlined");
    private static final Feature EYE_SIZE = new Feature("eye_size", 0.8, 0, 4, "from lid to lid");
    private static final Feature EYE_ASPECT = new Feature("eye_aspect", 1.6, 0, 5, "an eye's width over its size");
    private static final Feature PUPIL_X = new Feature("pupil_x", 0, -2, 2, "gaze to the right");
    private static final Feature PUPIL_Y = new Feature("pupil_y", 0, -2, 2, "gaze upward");
    private static final Feature PUPIL_SIZE = new Feature("pupil_size", 0.52, 0, 1, "as a share of eye_size");
    private static final Feature DILATION = new Feature("pupil_dilation", 0.5, 0, 1, "inner over outer radius");
    private static final Feature BROW_X = new Feature("brow_x", 0, -3, 3, "outward from the eye");
    private static final Feature BROW_Y = new Feature("brow_y", 0.65, -3, 3, "above the eye");
    private static final Feature BROW_CURVATURE = new Feature("brow_curvature", 0.5, -3, 3, "positive is arched");
    private static final Feature BROW_ANGLE = new Feature("brow_angle", -5, -90, 90, "degrees the outer end rises");
    private static final Feature BROW_THICKNESS = new Feature("brow_thickness", 2.5, 0.1, 10, "in line widths");
    private static final Feature NOSE_X = new Feature("nose_x", 0, -5, 5, "right of the midline");
    private static final Feature NOSE_Y = new Feature("nose_y", -0.8, -5, 5, "height of the nose's middle");
    private static final Feature NOSE_WIDTH = new Feature("nose_width", 1.3, 0, 5, "across the nostrils");
    private static final Feature MOUTH_X = new Feature("mouth_x", 0, -5, 5, "right of the midline");
    private static final Feature MOUTH_WIDTH = new Feature("mouth_width", 2.2, 0, 10, "from corner to corner");
    private static final Feature SMILE = new Feature("mouth_curvature", 0.4, -3, 3, "positive is a smile");

    static final List<Feature> PARAMETERS = List.of(
            EH,
            ES,
            NL,
            MH,
            HEAD_WIDTH,
            TOP_FACTOR,
            BOTTOM_FACTOR,
            TOP,
            BOTTOM,
            HAIR_WIDTH,
            HAIR_STYLE,
            EYE_SIZE,
            EYE_ASPECT,
            PUPIL_X,
            PUPIL_Y,
            PUPIL_SIZE,
            DILATION,
            BROW_X,
            BROW_Y,
            BROW_CURVATURE,
            BROW_ANGLE,
            BROW_THICKNESS,
            NOSE_X,
            NOSE_Y,
            NOSE_WIDTH,
            MOUTH_X,
            MOUTH_WIDTH,
            SMILE);

    static final Viewport FRAME = new Viewport(0, 0.5, 8);

    /** A Bezier whose two control points are level reaches three quarters of the way to them. */
    private static final double OVERSHOOT = 4.0 / 3;

    private final ToDoubleFunction<Feature> values;

    private CartoonFace(ToDoubleFunction<Feature> values) {
        this.values = values;
    }

    static List<Mark> draw(ToDoubleFunction<Feature> values) {
        var face = new CartoonFace(values);
        List<Mark> marks = new ArrayList<>(List.of(face.head(), face.hair(), face.nose(), face.mouth()));
        for (int side : new int[] {-1, 1}) {
            marks.addAll(List.of(face.eye(side), face.pupil(side), face.brow(side)));
        }
        return marks;
    }

    private double get(Feature parameter) {
        return values.applyAsDouble(parameter);
    }

    private Mark head() {
        return Mark.line(lens(get(HEAD_WIDTH), get(TOP_FACTOR), get(TOP), get(BOTTOM_FACTOR), get(BOTTOM)));
    }

    private Mark hair() {
        double scale = 1 + get(HAIR_WIDTH);
        Path2D band = arch(get(HEAD_WIDTH), get(TOP_FACTOR), get(TOP));
        band.append(arch(-scale * get(HEAD_WIDTH), get(TOP_FACTOR), scale * get(TOP)), true);
        band.closePath();
        return get(HAIR_STYLE) < 0.5 ? Mark.area(band) : Mark.line(band);
    }

    private Mark eye(int side) {
        double half = get(EYE_SIZE) / 2;
        return Mark.line(lens(half * get(EYE_ASPECT), 0.45, half, 0.45, -half)).transformed(atEye(side));
    }

    private Mark pupil(int side) {
        double x = side * get(ES) / 2 + get(PUPIL_X);
        double y = get(EH) + get(PUPIL_Y);
        double outer = get(PUPIL_SIZE) * get(EYE_SIZE);
        double inner = get(DILATION) * outer;
        return Mark.area(Mark.ellipse(x, y, outer, outer), Mark.ellipse(x, y, inner, inner));
    }

    private Mark brow(int side) {
        AffineTransform place = atEye(side);
        place.translate(get(BROW_X), get(BROW_Y));
        place.rotate(Math.toRadians(get(BROW_ANGLE)));
        double half = get(EYE_SIZE) / 2;
        Path2D arc = arch(half * get(EYE_ASPECT), 0.45, half * get(BROW_CURVATURE));
        return new Mark(arc, get(BROW_THICKNESS)).transformed(place);
    }

    /** From the right eye's own coordinates to the face's; the left eye is its mirror image. */
    private AffineTransform atEye(int side) {
        return new AffineTransform(side, 0, 0, 1, side * get(ES) / 2, get(EH));
    }

    /** Down one wing, under its nostril to the tip, and up the other side, in a box from -1 to 1. */
    private Mark nose() {
        Path2D contour = Mark.curve(
                -.55, 1, -.6, .5, -1, .1, -1, -.3, -1, -.8, -.65, -.7, -.4, -.65, -.2, -.8, -.2, -1, 0, -1, .2, -1, .2,
                -.8, .4, -.65, .65, -.7, 1, -.8, 1, -.3, 1, .1, .6, .5, .55, 1);
        return Mark.line(contour)
                .transformed(new AffineTransform(get(NOSE_WIDTH) / 2, 0, 0, get(NL) / 2, get(NOSE_X), get(NOSE_Y)));
    }

    /** The corners rise as far above MH as the middle sinks below it, so that a smile leaves the mouth in place. */
    private Mark mouth() {
        return Mark.line(arch(get(MOUTH_WIDTH) / 2, 0.4, -get(SMILE)))
                .transformed(AffineTransform.getTranslateInstance(get(MOUTH_X), get(MH) + get(SMILE) / 2));
    }

    private static Path2D lens(double halfWidth, double topFactor, double top, double bottomFactor, double bottom) {
        Path2D lens = arch(halfWidth, topFactor, top);
        lens.append(arch(-halfWidth, bottomFactor, bottom), true);
        lens.closePath();
        return lens;
    }

    /** From (-halfWidth, 0) to (halfWidth, 0), through (0, height). */
    private static Path2D arch(double halfWidth, double factor, double height) {
        double x = factor * halfWidth;
        double y = OVERSHOOT * height;
        return Mark.curve(-halfWidth, 0, -x, y, x, y, halfWidth, 0);
    }
}
