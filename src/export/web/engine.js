// Runs the rules: controls, the 60 Hz clock, recording and replay.
"use strict";

const TICKS_PER_SECOND = 60;
const MOST_CATCH_UP = 8;
const MOST_RECORDED_TICKS = 3600 * TICKS_PER_SECOND;

class Engine {
  /** @param {CartridgeJson} cartridge */
  constructor(cartridge) {
    const inputs = cartridge.rules.inputs.map((json) => new Input(json));
    this.cartridge = cartridge;
    this.states = inputs.slice(0, cartridge.stateCount);
    this.controls = inputs.slice(cartridge.stateCount);
    this.rules = new Cell(cartridge.rules);
    this.state = Float32Array.from(this.states, (input) => input.initial);
    this.readouts = new Float32Array(cartridge.rules.outputs.length - cartridge.stateCount);
    this.held = this.controls.map((control) => control.initial);
    /** @type {Map<number, number>} Values for the next tick alone, so that a short tap counts. */
    this.pulses = new Map();
    this.tick = 0;
    this.speed = 1;
    this.owed = 0;
    this.paused = false;
    this.debug = false;
    this.isRecording = false;
    /** @type {Recording | null} The latest one made or opened. */
    this.recording = null;
    /** @type {{ recording: Recording, stretch: number, played: number } | null} */
    this.playback = null;
  }

  /** @param {string} name */
  controlIndex(name) {
    const index = this.controls.findIndex((control) => control.name === name);
    if (index < 0) throw new Error(`this game has no control "${name}"`);
    return index;
  }

  /**
   * @param {string} name
   * @param {number} value
   */
  hold(name, value = 1) {
    const index = this.controlIndex(name);
    this.held[index] = this.controls[index].checked(Math.fround(value));
  }

  /** @param {string} name */
  release(name) {
    this.hold(name, this.controls[this.controlIndex(name)].initial);
  }

  /** The state by name. */
  values() {
    return Object.fromEntries(this.states.map(({ name }, i) => [name, this.state[i]]));
  }

  /**
   * Runs the ticks that so much real time makes due.
   * @param {number} seconds
   */
  advance(seconds) {
    if (this.paused) return;
    this.owed += seconds * TICKS_PER_SECOND * this.speed;
    const due = Math.floor(this.owed + 1e-3);
    this.owed -= due;
    this.step(Math.min(due, MOST_CATCH_UP));
  }

  /**
   * Runs ticks now, paused or not. It stops at the end of a replay.
   * @param {number} ticks
   */
  step(ticks = 1) {
    for (const { playback } = this; ticks > 0 && this.playback === playback; ticks--) {
      const live = this.held.slice();
      this.pulses.forEach((value, index) => (live[index] = value));
      this.pulses.clear();
      if (playback) this.stepReplay(playback);
      else this.runTick(live);
    }
  }

  /** @param {NonNullable<Engine["playback"]>} playback */
  stepReplay(playback) {
    const { stretches, finalHash } = playback.recording;
    const { ticks, controls } = stretches[playback.stretch];
    this.playback = null; // It stays so if the tick fails.
    this.runTick(controls);
    playback.played = (playback.played + 1) % ticks;
    if (playback.played > 0 || ++playback.stretch < stretches.length) {
      this.playback = playback;
      return;
    }
    this.paused = true;
    if (hashState(this.state) !== finalHash) {
      throw new Error("The replay ended in another state than its recording did: the rules have changed.");
    }
  }

  /** @param {number[]} controls */
  runTick(controls) {
    const outputs = Float32Array.from(this.rules.run([...this.state, ...controls]));
    this.states.forEach((input, i) => input.checked(outputs[i]));
    this.state = outputs.slice(0, this.states.length);
    this.readouts = outputs.slice(this.states.length);
    this.tick++;
    if (!this.isRecording || !this.recording) return;
    const { stretches } = this.recording;
    const last = stretches[stretches.length - 1];
    if (last && last.controls.every((value, i) => value === controls[i])) last.ticks++;
    else stretches.push({ ticks: 1, controls });
    if (this.tick - this.recording.tick >= MOST_RECORDED_TICKS) this.stopRecording();
  }

  startRecording() {
    this.recording = { tick: this.tick, state: this.state, stretches: [], finalHash: BigInt(0) };
    this.isRecording = true;
  }

  stopRecording() {
    if (this.isRecording && this.recording) this.recording.finalHash = hashState(this.state);
    this.isRecording = false;
  }

  /**
   * Goes to the recording's start. It ends paused.
   * @param {Recording} recording
   */
  play(recording) {
    this.stopRecording();
    this.recording = recording;
    this.tick = recording.tick;
    this.state = recording.state;
    this.paused = recording.stretches.length === 0;
    this.playback = this.paused ? null : { recording, stretch: 0, played: 0 };
  }

  /**
   * The picture's inputs.
   * @param {PictureJson} picture
   */
  view({ bindings }) {
    return bindings.map((source) => {
      if (source === null) return 0;
      return typeof source === "number" ? this.state[source] : Number(this[source]);
    });
  }
}
