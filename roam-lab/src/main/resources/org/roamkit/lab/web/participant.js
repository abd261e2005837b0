// The participant's way through the screens. Which trials come, and when training ends, is the server's to say.
import { element, insist, sleep } from "./common.js";
import { ScreenPlugin } from "./screen-plugin.js";
import { Seat } from "./seat.js";
import { Stage } from "./stage.js";
import { TrialPlugin } from "./trial-plugin.js";

const UNKNOWN_TOKEN = 401;
const CONFLICT = 409;
const NO_FEEDBACK = -1;
const LEAD_IN_MS = 1000;

const experiment = await insist("GET", "experiment");
const { task, presentation } = experiment;
const stage = new Stage(experiment);
const jsPsych = initJsPsych();
let halted = false;

/** One of the experiment's texts, with its {names} filled in. */
function say(name, values = {}) {
  const { stimulusMs, blankMs } = presentation;
  const known = new Map(Object.entries({ stimulus_seconds: stimulusMs / 1000, trial_seconds: (stimulusMs + blankMs) / 1000, ...values }));
  return experiment.text[name].replace(/\{(\w+)\}/g, (whole, key) => known.get(key) ?? whole);
}

const screen = (name, more = {}) => ({ type: ScreenPlugin, name, text: more.text ?? say(name), ...more });

/** Ends everything at once, whatever is on the screen. */
function halt(name, message) {
  if (halted) return;
  halted = true;
  jsPsych.pluginAPI.cancelAllKeyboardResponses();
  document.body.replaceChildren(element("main", { id: name, className: "screen" }, element("p", {}, message)));
}

const fail = (error) => halt("error", error.message);

/** Waits for some work behind a screen, whose text shows only if the wait is long. */
function* waitFor(work, name = "waiting") {
  let outcome;
  yield screen(name, { until: async () => ([outcome] = await Promise.allSettled([work()])) });
  if (outcome.status === "rejected") throw outcome.reason;
  return outcome.value;
}

