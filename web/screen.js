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

/** Draws in a worker once that has answered, and until then, or if it never does, on the page. */
class CpuPainter {
  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Runtime} runtime
   * @param {string} source
   */
  constructor(canvas, runtime, source) {
    this.canvas = canvas;
    this.runtime = runtime;
    this.longestSide = 8192;
    /** @type {FrameRenderer | null} It is made only if the page has to draw. */
    this.renderer = null;
    /** The pixels of the latest frame, for the worker to use again. */
    this.spare = new ArrayBuffer(0);
    /** @type {Worker | null} */
    this.worker = null;
    try {
      const worker = new Worker(URL.createObjectURL(new Blob([source], { type: "text/javascript" })));
      worker.onmessage = () => (this.worker = worker);
      worker.postMessage({ module: runtime.module, cart: runtime.cart });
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
      worker.postMessage({ frame, spare: this.spare }, [this.spare]);
    });
  }

  /** @param {Frame} frame */
  async draw(frame) {
    const show = (/** @type {Uint8ClampedArray} */ pixels) => {
      resizeCanvas(this.canvas, frame.width, frame.height);
      const context = this.canvas.getContext("2d");
      if (!context) throw new Error("The picture cannot be drawn: the browser gives this page no canvas.");
      context.putImageData(new ImageData(pixels, frame.width), 0, 0);
    };
    const drawn = await this.askWorker(frame);
    if (drawn) return show(new Uint8ClampedArray((this.spare = drawn)));
    this.renderer = this.renderer || new FrameRenderer(this.runtime);
    this.renderer.render(frame, show);
  }
}

/** How many pixels a painter can draw in time: quick to step down, and slow to step up. */
class Budget {
  constructor() {
    this.pixels = 200000;
    /** How many quick frames it takes to step up: one, until it has had to step down. */
    this.patience = 1;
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
      this.patience = 20;
    } else if (this.quickFrames >= this.patience) {
      this.pixels = Math.max(this.pixels, 1.5 * pixels);
      this.quickFrames = 0;
    }
  }
}

/**
 * Finds out whether the GPU draws a frame sooner than the CPU. Emulated WebGL2 can take seconds over
 * a large frame, so the GPU starts small, and loses as soon as it is slower than the CPU's whole one.
 * @param {CpuPainter} cpu
 * @param {GpuPainter} gpu
 * @param {() => Frame} frameNow
 */
async function gpuIsFaster(cpu, gpu, frameNow) {
  const leastTime = async (/** @type {CpuPainter | GpuPainter} */ painter, /** @type {number} */ divisor) => {
    let least = Infinity;
    for (let run = 0; run < 3; run++) {
      const frame = frameNow();
      const start = performance.now();
      await painter.draw({ ...frame, width: Math.ceil(frame.width / divisor), height: Math.ceil(frame.height / divisor) });
      least = Math.min(least, performance.now() - start);
    }
    return least;
  };
  const toBeat = await leastTime(cpu, 1);
  for (const divisor of [8, 4, 2, 1]) {
    if ((await leastTime(gpu, divisor)) >= toBeat) return false;
  }
  return true;
}

class GameScreen {
  /**
   * @param {Engine} engine
   * @param {HTMLElement} stage
   * @param {CpuPainter} cpu
   * @param {GpuPainter | null} gpu
   */
  constructor(engine, stage, cpu, gpu) {
    this.engine = engine;
    this.stage = stage;
    this.cpu = cpu;
    this.gpu = gpu;
    const { info, features } = engine.runtime;
    /** Pixel art is always drawn at its own size. */
    this.artSize = features.pixelArt ? [info.width, info.height].map((side) => Math.min(Math.ceil(side), cpu.longestSide)) : null;
    this.cpuBudget = new Budget();
    this.gpuBudget = new Budget();
    /** "auto", "saver" or "sharp". */
    this.quality = "auto";
    /** "auto", "cpu" or "gpu". */
    this.drawnBy = "auto";
    /** @type {CpuPainter | GpuPainter} Whose canvas is on show. */
    this.painter = cpu;
    /** The pixels of the CPU's frame when the two were last timed, and who won. */
    this.race = { pixels: 0, gpuWon: false };
    this.busy = false;
    this.shown = "";
    this.milliseconds = 0;
  }

