// How an answer is given: by a key on any layout, or by a click or a tap on its button.
import { experiment } from "./experiment.js";

const ARROWS = { arrowleft: "←", arrowright: "→", arrowup: "↑", arrowdown: "↓" };
const PUNCTUATION = {
  Backquote: "`", Minus: "-", Equal: "=", BracketLeft: "[", BracketRight: "]", Backslash: "\\",
  Semicolon: ";", Quote: "'", Comma: ",", Period: ".", Slash: "/",
};

export const keyName = (key) => ARROWS[key] ?? key.toUpperCase();

/** What an American keyboard has in the place of the key that was pressed. */
const physical = ({ code }) => PUNCTUATION[code] ?? code.replace(/^(Key|Digit|Numpad)/, "").toLowerCase();

/** Ctrl+F is meant for the browser. Windows reports AltGr, which types characters, as Ctrl+Alt. */
const isShortcut = (event) => (event.ctrlKey || event.altKey || event.metaKey) && !event.getModifierState("AltGraph");

/** Calls back with the position of each key that is pressed. The character that it types prevails over its place. */
export function onKeys(keys, signal, callback) {
  const listener = (event) => {
    const at = [event.key.toLowerCase(), physical(event)].map((key) => keys.indexOf(key)).find((each) => each >= 0);
    if (at === undefined || isShortcut(event)) return;
    // Otherwise the space bar scrolls, and in Firefox ' and / open a search.
    event.preventDefault();
    if (!event.repeat) callback(at, "key", event.timeStamp);
  };
  addEventListener("keydown", listener, { signal });
}

const inputOf = (event) => (event.pointerType === "mouse" ? "mouse" : "touch");

/** Calls back with each answer's position, how it was given, and when. */
export function onAnswers(keys, legend, signal, callback) {
  onKeys(keys, signal, callback);
  if (experiment.presentation.needsKeyboard) return;
  [...legend.children].forEach((button, at) =>
    button.addEventListener("pointerdown", (event) => event.button === 0 && callback(at, inputOf(event), event.timeStamp), { signal }),
  );
}

/** What was last used decides whether the page speaks of keys, and whether it hides the pointer. */
const page = document.documentElement.dataset;
export const isByTouch = () => page.input === "touch";
if (experiment.presentation.needsKeyboard) {
  page.input = "key";
} else {
  page.input = matchMedia("(pointer: coarse)").matches ? "touch" : "mouse";
  addEventListener("keydown", () => (page.input = "key"), true);
  addEventListener("pointerdown", (event) => (page.input = inputOf(event)), true);
  addEventListener("pointermove", (event) => (event.movementX || event.movementY) && (page.input = inputOf(event)), true);
}
