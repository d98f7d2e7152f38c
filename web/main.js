// Wires the page together, and runs the loop.
"use strict";

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} Kind
 */
function element(id, Kind) {
  const found = document.getElementById(id);
  if (found instanceof Kind) return found;
  throw new Error(`The page has no #${id}`);
}

/** @param {string} id Of a script element that holds a file in base64. */
function embeddedFile(id) {
  return fromBase64(element(id, HTMLScriptElement).text);
}

/**
 * It is done at once, so that the next script can use the engine.
 * @param {Uint8Array} packed Deflated data, with no header.
 * @param {number} size
 */
function inflated(packed, size) {
  /** @type {Record<string, any>} */
  const unpack = new WebAssembly.Instance(new WebAssembly.Module(embeddedFile("unpack"))).exports;
  const pageBytes = 65536;
  const output = pageBytes * unpack.memory.grow(Math.ceil((size + packed.length) / pageBytes));
  new Uint8Array(unpack.memory.buffer).set(packed, output + size);
  const unpacked = unpack.stbi_zlib_decode_noheader_buffer(output, size, output + size, packed.length);
  if (unpacked !== size) throw new Error("the page is damaged");
  return new Uint8Array(unpack.memory.buffer, output, size).slice();
}

function embeddedRuntime() {
  // A gzip file with no name in it: ten bytes of header, the deflated data, a checksum and the size.
  const gzip = embeddedFile("runtime");
  const code = inflated(gzip.subarray(10), new DataView(gzip.slice(-4).buffer).getUint32(0, true));
  // A zlib stream has two bytes of header.
  const cart = inflated(embeddedFile("cartridge").subarray(2), Number(element("cartridge", HTMLScriptElement).dataset.size));
  return new Runtime(new WebAssembly.Module(code), cart);
}

class Page {
  constructor() {
    const runtime = embeddedRuntime();
    this.engine = new Engine(runtime);
    this.controls = new Controls(this.engine);
    this.controls.build(element("directions", HTMLElement), element("actions", HTMLElement), element("extras", HTMLElement));
    this.inspector = new Inspector(
      this.engine, element("state", HTMLElement), element("parts", HTMLElement), element("neuron", HTMLElement));
    this.panel = element("panel", HTMLElement);
    this.screen = runtime.info.width > 0 ? this.openScreen() : null;
    this.panel.hidden = this.screen !== null;
    const { screen } = this;
    this.pointer = screen && new Pointer(this.controls, screen.stage, () => screen.painter.canvas.getBoundingClientRect());
    this.speaker = new Speaker(this.engine);
    this.gamepads = new Gamepads(this.controls, (name) => name === "pad start" && element("pause", HTMLElement).click());
    /** @type {number | null} When the latest frame began; null after the tab was hidden. */
    this.before = null;
    this.messageTimer = 0;
    this.say("");
    this.savedState = new SavedState(this.engine, (text) => this.say(text));
    this.listenToDevices();
    this.listenToButtons();
    requestAnimationFrame((now) => this.frame(now));
  }

  openScreen() {
    const { engine } = this;
    const stage = element("stage", HTMLElement);
    const cpu = new CpuPainter(element("cpu", HTMLCanvasElement), engine.runtime, element("drawing", HTMLScriptElement).text);
    const gpu = GpuPainter.open(element("gpu", HTMLCanvasElement), engine);
    const screen = new GameScreen(engine, stage, cpu, gpu);
    // A restored context comes back blank.
    if (gpu) gpu.canvas.addEventListener("webglcontextlost", () => (screen.shown = ""));
    return screen;
  }

  /** @param {string} text */
  say(text) {
    const message = element("message", HTMLElement);
    message.textContent = text;
    clearTimeout(this.messageTimer);
    this.messageTimer = window.setTimeout(() => (message.textContent = ""), 8000);
  }

  /**
   * A failed tick pauses the game, and says why.
   * @param {() => void} runTicks
   */
  guarded(runTicks) {
    try {
      runTicks();
    } catch (error) {
      this.engine.paused = true;
      this.say(`Paused: ${/** @type {Error} */ (error).message}`);
    }
  }

  listenToDevices() {
    const { controls } = this;
    addEventListener("keydown", (event) => {
      const names = controls.keyNames(event);
      const [name] = names;
      const { target } = event;
      const isTyping = target instanceof HTMLSelectElement || (target instanceof HTMLInputElement && target.type === "number");
      const isShortcut = Object.entries({ ctrl: event.ctrlKey, alt: event.altKey, meta: event.metaKey })
        .some(([key, isDown]) => isDown && !controls.uses(key, `left${key}`, `right${key}`));
      if (isTyping || isShortcut) return;
      if (names.filter((one) => controls.pressKey(event.code, one, event.repeat)).length > 0) event.preventDefault();
      else if ((name === "m" || name === "f8") && !event.repeat) element("mute", HTMLElement).click();
      else if (name === "p" && !event.repeat) element("pause", HTMLElement).click();
      else if (name === ".") element("step", HTMLElement).click();
    });
    addEventListener("keyup", (event) => controls.release(event.code));
    addEventListener("pointerup", (event) => controls.release(`pointer ${event.pointerId}`));
    addEventListener("pointercancel", (event) => controls.release(`pointer ${event.pointerId}`));
    addEventListener("blur", () => controls.release());
    document.addEventListener("visibilitychange", () => {
      controls.release();
      this.before = null;
    });
    // After a click, the keys go to the game again rather than to the button.
    addEventListener("click", ({ detail }) => {
      if (detail > 0 && document.activeElement instanceof HTMLButtonElement) document.activeElement.blur();
    });
  }

