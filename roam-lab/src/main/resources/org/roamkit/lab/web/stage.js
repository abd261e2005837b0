// What a participant sees and hears during the task: pictures, the reminder of the keys, and tones.
import { element, sleep } from "./common.js";

const ARROWS = { arrowleft: "←", arrowright: "→", arrowup: "↑", arrowdown: "↓" };
const FADE_S = 0.01;

export class Stage {
  #experiment;
  #images = new Map();
  #audio = null;

  constructor(experiment) {
    this.#experiment = experiment;
  }

  /** Fetches and decodes every picture that the session can still show. */
  async load({ set, upcoming, pictures }) {
    const needed = this.#experiment.task === "categorization" ? Array(pictures).keys() : upcoming.flatMap((trial) => trial.stimuli);
    const queue = [...new Set(needed)].filter((stimulus) => !this.#images.has(stimulus));
    const fetchRest = async () => {
      while (queue.length > 0) {
        const stimulus = queue.pop();
        const image = element("img", { src: `pictures/${set}/${stimulus}` });
        try {
          await image.decode();
          this.#images.set(stimulus, image);
        } catch {
          queue.push(stimulus);
          await sleep(1000);
        }
      }
    };
    await Promise.all(Array.from({ length: 6 }, fetchRest));
  }

  /** A canvas appears whole in one frame; an image element may be decoded again, and come late. */
  draw(stimulus) {
    const image = this.#images.get(stimulus);
    const scale = this.#experiment.presentation.sizePx / Math.max(image.naturalWidth, image.naturalHeight);
    const [width, height] = [image.naturalWidth * scale, image.naturalHeight * scale];
    const canvas = element("canvas", { width: Math.round(width * devicePixelRatio), height: Math.round(height * devicePixelRatio) });
    canvas.style.width = `${width}px`;
    canvas.dataset.stimulus = stimulus;
    const pen = canvas.getContext("2d");
    pen.imageSmoothingQuality = "high";
    pen.drawImage(image, 0, 0, canvas.width, canvas.height);
    return canvas;
  }

  /** One entry for each response, in their order; the style sheet's `order` lays them out as the keys are listed. */
  legend({ keys, categories }) {
    const { task, text, presentation } = this.#experiment;
    const labels = {
      categorization: categories,
      pairs: keys.map((_, at) => (at === 0 ? text.least_alike : at === keys.length - 1 ? text.identical : "")),
      triads: [text.left, text.right],
    }[task];
    const listed = presentation.keys.length > 0 ? presentation.keys : [..."fj1234567890"];
    const entries = keys.map((key, at) => {
      const entry = element("div", {}, element("kbd", {}, ARROWS[key] ?? key.toUpperCase()), element("span", {}, labels[at]));
      entry.style.order = listed.indexOf(key);
      return entry;
    });
    return element("div", { className: `legend ${task}` }, ...entries);
  }

  /** Browsers allow sound only after a click or a key, and take a moment to start it. */
  wakeAudio() {
    this.#audio ??= new AudioContext();
    this.#audio.resume();
  }

  playTone(isRight) {
    this.wakeAudio();
    const { rightToneHz, wrongToneHz, toneMs } = this.#experiment.presentation;
    const start = this.#audio.currentTime;
    const end = start + toneMs / 1000;
    const tone = new OscillatorNode(this.#audio, { type: "triangle", frequency: isRight ? rightToneHz : wrongToneHz });
    const volume = new GainNode(this.#audio, { gain: 0 });
    // Fading in and out avoids a click.
    volume.gain
      .setValueAtTime(0, start)
      .linearRampToValueAtTime(0.3, start + FADE_S)
      .setValueAtTime(0.3, end - FADE_S)
      .linearRampToValueAtTime(0, end);
    tone.connect(volume).connect(this.#audio.destination);
    tone.start(start);
    tone.stop(end);
  }
}
