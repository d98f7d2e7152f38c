// Shows the state, and a map of the rules' activations by named part.
"use strict";

const MAP_COLUMNS = 48;
const MAP_CELL = 6;

class Inspector {
  /**
   * @param {Engine} engine
   * @param {HTMLElement} stateList
   * @param {HTMLElement} partList
   * @param {HTMLElement} neuronText
   */
  constructor(engine, stateList, partList, neuronText) {
    const { runtime, lists } = engine;
    const nodes = Array.from({ length: runtime.info.ruleNeurons }, (_, i) =>
      runtime.get("neuron", "ne_cartridge_neuron", runtime.cartridge, i));
    this.nodes = nodes;
    this.inputs = [...lists[STATES], ...lists[CONTROLS]];
    this.engine = engine;
    this.neuronText = neuronText;
    this.picked = -1;
    /** Each neuron's brightness is relative to the most that it has been. */
    this.peaks = new Float64Array(nodes.length);
    this.fields = [...lists[STATES], ...lists[READOUTS]].map(({ name }) => {
      append(stateList, "dt", name);
      return append(stateList, "dd");
    });
    /** @type {Map<string, number[]>} */
    const parts = new Map();
    nodes.forEach(({ part }, neuron) => {
      const name = part || "(no scope)";
      const members = parts.get(name) || [];
      members.push(neuron);
      parts.set(name, members);
    });
    this.maps = [...parts.keys()].sort().map((name) => this.addMap(partList, name, parts.get(name) || []));
  }

  /**
   * @param {HTMLElement} parent
   * @param {string} name
   * @param {number[]} neurons
   */
  addMap(parent, name, neurons) {
    append(parent, "p", `${name} (${neurons.length})`);
    const canvas = append(parent, "canvas");
    resizeCanvas(canvas, MAP_COLUMNS * MAP_CELL, Math.ceil(neurons.length / MAP_COLUMNS) * MAP_CELL);
    canvas.addEventListener("click", ({ offsetX, offsetY }) => {
      const cell = canvas.clientWidth / MAP_COLUMNS;
      const at = Math.floor(offsetY / cell) * MAP_COLUMNS + Math.floor(offsetX / cell);
      if (at < neurons.length) this.picked = neurons[at];
    });
    return { context: canvas.getContext("2d"), neurons };
  }

  update() {
    const { engine, inputs, nodes } = this;
    const count = inputs.length + nodes.length;
    const values = engine.runtime.lend(8 * count, (address) => {
      engine.call("activations", address, count);
      return new Float64Array(engine.runtime.bytes(address, 8 * count));
    });
    [...engine.read(STATES), ...engine.read(READOUTS)].forEach((value, i) => (this.fields[i].textContent = String(value)));
    for (const { context, neurons } of this.maps) {
      if (!context) continue;
      neurons.forEach((neuron, at) => {
        const value = values[inputs.length + neuron];
        this.peaks[neuron] = Math.max(this.peaks[neuron], value);
        const color = value > 0 ? `hsl(40, 100%, ${25 + (42 * value) / this.peaks[neuron]}%)` : "#2a3142";
        context.fillStyle = neuron === this.picked ? "#fff" : color;
        context.fillRect((at % MAP_COLUMNS) * MAP_CELL, Math.floor(at / MAP_COLUMNS) * MAP_CELL, MAP_CELL - 1, MAP_CELL - 1);
      });
    }
    if (this.picked >= 0) this.neuronText.textContent = this.describe(this.picked, values);
  }

  /**
   * @param {number} neuron
   * @param {Float64Array} values
   */
  describe(neuron, values) {
    const { inputs, nodes } = this;
    const terms = Array.from({ length: nodes[neuron].weightCount }, (_, i) => {
      const { source, coefficient } = this.engine.runtime.read("weight", nodes[neuron].weights + 8 * i);
      const name = source < inputs.length ? inputs[source].name : `neuron ${source - inputs.length}`;
      return `${coefficient} × ${name} (${values[source]})`;
    });
    return [`Neuron ${neuron} is ${values[inputs.length + neuron]}`, `bias ${nodes[neuron].bias}`, ...terms].join("\n");
  }
}
