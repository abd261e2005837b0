// The experimenter's page. A refresh changes only the words that differ: rows keep their places, and new ones go last.
import { Refusal, element, request, sleep } from "./common.js";
import { drawCurves, percent, shape, smallCurve } from "./curves.js";

const REFRESH_MS = 3000;
/** A server that takes longer than this to report is taken to hang. */
const HUNG_MS = 8000;
const PATIENCE_MS = 300_000;
const GONE = 410;

const byId = (id) => document.getElementById(id);
const ask = (method, path, body, ms = PATIENCE_MS) => request(method, path, location.hash.slice(1), body, ms);
const explain = (error) => (error instanceof Refusal ? error.message : "The server does not answer.");
const count = (number, one, many) => `${number} ${number === 1 ? one : many}`;

/** The table's rows, by session. */
const rows = new Map();
let progress = null;
let lastHeard = null;
let kept = null;
let pointedAt = null;

/** Writing the same words again would undo a selection in them. */
function write(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/** Resolves to the label of the button that was chosen; Escape chooses the first. */
function converse(parts, ...labels) {
  const dialog = document.querySelector("dialog");
  const buttons = labels.map((label, at) => element("button", { autofocus: at === 0, onclick: () => dialog.close(label) }, label));
  const paragraphs = parts.map((part) => element("p", {}, part));
  dialog.replaceChildren(...paragraphs, element("div", { className: "buttons" }, ...buttons));
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue || labels[0])));
}

const attempt = (action) => () => action().catch((error) => converse([explain(error)], "Close"));

async function erase({ subject, session }) {
  const question = `Delete ${subject} and all their trials, in every task? This cannot be undone.`;
  if ((await converse([question], "Cancel", "Delete")) === "Cancel") return;
  try {
    const { remnant } = await (await ask("DELETE", `people/${session}`)).json();
    if (remnant) converse([`${subject} is deleted. ${remnant}`], "Close");
  } catch (error) {
    if (!(error instanceof Refusal) || [502, 504].includes(error.status)) {
      return converse([`No reply came, so ${subject} may or may not be deleted. The table will say once the server answers.`], "Close");
    }
    if (error.status !== GONE) throw error;
  }
  rows.forEach((row) => row.subject === subject && row.strike());
}

async function newLink({ session, subject, set, finished }) {
  const { token } = await (await ask("POST", `token/${session}`)).json();
  const query = new URLSearchParams({ [progress.idParameter]: subject, ...(set && { set }) });
  const link = element("textarea", { readOnly: true, rows: 4, value: `${progress.link}?${query}#${token}`, onfocus: () => link.select() });
  const purpose = finished ? "see their last page again" : "go on in another browser";
  const words = `With this link, ${subject} can ${purpose}. Give it to nobody else. The browser that they use now works until the link is opened.`;
  if ((await converse([words, link], "Done", "Cancel this link")) !== "Done") await ask("DELETE", `token/${session}`);
}

function mark() {
  document.querySelectorAll("[data-session]").forEach((each) => each.classList.toggle("marked", [kept, pointedAt].includes(each.dataset.session)));
}

function stateOf({ finished, lastSeen }) {
  const minutes = Math.floor((progress.now - lastSeen) / 60_000);
  const silence = minutes < 120 ? `${minutes} min` : minutes < 2880 ? `${Math.floor(minutes / 60)} h` : `${Math.floor(minutes / 1440)} days`;
  return finished ? "finished" : minutes < 2 ? "under way" : `silent ${silence}`;
}

