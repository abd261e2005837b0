import { element } from "./common.js";

const { ParameterType } = jsPsychModule;

export const MISSED = -1;

const nextFrame = () => new Promise(requestAnimationFrame);

/** Waits for the frame nearest to a deadline, given the time of this frame, and returns its time. */
async function frameAt(deadline, now) {
  let interval = 1000 / 60;
  while (now + interval / 2 < deadline) {
    const before = now;
    now = await nextFrame();
    // A dropped frame must not pass for a slow screen, or the wait would end early.
    interval = Math.min(now - before, 1000 / 60);
  }
  return now;
}

/** Pictures in a row, then a blank. The first key in either time counts. Both are timed in the screen's own frames. */
export class TrialPlugin {
  static info = {
    name: "roam-trial",
    version: "1",
    parameters: {
      /** Counted from 1 through the session. */
      number: { type: ParameterType.INT, default: undefined },
      /** Makes the drawn pictures, from left to right. */
      pictures: { type: ParameterType.FUNCTION, default: undefined },
      /** Makes the reminder of the keys. */
      legend: { type: ParameterType.FUNCTION, default: undefined },
      keys: { type: ParameterType.KEYS, default: undefined },
      /** The response that the first key stands for; the others follow it. */
      firstResponse: { type: ParameterType.INT, default: 0 },
      stimulusMs: { type: ParameterType.INT, default: 2000 },
      blankMs: { type: ParameterType.INT, default: 2000 },
      /** Is given the data so far as soon as there is a response. */
      onResponse: { type: ParameterType.FUNCTION, default: () => {} },
    },
    data: {
      number: { type: ParameterType.INT },
      /** MISSED if no key came in time. */
      response: { type: ParameterType.INT },
      /** From the first frame of the pictures; null for a miss. */
      rtMs: { type: ParameterType.FLOAT },
      /** From their first frame to the first without them; null until then. */
      displayMs: { type: ParameterType.FLOAT },
      /** Whether the window was ever not in front. */
      focusLost: { type: ParameterType.BOOL },
      /** Milliseconds since 1970. */
      shown: { type: ParameterType.INT },
    },
  };

  constructor(jsPsych) {
    this.jsPsych = jsPsych;
  }

  async trial(display, trial) {
    const row = element("div", { className: "pictures" }, ...trial.pictures());
    const legend = trial.legend();
    const stage = element("main", { id: "trial" }, row, legend);
    // jsPsych has emptied the display. The legend goes back at once, so that it does not flicker between trials.
    row.style.visibility = "hidden";
    display.replaceChildren(stage);
    const onset = await nextFrame();
    row.style.visibility = "visible";
    stage.dataset.number = trial.number;
    const data = { number: trial.number, response: MISSED, rtMs: null, displayMs: null, focusLost: !document.hasFocus(), shown: Date.now() };
    const ended = new AbortController();
    const noteLoss = () => (data.focusLost = true);
    addEventListener("blur", noteLoss, { signal: ended.signal });
    document.addEventListener("visibilitychange", noteLoss, { signal: ended.signal });

    const listener = this.jsPsych.pluginAPI.getKeyboardResponse({
      valid_responses: trial.keys,
      callback_function: ({ key }) => {
        const position = trial.keys.indexOf(key.toLowerCase());
        data.response = trial.firstResponse + position;
        data.rtMs = tenths(performance.now() - onset);
        legend.children[position].classList.add("chosen");
        trial.onResponse(data);
      },
    });
    const offset = await frameAt(onset + trial.stimulusMs, onset);
    row.style.visibility = "hidden";
    data.displayMs = tenths(offset - onset);
    await frameAt(offset + trial.blankMs, offset);
    this.jsPsych.pluginAPI.cancelKeyboardResponse(listener);
    ended.abort();
    return data;
  }
}

const tenths = (ms) => Math.round(10 * ms) / 10;
