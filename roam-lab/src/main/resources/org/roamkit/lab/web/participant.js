// The participant's way through the screens. Which trials come, and when a phase ends, is the server's to say.
import { arrive } from "./arrival.js";
import { hasTone, instructions, leadIn, paused, rest, tryKeys } from "./between.js";
import { element } from "./common.js";
import { experiment, say } from "./experiment.js";
import { paragraphs, screen, waitFor } from "./screen-plugin.js";
import { legend, loadPictures, pictures } from "./stage.js";
import { playTone } from "./tones.js";
import { MISSED, TrialPlugin } from "./trial-plugin.js";

const NO_FEEDBACK = -1;
/** A key this soon after a miss was meant for the trial that was missed. Nobody judges a new picture so fast. */
const LATE_MS = 300;

const { task, presentation } = experiment;
const jsPsych = initJsPsych();
let halted = false;

/** Ends everything at once, whatever is on the screen. */
function halt(name, message) {
  if (halted) return;
  halted = true;
  document.body.replaceChildren(element("main", { id: name, className: "screen" }, ...paragraphs(message)));
}

const fail = (error) => halt("error", error.message);

function* everything() {
  const { seat, isIdNew } = yield* arrive(() => halt("other_tab", say("other_tab")));
  addEventListener("beforeunload", (event) => {
    if (!halted && !seat.outbox.isEmpty) event.preventDefault();
  });
  const { subject, completionCode, completionLink } = yield* runTask(seat, isIdNew);
  const extras = () => [
    completionCode && element("p", { className: "request" }, say("completion_code", { code: completionCode })),
    completionLink && element("a", { href: completionLink, className: "button" }, say("completion")),
  ];
  yield screen("finished", { text: say("finished", { id: subject }), extras });
}

function* runTask(seat, isIdNew) {
  let previous = null;
  let misses = 0;
  for (;;) {
    const standing = yield* waitFor(() => seat.catchUp());
    if (standing.upcoming.length === 0) return standing;
    yield* waitFor(() => loadPictures(standing), "loading");
    for (const trial of standing.upcoming) {
      const before = [];
      if (!previous) {
        before.push(tryKeys("try_keys", say("try_keys"), standing));
        before.push(instructions(standing, trial.number > 1 ? experiment.text.welcome_back : isIdNew ? experiment.text.your_id : ""));
      } else {
        if (misses > 0 && misses === presentation.pauseAfterMisses) before.push(tryKeys("missed", say("missed", { count: misses }), standing));
        if (standing.phase.number !== previous.phase) before.push(instructions(standing));
        else if (trial.block !== previous.block) before.push(rest(trial, standing));
        else if (!document.hasFocus()) before.push(paused(standing));
      }
      if (before.length > 0) {
        yield* before;
        yield* leadIn(standing);
        misses = 0;
      }
      const { report } = yield showing(trial, standing, seat.outbox, misses > 0);
      if (!halted) seat.outbox.send(report).catch(fail);
      misses = report.response === MISSED ? misses + 1 : 0;
      previous = { phase: standing.phase.number, block: trial.block };
    }
  }
}

/** Sounds the tone, if there is one, and returns the words for the screen: empty if there are none, and null with no feedback. */
function giveFeedback(response, { category }, { phase, categories }) {
  if (category === NO_FEEDBACK) return null;
  if (hasTone(phase)) playTone(response === category);
  if (phase.feedback === "tone") return "";
  // Among more than two, "wrong" alone would not teach the category.
  return say(response === category ? "correct" : categories.length > 2 ? "wrong_category" : "wrong", { label: categories[category] });
}

function showing(trial, standing, outbox, followsMiss) {
  return {
    type: TrialPlugin,
    number: trial.number,
    pictures: () => pictures(trial, standing),
    legend: () => legend(standing),
    keys: standing.keys,
    firstResponse: task === "pairs" ? 1 : 0,
    timing: standing.phase.timing,
    deafMs: followsMiss ? Math.max(0, LATE_MS - presentation.tooSlowMs) : 0,
    tooSlow: say("too_slow"),
    tooSlowMs: presentation.tooSlowMs,
    onResponse: (report) => {
      if (halted) return null;
      outbox.hold(report);
      return giveFeedback(report.response, trial, standing);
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
document.documentElement.style.setProperty("--size", `${presentation.sizePx}px`);
document.documentElement.toggleAttribute("data-try-out", experiment.isTryOut);
// A link that differs from the address only in its token does not load the page again by itself.
addEventListener("hashchange", () => location.reload());
advance();
if (!halted) jsPsych.run(timeline).catch(fail);
