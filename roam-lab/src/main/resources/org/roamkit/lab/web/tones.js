import { experiment } from "./experiment.js";

const FADE_S = 0.01;
let audio = null;

/** Browsers allow sound only after a click or a key, and take a moment to start it. */
export function wakeAudio() {
  audio ??= new AudioContext();
  audio.resume();
}

export function playTone(isRight, afterMs = 0) {
  wakeAudio();
  const { rightToneHz, wrongToneHz, toneMs } = experiment.presentation;
  const start = audio.currentTime + afterMs / 1000;
  const end = start + toneMs / 1000;
  const tone = new OscillatorNode(audio, { type: "triangle", frequency: isRight ? rightToneHz : wrongToneHz });
  const volume = new GainNode(audio, { gain: 0 });
  // Fading in and out avoids a click.
  volume.gain
    .setValueAtTime(0, start)
    .linearRampToValueAtTime(0.3, start + FADE_S)
    .setValueAtTime(0.3, end - FADE_S)
    .linearRampToValueAtTime(0, end);
  tone.connect(volume).connect(audio.destination);
  tone.start(start);
  tone.stop(end);
}