  listenToButtons() {
    const { engine, screen } = this;
    const file = element("file", HTMLInputElement);
    /** @type {Record<string, () => void>} */
    const actions = {
      pause: () => (engine.paused = !engine.paused),
      step: () => this.guarded(() => {
        engine.paused = true;
        engine.step();
      }),
      mute: () => (this.speaker.muted = !this.speaker.muted),
      more: () => (this.panel.hidden = !this.panel.hidden),
      debug: () => (engine.debug = !engine.debug),
      record: () => (engine.isRecording ? engine.stopRecording() : engine.startRecording()),
      replay: () => {
        engine.stopRecording();
        if (engine.recording) engine.play(engine.recording);
      },
      download: () => this.downloadReplay(),
      open: () => file.click(),
    };
    for (const [id, action] of Object.entries(actions)) element(id, HTMLElement).addEventListener("click", action);
    file.addEventListener("change", () => this.openReplay(file));
    /** @type {Record<string, (value: string) => void>} */
    const choices = {
      speed: (value) => (engine.speed = Number(value)),
      quality: (value) => screen && (screen.quality = value),
      painter: (value) => screen && (screen.drawnBy = value),
    };
    for (const [id, choose] of Object.entries(choices)) {
      const list = element(id, HTMLSelectElement);
      list.addEventListener("change", () => {
        choose(list.value);
        if (!list.matches(":focus-visible") || list.matches(":hover")) list.blur();
      });
    }
    element("debug", HTMLElement).hidden = !engine.runtime.info.hasOutlines;
    element("mute", HTMLElement).hidden = engine.runtime.features.sounds === 0;
  }

  downloadReplay() {
    const { engine } = this;
    engine.stopRecording();
    if (!engine.recording) return;
    const href = URL.createObjectURL(new Blob([engine.recording]));
    Object.assign(document.createElement("a"), { href, download: `${engine.runtime.info.id}.replay` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60000);
  }

  /** @param {HTMLInputElement} picker */
  async openReplay(picker) {
    const [file] = picker.files || [];
    if (!file) return;
    try {
      if (file.size > 256 * 2 ** 20) throw new Error("it is over the limit of 256 MiB");
      this.engine.play(new Uint8Array(await file.arrayBuffer()));
      this.say("");
    } catch (error) {
      this.say(`${file.name}: ${/** @type {Error} */ (error).message}`);
    }
    picker.value = "";
  }

  showSettings() {
    const { engine, screen } = this;
    const pressed = {
      pause: engine.paused, mute: this.speaker.muted, more: !this.panel.hidden, debug: engine.debug, record: engine.isRecording,
    };
    for (const [id, on] of Object.entries(pressed)) element(id, HTMLElement).setAttribute("aria-pressed", String(on));
    if (this.panel.hidden) return;
    for (const id of ["replay", "download"]) element(id, HTMLButtonElement).disabled = !engine.recording && !engine.isRecording;
    const speeds = element("speed", HTMLSelectElement);
    if (speeds !== document.activeElement) speeds.value = String(engine.speed); // A script may have set it.
    element("record", HTMLButtonElement).disabled = engine.replaying;
    element("status", HTMLElement).textContent =
      `Tick ${engine.tick}${engine.replaying ? " of a replay" : ""}. ${screen ? screen.describe() : "This game has no picture."}`;
    this.inspector.update();
  }

  /** @param {number} now */
  frame(now) {
    requestAnimationFrame((next) => this.frame(next));
    const { engine, screen, before } = this;
    this.before = document.hidden ? null : now;
    this.gamepads.update();
    const { tick } = engine;
    if (before !== null) this.guarded(() => engine.advance(Math.max(now - before, 0) / 1000));
    if (this.pointer && engine.tick !== tick) this.pointer.afterTicks();
    this.speaker.update(engine.tick - tick);
    this.savedState.update();
    if (engine.isRecording && !engine.info.recording) {
      engine.stopRecording();
      this.say("The recording has ended: it is full, or a save was restored.");
    }
    if (screen) screen.update().catch((error) => this.say(error.message));
    this.controls.update();
    this.showSettings();
  }
}

try {
  Object.assign(window, { neuralEngine: new Page() });
} catch (error) {
  element("message", HTMLElement).textContent = `This game cannot start: ${/** @type {Error} */ (error).message}`;
  throw error;
}
