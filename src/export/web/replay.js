// Reads and writes .replay files, version 1, as the library does. See docs/formats.md.
"use strict";

/** @param {Uint8Array | number[]} bytes */
function crc32(bytes) {
  let crc = ~0;
  for (const byte of bytes) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return ~crc >>> 0;
}

/**
 * 64-bit FNV-1a over the float32 values, with -0 as 0.
 * @param {Float32Array} state
 */
function hashState(state) {
  let hash = BigInt("0xcbf29ce484222325");
  for (const byte of new Uint8Array(state.map((value) => value + 0).buffer)) {
    hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * BigInt("0x100000001b3"));
  }
  return hash;
}

class ByteWriter {
  constructor() {
    /** @type {number[]} */
    this.bytes = [];
  }

  /** @param {Iterable<number>} bytes */
  raw(bytes) {
    for (const byte of bytes) this.bytes.push(byte);
    return this;
  }

  /**
   * Typed arrays are little-endian wherever browsers run.
   * @param {ArrayBufferView} numbers
   */
  numbers(numbers) {
    return this.raw(new Uint8Array(numbers.buffer));
  }

  /** @param {number} value */
  varint(value) {
    for (; value >= 0x80; value >>>= 7) this.bytes.push((value & 0x7f) | 0x80);
    return this.raw([value]);
  }

  /** @param {Uint8Array} bytes */
  block(bytes) {
    return this.varint(bytes.length).raw(bytes);
  }

  /** @param {string} text */
  text(text) {
    return this.block(new TextEncoder().encode(text));
  }

  /**
   * The bytes in their envelope.
   * @param {string} magic
   */
  sealed(magic) {
    const out = new ByteWriter().raw(new TextEncoder().encode(magic));
    out.numbers(Uint32Array.of(1, this.bytes.length + 16)).raw(this.bytes);
    return Uint8Array.from(out.numbers(Uint32Array.of(crc32(out.bytes))).bytes);
  }
}

class ByteReader {
  /**
   * Checks the envelope.
   * @param {Uint8Array} bytes
   * @param {string} magic
   */
  constructor(bytes, magic) {
    this.bytes = bytes;
    this.at = 0;
    if (new TextDecoder().decode(bytes.subarray(0, 4)) !== magic) throw new Error("it is not a replay");
    this.take(4);
    if (this.u32() > 1) throw new Error("it has a newer format than this page");
    if (this.u32() !== bytes.length) throw new Error("it is cut short, or too long");
    const [checksum] = new Uint32Array(bytes.slice(-4).buffer);
    if (checksum !== crc32(bytes.subarray(0, -4))) throw new Error("its checksum does not match");
  }

  /** @param {number} count */
  take(count) {
    if (!(count <= this.bytes.length - this.at)) throw new Error("the data ends early");
    return this.bytes.slice(this.at, (this.at += count)).buffer;
  }

  u32() { return new Uint32Array(this.take(4))[0]; }
  u64() { return new BigUint64Array(this.take(8))[0]; }
  f32() { return new Float32Array(this.take(4))[0]; }
  f64() { return new Float64Array(this.take(8))[0]; }
  block() { return new Uint8Array(this.take(this.varint())); }
  text() { return new TextDecoder("utf-8", { ignoreBOM: true }).decode(this.block()); }

  varint() {
    for (let value = 0, scale = 1; ; scale *= 0x80) {
      const [byte] = new Uint8Array(this.take(1));
      value += (byte & 0x7f) * scale;
      if (byte < 0x80) return value;
    }
  }

  /**
   * @template T
   * @param {() => T} readOne
   */
  list(readOne) {
    const items = [];
    for (let left = this.varint(); left > 0; left--) items.push(readOne());
    return items;
  }
}

/**
 * @param {Engine} engine
 * @param {Recording} recording
 */
function encodeReplay({ cartridge, states, controls }, { tick, state, stretches, finalHash }) {
  const save = new ByteWriter().text(cartridge.id).numbers(Uint32Array.of(cartridge.revision));
  save.numbers(BigUint64Array.of(BigInt(tick))).varint(states.length);
  states.forEach(({ name, min, max, step }, i) => {
    save.text(name).numbers(Float32Array.of(min, max)).numbers(Float64Array.of(step));
    save.numbers(Float32Array.of(state[i] + 0));
  });
  save.varint(0); // No control is held.
  const out = new ByteWriter().block(save.sealed("NESV")).varint(controls.length);
  for (const { name } of controls) out.text(name);
  out.varint(stretches.length).numbers(Uint32Array.from(stretches, (stretch) => stretch.ticks));
  out.varint(stretches.length * controls.length);
  for (const stretch of stretches) out.numbers(Float32Array.from(stretch.controls));
  return out.numbers(BigUint64Array.of(finalHash)).sealed("NERP");
}

/**
 * @param {Engine} engine
 * @param {Uint8Array} bytes
 */
function decodeSave({ cartridge, states }, bytes) {
  const save = new ByteReader(bytes, "NESV");
  const [id, revision, tick] = [save.text(), save.u32(), Number(save.u64())];
  if (id !== cartridge.id) throw new Error(`it is from the game "${id}"`);
  if (revision !== cartridge.revision) throw new Error(`it is from revision ${revision} of this game`);
  const changed = new Error("the game's state has changed since it was recorded");
  if (save.varint() !== states.length) throw changed;
  const state = Float32Array.from(states, (input) => {
    const same = save.text() === input.name && save.f32() === input.min && save.f32() === input.max;
    if (!same || save.f64() !== input.step) throw changed;
    return input.checked(save.f32());
  });
  return { tick, state };
}

/**
 * Controls go by name.
 * @param {Engine} engine
 * @param {Uint8Array} bytes
 * @returns {Recording}
 */
function decodeReplay(engine, bytes) {
  const file = new ByteReader(bytes, "NERP");
  const { tick, state } = decodeSave(engine, file.block());
  const targets = file.list(() => engine.controlIndex(file.text()));
  const lengths = file.list(() => file.u32());
  if (file.varint() !== lengths.length * targets.length || lengths.includes(0)) {
    throw new Error("its stretches are malformed");
  }
  const stretches = lengths.map((ticks) => {
    const controls = engine.controls.map((control) => control.initial);
    for (const target of targets) controls[target] = engine.controls[target].checked(file.f32());
    return { ticks, controls };
  });
  return { tick, state, stretches, finalHash: file.u64() };
}
