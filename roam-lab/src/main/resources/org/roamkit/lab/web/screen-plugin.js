import { onKeys } from "./answers.js";
import { element } from "./common.js";
import { say } from "./experiment.js";

const { ParameterType } = jsPsychModule;

export const paragraphs = (text) =>
  text.split(/\n\s*\n/).filter((each) => each.trim()).map((each) => element("p", {}, each.trim()));

/** A page of text. It ends with a button, with the space bar, or when its own parts say so; or never. */
export class ScreenPlugin {
  static info = {
    name: "roam-screen",
    version: "2",
    parameters: {
      /** What tests and style sheets call it. */
      name: { type: ParameterType.STRING, default: undefined },
      /** Plain text; a blank line parts paragraphs. */
      text: { type: ParameterType.STRING, default: "" },
      /** Makes the elements that follow the text. It is given a function that ends the screen, and a signal of that end. */
      extras: { type: ParameterType.FUNCTION, default: () => [] },
      buttons: { type: ParameterType.STRING, array: true, default: [] },
      /** Whether the space bar ends the screen. */
      awaitsSpace: { type: ParameterType.BOOL, default: false },
    },
    data: {
      /** The position of the button that was chosen. */
      button: { type: ParameterType.INT },
    },
  };

  constructor(jsPsych) {
    this.jsPsych = jsPsych;
  }

  trial(display, screen) {
    const ended = new AbortController();
    const finish = (data = {}) => {
      if (ended.signal.aborted) return;
      ended.abort();
      this.jsPsych.finishTrial(data);
    };
    const buttons = screen.buttons.map((label, button) => element("button", { onclick: () => finish({ button }) }, label));
    display.replaceChildren(
      element(
        "main",
        { id: screen.name, className: "screen" },
        ...paragraphs(screen.text),
        ...screen.extras(finish, ended.signal),
        screen.awaitsSpace ? element("p", { className: "prompt" }, say("go_on")) : "",
        element("div", { className: "buttons" }, ...buttons),
      ),
    );
    // Keys go to the focused element, which may have been a button that is now gone.
    document.body.focus({ preventScroll: true });
    scrollTo(0, 0);
    if (screen.awaitsSpace) onKeys([" "], ended.signal, () => finish());
  }
}

/** A screen for jsPsych's timeline. Its text is the one of its name, unless it is given another. */
export const screen = (name, more = {}) => ({ type: ScreenPlugin, name, text: more.text ?? say(name), ...more });

/** Waits for some work behind a screen, whose text shows only if the wait is long. */
export function* waitFor(work, name = "waiting", text = say(name)) {
  let outcome;
  const extras = (finish) => {
    Promise.allSettled([work()]).then((settled) => (([outcome] = settled), finish()));
    return [];
  };
  yield screen(name, { text, extras });
  if (outcome.status === "rejected") throw outcome.reason;
  return outcome.value;
}
