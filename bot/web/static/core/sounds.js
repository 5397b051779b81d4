// Short tones, made on the spot. Each kind can be switched off in this browser.
import { browserStorage } from "./storage.js";

/** Each note is a wave, its first and last pitch in hertz, when it begins and how long it lasts. */
/** @type {Record<Outcome | "turn", [OscillatorType, number, number, number, number][]>} */
const NOTES = {
  miss: [["sine", 520, 180, 0, 0.14]],
  hit: [["sawtooth", 160, 45, 0, 0.25]],
  sunk: [
    ["sawtooth", 160, 40, 0, 0.25],
    ["sawtooth", 110, 30, 0.15, 0.5],
  ],
  turn: [
    ["sine", 660, 660, 0.25, 0.15],
    ["sine", 880, 880, 0.38, 0.25],
  ],
};

/** @type {AudioContext | null} */
let audio = null;

/** @param {"shot" | "turn"} kind */
export function isSoundOn(kind) {
  return browserStorage.get(`sound.${kind}`) ?? true;
}

/** @param {"shot" | "turn"} kind @param {boolean} isOn */
export function switchSound(kind, isOn) {
  browserStorage.set(`sound.${kind}`, isOn);
  playSound(kind === "shot" ? "hit" : "turn");
}

/** @param {Outcome | "turn"} name */
export function playSound(name) {
  if (!audio || !isSoundOn(name === "turn" ? "turn" : "shot")) return;
  for (const [type, from, to, afterS, lastsS] of NOTES[name]) {
    const begins = audio.currentTime + afterS;
    const tone = new OscillatorNode(audio, { type });
    const volume = new GainNode(audio);
    tone.frequency.setValueAtTime(from, begins).exponentialRampToValueAtTime(to, begins + lastsS);
    volume.gain.setValueAtTime(0.12, begins).exponentialRampToValueAtTime(0.001, begins + lastsS);
    tone.connect(volume).connect(audio.destination);
    tone.start(begins);
    tone.stop(begins + lastsS);
  }
}

// Browsers allow sound only from a tap on.
addEventListener("click", () => {
  if (window.AudioContext && (isSoundOn("shot") || isSoundOn("turn"))) audio ??= new AudioContext();
  if (audio?.state === "suspended") audio.resume().catch(() => {});
});