/** Finds the participant's id in the link or makes one up, and leaves it in the address for a reload to find. */
function* takeSeat() {
  const link = new URL(location);
  const isIdParameter = (wanted) => [...link.searchParams].find(([name, id]) => name.toLowerCase() === wanted.toLowerCase() && id.trim());
  const named = experiment.idParameters.map(isIdParameter).find(Boolean)?.[1].trim();
  let subject = named;
  if (!named) {
    const id = Seat.unfinishedId();
    const buttons = [say("same_person"), say("new_person")];
    const isBack = id && (yield screen("unfinished", { text: say("unfinished", { id }), buttons })).button === 0;
    subject = isBack ? id : Seat.newId();
  }
  const seat = new Seat(subject, link.searchParams.get("set")?.trim() ?? "");
  // The experimenter's link for going on in another browser.
  if (/^#[0-9a-f]{32}$/.test(link.hash)) seat.token = link.hash.slice(1);
  link.hash = "";
  history.replaceState(null, "", link);
  if (!named) link.searchParams.set(experiment.idParameters[0], subject);
  seat.claim(() => halt("other_tab", say("other_tab")));
  seat.sendOthersTrials();
  return { seat, link, isUnnamed: !named };
}

/** Sends what is waiting, then asks where the session stands. */
async function catchUp(seat, outbox) {
  try {
    await outbox.flush();
  } catch (error) {
    if (error.status !== CONFLICT) throw error;
    // The server lacks earlier trials, as when it was restored from a backup, so the session goes on from there.
    outbox.discard();
  }
  return insist("GET", "session", seat.token);
}

function* hasSession(seat) {
  try {
    return seat.token !== null && Boolean(yield* waitFor(() => catchUp(seat, seat.outbox())));
  } catch (error) {
    if (error.status === UNKNOWN_TOKEN) return false;
    throw error;
  }
}

function* everything() {
  const { seat, link, isUnnamed } = yield* takeSeat();
  const isBack = yield* hasSession(seat);
  if (!isBack) {
    if ((yield screen("consent", { buttons: [say("agree"), say("decline")] })).button !== 0) yield screen("declined");
    seat.takeNewToken(isUnnamed);
  }
  history.replaceState(null, "", link);
  if (!isBack) yield* waitFor(() => insist("PUT", "session", seat.token, { subject: seat.subject, set: seat.set }));
  const standing = yield* runTask(seat, seat.outbox(fail));
  seat.finish();
  const completion = element("a", { href: standing.completionLink, className: "button" }, say("completion"));
  yield screen("finished", { text: say("finished", { id: standing.subject }), extras: () => (standing.completionLink ? [completion] : []) });
}

function* runTask(seat, outbox) {
  let previous = null;
  for (;;) {
    const standing = yield* waitFor(() => catchUp(seat, outbox));
    if (standing.upcoming.length === 0) return standing;
    if (!previous) yield* waitFor(() => stage.load(standing), "loading");
    for (const trial of standing.upcoming) {
      const words = wordsBefore(trial, previous, standing);
      if (words) yield* pause(words, trial, standing);
      const { number, response, rtMs, displayMs, focusLost, shown } = yield showing(trial, standing, outbox);
      outbox.send({ number, response, rtMs, displayMs, focusLost, shown });
      previous = trial;
    }
  }
}

/** The name and text of the screen that is due before a trial, if one is. */
function wordsBefore(trial, previous, standing) {
  if (trial.phase !== previous?.phase) {
    const name = task === "categorization" && trial.phase === "test" ? "test_instructions" : "instructions";
    return { name, text: (!previous && trial.number > 1 ? `${say("welcome_back")}\n\n` : "") + say(name) };
  }
  if (trial.block !== previous.block) {
    const done = standing.testTrials - (standing.upcoming.at(-1).number - previous.number);
    const news = trial.phase === "training" ? say("training_score", { percent: standing.lastBlockPercent }) : say("progress", { done, total: standing.testTrials });
    return { name: "rest", text: `${say("rest")}\n\n${news}` };
  }
  return document.hasFocus() ? null : { name: "paused", text: say("paused") };
}

function* pause({ name, text }, trial, standing) {
  const hasTones = trial.category !== NO_FEEDBACK;
  const toneButton = (label, isRight) => element("button", { onclick: () => (stage.playTone(isRight), document.body.focus()) }, say(label));
  const soundCheck = element("div", { className: "buttons" }, toneButton("hear_right", true), toneButton("hear_wrong", false));
  const extras = () => [stage.legend(standing), ...(hasTones && name === "instructions" ? [soundCheck] : [])];
  yield screen(name, { text, extras, prompt: say("go_on") });
  if (hasTones) stage.wakeAudio();
  yield screen("ready", { text: "+", until: () => sleep(Math.min(LEAD_IN_MS, presentation.blankMs)) });
}

function showing(trial, standing, outbox) {
  return {
    type: TrialPlugin,
    number: trial.number,
    pictures: () => trial.stimuli.map((stimulus) => stage.draw(stimulus)),
    legend: () => stage.legend(standing),
    keys: standing.keys,
    firstResponse: task === "pairs" ? 1 : 0,
    stimulusMs: presentation.stimulusMs,
    blankMs: presentation.blankMs,
    onResponse: (report) => {
      if (halted) return;
      outbox.hold(report);
      if (trial.category !== NO_FEEDBACK) stage.playTone(report.response === trial.category);
    },
  };
}

// jsPsych runs whatever is added to its timeline, so each screen's data decides the next.
const screens = everything();
const timeline = [];

function advance(data) {
  try {
    if (!halted) timeline.push({ ...screens.next(data).value, on_finish: advance });
  } catch (error) {
    fail(error);
  }
}

document.title = say("title");
document.documentElement.className = presentation.background;
// A link that differs from the address only in its token does not load the page again by itself.
addEventListener("hashchange", () => location.reload());
advance();
if (!halted) jsPsych.run(timeline).catch(fail);
