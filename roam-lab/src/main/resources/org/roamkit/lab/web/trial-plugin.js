import { onAnswers } from "./answers.js";
import { element } from "./common.js";

const { ParameterType } = jsPsychModule;

export const MISSED = -1;

const nextFrame = () => new Promise(requestAnimationFrame);
const tenths = (ms) => Math.round(10 * ms) / 10;

/** Waits for the frame nearest to a deadline, or for a reason to stop, given the time of this frame. Returns its time. */
async function frameAt(deadline, now, isOver = () => false) {
  let interval = 1000 / 60;
  while (now + interval / 2 < deadline && !isOver()) {
    const before = now;
    now = await nextFrame();
    // A dropped frame must not pass for a slow screen, or the wait would end early.
    interval = Math.min(now - before, 1000 / 60);
  }
  return now;
}

/** A fixation mark, pictures in a row, feedback and a blank, timed in the screen's own frames. The first answer counts. */
export class TrialPlugin {
  static info = {
    name: "roam-trial",
    version: "2",
    parameters: {
      /** Counted from 1 through the session. */
      number: { type: ParameterType.INT, default: undefined },
      /** Makes the row of pictures. */
      pictures: { type: ParameterType.FUNCTION, default: undefined },
      /** Makes the answers' buttons. */
      legend: { type: ParameterType.FUNCTION, default: undefined },
      keys: { type: ParameterType.KEYS, default: undefined },
      /** The response that the first key stands for; the others follow it. */
      firstResponse: { type: ParameterType.INT, default: 0 },
      /** As the record Timing describes it. */
      timing: { type: ParameterType.OBJECT, default: undefined },
      /** No answer counts until so long after the trial begins. */
      deafMs: { type: ParameterType.INT, default: 0 },
      /** What a miss is told, and for how long. */
      tooSlow: { type: ParameterType.STRING, default: "" },
      tooSlowMs: { type: ParameterType.INT, default: 0 },
      /** Is given the report so far as soon as there is a response. Returns the words of feedback, or null if there is none. */
      onResponse: { type: ParameterType.FUNCTION, default: () => null },
    },
    data: {
      /** As the record TrialReport describes it. */
      report: { type: ParameterType.OBJECT },
    },
  };

  constructor(jsPsych) {
    this.jsPsych = jsPsych;
  }

  async trial(display, trial) {
    const { fixationMs, stimulusMs, responseMs, feedbackMs, blankMs, endsWithResponse } = trial.timing;
    const [row, legend] = [trial.pictures(), trial.legend()];
    const centre = element("div", { className: "centre", role: "status" });
    const above = element("div", { className: "above", role: "status" });
    const stage = element("main", { id: "trial" }, above, element("div", { className: "frame" }, row, centre), legend);
    const show = async (words, ms, from) => {
      if (ms === 0) return from;
      centre.textContent = words;
      const end = await frameAt(from + ms, from);
      centre.textContent = "";
      return end;
    };
    // jsPsych has emptied the display. The legend goes back at once, so that it does not flicker between trials.
    row.style.visibility = "hidden";
    display.replaceChildren(stage);
    const sizePx = Math.round(row.firstChild.getBoundingClientRect().width);

    const start = await nextFrame();
    const onset = await show("+", fixationMs, start);
    row.style.visibility = "visible";
    stage.dataset.number = trial.number;
    const report = { number: trial.number, response: MISSED, rtMs: null, displayMs: null, focusLost: !document.hasFocus(), shown: Date.now(), input: null, sizePx };
    const listening = new AbortController();
    const noteLoss = () => (report.focusLost = true);
    addEventListener("blur", noteLoss, { signal: listening.signal });
    document.addEventListener("visibilitychange", noteLoss, { signal: listening.signal });

    let feedback = null;
    let wordsRead;
    const isAnswered = () => report.response !== MISSED;
    onAnswers(trial.keys, legend, listening.signal, (at, input, time) => {
      if (isAnswered() || time < Math.max(onset, start + trial.deafMs)) return;
      Object.assign(report, { response: trial.firstResponse + at, rtMs: tenths(time - onset), input });
      legend.children[at].classList.add("chosen");
      feedback = trial.onResponse(report);
      if (feedback && !endsWithResponse) {
        above.textContent = feedback;
        wordsRead = frameAt(time + feedbackMs, time).then(() => (above.textContent = ""));
      }
    });

    const isOver = () => endsWithResponse && isAnswered();
    const deadline = onset + (responseMs || Infinity);
    const offset = await frameAt(Math.min(onset + (stimulusMs || Infinity), deadline), onset, isOver);
    row.style.visibility = "hidden";
    report.displayMs = tenths(offset - onset);
    let now = await frameAt(endsWithResponse ? deadline : offset + blankMs, offset, isOver);
    listening.abort();

    if (!isAnswered()) now = await show(trial.tooSlow, trial.tooSlowMs, now);
    if (endsWithResponse) {
      if (feedback !== null) now = await show(feedback, feedbackMs, now);
      await frameAt(now + blankMs, now);
    }
    await wordsRead;
    return { report };
  }
}
