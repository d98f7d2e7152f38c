// The running game, for the page and for other scripts. All that it does is done by the C interface.
"use strict";

const RECORDED_TICKS = 3600 * 60;
const FLOAT_MAX = 3.4028234663852886e38;

class Engine {
  /** @param {Runtime} runtime */
  constructor(runtime) {
    const { cartridge, info } = runtime;
    const list = (/** @type {number} */ which, /** @type {number} */ length) =>
      Array.from({ length }, (_, i) => runtime.get("value", "ne_cartridge_value", cartridge, which, i));
    this.runtime = runtime;
    this.handle = runtime.get("word", "ne_engine_create", cartridge).value;
    this.lists = [list(STATES, info.states), list(CONTROLS, info.controls), list(READOUTS, info.readouts)];
    this.controls = this.lists[CONTROLS].map((control) => ({
      ...control,
      isButton: control.min === 0 && control.max === 1 && control.step === 1,
      isBounded: control.min > -FLOAT_MAX && control.max < FLOAT_MAX,
    }));
    /** @type {((name: string, tick: number) => void) | null} Is called for each event of the game. */
    this.onEvent = null;
    /** @type {Uint8Array | null} The .replay file that was made or opened last. */
    this.recording = null;
    /** Whether a recording has been started, and not yet taken. */
    this.isRecording = false;
  }

  /**
   * @param {string} name Of a function of the C interface, without its "ne_engine_".
   * @param {(number | bigint)[]} parameters
   */
  call(name, ...parameters) {
    this.runtime.call(`ne_engine_${name}`, this.handle, ...parameters);
  }

  get info() { return this.runtime.get("engine", "ne_engine_describe", this.handle); }
  get tick() { return Number(this.info.tick); }
  get replaying() { return this.info.replaying === 1; }
  get paused() { return this.info.paused === 1; }
  set paused(paused) { this.call("set_paused", paused ? 1 : 0); }
  get debug() { return this.info.debug === 1; }
  set debug(debug) { this.call("set_debug", debug ? 1 : 0); }
  get speed() { return this.info.speed; }
  set speed(speed) { this.call("set_speed", speed); }

  /**
   * The state, the held controls or the readouts.
   * @param {number} list
   */
  read(list) {
    const { length } = this.lists[list];
    return this.runtime.lend(4 * length, (address) => {
      this.call("read", list, address, length);
      return new Float32Array(this.runtime.bytes(address, 4 * length));
    });
  }

  /** @param {number} list */
  byName(list) {
    const values = this.read(list);
    return Object.fromEntries(this.lists[list].map(({ name }, i) => [name, values[i]]));
  }

  values() { return this.byName(STATES); }
  readouts() { return this.byName(READOUTS); }

  /** @param {string | number} control Its name, or its index. */
  indexOf(control) {
    const { runtime } = this;
    if (typeof control === "number") return control;
    return runtime.lend(new TextEncoder().encode(`${control}\0`), (name) =>
      runtime.get("word", "ne_cartridge_find", runtime.cartridge, CONTROLS, name).value);
  }

  /** @param {string | number} control */
  hold(control, value = 1) { this.call("hold", this.indexOf(control), value); }
  /** @param {string | number} control */
  pulse(control, value = 1) { this.call("pulse", this.indexOf(control), value); }
  /** @param {string | number} control */
  release(control) { this.call("release", this.indexOf(control)); }

  /**
   * The nearest value that a control allows.
   * @param {number} control
   * @param {number} value
   */
  nearest(control, value) {
    return this.runtime.get("float", "ne_cartridge_nearest", this.runtime.cartridge, CONTROLS, control, value).value;
  }

  /**
   * Runs the ticks that so much real time makes due.
   * @param {number} seconds
   */
  advance(seconds) {
    this.runTicks(() => this.call("advance", seconds));
  }

  /** Runs ticks now, paused or not. It stops at the end of a replay. */
  step(ticks = 1) {
    // One at a time if anybody listens, so that no event is pushed out of the queue.
    const batch = this.onEvent ? 1 : 2 ** 20;
    for (const { replaying } = this; ticks > 0 && this.replaying === replaying; ticks -= batch) {
      this.runTicks(() => this.call("step", BigInt(Math.ceil(Math.min(ticks, batch)))));
    }
  }

  /** @param {() => void} run */
  runTicks(run) {
    try {
      run();
    } finally {
      for (const { tick, readout } of this.takeEvents()) this.tell(this.lists[READOUTS][readout].name, Number(tick));
    }
  }

  takeEvents() {
    const { runtime } = this;
    const [capacity, eventSize] = [1024, 16];
    return runtime.lend(capacity * eventSize, (events) => {
      const length = runtime.get("word", "ne_engine_take_events", this.handle, events, capacity).value;
      return Array.from({ length: this.onEvent ? length : 0 }, (_, i) => runtime.read("event", events + i * eventSize));
    });
  }

  /**
   * A listener's mistake goes to the console, and the game goes on.
   * @param {string} name
   * @param {number} tick
   */
  tell(name, tick) {
    try {
      if (this.onEvent) this.onEvent(name, tick);
    } catch (error) {
      reportError(error);
    }
  }

  /**
   * The next frames of sound, at 48,000 a second: left, right, left, and so on.
   * @param {number} frames
   */
  sound(frames) {
    return this.runtime.lend(4 * frames, (address) => {
      this.call("fill_sound", address, frames);
      return new Int16Array(this.runtime.bytes(address, 4 * frames));
    });
  }

  /** The bytes of a .save file. */
  save() {
    const size = this.runtime.info.saveSize;
    return this.runtime.lend(size, (address) => {
      this.call("save", address, size);
      return new Uint8Array(this.runtime.bytes(address, size));
    });
  }

  /** @param {Uint8Array | ArrayBuffer} bytes */
  restore(bytes) {
    const save = new Uint8Array(bytes);
    this.runtime.lend(save, (address) => this.call("restore", address, save.length));
  }

  startRecording() {
    this.stopRecording();
    // A file holds 256 MiB, so a game with very many controls has room for less than an hour.
    this.call("start_recording", BigInt(Math.min(RECORDED_TICKS, Math.floor(2 ** 25 / (this.controls.length + 1)))));
    this.isRecording = true;
  }

  stopRecording() {
    if (!this.isRecording) return;
    const { runtime } = this;
    this.isRecording = false;
    this.call("stop_recording", runtime.out, runtime.out + 4);
    const { address, count } = runtime.read("array", runtime.out);
    this.recording = new Uint8Array(runtime.bytes(address, count));
  }

  /**
   * Goes to the start of a .replay file. It ends paused.
   * @param {Uint8Array} replay
   */
  play(replay) {
    this.runtime.lend(replay, (address) => this.call("play", address, replay.length, 0));
    this.isRecording = false;
    this.recording = replay;
  }
}
