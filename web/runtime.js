// Calls the C interface in WebAssembly: moves bytes in and out, reads its structs, and throws its errors.
"use strict";

const [STATES, CONTROLS, READOUTS] = [0, 1, 2];

/** The members of the C structs, in order, as neuralengine.h and runtime.cpp declare them. */
const STRUCTS = /** @type {const} */ ({
  error: { byte: "u64", tick: "u64", world: "u64", status: "i32", message: "text" },
  cartridge: {
    fingerprint: "u64", revision: "u32", states: "u32", controls: "u32", readouts: "u32", players: "u32", ruleNeurons: "u32",
    pictureNeurons: "u32", proved: "u32", hasOutlines: "u32", width: "f32", height: "f32", saveSize: "u32", id: "text",
  },
  features: { sounds: "u32", savedStates: "u32", pixelArt: "u32" },
  value: {
    step: "f64", min: "f32", max: "f32", initial: "f32", role: "u32", player: "u32", isEvent: "u32", keyCount: "u32",
    name: "text", label: "text",
  },
  neuron: { bias: "f32", weightCount: "u32", weights: "u32", part: "text" },
  weight: { source: "u32", coefficient: "f32" },
  engine: {
    tick: "u64", stateHash: "u64", droppedTicks: "u64", lostEvents: "u64", speed: "f64", paused: "u32", debug: "u32",
    recording: "u32", replaying: "u32",
  },
  event: { tick: "u64", readout: "u32" },
  control: {
    label: "text", hint: "text", toggles: "i32", pointerAxis: "i32", motionAxis: "i32", stickAxis: "i32", keyCount: "u32",
  },
  key: { name: "text", value: "f32" },
  shader: { vertex: "text", fragment: "text", textureWidth: "i32" },
  array: { address: "u32", count: "u32" },
  word: { value: "u32" },
  float: { value: "f32" },
});

/** @typedef {typeof STRUCTS} Structs */
/**
 * @template Type
 * @typedef {Type extends "text" ? string : Type extends "u64" ? bigint : number} Member
 */
/**
 * @template {keyof Structs} Name
 * @typedef {{[Key in keyof Structs[Name]]: Member<Structs[Name][Key]>}} Struct
 */

class Runtime {
  /**
   * @param {WebAssembly.Module} module
   * @param {Uint8Array} cart
   */
  constructor(module, cart) {
    this.module = module;
    this.cart = cart;
    // The C library names these for its standard error, which is used only on the way to an abort.
    const noFile = () => 8;
    const system = { wasi_snapshot_preview1: { fd_close: noFile, fd_seek: noFile, fd_write: noFile } };
    this.exports = /** @type {Record<string, any>} */ (new WebAssembly.Instance(module, system).exports);
    this.exports._initialize();
    /** Where calls put their results. */
    this.out = this.allocate(128);
    this.cartridge = this.lend(cart, (address) => this.get("word", "ne_cartridge_load", address, cart.length).value);
    this.info = this.get("cartridge", "ne_cartridge_describe", this.cartridge);
    this.features = this.get("features", "ne_cartridge_features", this.cartridge);
  }

  /** Any call may grow the memory, which ends every view of it. */
  get memory() {
    return /** @type {ArrayBuffer} */ (this.exports.memory.buffer);
  }

  /** @param {number} size */
  allocate(size) {
    const address = this.exports.page_allocate(Math.max(size, 1)) >>> 0;
    if (address === 0) throw new Error("out of memory");
    return address;
  }

  /**
   * Gives `use` so many bytes of memory, or a copy of these, for as long as it runs.
   * @template T
   * @param {Uint8Array | number} bytes
   * @param {(address: number) => T} use
   */
  lend(bytes, use) {
    const address = this.allocate(typeof bytes === "number" ? bytes : bytes.length);
    try {
      if (typeof bytes !== "number") new Uint8Array(this.memory).set(bytes, address);
      return use(address);
    } finally {
      this.exports.page_free(address);
    }
  }

  /**
   * An Error that it throws has the status as its `code`.
   * @param {string} name
   * @param {(number | bigint)[]} parameters
   */
  call(name, ...parameters) {
    const code = this.exports[name](...parameters);
    if (code !== 0) throw Object.assign(new Error(this.read("error", this.exports.ne_last_error() >>> 0).message), { code });
  }

  /**
   * Calls a function whose last parameter is a struct to fill in.
   * @template {keyof Structs} Name
   * @param {Name} struct
   * @param {string} name
   * @param {(number | bigint)[]} parameters
   */
  get(struct, name, ...parameters) {
    this.call(name, ...parameters, this.out);
    return this.read(struct, this.out);
  }

  /**
   * Every struct has its widest members first, so none has padding.
   * @template {keyof Structs} Name
   * @param {Name} struct
   * @param {number} address
   * @returns {Struct<Name>}
   */
  read(struct, address) {
    const view = new DataView(this.memory);
    const readers = {
      u64: () => view.getBigUint64(address, true),
      f64: () => view.getFloat64(address, true),
      u32: () => view.getUint32(address, true),
      i32: () => view.getInt32(address, true),
      f32: () => view.getFloat32(address, true),
      text: () => this.text(view.getUint32(address, true)),
    };
    return /** @type {Struct<Name>} */ (Object.fromEntries(Object.entries(STRUCTS[struct]).map(([member, type]) => {
      const value = readers[/** @type {keyof typeof readers} */ (type)]();
      address += type.endsWith("64") ? 8 : 4;
      return [member, value];
    })));
  }

  /** @param {number} address */
  text(address) {
    const bytes = new Uint8Array(this.memory, address);
    return new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(0)));
  }

  /**
   * A copy.
   * @param {number} address
   * @param {number} size
   */
  bytes(address, size) {
    return this.memory.slice(address, address + size);
  }
}

/** Draws the picture on the CPU, with an engine of its own that a save brings to each moment. */
class FrameRenderer {
  /** @param {Runtime} runtime */
  constructor(runtime) {
    this.runtime = runtime;
    this.engine = runtime.get("word", "ne_engine_create", runtime.cartridge).value;
    this.renderer = runtime.get("word", "ne_renderer_create", runtime.cartridge, 1).value;
    /** The latest frame stays here, so that the next need write only what changes. */
    this.pixels = { address: 0, size: 0 };
  }

  /**
   * Gives `use` the RGBA pixels, which last until it returns.
   * @template T
   * @param {Frame} frame
   * @param {(pixels: Uint8ClampedArray) => T} use
   */
  render({ save, paused, debug, width, height, inPlay }, use) {
    const { runtime, engine } = this;
    runtime.lend(save, (address) => runtime.call("ne_engine_restore", engine, address, save.length));
    runtime.call("ne_engine_set_paused", engine, Number(paused));
    runtime.call("ne_engine_set_debug", engine, Number(debug));
    const size = 4 * width * height;
    const isSameBuffer = size === this.pixels.size;
    if (!isSameBuffer) {
      runtime.exports.page_free(this.pixels.address);
      this.pixels = { address: 0, size: 0 }; // in case there is no room for the next
      this.pixels = { address: runtime.allocate(size), size };
    }
    const { address } = this.pixels;
    new Uint32Array(runtime.memory, runtime.out).set([address, size, width, height, 0, 0]); // an ne_image
    runtime.call(inPlay && isSameBuffer ? "ne_renderer_redraw" : "ne_renderer_draw", this.renderer, engine, runtime.out);
    return use(new Uint8ClampedArray(runtime.memory, address, size));
  }
}
