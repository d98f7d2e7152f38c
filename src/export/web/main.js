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

class Page {
  constructor() {
    /** @type {CartridgeJson} */
    const cartridge = JSON.parse(element("cartridge", HTMLScriptElement).text);
    this.engine = new Engine(cartridge);
    this.controls = new Controls(this.engine);
    this.controls.build(element("directions", HTMLElement), element("actions", HTMLElement), element("extras", HTMLElement));
    this.inspector = new Inspector(
      this.engine, element("state", HTMLElement), element("parts", HTMLElement), element("neuron", HTMLElement));
    this.panel = element("panel", HTMLElement);
    this.screen = cartridge.picture && this.openScreen(cartridge.picture);
    this.panel.hidden = this.screen !== null;
    /** @type {number | null} When the latest frame began; null after the tab was hidden. */
    this.before = null;
    this.messageTimer = 0;
    this.say("");
    this.listenToDevices();
    this.listenToButtons();
    requestAnimationFrame((now) => this.frame(now));
  }

  /** @param {PictureJson} picture */
  openScreen(picture) {
    const stage = element("stage", HTMLElement);
    this.controls.listenToPointer(stage, picture.logicalSize);
    const source = element("drawing", HTMLScriptElement).text;
    const cpu = new CpuPainter(element("cpu", HTMLCanvasElement), picture.perPixel, source);
    const gpu = picture.shader && GpuPainter.open(element("gpu", HTMLCanvasElement), picture.shader);
    const screen = new GameScreen(picture, stage, cpu, gpu);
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
      this.say(`At tick ${this.engine.tick}: ${/** @type {Error} */ (error).message}`);
    }
  }

  listenToDevices() {
    const { controls } = this;
    addEventListener("keydown", (event) => {
      const name = controls.keyName(event);
      const { target } = event;
      const isTyping = target instanceof HTMLSelectElement || (target instanceof HTMLInputElement && target.type === "number");
      const isShortcut = (event.ctrlKey && !controls.uses("ctrl")) || (event.altKey && !controls.uses("alt")) || event.metaKey;
      if (isTyping || isShortcut) return;
      if (controls.pressKey(event.code, name, event.repeat)) event.preventDefault();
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
      more: () => (this.panel.hidden = !this.panel.hidden),
      debug: () => (engine.debug = !engine.debug),
      record: () => (engine.isRecording ? engine.stopRecording() : engine.startRecording()),
      replay: () => engine.recording && engine.play(engine.recording),
      download: () => this.downloadReplay(),
      open: () => file.click(),
    };
    for (const [id, action] of Object.entries(actions)) element(id, HTMLElement).addEventListener("click", action);
    file.addEventListener("change", () => this.openReplay(file));
    /** @type {Record<string, (value: string) => void>} */
    const choices = {
      speed: (value) => (engine.speed = Number(value)),
      quality: (value) => screen && (screen.quality = value),
    };
    for (const [id, choose] of Object.entries(choices)) {
      const list = element(id, HTMLSelectElement);
      list.addEventListener("change", () => {
        choose(list.value);
        if (!list.matches(":focus-visible") || list.matches(":hover")) list.blur();
      });
    }
    element("debug", HTMLElement).hidden = !screen || !screen.picture.bindings.includes("debug");
  }

  downloadReplay() {
    const { engine } = this;
    engine.stopRecording();
    if (!engine.recording) return;
    const href = URL.createObjectURL(new Blob([encodeReplay(engine, engine.recording)]));
    Object.assign(document.createElement("a"), { href, download: `${engine.cartridge.id}.replay` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60000);
  }

  /** @param {HTMLInputElement} picker */
  async openReplay(picker) {
    const [file] = picker.files || [];
    if (!file) return;
    try {
      if (file.size > 256 * 2 ** 20) throw new Error("it is over the limit of 256 MiB");
      this.engine.play(decodeReplay(this.engine, new Uint8Array(await file.arrayBuffer())));
    } catch (error) {
      this.say(`${file.name}: ${/** @type {Error} */ (error).message}`);
    }
    picker.value = "";
  }

  showSettings() {
    const { engine, screen } = this;
    const pressed = { pause: engine.paused, more: !this.panel.hidden, debug: engine.debug, record: engine.isRecording };
    for (const [id, on] of Object.entries(pressed)) element(id, HTMLElement).setAttribute("aria-pressed", String(on));
    if (this.panel.hidden) return;
    for (const id of ["replay", "download"]) element(id, HTMLButtonElement).disabled = !engine.recording;
    element("record", HTMLButtonElement).disabled = engine.playback !== null;
    element("status", HTMLElement).textContent =
      `Tick ${engine.tick}${engine.playback ? " of a replay" : ""}. ${screen ? screen.describe() : "This game has no picture."}`;
    this.inspector.update();
  }

  /** @param {number} now */
  frame(now) {
    requestAnimationFrame((next) => this.frame(next));
    const { engine, screen, before } = this;
    this.before = document.hidden ? null : now;
    const { isRecording } = engine;
    if (before !== null) this.guarded(() => engine.advance((now - before) / 1000));
    if (isRecording && !engine.isRecording) this.say("The recording has reached an hour, and has ended.");
    if (screen) screen.update(engine.view(screen.picture)).catch((error) => this.say(error.message));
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
