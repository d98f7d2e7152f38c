// The view from a pose, and the order of drawing. Both are as in world.cpp and camera.hpp, to the bit.

/**
 * @typedef {{right: number, down: number, ahead: number, turn: number, tilt: number}} Pose
 * @typedef {{width: number, height: number, focal: number, eye: number[], rotation: number[], nearest: number}} Camera
 */

const HOME_POSE = {right: 0, down: 0, ahead: 0, turn: 0, tilt: 0};
const FORWARD_REACH = 2;
const TURN_SHARE = 0.1;
const single = Math.fround;

/**
 * The pose after a change, kept within the bounds.
 * @param {Pose} pose
 * @param {Partial<Pose>} change
 * @returns {Pose}
 */
function movedPose(pose, change) {
  const part = (/** @type {keyof Pose} */ name, least = -1) =>
    single(Math.min(Math.max(pose[name] + (change[name] ?? 0), least), 1));
  return {right: part('right'), down: part('down'), ahead: part('ahead', 0), turn: part('turn'), tilt: part('tilt')};
}

/**
 * @param {World} world
 * @param {Pose} pose
 * @param {number} width
 * @param {number} height
 * @returns {Camera}
 */
function cameraOf({home, nearest, middle}, pose, width, height) {
  const reach = Math.min(0.25 * nearest, single(single(0.08) * middle));
  const sideways = Math.max(1, Math.hypot(pose.right, pose.down));
  const step = [reach * pose.right / sideways, reach * pose.down / sideways, reach * FORWARD_REACH * pose.ahead];
  const widest = (/** @type {number} */ side) => TURN_SHARE * 2 * Math.atan(side / 2 / home.focal);
  const turn = pose.turn * widest(home.width) - Math.atan(step[0] / (middle - step[2]));
  const tilt = pose.tilt * widest(home.height) + Math.atan(step[1] / (middle - step[2]));
  const [sin, cos, rise, level] = [Math.sin(turn), Math.cos(turn), Math.sin(tilt), Math.cos(tilt)];
  return {
    width,
    height,
    focal: single(home.focal * Math.max(width / home.width, height / home.height)),
    eye: step.map((length, axis) => single(home.eye[axis] + length)),
    rotation: [cos, 0, -sin, rise * sin, level, rise * cos, sin * level, -rise, cos * level].map(single),
    nearest: Math.min(0.2, nearest / 10),
  };
}

/** Sorts a world's Gaussians by radix, from the furthest to the nearest. */
class DepthOrder {
  /** @param {World} world */
  constructor(world) {
    this.world = world;
    this.ranks = new Float32Array(world.count);
    this.order = new Uint32Array(world.count);
    this.spare = new Uint32Array(world.count);
  }

  /** @param {Camera} camera */
  sorted({rotation}) {
    const {count, terms, texels} = this.world;
    const [x, y, z] = rotation.slice(6);
    const keys = new Uint32Array(this.ranks.buffer);
    for (let i = 0, at = 0; i < count; ++i, at += 4 * (4 + terms)) {
      this.ranks[i] = single(x * texels[at] + y * texels[at + 1] + z * texels[at + 2]) + 0;
      keys[i] ^= this.ranks[i] < 0 ? -1 : 1 << 31;
      this.order[i] = i;
    }
    for (let shift = 0; shift < 32; shift += 11) {
      const {order, spare} = this;
      const starts = new Uint32Array(2049);
      for (let i = 0; i < count; ++i) ++starts[1 + (keys[i] >>> shift & 2047)];
      for (let digit = 1; digit < 2048; ++digit) starts[digit] += starts[digit - 1];
      for (let i = 0; i < count; ++i) spare[starts[keys[order[i]] >>> shift & 2047]++] = order[i];
      [this.order, this.spare] = [spare, order];
    }
    return this.order.reverse();
  }
}
