// The blocks of a scenario as the editor handles them: their shapes and their poses.

import * as THREE from "../../three/three.min.js";
import { vector } from "../views/boxes-geometry.js";

const AXES = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];

export const shapeOf = (block) => block.shape ?? "box";
export const positionOf = (block) => block.position ?? [0, 0, 0];
export const rotationOf = (block) => block.rotation ?? [0, 0, block.yaw ?? 0];

/** Drop the digits of a length that are rounding error. */
export const tidy = (number, scale) => {
  const grain = 10 ** (Math.floor(Math.log10(scale)) - 6);
  return +(Math.round(number / grain) * grain).toPrecision(14) + 0;
};

export function turnOf(block) {
  const turn = (degrees, k) =>
    new THREE.Quaternion().setFromAxisAngle(vector(AXES[k]), (degrees * Math.PI) / 180);
  return rotationOf(block)
    .map(turn)
    .reduce((first, then) => then.multiply(first));
}

/** The inverse of `turnOf`. */
export function degreesOf(turn) {
  const [x, y, z] = AXES.map((axis) => vector(axis).applyQuaternion(turn));
  const level = Math.hypot(x.x, x.y);
  const radians =
    level < 1e-9
      ? [0, Math.atan2(-x.z, level), Math.atan2(-y.x, y.y)]
      : [Math.atan2(y.z, z.z), Math.atan2(-x.z, level), Math.atan2(x.y, x.x)];
  return radians.map((angle) => (angle * 180) / Math.PI);
}

/** Write a turn about z alone as a yaw, which keeps a box on the rules' fast path. */
export function setRotation(block, degrees) {
  const [x, y, z] = degrees.map((angle) => +(angle % 360).toFixed(9));
  delete block.rotation;
  delete block.yaw;
  if (x || y) block.rotation = [x, y, z];
  else if (z) block.yaw = z;
}

/** Return a block's extents along its own axes. */
export function sizeOf(block) {
  const span = (k) => {
    const along = block.points.map((point) => point[k]);
    return Math.max(...along) - Math.min(...along);
  };
  if (block.points) return [0, 1, 2].map(span);
  return block.size ?? [2 * block.radius, 2 * block.radius, block.height ?? 2 * block.radius];
}

/** Set the extent along one of its own axes, and with it any that a round shape ties to that. */
export function setSize(block, axis, length) {
  const stretch = length / sizeOf(block)[axis];
  const stretched = (point) => point.with(axis, +(point[axis] * stretch).toPrecision(12));
  if (block.com) block.com = stretched(block.com);
  if (block.points) block.points = block.points.map(stretched);
  else if (block.size) block.size = block.size.with(axis, length);
  else if (block.height && axis === 2) block.height = length;
  else block.radius = length / 2;
}

/** Return the function that gives how far a block reaches along a direction of any length. */
export function reachOf(block) {
  const turn = turnOf(block);
  const [[px, py, pz], { size, radius, height, points }] = [positionOf(block), block];
  const axes = AXES.map((axis) => vector(axis).applyQuaternion(turn));
  return (x, y, z) => {
    const [u, v, w] = axes.map((axis) => axis.x * x + axis.y * y + axis.z * z);
    const own = size
      ? (Math.abs(u) * size[0] + Math.abs(v) * size[1] + Math.abs(w) * size[2]) / 2
      : points
        ? points.reduce((most, p) => Math.max(most, p[0] * u + p[1] * v + p[2] * w), -Infinity)
        : height
          ? radius * Math.hypot(u, v) + (Math.abs(w) * height) / 2
          : radius * Math.hypot(u, v, w);
    return own + px * x + py * y + pz * z;
  };
}

/** Return the lowest and the highest corner of the upright box around a block. */
export function boundsOf(block) {
  const reach = reachOf(block);
  return [-1, 1].map((side) => AXES.map((axis) => side * reach(...axis.map((a) => side * a))));
}

export function middleOf(block) {
  const [low, high] = boundsOf(block);
  return low.map((at, k) => (at + high[k]) / 2);
}

/** Return the same corners for several blocks. With none, both are the origin. */
export function boundsAround(blocks) {
  const corners = blocks.length ? blocks.flatMap(boundsOf) : [[0, 0, 0]];
  return [Math.min, Math.max].map((most) =>
    corners.reduce((found, corner) => found.map((at, k) => most(at, corner[k]))),
  );
}

/** A hull is taken for half of the box around it, as a wedge is. */
export function volumeOf(block) {
  const share = { box: 1, cylinder: Math.PI / 4, sphere: Math.PI / 6, hull: 0.5 }[shapeOf(block)];
  return sizeOf(block).reduce((volume, side) => volume * side, share);
}

/** Name the blocks as the verdicts do: twins are numbered, in order. */
export function namesOf({ blocks }) {
  const counts = new Map();
  const numbers = blocks.map(({ name }) => counts.set(name, (counts.get(name) ?? 0) + 1).get(name));
  return blocks.map(({ name }, n) =>
    !name ? `block ${n}` : counts.get(name) > 1 ? `${name} #${numbers[n]}` : name,
  );
}
