// Turns the mouse, fingers and keys into moves, taps and holds.

const HOLD_MILLISECONDS = 500;
const SLIP = 8; // in pixels: a pointer that goes further is dragged, and not held
const DRAG_SHARE = 4; // A drag over a quarter of the view goes from home to the bound.
const KEY_MILLISECONDS = 750; // The same, for a key that is held.

/** @type {Record<string, [keyof Pose, number]>} */
const MOVING_KEYS = {
  KeyA: ['right', -1], KeyD: ['right', 1], KeyE: ['down', -1], KeyQ: ['down', 1], KeyS: ['ahead', -1], KeyW: ['ahead', 1],
  ArrowLeft: ['turn', -1], ArrowRight: ['turn', 1], ArrowDown: ['tilt', -1], ArrowUp: ['tilt', 1],
};

/**
 * @typedef {object} Listener
 * @property {(change: Partial<Pose>) => void} move
 * @property {(x: number, y: number) => void} hold
 * @property {(wasHeld: boolean) => void} release The only pointer is lifted, and was not dragged.
 */

/**
 * @param {HTMLElement} view
 * @param {Listener} listener
 */
function followPointers(view, listener) {
  /** @type {Map<number, {x: number, y: number}>} */
  const pointers = new Map();
  let gesture = 'none';
  let timer = 0;
  const spread = () => {
    const [first, second] = pointers.values();
    return second ? Math.hypot(first.x - second.x, first.y - second.y) : 0;
  };
  const become = (/** @type {string} */ next) => {
    clearTimeout(timer);
    gesture = next;
  };
  view.onpointerdown = (event) => {
    view.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, {x: event.offsetX, y: event.offsetY});
    become(pointers.size === 1 && event.button === 0 ? 'press' : 'drag');
    if (gesture !== 'press') return;
    const {offsetX, offsetY} = event;
    timer = setTimeout(() => {
      become('hold');
      listener.hold(offsetX, offsetY);
    }, HOLD_MILLISECONDS);
  };
  view.onpointermove = (event) => {
    const last = pointers.get(event.pointerId);
    if (!last || gesture === 'hold') return;
    const [dx, dy] = [event.offsetX - last.x, event.offsetY - last.y];
    if (gesture === 'press' && Math.hypot(dx, dy) < SLIP) return;
    become('drag');
    const before = spread();
    pointers.set(event.pointerId, {x: event.offsetX, y: event.offsetY});
    const unit = DRAG_SHARE / Math.max(view.clientWidth, view.clientHeight) / pointers.size;
    const looks = pointers.size > 1 || event.buttons > 1 || event.shiftKey;
    listener.move(looks ? {turn: -dx * unit, tilt: dy * unit, ahead: 2 * (spread() - before) * unit} :
      {right: -dx * unit, down: -dy * unit});
  };
  view.onpointerup = view.onpointercancel = (event) => {
    if (!pointers.delete(event.pointerId) || pointers.size > 0) return;
    if (gesture !== 'drag') listener.release(gesture === 'hold');
    become('none');
  };
  view.oncontextmenu = (event) => event.preventDefault();
  view.addEventListener('wheel', (event) => {
    event.preventDefault();
    listener.move({ahead: -event.deltaY / (event.deltaMode === event.DOM_DELTA_PIXEL ? 800 : 24)});
  }, {passive: false});
}

/**
 * @param {(change: Partial<Pose>) => void} move
 * @param {Record<string, () => void>} shortcuts By the key's code.
 */
function followKeys(move, shortcuts) {
  /** @type {Set<string>} */
  const held = new Set();
  let last = 0;
  const step = () => {
    const share = Math.min(performance.now() - last, 100) / KEY_MILLISECONDS;
    for (const [name, sign] of [...held].map((code) => MOVING_KEYS[code])) move({[name]: sign * share});
    last = held.size > 0 ? performance.now() : 0;
    if (last) requestAnimationFrame(step);
  };
  addEventListener('keydown', (event) => {
    const isTyped = event.target instanceof HTMLInputElement || event.target instanceof HTMLSelectElement;
    if (isTyped || event.ctrlKey || event.metaKey || event.altKey) return;
    shortcuts[event.code]?.();
    if (!(event.code in MOVING_KEYS)) return;
    event.preventDefault();
    held.add(event.code);
    if (last) return;
    last = performance.now();
    requestAnimationFrame(step);
  });
  addEventListener('keyup', (event) => held.delete(event.code));
  addEventListener('blur', () => held.clear());
}
