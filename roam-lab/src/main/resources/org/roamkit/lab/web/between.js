// The screens between trials: instructions, trying the keys, and rests.
import { isByTouch, keyName, onAnswers } from "./answers.js";
import { element, sleep } from "./common.js";
import { experiment, fill, say } from "./experiment.js";
import { screen, waitFor } from "./screen-plugin.js";
import { labels, legend, placeOf } from "./stage.js";
import { playTone, wakeAudio } from "./tones.js";

const LEAD_IN_MS = 1000;
const { task, presentation } = experiment;

export const hasTone = ({ feedback }) => feedback === "tone" || feedback === "both";
const join = (...texts) => texts.filter(Boolean).join("\n\n");

/** All that a text may name in braces during this phase. */
function facts({ subject, phase, lastBlockPercent }) {
  const { stimulusMs, responseMs } = phase.timing;
  const numbers = {
    id: subject,
    stimulus_seconds: stimulusMs / 1000,
    trial_seconds: responseMs / 1000,
    criterion: Math.round(1000 * phase.criterion) / 10,
    block_trials: phase.blockTrials,
    blocks: Math.ceil(phase.trials / phase.blockTrials),
    total: phase.trials,
    percent: lastBlockPercent,
  };
  const isBrief = stimulusMs > 0 && (responseMs === 0 || stimulusMs < responseMs);
  return {
    ...numbers,
    feedback: phase.feedback === "none" ? "" : say(`feedback_${phase.feedback}`),
    timing: `${isBrief ? say("shown_for", numbers) : ""} ${say(responseMs > 0 ? "time_limit" : "no_time_limit", numbers)}`.trim(),
    goal: say(phase.criterion === null ? "length" : "goal", numbers),
  };
}

/** A screen that waits until the participant is ready. */
const pause = (name, text, standing, more = []) =>
  screen(name, { text, extras: () => [legend(standing), ...more], awaitsSpace: true, buttons: presentation.needsKeyboard ? [] : [say("start")] });

/** Each answer is given once, from the left, so that a key that does not work costs no trial. */
export function tryKeys(name, text, standing) {
  const { keys } = standing;
  const extras = (finish, signal) => {
    const answers = legend(standing);
    const request = element("p", { className: "request" });
    const untried = [...keys.keys()].sort((one, other) => placeOf(keys[one]) - placeOf(keys[other]));
    const ask = () => {
      const [at] = untried;
      const label = task === "pairs" ? at + 1 : labels(standing)[at];
      const isOwnName = task === "pairs" && keys[at] === `${label}`;
      request.textContent = say(isByTouch() ? "try_button" : isOwnName ? "try_rating" : "try_key", { key: keyName(keys[at]), label });
      answers.children[at].className = "wanted";
    };
    onAnswers(keys, answers, signal, (at) => {
      if (at !== untried[0]) return;
      answers.children[untried.shift()].className = "chosen";
      if (untried.length > 0) ask();
      else finish();
    });
    ask();
    return [request, answers, presentation.needsKeyboard ? "" : element("p", { className: "aside" }, say("or_click"))];
  };
  return screen(name, { text, extras });
}

export function instructions(standing, greeting) {
  const { phase } = standing;
  const name = task === "categorization" && phase.feedback === "none" ? "test_instructions" : "instructions";
  const toneButton = (label, isRight) => element("button", { onclick: () => (playTone(isRight), document.body.focus()) }, say(label));
  const tones = hasTone(phase) ? [element("div", { className: "buttons" }, toneButton("hear_right", true), toneButton("hear_wrong", false))] : [];
  return pause(name, fill(join(greeting, phase.instructions || experiment.text[name]), facts(standing)), standing, tones);
}

export function rest(trial, standing) {
  const { phase } = standing;
  const values = { ...facts(standing), done: trial.number - 1 - phase.before };
  const score = phase.feedback === "none" ? "" : say("training_score", values);
  return pause("rest", join(say("rest"), score, phase.criterion === null ? say("progress", values) : values.goal), standing);
}

export const paused = (standing) => pause("paused", say("paused"), standing);

/** A moment to get ready, where the trial has no fixation mark of its own. */
export function* leadIn({ phase }) {
  if (hasTone(phase)) wakeAudio();
  if (phase.timing.fixationMs === 0) yield* waitFor(() => sleep(Math.min(LEAD_IN_MS, phase.timing.blankMs)), "ready", "+");
}
