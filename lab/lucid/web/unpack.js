// Reads a .lucid file into the arrays that the GPU takes. world_file.cpp wrote it, so it is sound.

/**
 * @typedef {object} World
 * @property {Uint8Array} file
 * @property {{width: number, height: number, focal: number, eye: number[]}} home
 * @property {number} nearest
 * @property {number} middle
 * @property {number} count
 * @property {number} terms How many harmonics each Gaussian has.
 * @property {Float32Array} texels For each Gaussian, 4 + terms of them, as shaders.js reads them.
 */

class FileReading {
  /** @param {Uint8Array} file */
  constructor(file) {
    this.view = new DataView(file.buffer, file.byteOffset, file.length);
    this.at = 12;
    this.held = 0;
    this.heldBits = 0;
  }

  u8() { return this.view.getUint8(this.at++); }
  u32() { return this.view.getUint32((this.at += 4) - 4, true); }
  f32() { return this.view.getFloat32((this.at += 4) - 4, true); }

  skipText() {
    let length = 0;
    for (let weight = 1, byte = 128; byte >= 128; weight *= 128) length += ((byte = this.u8()) & 127) * weight;
    this.at += length;
  }

  /** @param {number} count */
  bits(count) {
    for (; this.heldBits < count; this.heldBits += 8) this.held |= this.u8() << this.heldBits;
    const value = this.held & ((1 << count) - 1);
    this.held >>>= count;
    this.heldBits -= count;
    return value;
  }
}

/**
 * @param {FileReading} input
 * @param {number} top
 * @param {Float32Array} texels
 * @param {number} at
 */
function unpackGaussian(input, top, texels, at) {
  for (let i = 0; i < 3; ++i) texels[at + i] = input.f32();
  for (let i = 0; i < 3; ++i) texels[at + 4 + i] = 2 ** (top - 42 + input.bits(11) / 48);
  const leftOut = input.bits(2);
  let rest = 1;
  for (let i = 1; i < 4; ++i) rest -= (texels[at + 8 + (leftOut + i) % 4] = Math.SQRT2 * (input.bits(11) / 2046 - 0.5)) ** 2;
  texels[at + 8 + leftOut] = Math.sqrt(Math.max(rest, 0));
  for (let i = 0; i < 3; ++i) texels[at + 12 + i] = input.bits(11) / 255 - 2;
  texels[at + 3] = input.bits(11) / 2047;
}

/**
 * @param {Uint8Array} file
 * @returns {World}
 */
function unpackWorld(file) {
  const input = new FileReading(file);
  const home = {width: input.u32(), height: input.u32(), focal: input.f32(), eye: [input.f32(), input.f32(), input.f32()]};
  const [nearest, middle] = [input.f32(), input.f32()];
  input.skipText();
  if (input.u8()) {
    input.skipText();
    input.skipText();
    input.at += 24;
  }
  const [top, degree, count] = [input.u8() << 24 >> 24, input.u8(), input.u32()];
  const terms = degree * (degree + 2);
  const stride = 4 * (4 + terms);
  const texels = new Float32Array(count * stride);
  for (let i = 0; i < count; ++i) unpackGaussian(input, top, texels, i * stride);
  for (let i = 0; i < count; ++i) {
    for (let k = 0; k < 3 * terms; ++k) texels[i * stride + 16 + k + Math.floor(k / 3)] = input.bits(16) / 4096 - 8;
  }
  return {file, home, nearest, middle, count, terms, texels};
}
