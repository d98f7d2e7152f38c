// Turns keys and touches into the cartridge's controls, and builds a button or a slider for each.
"use strict";

/** @type {Record<string, string>} */
const ARROWS = { up: "▲", down: "▼", left: "◀", right: "▶" };
/** @type {Record<string, string>} */
const KEYPAD_SIGNS = { Add: "+", Subtract: "-", Multiply: "*", Divide: "/", Decimal: "." };

/**
 * Text from the cartridge only ever enters the page as textContent.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Element} parent
 * @param {Tag} tag
 * @param {string} text
 * @param {string} className
 */
function append(parent, tag, text = "", className = "") {
  return parent.appendChild(Object.assign(document.createElement(tag), { textContent: text, className }));
}

class Controls {
  /** @param {Engine} engine */
  constructor(engine) {
    this.engine = engine;
    const { runtime } = engine;
    this.layout = engine.controls.map((_, index) => {
      const use = runtime.get("control", "page_control", runtime.cartridge, index);
      return { ...use, keys: Array.from({ length: use.keyCount }, (_, i) => runtime.get("key", "page_key", index, i)) };
    });
    /** @type {{ source: string, index: number, value: number }[]} What is down, oldest first. */
    this.presses = [];
    /** @type {{ button: HTMLElement, index: number, value: number }[]} */
    this.buttons = [];
    /** @type {{ field: HTMLInputElement, index: number }[]} */
    this.fields = [];
    /** Whether the latest letter was of another alphabet than the Latin one. */
    this.typesOtherAlphabet = false;
  }

  /**
   * The name that the cartridge's layout gives a key: what it types, wherever it lies. It goes by
   * its place only if that is the one way to reach a Latin letter or a digit, as on a Greek
   * keyboard or on AZERTY's top row.
   * @param {KeyboardEvent} event
   */
  keyName({ key, code }) {
    const typed = key.toLowerCase();
    if (typed === " ") return "space";
    if (typed === "control") return "ctrl";
    if (typed === "contextmenu") return "menu";
    if (typed === "altgraph") return "alt";
    const isLetter = /^[\p{L}\p{M}]$/u.test(typed);
    if (isLetter) this.typesOtherAlphabet = !/\p{Script=Latin}/u.test(typed);
    const [, row, place] = /^(Key|Digit)(.)$/.exec(code) || [];
    const goesByPlace = row === "Digit" || (row === "Key" && (isLetter || this.typesOtherAlphabet));
    if (goesByPlace && !/^[a-z0-9]$/.test(typed) && !this.uses(typed)) return place.toLowerCase();
    return typed.replace(/^arrow/, "");
  }

  /**
   * Those of a key's names that apply. A key of the keypad is a plain digit or arrow only if the game
   * does not name it, and the left Shift is also Shift.
   * @param {KeyboardEvent} event
   */
  keyNames(event) {
    const [, pad] = /^Numpad(.+)$/.exec(event.code) || [];
    const onKeypad = pad && `keypad${KEYPAD_SIGNS[pad] || pad.toLowerCase()}`;
    if (onKeypad && this.uses(onKeypad)) return [onKeypad];
    const [, side] = /^(?:Shift|Control|Alt)(Left|Right)$/.exec(event.code) || [];
    const name = this.keyName(event);
    return side ? [name, side.toLowerCase() + name] : [name];
  }

  /** @param {string[]} names */
  uses(...names) {
    return this.layout.some(({ keys }) => keys.some((key) => names.includes(key.name)));
  }

  /**
   * @param {string} source
   * @param {number} index
   * @param {number} value
   */
  press(source, index, value) {
    const { engine } = this;
    if (this.layout[index].toggles) {
      engine.hold(index, 1 - engine.read(CONTROLS)[index]);
      return;
    }
    this.presses.push({ source, index, value });
    engine.hold(index, value);
    engine.pulse(index, value); // It counts even if it is let go before the tick.
  }

  /**
   * Returns whether the game uses the key.
   * @param {string} source
   * @param {string} name
   */
  pressKey(source, name, isRepeat = false, pad = 0) {
    let used = false;
    this.layout.forEach(({ keys }, index) => {
      const key = keys.find((candidate) => candidate.name === name);
      if (key && !isRepeat && this.isFor(index, pad)) this.press(source, index, key.value);
      used = used || key !== undefined;
    });
    return used;
  }

  /**
   * Lets go of what one key or finger holds, or of everything.
   * @param {string} [source]
   */
  release(source) {
    for (const { index } of this.presses) this.engine.release(index);
    this.presses = this.presses.filter((press) => source !== undefined && press.source !== source);
    for (const { index, value } of this.presses) this.engine.hold(index, value);
  }