function addRow(first) {
  let person = first;
  const [score, trials, lapses, state, goal] = ["", "", "", "state", ""].map((className) => element("div", { className }));
  const curve = shape("svg", {});
  const tasks = Object.keys(progress.settings).length > 1 ? [first.task] : [];
  const group = [...tasks, first.set, first.condition, first.task === "categorization" && `keys ${first.keys.join(" ").toUpperCase()}`];
  const button = (label, action) => element("button", { onclick: attempt(() => action(person)) }, label);
  const cells = [
    [first.subject],
    group.filter(Boolean).map((each) => element("span", {}, each)),
    first.task === "categorization" ? [curve, score] : [],
    [trials, lapses],
    [state, goal],
    [button("New link", newLink), button("Delete", erase)].slice(first.task === progress.task ? 0 : 1),
  ];
  const node = element("tr", {}, ...cells.map((cell) => element("td", {}, ...cell)));
  node.dataset.session = first.session;
  document.querySelector("tbody").append(node);
  const row = {
    subject: first.subject,
    update(now) {
      if (node.classList.contains("deleted")) return;
      if (now.training !== person.training || !curve.firstChild) curve.replaceChildren(smallCurve(now));
      person = now;
      const last = now.blocks.at(-1);
      write(score, last ? `block ${now.blocks.length}: ${percent(last.right / last.trials)}` : "");
      score.title = now.blocks.map((block) => `${percent(block.right / block.trials)} of ${block.trials}`).join(", ");
      write(trials, `${now.trials}${now.finished ? "" : ` of ${now.hasCriterion ? "≤ " : ""}${now.mostTrials}`}`);
      write(lapses, `${now.missed} missed, ${now.focusLost} away`);
      lapses.title = "Trials with no answer in time, and trials in which the window was not in front";
      write(state, stateOf(now));
      write(goal, now.metCriterion ? "goal met" : now.missedCriterion ? "goal not met" : "");
    },
    strike() {
      node.classList.add("deleted");
      write(state, "deleted");
    },
  };
  rows.set(first.session, row);
  return row;
}

/** Someone with several sessions is one person, and has finished once all of them are over. */
function totals(sessions) {
  const people = [...new Set(sessions.map((each) => each.subject))];
  const unfinished = new Set(sessions.filter((each) => !each.finished).map((each) => each.subject));
  return `${count(people.length, "person", "people")} began ${progress.task}, and ${people.length - unfinished.size} finished.`;
}

function drawLearning() {
  if (!progress || byId("learning").hidden) return;
  drawCurves(byId("curves"), progress.participants.filter((each) => each.training), progress.criteria);
  mark();
}

function show() {
  const sessions = progress.participants.toSorted((one, other) => one.session - other.session);
  write(byId("summary"), `Serving ${progress.summary}.`);
  write(byId("link"), progress.link);
  write(byId("example"), `${progress.link}?${progress.idParameter}=s01`);
  write(byId("totals"), totals(sessions.filter((each) => each.task === progress.task)));
  const present = new Set(sessions.map((each) => each.session));
  rows.forEach((row, session) => present.has(session) || row.strike());
  sessions.forEach((each) => (rows.get(each.session) ?? addRow(each)).update(each));
  byId("empty").hidden = rows.size > 0;
  byId("people").hidden = rows.size === 0;
  byId("learning").hidden = rows.size === 0 || !progress.settings.categorization;
  byId("criterion").hidden = progress.criteria.length === 0;
  document.querySelector("main").hidden = false;
  drawLearning();
}

async function refresh() {
  let trouble;
  let isLive = false;
  try {
    progress = await (await ask("GET", "progress", undefined, HUNG_MS)).json();
    [isLive, lastHeard, trouble] = [true, new Date(), progress.trouble];
    show();
  } catch (error) {
    // A proxy answers for a server that has stopped, with a page of its own.
    const cause = [401, 403].includes(error.status) ? error.message : "The server has stopped, hangs, or cannot be reached. See the terminal in which you started it.";
    trouble = cause + (lastHeard ? ` This page shows how things stood at ${lastHeard.toLocaleTimeString()}.` : "");
  }
  document.body.classList.toggle("stale", !isLive);
  document.title = isLive ? "Roam experiment" : "Not live: Roam experiment";
  write(byId("live"), isLive ? "● Live" : "Not live");
  write(byId("trouble"), trouble);
  byId("trouble").hidden = !trouble;
}

async function download() {
  const href = URL.createObjectURL(await (await ask("GET", "export")).blob());
  element("a", { href, download: "roam-export.zip" }).click();
}

/** Each try is by someone new, and so takes the next set, condition and keys in turn. */
function nextTry() {
  byId("try").href = `${progress.tryOutLink}?${progress.idParameter}=try-${Date.now()}`;
}

const sessionAt = ({ target }) => target.closest("[data-session]")?.dataset.session ?? null;
document.addEventListener("pointerover", (event) => ((pointedAt = sessionAt(event)), mark()));
document.addEventListener("click", (event) => {
  if (sessionAt(event) && !event.target.closest("button")) kept = kept === sessionAt(event) ? null : sessionAt(event);
  mark();
});
addEventListener("resize", drawLearning);
// A new secret changes only the address's fragment, which does not load the page again by itself.
addEventListener("hashchange", () => location.reload());
byId("download").onclick = attempt(download);
byId("try").onclick = nextTry;
for (;;) {
  await refresh();
  if (progress && !byId("try").href) nextTry();
  await sleep(REFRESH_MS);
}
