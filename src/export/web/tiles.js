// Draws a picture on the CPU. Within a tile most neurons are always off or always linear, so each
// tile gets a shorter program than its parent's, found from the weights alone.
"use strict";

/** Shortens programs over x and y (values 0 and 1). */
class Specialiser {
  /**
   * @param {number} values
   * @param {number} terms
   */
  constructor(values, terms) {
    // Each value of the parent, as an affine form over x, y and the rows that are kept.
    this.formBias = new Float64Array(values);
    this.formStart = new Int32Array(values);
    this.formEnd = new Int32Array(values);
    this.sources = new Int32Array(2 * terms + 2 * values);
    this.weights = new Float64Array(this.sources.length);
    this.used = 0;
    // Each kept value: its sum, its bounds, and its weight in the sum being merged.
    this.keptBias = new Float64Array(values);
    this.keptStart = new Int32Array(values);
    this.keptEnd = new Int32Array(values);
    this.low = new Float64Array(values);
    this.high = new Float64Array(values);
    this.merging = new Float64Array(values);
    this.listed = new Uint8Array(values);
    this.movedTo = new Int32Array(values);
    this.kept = 0;
  }

  /**
   * Returns false if the result would not fit.
   * @param {Rows} parent
   * @param {number[]} box The least and greatest x, then y.
   * @param {ArrayLike<number>} constants The parent's inputs after x and y.
   * @param {Rows} child
   */
  specialise(parent, box, constants, child) {
    this.used = this.kept = 0;
    this.keep(0, 0, 0, box[0], box[1]);
    this.keep(1, 0, 0, box[2], box[3]);
    for (let i = 2; i < parent.inputs; i++) this.setForm(i, constants[i - 2], 0, 0);
    for (let row = 0; row < parent.count; row++) {
      if (this.used + this.kept + 1 >= this.sources.length) return false;
      this.visit(parent, row);
    }
    return this.compact(child);
  }

  /**
   * @param {number} value
   * @param {number} bias
   * @param {number} start
   * @param {number} end
   */
  setForm(value, bias, start, end) {
    this.formBias[value] = bias;
    this.formStart[value] = start;
    this.formEnd[value] = end;
  }

  /**
   * Keeps the sum whose terms were last added to the pool.
   * @param {number} value
   * @param {number} bias
   * @param {number} start
   * @param {number} low
   * @param {number} high
   */
  keep(value, bias, start, low, high) {
    const kept = this.kept++;
    this.keptBias[kept] = bias;
    this.keptStart[kept] = start;
    this.keptEnd[kept] = this.used;
    this.low[kept] = low;
    this.high[kept] = high;
    this.sources[this.used] = kept;
    this.weights[this.used] = 1;
    this.setForm(value, 0, this.used, ++this.used);
  }

  /**
   * @param {Rows} parent
   * @param {number} row
   */
  visit(parent, row) {
    const { sources, weights, merging, listed, used: start } = this;
    let bias = parent.biases[row];
    let last = start;
    for (let term = parent.starts[row]; term < parent.starts[row + 1]; term++) {
      const source = parent.sources[term];
      const weight = parent.weights[term];
      bias += weight * this.formBias[source];
      for (let i = this.formStart[source], end = this.formEnd[source]; i < end; i++) {
        const kept = sources[i];
        if (!listed[kept]) sources[last++] = kept;
        listed[kept] = 1;
        merging[kept] += weight * weights[i];
      }
    }
    let low = bias;
    let high = bias;
    let end = start;
    for (let i = start; i < last; i++) {
      const kept = sources[i];
      const weight = merging[kept];
      merging[kept] = listed[kept] = 0;
      if (weight === 0) continue;
      sources[end] = kept;
      weights[end++] = weight;
      low += weight * (weight > 0 ? this.low[kept] : this.high[kept]);
      high += weight * (weight > 0 ? this.high[kept] : this.low[kept]);
    }
    const value = parent.inputs + row;
    const isOutput = row >= parent.count - parent.outputs;
    if (!isOutput && (high <= 0 || low === high)) return this.setForm(value, Math.max(high, 0), 0, 0);
    this.used = end;
    // Substituting a long form into each reader would make painter's order quadratic.
    const short = end - start <= Math.max(6, parent.starts[row + 1] - parent.starts[row]);
    if (!isOutput && low >= 0 && short) return this.setForm(value, bias, start, end);
    return this.keep(value, bias, start, Math.max(low, 0), high);
  }