  get fullSize() {
    return [this.stage.clientWidth, this.stage.clientHeight].map((side) => side * devicePixelRatio);
  }

  /** @param {CpuPainter | GpuPainter} painter */
  budget(painter) {
    return painter === this.cpu ? this.cpuBudget : this.gpuBudget;
  }

  /** It differs whenever the picture may. */
  get moment() {
    const { stateHash, paused, debug } = this.engine.info;
    return `${stateHash} ${paused} ${debug}`;
  }

  /**
   * The game as it is now, at the size that the quality and the painter allow.
   * @param {CpuPainter | GpuPainter} painter
   * @returns {Frame}
   */
  frame(painter) {
    const { engine, fullSize, quality } = this;
    const now = { save: engine.save(), paused: engine.paused, debug: engine.debug };
    if (this.artSize) return { ...now, width: this.artSize[0], height: this.artSize[1] };
    const { pixels } = this.budget(painter);
    const mostPixels = quality === "sharp" ? Infinity : quality === "saver" ? Math.min(pixels, 80000) : pixels;
    const { longestSide } = painter;
    const scale = Math.min(1, Math.sqrt(mostPixels / (fullSize[0] * fullSize[1])), longestSide / Math.max(...fullSize));
    const [width, height] = fullSize.map((side) => Math.max(1, Math.round(side * scale)));
    return { ...now, width, height };
  }

  /** Pixel art takes a whole number of the display's pixels for each of its own, if it has room for one. */
  placeArt() {
    const { artSize, fullSize } = this;
    if (!artSize) return;
    const fit = Math.min(fullSize[0] / artSize[0], fullSize[1] / artSize[1]);
    const [width, height] = artSize.map((side) => side * (Math.floor(fit) || fit));
    const box = { width, height, left: Math.floor((fullSize[0] - width) / 2), top: Math.floor((fullSize[1] - height) / 2) };
    const { style } = this.painter.canvas;
    for (const [side, pixels] of Object.entries(box)) style.setProperty(side, `${pixels / devicePixelRatio}px`);
  }

  /** Times the two once the shader is ready, and again if the CPU's frame has doubled or halved. */
  async choosePainter() {
    const { cpu, gpu, race } = this;
    if (!gpu || !gpu.ready || this.drawnBy === "cpu") return cpu;
    if (this.drawnBy === "gpu") return gpu;
    const { width, height } = this.frame(cpu);
    const pixels = width * height;
    if (pixels > 2 * race.pixels || pixels < race.pixels / 2) {
      this.show(cpu); // The GPU's small frames are not for the eye.
      this.race = { pixels, gpuWon: await gpuIsFaster(cpu, gpu, () => this.frame(cpu)) };
      this.gpuBudget.pixels = Math.max(this.gpuBudget.pixels, pixels);
      this.shown = "";
    }
    return this.race.gpuWon && gpu.ready ? gpu : cpu;
  }

  /** @param {CpuPainter | GpuPainter} painter */
  show(painter) {
    this.painter.canvas.hidden = true;
    painter.canvas.hidden = false;
    this.painter = painter;
    this.placeArt();
  }

  /** Draws, unless a frame is under way. */
  async update() {
    this.placeArt();
    if (this.busy) return;
    this.busy = true;
    await this.choosePainter().then((painter) => this.draw(painter)).finally(() => (this.busy = false));
  }

  /**
   * Unless nothing has changed.
   * @param {CpuPainter | GpuPainter} painter
   */
  async draw(painter) {
    const frame = this.frame(painter);
    const wanted = `${painter.name} ${frame.width} ${frame.height} ${this.moment}`;
    if (wanted === this.shown) return;

    const start = performance.now();
    await painter.draw({ ...frame, inPlay: true });
    this.milliseconds = performance.now() - start;
    if (this.quality !== "sharp" && !document.hidden) this.budget(painter).note(frame.width * frame.height, this.milliseconds);
    this.show(painter);
    this.shown = wanted;
  }

  describe() {
    const { name, canvas } = this.painter;
    return `Drawn by ${name} at ${canvas.width}×${canvas.height} in ${this.milliseconds.toFixed(1)} ms.`;
  }
}
