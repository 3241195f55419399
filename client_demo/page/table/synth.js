/** The table's sounds, made from tones and filtered noise. */

/**
 * @typedef {object} Voice
 * @property {"noise" | OscillatorType} wave
 * @property {number} hertz of the tone, or of the band that noise is filtered to
 * @property {number} seconds
 * @property {number} gain
 * @property {number} [at] seconds after the sound starts
 * @property {number} [glide] the hertz that it ends on
 */

/** Two clay chips meeting. @type {(at: number, hertz: number) => Voice[]} */
const clack = (at, hertz) => [
  { wave: "noise", hertz: hertz * 1.4, seconds: 0.03, gain: 0.3, at },
  { wave: "sine", hertz, seconds: 0.045, gain: 0.09, at },
];

/** Struck notes, one after another. @type {(gap: number, gain: number, ...notes: number[]) => Voice[]} */
const chime = (gap, gain, ...notes) =>
  notes.flatMap((hertz, place) => [
    { wave: "sine", hertz, seconds: 0.6, gain, at: place * gap },
    { wave: "sine", hertz: hertz * 3, seconds: 0.18, gain: gain / 6, at: place * gap },
  ]);

/** Two packets of cards falling into each other. @type {(at: number) => Voice[]} */
const riffle = (at) =>
  Array.from({ length: 12 }, (_, card) => ({
    wave: "noise",
    hertz: 2200 + card * 110,
    seconds: 0.025,
    gain: 0.16,
    at: at + card * 0.028,
  }));

/** @satisfies {Record<string, Voice[]>} */
const SOUNDS = {
  card: [
    { wave: "noise", hertz: 1800, glide: 4200, seconds: 0.13, gain: 0.22 },
    { wave: "noise", hertz: 700, seconds: 0.05, gain: 0.2, at: 0.2 },
  ],
  flip: [
    { wave: "noise", hertz: 3200, glide: 1400, seconds: 0.09, gain: 0.22 },
    { wave: "noise", hertz: 900, seconds: 0.05, gain: 0.35, at: 0.3 },
  ],
  sweep: [{ wave: "noise", hertz: 900, glide: 2600, seconds: 0.35, gain: 0.12 }],
  shuffle: [...riffle(0.35), ...riffle(0.85)],
  chip: [...clack(0, 2700), ...clack(0.045, 3300)],
  chips: [...clack(0, 2500), ...clack(0.06, 3100), ...clack(0.1, 2800), ...clack(0.17, 3500)],
  turn: chime(0.14, 0.18, 880, 1319),
  win: chime(0.09, 0.13, 523, 659, 784),
  sideWin: chime(0.06, 0.11, 1047, 1319, 1568, 2093),
  blackjack: chime(0.085, 0.14, 523, 659, 784, 1047, 1319),
  push: chime(0.13, 0.08, 440, 440),
  lose: chime(0.15, 0.08, 294, 233),
  bust: [{ wave: "triangle", hertz: 170, glide: 60, seconds: 0.3, gain: 0.28 }],
};

/** @typedef {keyof typeof SOUNDS} SoundName */

/** The same sound twice within this time would only be louder. */
const REPEAT_SECONDS = 0.05;

export class Synth {
  #context = new AudioContext();
  #noise = new AudioBuffer({ length: 22_050, sampleRate: 44_100 });
  /** @type {Map<SoundName, number>} */
  #lastPlayed = new Map();

  constructor() {
    const samples = this.#noise.getChannelData(0);
    for (let at = 0; at < samples.length; at++) samples[at] = Math.random() * 2 - 1;
  }

  /** Call within a gesture. */
  wake() {
    if (this.#context.state !== "running") this.#context.resume();
  }

  /** @param {SoundName} name */
  play(name) {
    const { currentTime, state } = this.#context;
    // A suspended context would keep the sound, and play it late.
    if (state !== "running") return;
    if (currentTime - (this.#lastPlayed.get(name) ?? -1) < REPEAT_SECONDS) return;
    this.#lastPlayed.set(name, currentTime);
    for (const voice of SOUNDS[name]) this.#sound(voice, currentTime);
  }

  /**
   * @param {Voice} voice
   * @param {number} now
   */
  #sound({ wave, hertz, seconds, gain, at = 0, glide = hertz }, now) {
    const context = this.#context;
    const [start, end] = [now + at, now + at + seconds];
    const source =
      wave === "noise"
        ? new AudioBufferSourceNode(context, { buffer: this.#noise })
        : new OscillatorNode(context, { type: wave });
    const pitched =
      source instanceof OscillatorNode
        ? source
        : new BiquadFilterNode(context, { type: "bandpass" });
    if (pitched !== source) source.connect(pitched);
    pitched.frequency.setValueAtTime(hertz, start).exponentialRampToValueAtTime(glide, end);
    const envelope = new GainNode(context, { gain: 0 });
    envelope.gain
      .setValueAtTime(0, start)
      .linearRampToValueAtTime(gain, start + 0.004)
      .exponentialRampToValueAtTime(0.001, end);
    pitched.connect(envelope).connect(context.destination);
    source.start(start);
    source.stop(end);
  }
}
