// What a participant sees during the task: the pictures, and the answers to choose from.
import { keyName } from "./answers.js";
import { element, sleep } from "./common.js";
import { experiment, say } from "./experiment.js";

const { task, presentation } = experiment;

/** Decoded pictures, by their address. */
let images = new Map();

const addresses = (trial, { set }) =>
  trial.drawing ? [`data:image/svg+xml,${encodeURIComponent(trial.drawing)}`] : trial.stimuli.map((stimulus) => `pictures/${set}/${stimulus}`);

/** Fetches and decodes every picture of the coming trials, and lets go of those that were drawn for one trial only. */
export async function loadPictures(standing) {
  images = new Map([...images].filter(([address]) => !address.startsWith("data:")));
  const queue = [...new Set(standing.upcoming.flatMap((trial) => addresses(trial, standing)))].filter((src) => !images.has(src));
  const fetchRest = async () => {
    while (queue.length > 0) {
      const src = queue.pop();
      const image = element("img", { src });
      try {
        await image.decode();
        images.set(src, image);
      } catch {
        queue.push(src);
        await sleep(1000);
      }
    }
  };
  await Promise.all(Array.from({ length: 6 }, fetchRest));
}

/** A canvas appears whole in one frame; an image element may be decoded again, and come late. */
function draw(image) {
  const longer = Math.max(image.naturalWidth, image.naturalHeight);
  const pixels = (side) => Math.max(1, Math.round((side / longer) * presentation.sizePx * devicePixelRatio));
  const canvas = element("canvas", { width: pixels(image.naturalWidth), height: pixels(image.naturalHeight) });
  const pen = canvas.getContext("2d");
  pen.imageSmoothingQuality = "high";
  pen.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas;
}

/** A trial's pictures in a row. The style sheet fits each into a square, and all squares shrink alike in a small window. */
export function pictures(trial, standing) {
  const row = element("div", { className: "pictures" }, ...addresses(trial, standing).map((address) => draw(images.get(address))));
  row.style.setProperty("--count", row.children.length);
  row.dataset.shown = trial.drawing ? trial.drawn : trial.stimuli;
  return row;
}

/** What each answer is called, in their order. */
export const labels = ({ keys, categories }) =>
  ({
    categorization: categories,
    pairs: keys.map((_, at) => (at === 0 ? say("least_alike") : at === keys.length - 1 ? say("identical") : "")),
    triads: [say("left"), say("right")],
  })[task];

/** Where a key stands among the others, from the left. */
export const placeOf = (key) => (presentation.keys.length > 0 ? presentation.keys : [..."fj1234567890"]).indexOf(key);

/** A button for each answer, in their order; the style sheet's `order` lays them out as the keys are listed. */
export function legend(standing) {
  const entries = labels(standing).map((label, at) => {
    const key = standing.keys[at];
    const rating = task === "pairs" ? [element("b", {}, at + 1)] : [];
    const cap = task === "pairs" && key === `${at + 1}` ? [] : [element("kbd", {}, keyName(key))];
    const entry = element("div", {}, ...rating, ...cap, element("span", {}, label));
    entry.style.order = placeOf(key);
    return entry;
  });
  return element("div", { className: `legend ${task}` }, ...entries);
}
