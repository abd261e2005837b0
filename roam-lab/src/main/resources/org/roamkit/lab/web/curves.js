// Learning curves on the experimenter's page. A record of training has a digit for each trial: 1 if it was right.
const WINDOW = 20;
/** A share of fewer trials than this says nothing. */
const FIRST_DRAWN = 5;
const MOST_POINTS = 300;
/** About the width of a letter in an id, which ends where its curve does. */
const LETTER_PX = 9;
const COLOURS = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#b07800", "#56b4e9", "#000000"];

const share = (digits) => digits.replaceAll("0", "").length / digits.length;
export const percent = (fraction) => `${Math.floor(100 * fraction + 1e-9)}%`;
const colourOf = ({ session }) => COLOURS[(session - 1) % COLOURS.length];
const recentShare = (training, trial) => share(training.slice(Math.max(0, trial - WINDOW), trial));

export function shape(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  Object.entries(attributes).forEach(([name, value]) => node.setAttribute(name, value));
  node.append(...children);
  return node;
}

function line(learner, x, y) {
  const { training } = learner;
  const points = [];
  for (let trial = training.length; trial >= FIRST_DRAWN; trial -= Math.ceil(training.length / MOST_POINTS)) {
    points.push(`${x(trial).toFixed(1)},${y(recentShare(training, trial)).toFixed(1)}`);
  }
  return shape("polyline", { points: points.join(" "), stroke: colourOf(learner) });
}

/** One person's curve, for their row of the table. */
export const smallCurve = (learner) => line(learner, (trial) => (100 * trial) / learner.training.length, (fraction) => 25 - 24 * fraction);

/** Everyone's curves. Each holds its person's id, which shows while it is marked. */
export function drawCurves(svg, learners, criteria) {
  const { width, height } = svg.getBoundingClientRect();
  const longest = Math.max(WINDOW, ...learners.map((each) => each.training.length));
  const step = [5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000].find((each) => longest / each <= width / 90) ?? 10000;
  const end = step * Math.ceil(longest / step);
  const x = (trial) => 48 + ((width - 68) * trial) / end;
  const y = (fraction) => height - 45 - (height - 70) * fraction;
  const level = (fraction, more) => shape("line", { x1: x(0), x2: x(end), y1: y(fraction), y2: y(fraction), ...more });
  const label = (text, at, baseline, anchor) => shape("text", { x: at, y: baseline, "text-anchor": anchor }, text);
  const curve = (each) => {
    const [cx, cy] = [x(each.training.length), y(recentShare(each.training, each.training.length))];
    return shape(
      "g",
      { class: "curve", "data-session": each.session, fill: colourOf(each) },
      line(each, x, y),
      shape("circle", { cx, cy, r: 3 }),
      label(each.subject, Math.max(0, cx - LETTER_PX * each.subject.length), cy - 9, "start"),
    );
  };
  svg.replaceChildren(
    ...[0, 0.25, 0.5, 0.75, 1].flatMap((each) => [level(each, { stroke: "#ddd" }), label(percent(each), 42, y(each) + 4, "end")]),
    ...Array.from({ length: end / step + 1 }, (_, at) => label(at * step, x(at * step), height - 26, "middle")),
    label("Trial with feedback", x(end / 2), height - 5, "middle"),
    ...criteria.map((each) => level(each, { stroke: "#555", "stroke-dasharray": "6 4" })),
    ...learners.map(curve),
  );
}