  /**
   * Writes out the kept rows that an output reads.
   * @param {Rows} child
   */
  compact(child) {
    const { movedTo, sources, keptStart, keptEnd, kept } = this;
    movedTo.fill(0, 0, kept).fill(1, kept - child.outputs, kept);
    for (let row = kept - 1; row >= 2; row--) {
      if (!movedTo[row]) continue;
      for (let i = keptStart[row]; i < keptEnd[row]; i++) movedTo[sources[i]] = 1;
    }
    movedTo[0] = 0;
    movedTo[1] = 1;
    child.count = 0;
    for (let row = 2, term = 0; row < kept; row++) {
      if (!movedTo[row]) continue;
      if (term + keptEnd[row] - keptStart[row] > child.sources.length) return false;
      for (let i = keptStart[row]; i < keptEnd[row]; i++) {
        child.sources[term] = movedTo[sources[i]];
        child.weights[term++] = this.weights[i];
      }
      movedTo[row] = 2 + child.count;
      child.biases[child.count++] = this.keptBias[row];
      child.starts[child.count] = term;
    }
    return true;
  }
}

class TileRenderer {
  /** @param {NetworkJson} perPixel */
  constructor(perPixel) {
    this.root = Rows.of(perPixel);
    this.termRoom = 2 * this.root.sources.length + 256;
    this.values = new Float64Array(this.root.inputs + this.root.count);
    this.specialiser = new Specialiser(this.values.length, this.termRoom);
    /** @type {Rows[]} One for each depth. */
    this.programs = [];
  }

  /**
   * Returns RGBA pixels.
   * @param {Frame} frame
   */
  render(frame) {
    const pixels = new Uint32Array(frame.xs.length * frame.ys.length);
    this.draw(frame, pixels, this.root, 0, [0, frame.xs.length, 0, frame.ys.length]);
    return pixels;
  }

  /**
   * @param {Frame} frame
   * @param {Uint32Array} pixels
   * @param {Rows} parent
   * @param {number} depth
   * @param {number[]} tile Left, right, top and bottom; the ends are exclusive.
   */
  draw(frame, pixels, parent, depth, tile) {
    const [left, right, top, bottom] = tile;
    if (left === right || top === bottom) return;
    if (depth === this.programs.length) this.programs.push(new Rows(2, 3, this.root.count, this.termRoom));
    const box = [frame.xs[left], frame.xs[right - 1], frame.ys[top], frame.ys[bottom - 1]];
    const fits = this.specialiser.specialise(parent, box, frame.values, this.programs[depth]);
    const program = fits ? this.programs[depth] : parent;
    const reads = program.sources.subarray(0, program.starts[program.count]);
    const [readsX, readsY] = [reads.includes(0), reads.includes(1)];
    if (!readsX || !readsY || (right - left) * (bottom - top) <= 24) {
      this.shade(frame, pixels, program, tile, readsX, readsY);
      return;
    }
    const across = (left + right) >> 1;
    const down = (top + bottom) >> 1;
    this.draw(frame, pixels, program, depth + 1, [left, across, top, down]);
    this.draw(frame, pixels, program, depth + 1, [across, right, top, down]);
    this.draw(frame, pixels, program, depth + 1, [left, across, down, bottom]);
    this.draw(frame, pixels, program, depth + 1, [across, right, down, bottom]);
  }

  /**
   * @param {Frame} frame
   * @param {Uint32Array} pixels
   * @param {Rows} program
   * @param {number[]} tile
   * @param {boolean} readsX
   * @param {boolean} readsY
   */
  shade({ values: constants, xs, ys }, pixels, program, [left, right, top, bottom], readsX, readsY) {
    const { values } = this;
    if (program.inputs > 2) values.set(constants, 2);
    const red = program.inputs + program.count - 3;
    for (let row = top; row < bottom; row++) {
      const line = row * xs.length;
      if (row > top && !readsY) {
        pixels.copyWithin(line + left, line - xs.length + left, line - xs.length + right);
        continue;
      }
      values[1] = ys[row];
      for (let column = left; column < (readsX ? right : left + 1); column++) {
        values[0] = xs[column];
        program.evaluate(values);
        pixels[line + column] =
          toByte(values[red]) | (toByte(values[red + 1]) << 8) | (toByte(values[red + 2]) << 16) | 0xff000000;
      }
      if (!readsX) pixels.fill(pixels[line + left], line + left, line + right);
    }
  }
}

/** @param {number} value */
function toByte(value) {
  return value > 0 ? Math.floor(Math.min(Math.fround(value), 255) + 0.5) : 0;
}
