import { Refusal, element, request, sleep } from "./common.js";

const REFRESH_MS = 5000;
const PATIENCE_MS = 300_000;
const WINDOW = 20;
/** A share of fewer trials than this says nothing. */
const FIRST_DRAWN = 5;
const COLOURS = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000"];

const byId = (id) => document.getElementById(id);
const ask = (method, path, body) => request(method, path, location.hash.slice(1), body, PATIENCE_MS);
const share = (digits) => digits.replaceAll("0", "").length / digits.length;
const percent = (fraction) => `${Math.floor(100 * fraction + 1e-9)}%`;
const colourOf = (participant) => COLOURS[(participant.session - 1) % COLOURS.length];
const explain = (error) => (error instanceof Refusal ? error.message : "The server cannot be reached.");

function shape(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  Object.entries(attributes).forEach(([name, value]) => node.setAttribute(name, value));
  node.append(...children);
  return node;
}

function drawCurves(learners, criterion) {
  const longest = Math.max(...learners.map((each) => each.training.length));
  const step = [5, 10, 20, 50, 100, 200, 500, 1000].find((each) => longest <= 10 * each) ?? 2000;
  const end = step * Math.ceil(longest / step);
  const x = (trial) => 50 + (830 * trial) / end;
  const y = (fraction) => 235 - 225 * fraction;
  const level = (fraction, more) => shape("line", { x1: x(0), x2: x(end), y1: y(fraction), y2: y(fraction), ...more });
  const label = (text, at, height, anchor) => shape("text", { x: at, y: height, "text-anchor": anchor }, text);
  const curve = (each) => {
    const { training } = each;
    const height = (trial) => y(share(training.slice(Math.max(0, trial - WINDOW), trial))).toFixed(1);
    const points = [];
    for (let trial = FIRST_DRAWN; trial <= training.length; trial++) points.push(`${x(trial).toFixed(1)},${height(trial)}`);
    return shape(
      "g",
      { stroke: colourOf(each), fill: colourOf(each) },
      shape("title", {}, each.subject),
      shape("polyline", { points: points.join(" ") }),
      shape("circle", { cx: x(training.length), cy: height(training.length), r: 3 }),
    );
  };
  byId("curves").replaceChildren(
    ...[0, 0.25, 0.5, 0.75, 1].flatMap((each) => [level(each, { stroke: "#ddd" }), label(percent(each), 42, y(each) + 4, "end")]),
    ...Array.from({ length: end / step + 1 }, (_, at) => label(at * step, x(at * step), 254, "middle")),
    label("Training trial", x(end / 2), 275, "middle"),
    level(criterion, { stroke: "#555", "stroke-dasharray": "6 4" }),
    ...learners.map(curve),
  );
}

function button(label, action) {
  return element("button", { onclick: () => action().catch((error) => alert(explain(error))) }, label);
}

async function erase({ subject }) {
  if (!confirm(`Delete ${subject} and all their trials, in every task? This cannot be undone.`)) return;
  await ask("POST", "erase", { subject });
  await refresh();
}

async function newLink({ session, subject, set }, progress) {
  if (!confirm(`Make a link with which ${subject} can go on in another browser? The one that they use now will stop working.`)) return;
  const { token } = await (await ask("POST", `token/${session}`)).json();
  const query = new URLSearchParams({ [progress.idParameter]: subject });
  if (progress.participants.some((other) => other.subject === subject && other.set !== set)) query.set("set", set);
  prompt(`Give this link to ${subject} only:`, `${progress.link}?${query}#${token}`);
}

function row(each, progress) {
  const blockTrials = Number(progress.settings[each.task].block_trials);
  const blocks = (each.training.match(new RegExp(`.{1,${blockTrials}}`, "g")) ?? []).map(
    (block) => percent(share(block)) + (block.length < blockTrials ? ` of ${block.length}` : ""),
  );
  const verdict = each.metCriterion ? " (met)" : blocks.length > 0 && each.tested > 0 ? " (not met)" : "";
  const idleMinutes = Math.floor((progress.now - each.lastSeen) / 60_000);
  const swatch = element("span", {}, blocks.length > 0 ? "━ " : "");
  swatch.style.color = colourOf(each);
  const canMove = !each.finished && each.task === progress.task;
  const cells = [
    [each.subject],
    [each.task],
    [each.set],
    [each.keys.join(" ")],
    [swatch, blocks.join(", ") + verdict],
    [element("progress", { max: each.testTrials, value: each.tested }), ` ${each.tested} of ${each.testTrials}`],
    [each.missed],
    [each.focusLost],
    [each.finished ? "finished" : idleMinutes < 2 ? "under way" : `silent for ${idleMinutes} min`],
    [button("Delete", () => erase(each)), canMove ? button("New link", () => newLink(each, progress)) : ""],
  ];
  return element("tr", {}, ...cells.map((cell) => element("td", {}, ...cell)));
}

async function refresh() {
  const progress = await (await ask("GET", "progress")).json();
  const { participants } = progress;
  const learners = participants.filter((each) => each.training);
  byId("summary").textContent = `Serving ${progress.summary}.`;
  byId("link").textContent = progress.link;
  byId("totals").textContent = `${participants.length} begun, ${participants.filter((each) => each.finished).length} finished.`;
  byId("learning").hidden = learners.length === 0;
  if (learners.length > 0) drawCurves(learners, Number(progress.settings.categorization.criterion));
  document.querySelector("tbody").replaceChildren(...participants.map((each) => row(each, progress)));
  document.querySelector("main").hidden = false;
}

async function download() {
  const href = URL.createObjectURL(await (await ask("GET", "export")).blob());
  element("a", { href, download: "roam-export.zip" }).click();
}

byId("download").onclick = () => download().catch((error) => alert(explain(error)));
for (;;) {
  byId("trouble").textContent = await refresh().then(() => "", explain);
  await sleep(REFRESH_MS);
}
