// The mouse and fingers on the picture: their buttons, their place and their motion.
"use strict";

/** By their bits in PointerEvent.buttons. */
const MOUSE_BUTTONS = ["mouse", "mouse right", "mouse middle"];

class Pointer {
  /**
   * @param {Controls} controls
   * @param {HTMLElement} stage
   * @param {() => DOMRect} pictureBox
   */
  constructor(controls, stage, pictureBox) {
    this.controls = controls;
    this.pictureBox = pictureBox;
    /** For each control, the motion that no tick has had yet. */
    this.moved = controls.layout.map(() => 0);
    /** @type {Map<number, { place: number[], buttons: number }>} */
    this.latest = new Map();
    const followsMotion = controls.layout.some(({ motionAxis }) => motionAxis >= 0);
    stage.addEventListener("pointermove", (event) => this.follow(event));
    stage.addEventListener("pointerdown", (event) => {
      this.follow(event);
      // A browser refuses for a moment after Escape, and the next click asks again.
      if (followsMotion && event.pointerType === "mouse" && !document.pointerLockElement)
        Promise.resolve(stage.requestPointerLock()).catch(() => {});
    });
    for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
      addEventListener(type, ({ pointerId }) => {
        this.latest.delete(pointerId);
        for (const name of MOUSE_BUTTONS) controls.release(`${name} ${pointerId}`);
      });
    }
    stage.addEventListener("pointerleave", ({ pointerId, buttons }) => buttons === 0 && this.latest.delete(pointerId));
    stage.addEventListener("contextmenu", (event) => controls.uses("mouse right") && event.preventDefault());
    stage.addEventListener("wheel", (event) => {
      if (event.deltaY !== 0 && controls.pressKey("wheel", event.deltaY < 0 ? "wheelup" : "wheeldown")) event.preventDefault();
      controls.release("wheel");
    });
  }

  /** @param {PointerEvent} event */
  follow(event) {
    const { pointerId, buttons } = event;
    const place = [event.clientX, event.clientY];
    const before = this.latest.get(pointerId) || { place, buttons: event.type === "pointerdown" ? 0 : buttons };
    this.latest.set(pointerId, { place, buttons });
    this.point(place);
    const isLocked = document.pointerLockElement !== null && event.type === "pointermove";
    this.move(isLocked ? [event.movementX, event.movementY] : place.map((now, axis) => now - before.place[axis]));
    // A second button that goes down or up comes as a move.
    MOUSE_BUTTONS.forEach((name, bit) => {
      if (!((buttons ^ before.buttons) & (1 << bit))) return;
      if (buttons & (1 << bit)) this.controls.pressKey(`${name} ${pointerId}`, name);
      else this.controls.release(`${name} ${pointerId}`);
    });
  }

  /** @param {number[]} place */
  point([x, y]) {
    const { engine, layout } = this.controls;
    const box = this.pictureBox();
    const logicalSize = [engine.runtime.info.width, engine.runtime.info.height];
    const scale = Math.min(box.width / logicalSize[0], box.height / logicalSize[1]);
    const offsets = [x - box.left - box.width / 2, y - box.top - box.height / 2];
    layout.forEach(({ pointerAxis: axis }, index) => {
      if (axis < 0) return;
      const { min, max } = engine.controls[index];
      this.controls.holdNearest(index, min + (0.5 + offsets[axis] / (scale * logicalSize[axis])) * (max - min));
    });
  }

  /** @param {number[]} pixels */
  move(pixels) {
    const { engine, layout } = this.controls;
    layout.forEach(({ motionAxis: axis }, index) => {
      if (axis < 0 || !pixels[axis]) return;
      const { min, max, initial } = engine.controls[index];
      this.moved[index] = Math.min(Math.max(this.moved[index] + pixels[axis], min - initial), max - initial);
      engine.pulse(index, engine.nearest(index, initial + this.moved[index]));
    });
  }

  /** The ticks have taken that motion. What they rounded off waits for the next. */
  afterTicks() {
    const { engine } = this.controls;
    this.moved = this.moved.map((moved, index) => {
      const { initial } = engine.controls[index];
      return moved && moved - (engine.nearest(index, initial + moved) - initial);
    });
  }
}
