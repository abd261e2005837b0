import { element } from "./common.js";

const { ParameterType } = jsPsychModule;

/** A page of text. It ends with a button, with the space bar, or when some work is done; or never. */
export class ScreenPlugin {
  static info = {
    name: "roam-screen",
    version: "1",
    parameters: {
      /** What tests and style sheets call it. */
      name: { type: ParameterType.STRING, default: undefined },
      /** Plain text; a blank line parts paragraphs. */
      text: { type: ParameterType.STRING, default: "" },
      /** Makes the elements that follow the text. */
      extras: { type: ParameterType.FUNCTION, default: () => [] },
      buttons: { type: ParameterType.STRING, array: true, default: [] },
      /** If there is one, it is shown last, and the space bar ends the screen. */
      prompt: { type: ParameterType.STRING, default: null },
      /** Starts the work that ends the screen. */
      until: { type: ParameterType.FUNCTION, default: null },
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
    const finish = (data) => this.jsPsych.finishTrial(data);
    const buttons = screen.buttons.map((label, button) => element("button", { onclick: () => finish({ button }) }, label));
    display.replaceChildren(
      element(
        "main",
        { id: screen.name, className: "screen" },
        ...screen.text.trim().split(/\n\s*\n/).map((paragraph) => element("p", {}, paragraph)),
        ...screen.extras(),
        element("div", { className: "buttons" }, ...buttons),
        element("p", { className: "prompt" }, screen.prompt ?? ""),
      ),
    );
    // Keys go to the focused element, which may have been a button that is now gone.
    document.body.focus({ preventScroll: true });
    if (screen.prompt !== null) {
      this.jsPsych.pluginAPI.getKeyboardResponse({ valid_responses: [" "], callback_function: () => finish({}) });
    }
    screen.until?.().then(() => finish({}));
  }
}
