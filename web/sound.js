// Plays the samples that the runtime's synthesiser makes.
"use strict";

const SAMPLE_RATE = 48000;
const TICK_FRAMES = SAMPLE_RATE / 60;
// Between these the queue takes each tick whole, so that a tune keeps exact time.
const [FEWEST_QUEUED, USUAL_QUEUED, MOST_QUEUED] = [2 * TICK_FRAMES, 4 * TICK_FRAMES, 9 * TICK_FRAMES];

class Speaker {
  /** @param {Engine} engine */
  constructor(engine) {
    this.engine = engine;
    this.muted = false;
    /** @type {AudioContext | null} */
    this.context = null;
    /** The context's frame at which the queued sound ends. */
    this.end = 0;
    if (engine.runtime.features.sounds === 0 || typeof AudioContext === "undefined") return;
    // A browser lets a page sound only once somebody has acted on it.
    for (const type of ["keydown", "pointerdown", "pointerup"]) addEventListener(type, () => this.wake(), true);
  }

  wake() {
    this.context = this.context || new AudioContext({ sampleRate: SAMPLE_RATE });
    if (this.context.state !== "running") this.context.resume().catch(() => {}); // The next act tries again.
  }

  /**
   * Each frame. It also lets sounds ring out when ticks stop or come late.
   * @param {number} ticks How many have just run.
   */
  update(ticks) {
    const { context, engine } = this;
    if (!context || context.state !== "running") return;
    const now = Math.ceil(context.currentTime * SAMPLE_RATE);
    if (this.end < now) this.end = now + TICK_FRAMES;
    const queued = this.end - now;
    let frames = Math.floor(Math.min((ticks * TICK_FRAMES) / Math.max(engine.speed, 1), MOST_QUEUED - queued));
    if (queued + frames < FEWEST_QUEUED) frames = USUAL_QUEUED - queued;
    if (frames <= 0) return;
    const samples = engine.sound(frames);
    if (!this.muted && samples.some((sample) => sample !== 0)) this.queue(context, samples);
    this.end += frames;
  }

  /**
   * @param {AudioContext} context
   * @param {Int16Array} samples
   */
  queue(context, samples) {
    const buffer = context.createBuffer(2, samples.length / 2, SAMPLE_RATE);
    const channels = [buffer.getChannelData(0), buffer.getChannelData(1)];
    samples.forEach((sample, i) => (channels[i % 2][i >> 1] = sample / 32768));
    const source = new AudioBufferSourceNode(context, { buffer });
    source.connect(context.destination);
    source.start(this.end / SAMPLE_RATE);
  }
}
