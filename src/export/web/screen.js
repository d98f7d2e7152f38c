// Keeps the canvas showing the game: chooses who draws, and at what size.
"use strict";

/**
 * Setting a canvas's size clears it, even to the same size.
 * @param {HTMLCanvasElement} canvas
 * @param {number} width
 * @param {number} height
 */
function resizeCanvas(canvas, width, height) {
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
}

/**
 * The coordinate that each column and each row samples. See docs/formats.md.
 * @param {PictureJson} picture
 * @param {number[]} pixels
 */
function sampleCoordinates(picture, pixels) {
  const logical = picture.logicalSize.map(Math.fround);
  const tight = logical[0] * pixels[1] >= logical[1] * pixels[0] ? 0 : 1;
  const below = 2 * pixels[tight];
  return pixels.map((count, axis) => {
    const { min, max, step } = new Input(picture.perPixel.inputs[axis]);
    const perUnit = Math.round(1 / step); // A step such as 0.1 is inexact, but its reciprocal is not.
    return new Float32Array(count).map((_, i) => {
      const above = logical[axis] * pixels[tight] + (2 * i + 1 - count) * logical[tight];
      const steps = Math.abs(perUnit * step - 1) < 1e-12 ? (above * perUnit) / below : above / (below * step);
      return Math.min(Math.max(step === 0 ? above / below : Math.floor(steps) * step, min), max);
    });
  });
}

/** Draws in a worker once that has answered, and until then, or if it never does, on the page. */
class CpuPainter {
  /**
   * @param {HTMLCanvasElement} canvas
   * @param {NetworkJson} perPixel
   * @param {string} source
   */
  constructor(canvas, perPixel, source) {
    this.canvas = canvas;
    this.longestSide = 8192;
    this.renderer = new TileRenderer(perPixel);
    /** @type {Worker | null} */
    this.worker = null;
    try {
      const worker = new Worker(URL.createObjectURL(new Blob([source], { type: "text/javascript" })));
      worker.onmessage = () => (this.worker = worker);
      worker.postMessage(perPixel);
    } catch (error) {
      console.warn(`There is no worker, so the page draws. ${error}`);
    }
  }

  get name() {
    return this.worker ? "a worker" : "the page";
  }

  /**
   * Null if there is no worker, or if it fails.
   * @param {Frame} frame
   * @returns {Promise<ArrayBuffer | null>}
   */
  askWorker(frame) {
    const { worker } = this;
    return new Promise((resolve) => {
      if (!worker) return resolve(null);
      worker.onmessage = (event) => resolve(event.data);
      worker.onerror = () => resolve((this.worker = null));
      worker.postMessage(frame);
    });
  }

  /** @param {Frame} frame */
  async draw(frame) {
    const pixels = (await this.askWorker(frame)) || this.renderer.render(frame).buffer;
    resizeCanvas(this.canvas, frame.xs.length, frame.ys.length);
    const context = this.canvas.getContext("2d");
    if (!context) throw new Error("The picture cannot be drawn: the browser gives this page no canvas.");
    context.putImageData(new ImageData(new Uint8ClampedArray(pixels), frame.xs.length), 0, 0);
  }
}

/** How many pixels a painter can draw in time: quick to step down, and slow to step up. */
class Budget {
  constructor() {
    this.pixels = 200000;
    this.slowFrames = 0;
    this.quickFrames = 0;
  }

  /**
   * @param {number} pixels
   * @param {number} milliseconds
   */
  note(pixels, milliseconds) {
    const fewestPixels = 40000;
    this.slowFrames = milliseconds > 25 ? this.slowFrames + 1 : 0;
    this.quickFrames = milliseconds < 10 ? this.quickFrames + 1 : 0;
    if (this.slowFrames >= 3) {
      this.pixels = Math.max(pixels * Math.min(0.7, 20 / milliseconds), fewestPixels);
      this.slowFrames = 0;
    } else if (this.quickFrames >= 20) {
      this.pixels = Math.max(this.pixels, 1.5 * pixels);
      this.quickFrames = 0;
    }
  }
}

class GameScreen {
  /**
   * @param {PictureJson} picture
   * @param {HTMLElement} stage
   * @param {CpuPainter} cpu
   * @param {GpuPainter | null} gpu
   */
  constructor(picture, stage, cpu, gpu) {
    this.picture = picture;
    this.stage = stage;
    this.cpu = cpu;
    this.gpu = gpu;
    this.cpuBudget = new Budget();
    this.gpuBudget = new Budget();
    this.perFrame = new Cell(picture.perFrame);
    /** "auto", "saver" or "sharp". */
    this.quality = "auto";
    /** @type {CpuPainter | GpuPainter} Whose canvas is on show. */
    this.painter = cpu;
    this.busy = false;
    this.shown = "";
    this.milliseconds = 0;
  }

  // WebGL2 that is emulated on the CPU can be slower than the worker, which skips most neurons.
  choosePainter() {
    const { gpu, gpuBudget, cpuBudget } = this;
    const isSlower = gpuBudget.pixels < 120000 && 1.5 * gpuBudget.pixels < cpuBudget.pixels;
    return gpu && gpu.ready && (this.quality === "sharp" || !isSlower) ? gpu : this.cpu;
  }

  /**
   * @param {number} mostPixels
   * @param {number} longestSide
   */
  chooseSize(mostPixels, longestSide) {
    const full = [this.stage.clientWidth, this.stage.clientHeight].map((side) => side * devicePixelRatio);
    const scale = Math.min(1, Math.sqrt(mostPixels / (full[0] * full[1])), longestSide / Math.max(...full));
    return full.map((side) => Math.max(1, Math.round(side * scale)));
  }

  /**
   * Draws, unless a frame is under way or nothing has changed.
   * @param {number[]} view
   */
  async update(view) {
    if (this.busy) return;
    const painter = this.choosePainter();
    const budget = painter === this.cpu ? this.cpuBudget : this.gpuBudget;
    const most = this.quality === "saver" ? Math.min(budget.pixels, 80000) : budget.pixels;
    const size = this.chooseSize(this.quality === "sharp" ? Infinity : most, painter.longestSide);
    const values = this.perFrame.run(view).slice();
    const wanted = `${painter.name} ${size} ${values}`;
    if (wanted === this.shown) return;

    this.busy = true;
    const [xs, ys] = sampleCoordinates(this.picture, size);
    const start = performance.now();
    await painter.draw({ values, xs, ys }).finally(() => (this.busy = false));
    this.milliseconds = performance.now() - start;
    if (this.quality !== "sharp" && !document.hidden) budget.note(size[0] * size[1], this.milliseconds);
    this.painter.canvas.hidden = true;
    painter.canvas.hidden = false;
    this.painter = painter;
    this.shown = wanted;
  }

  describe() {
    const { name, canvas } = this.painter;
    return `Drawn by ${name} at ${canvas.width}×${canvas.height} in ${this.milliseconds.toFixed(1)} ms.`;
  }
}
