// The blocks of a scenario as the editor handles them: their shapes, their poses and where they rest.
// This is geometry for the hand alone. Every verdict comes from the server.

import * as THREE from "../../three/three.min.js";
import { vector } from "../views/boxes-geometry.js";

const AXES = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];
const STEEPEST = 1e7; // Slope of a plane between two blocks that is as good as upright.
const SLIMMED = 1 - 1e-5; // So that a block slides down past a neighbour that it only touches.
const GOLDEN = (Math.sqrt(5) - 1) / 2;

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
function reachOf(block) {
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

/** Return by how much a block must rise, or sink, to lie on the others or on the ground. */
export function riseToRest(block, others) {
  const [low, high] = boundsOf(block);
  const slack = 1e-4 * Math.min(...sizeOf(block));
  const inTheWay = others
    .filter((other) => {
      const [from, to] = boundsOf(other);
      return [0, 1].every((k) => from[k] < high[k] - slack && to[k] > low[k] + slack);
    })
    // The rises between which the two would overlap.
    .map((other) => [-clearance(other, block), clearance(block, other)])
    .filter(([from, to]) => from < to)
    .sort((a, b) => a[0] - b[0]);
  let rise = Math.max(0, -low[2]);
  for (const [from, to] of inTheWay) if (from + slack < rise && rise < to) rise = to;
  return Math.max(-low[2], ...inTheWay.map(([, to]) => to).filter((to) => to <= rise));
}

/** Return the least rise at which `upper` is above `lower`: that of the best plane between them. */
function clearance(upper, lower) {
  const [over, under, [x, y]] = [reachOf(upper), reachOf(lower), middleOf(upper)];
  const rise = (a, b) =>
    under(a, b, 1) + over(-a * SLIMMED, -b * SLIMMED, -1) - (1 - SLIMMED) * (a * x + b * y);
  return least((a) => least((b) => rise(a, b)));
}

/** Find the least value of a convex function, by golden sections. */
function least(value) {
  let [low, high] = [-STEEPEST, STEEPEST];
  let [left, right] = [high - GOLDEN * (high - low), low + GOLDEN * (high - low)];
  let [atLeft, atRight] = [value(left), value(right)];
  while (high - low > 1e-7) {
    if (atLeft < atRight) {
      [high, right, atRight] = [right, left, atLeft];
      atLeft = value((left = high - GOLDEN * (high - low)));
    } else {
      [low, left, atLeft] = [left, right, atRight];
      atRight = value((right = low + GOLDEN * (high - low)));
    }
  }
  return Math.min(atLeft, atRight, value(0));
}