  /**
   * @param {number} index
   * @param {number} value
   */
  holdNearest(index, value) {
    if (Number.isFinite(value)) this.engine.hold(index, this.engine.nearest(index, value));
  }

  /**
   * With one player, any gamepad will do.
   * @param {number} index
   * @param {number} pad From 1, or 0 for the keyboard and the mouse.
   */
  isFor(index, pad) {
    return pad === 0 || this.engine.runtime.info.players === 1 || this.engine.controls[index].player === pad;
  }

  /**
   * Returns whether a number follows that stick or trigger.
   * @param {number} axis
   * @param {number} tilt
   * @param {number} pad
   */
  tilt(axis, tilt, pad) {
    const { runtime } = this.engine;
    const followers = [...this.layout.keys()].filter((i) => this.layout[i].stickAxis === axis && this.isFor(i, pad));
    for (const index of followers) {
      // A stick that trembles at rest must not undo a key.
      if (this.presses.some((press) => press.index === index)) continue;
      this.engine.hold(index, runtime.get("float", "page_tilt", runtime.cartridge, index, tilt).value);
    }
    return followers.length > 0;
  }

  /**
   * @param {HTMLElement} directions
   * @param {HTMLElement} actions
   * @param {HTMLElement} extras
   */
  build(directions, actions, extras) {
    this.layout.forEach(({ keys, pointerAxis, motionAxis }, index) => {
      const isPrimary = keys.some(({ name }) => name === "mouse");
      const hasCross = !isPrimary && this.engine.controls[index].player === 1; // There is room for one.
      const arrows = !hasCross ? [] : keys.filter(({ name }) => name.startsWith("pad ") && name.slice(4) in ARROWS);
      for (const { name, value } of arrows) {
        const button = this.addButton(directions, index, value);
        button.style.gridArea = name.slice(4);
        append(button, "span", `${ARROWS[name.slice(4)]}\ufe0e`, "arrow");
      }
      if (!this.engine.controls[index].isButton) {
        if (pointerAxis < 0 && motionAxis < 0) this.addNumber(actions, index);
      } else if (arrows.length === 0) {
        this.addButton(actions, index, 1).classList.toggle("primary", isPrimary);
      }
    });
    // More would not fit under a thumb, so the later ones go in a strip of small buttons.
    const buttons = [...actions.querySelectorAll("button:not(.primary)")];
    if (buttons.length > 6) extras.append(...buttons.slice(4));
  }

  /**
   * @param {HTMLElement} parent
   * @param {number} index
   * @param {number} value
   */
  addButton(parent, index, value) {
    const { label, hint } = this.layout[index];
    const control = this.engine.controls[index];
    const text = control.isButton ? label : `${label} ${value}`;
    const button = append(parent, "button");
    button.dataset.control = control.name;
    button.setAttribute("aria-label", text);
    append(button, "span", text, "label");
    append(button, "kbd", hint);
    button.addEventListener("pointerdown", (event) => this.press(`pointer ${event.pointerId}`, index, value));
    button.addEventListener("contextmenu", (event) => event.preventDefault());
    button.addEventListener("click", (event) => {
      if (/** @type {PointerEvent} */ (event).pointerType || event.detail > 0) return;
      this.press("click", index, value); // From the keyboard or a screen reader.
      this.release("click");
    });
    this.buttons.push({ button, index, value });
    return button;
  }

  /**
   * @param {HTMLElement} parent
   * @param {number} index
   */
  addNumber(parent, index) {
    const control = this.engine.controls[index];
    const field = append(append(parent, "label", this.layout[index].label), "input");
    field.type = control.isBounded ? "range" : "number";
    if (control.isBounded) Object.assign(field, { min: this.engine.nearest(index, control.min), max: control.max });
    Object.assign(field, { step: control.step || "any", value: control.initial });
    field.addEventListener("input", () => this.holdNearest(index, Number(field.value)));
    // It springs back, as the stick that it stands for does.
    if (this.layout[index].stickAxis >= 0) {
      const letGo = () => setTimeout(() => this.engine.release(index));
      for (const type of ["pointerup", "pointercancel"]) field.addEventListener(type, letGo);
    }
    this.fields.push({ field, index });
  }

  update() {
    const held = this.engine.read(CONTROLS);
    for (const { field, index } of this.fields) {
      const isBeingTyped = field.type === "number" && field === document.activeElement;
      if (!isBeingTyped) field.value = String(held[index]);
    }
    for (const { button, index, value } of this.buttons) {
      button.setAttribute("aria-pressed", String(held[index] === value));
    }
  }
}
