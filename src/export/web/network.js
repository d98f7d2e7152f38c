// Evaluates a network as the reference does: float32 weights, and sums in double.
"use strict";

const FLOAT_MAX = 3.4028234663852886e38;

/** A network's input, and the values that it may take. */
class Input {
  /** @param {InputJson} json */
  constructor({ name, min = -FLOAT_MAX, max = FLOAT_MAX, step = 0, initial }) {
    this.name = name;
    this.min = Math.fround(min);
    this.max = Math.fround(max);
    this.step = step;
    this.initial = Math.fround(initial);
    this.isButton = min === 0 && max === 1 && step === 1;
    this.isBounded = this.min > -FLOAT_MAX && this.max < FLOAT_MAX;
  }

  /** @param {number} value */
  nearest(value) {
    const within = Math.min(Math.max(value, this.min), this.max);
    if (this.step === 0) return Math.fround(within);
    const rounded = Math.fround(Math.floor(within / this.step + 0.5) * this.step);
    if (rounded < this.min) return Math.fround(rounded + this.step);
    return rounded > this.max ? Math.fround(rounded - this.step) : rounded;
  }

  /**
   * Returns the value, or throws if it is not allowed.
   * @param {number} value
   */
  checked(value) {
    if (this.nearest(value) === value) return value;
    throw new Error(`"${this.name}" cannot be ${value}`);
  }
}

/** Sums end to end. Values are numbered: the inputs, then the rows; the last rows are outputs. */
class Rows {
  /**
   * @param {number} inputs
   * @param {number} outputs
   * @param {number} rows
   * @param {number} terms
   */
  constructor(inputs, outputs, rows, terms) {
    this.inputs = inputs;
    this.outputs = outputs;
    this.count = 0;
    this.biases = new Float64Array(rows);
    this.starts = new Int32Array(rows + 1);
    this.sources = new Int32Array(terms);
    this.weights = new Float64Array(terms);
  }

  /** @param {NetworkJson} network */
  static of({ inputs, nodes, outputs }) {
    const sums = nodes.concat(outputs);
    const terms = sums.reduce((total, sum) => total + sum.weights.length, 0);
    const rows = new Rows(inputs.length, outputs.length, sums.length, terms);
    let term = 0;
    for (const { bias, weights } of sums) {
      for (const [source, weight] of weights) {
        rows.sources[term] = source;
        rows.weights[term++] = Math.fround(weight);
      }
      rows.biases[rows.count++] = Math.fround(bias);
      rows.starts[rows.count] = term;
    }
    return rows;
  }

  /**
   * Fills in the values after the inputs.
   * @param {Float64Array} values
   */
  evaluate(values) {
    const { inputs, count, biases, starts, sources, weights } = this;
    const neurons = count - this.outputs;
    for (let row = 0, term = 0; row < count; row++) {
      let sum = biases[row];
      for (const end = starts[row + 1]; term < end; term++) sum += weights[term] * values[sources[term]];
      values[inputs + row] = sum > 0 || row >= neurons ? sum : 0;
    }
  }
}

/** A network with the scratch to evaluate it. */
class Cell {
  /** @param {NetworkJson} network */
  constructor(network) {
    this.rows = Rows.of(network);
    this.values = new Float64Array(this.rows.inputs + this.rows.count);
  }

  /**
   * Returns the outputs, valid until the next run.
   * @param {ArrayLike<number>} inputs
   */
  run(inputs) {
    this.values.set(inputs);
    this.rows.evaluate(this.values);
    return this.values.subarray(this.values.length - this.rows.outputs);
  }
}
