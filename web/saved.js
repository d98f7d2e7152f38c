// Keeps the game's saved state in the browser's local storage, under the game's id.
"use strict";

/** @param {string} text */
function fromBase64(text) {
  const characters = atob(text);
  const bytes = new Uint8Array(characters.length);
  for (let i = 0; i < characters.length; i++) bytes[i] = characters.charCodeAt(i);
  return bytes;
}

class SavedState {
  /**
   * Starts the game with what is stored.
   * @param {Engine} engine
   * @param {(text: string) => void} say
   */
  constructor(engine, say) {
    this.engine = engine;
    this.say = say;
    this.key = `neuralengine:${engine.runtime.info.id}`;
    this.isInUse = engine.runtime.features.savedStates > 0;
    this.writtenAt = -Infinity;
    this.use((stored, size) => engine.call("load_saved_state", stored, size));
    addEventListener("pagehide", () => this.write());
    document.addEventListener("visibilitychange", () => this.write());
  }

  /**
   * Gives `work` what is stored now, which another tab may have changed. After a failure, it is left alone.
   * @param {(address: number, size: number) => void} work
   */
  use(work) {
    if (!this.isInUse) return;
    try {
      const stored = fromBase64(localStorage.getItem(this.key) || "");
      this.engine.runtime.lend(stored, (address) => work(address, stored.length));
    } catch (error) {
      this.isInUse = false;
      this.say(`The saved state is not kept: ${/** @type {Error} */ (error).message}`);
    }
  }

  write() {
    const { engine } = this;
    const { runtime } = engine;
    if (!this.isInUse || !runtime.get("word", "ne_engine_saved_state_changed", engine.handle).value) return;
    this.writtenAt = performance.now();
    this.use((stored, size) => {
      engine.call("update_saved_state", stored, size, runtime.out, runtime.out + 4);
      const { address, count } = runtime.read("array", runtime.out);
      const characters = Array.from(new Uint8Array(runtime.bytes(address, count)), (byte) => String.fromCharCode(byte));
      localStorage.setItem(this.key, btoa(characters.join("")));
    });
  }

  /** Each frame. It does not write twice within a second. */
  update() {
    if (performance.now() - this.writtenAt >= 1000) this.write();
  }
}
