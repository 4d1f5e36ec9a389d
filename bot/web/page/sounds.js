/** Short tones, made here. This file is loaded only once the player has turned sounds on. */

/** For each sound, its notes: the pitch in hertz, and when it begins and how long it lasts. */
const SOUNDS = {
  move: [[330, 0, 0.06]],
  draw: [[520, 0, 0.04]],
  home: [[784, 0, 0.14]],
  slip: [
    [220, 0, 0.12],
    [165, 0.12, 0.2],
  ],
  win: [523, 659, 784, 1047].map((pitch, nth) => [pitch, nth * 0.12, 0.4]),
};
const LOUDNESS = 0.15;

/** @typedef {keyof typeof SOUNDS} Sound */

const audio = new AudioContext();
// A browser lets sound begin only within a touch or a key's press.
for (const event of ["pointerup", "keydown"]) addEventListener(event, () => audio.resume());

/** @param {Sound} sound */
export function play(sound) {
  for (const [frequency, delay, length] of SOUNDS[sound]) {
    const start = audio.currentTime + delay;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(LOUDNESS, start).exponentialRampToValueAtTime(0.001, start + length);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + length);
  }
}
