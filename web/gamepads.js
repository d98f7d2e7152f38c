// Reads gamepads of the standard layout: buttons as keys, and sticks and triggers as numbers.
"use strict";

const PAD_BUTTONS = ["a", "b", "x", "y", "l", "r", "", "", "back", "start", "ls", "rs", "up", "down", "left", "right"];
/** The keys that each axis acts as at its two ends, unless a number follows it. */
const AXIS_KEYS = [["left", "right"], ["up", "down"], [], [], ["", "lt"], ["", "rt"]];

class Gamepads {
  /**
   * @param {Controls} controls
   * @param {(name: string) => void} onSpareKey Is told of a press that the game does not use.
   */
  constructor(controls, onSpareKey) {
    this.controls = controls;
    this.onSpareKey = onSpareKey;
    /** @type {(number | null)[]} The browser's index of each player's gamepad. */
    this.seats = [];
    /** @type {Map<string, string>} The key that each button or axis holds. */
    this.held = new Map();
    /** @type {Map<string, number>} */
    this.tilts = new Map();
  }

  /** Each frame, before the ticks. A gamepad that is new takes the lowest number that is free. */
  update() {
    /** @type {(Gamepad | null)[]} */
    let pads;
    try {
      pads = [...navigator.getGamepads()];
    } catch (error) {
      return; // A frame or a plain http:// site may not have them.
    }
    this.seats.forEach((index, seat) => {
      if (index === null || pads[index]) return;
      this.read(seat + 1, [], []);
      this.seats[seat] = null;
    });
    pads.forEach((pad, index) => {
      if (!pad) return;
      if (!this.seats.includes(index)) this.seats[[...this.seats, null].indexOf(null)] = index;
      const triggers = [6, 7].map((i) => (pad.buttons[i] ? pad.buttons[i].value : 0));
      const sticks = [0, 1, 2, 3].map((i) => pad.axes[i]);
      this.read(this.seats.indexOf(index) + 1, pad.buttons.map(({ pressed }) => pressed), [...sticks, ...triggers]);
    });
  }

  /**
   * @param {number} pad From 1.
   * @param {boolean[]} buttons
   * @param {number[]} axes
   */
  read(pad, buttons, axes) {
    PAD_BUTTONS.forEach((name, i) => this.hold(`pad ${pad} button ${i}`, buttons[i] ? name : "", pad));
    AXIS_KEYS.forEach((keys, axis) => {
      const source = `pad ${pad} axis ${axis}`;
      const tilt = axes[axis] || 0;
      const hasMoved = tilt !== (this.tilts.get(source) || 0);
      this.tilts.set(source, tilt);
      if (!hasMoved || this.controls.tilt(axis, tilt, pad)) return;
      // It lets go nearer its rest than it takes hold, so that it does not chatter.
      const isOn = Math.abs(tilt) >= (this.held.get(source) ? 0.33 : 0.5);
      this.hold(source, (isOn && keys[Number(tilt > 0)]) || "", pad);
    });
  }

  /**
   * @param {string} source
   * @param {string} name Empty for none.
   * @param {number} pad
   */
  hold(source, name, pad) {
    if (name === (this.held.get(source) || "")) return;
    this.held.set(source, name);
    this.controls.release(source);
    if (name && !this.controls.pressKey(source, `pad ${name}`, false, pad)) this.onSpareKey(`pad ${name}`);
  }
}
