// Where a body under the hand meets the others. It serves the hand alone: verdicts are the server's.

import { boundsOf, middleOf, reachOf, rotationOf, sizeOf } from "./blocks.js";

const STEEPEST = 1e7; // Slope of a plane between two blocks that is as good as along the way.
const SLIMMED = 1 - 1e-5; // So that a block slides past a neighbour that it only touches.
const GOLDEN = (Math.sqrt(5) - 1) / 2;
const SUNK = 0.05; // Share of its thickness by which a block may be in another, and still be stopped.

const thickness = (block) => Math.min(...sizeOf(block));
const across = (axis) => [0, 1, 2].filter((k) => k !== axis);

/** Return the blocks that move as one with a block: its group, or itself. */
export function bodyOf({ blocks }, index) {
  const { group } = blocks[index];
  return group ? [...blocks.keys()].filter((n) => blocks[n].group === group) : [index];
}

/** List each pair that would overlap if a body went along an axis, and between which distances. */
function meetings({ blocks }, body, axis, [back, forth]) {
  const bounds = blocks.map(boundsOf);
  const others = [...blocks.keys()].filter((n) => !body.includes(n));
  return body.flatMap((own) => {
    const [[low, high], slack] = [bounds[own], 1e-4 * thickness(blocks[own])];
    return others.flatMap((other) => {
      const [from, to] = bounds[other];
      const rough = [from[axis] - high[axis], to[axis] - low[axis]];
      if (rough[0] > forth || rough[1] < back) return [];
      if (across(axis).some((k) => from[k] > high[k] - slack || to[k] < low[k] + slack)) return [];
      const pair = [blocks[own], blocks[other]];
      const [enters, leaves] = pair.every(fillsItsBounds)
        ? rough
        : [-clearance(pair[1], pair[0], axis), clearance(...pair, axis)];
      return enters < leaves ? [{ own, other, enters, leaves, slack }] : [];
    });
  });
}

const fillsItsBounds = (block) =>
  block.size && rotationOf(block).every((angle) => angle % 90 === 0);

/** Return how far a body may go down and up an axis before the ground or the container's walls. */
function room({ blocks, container }, body, axis) {
  const bounds = body.map((n) => boundsOf(blocks[n]));
  const low = Math.min(...bounds.map(([from]) => from[axis]));
  const high = Math.max(...bounds.map(([, to]) => to[axis]));
  if (axis === 2) return [-low, Infinity];
  return container && !blocks[body[0]].fixed
    ? [-low, container[axis] - high]
    : [-Infinity, Infinity];
}

/** Return how much of a `wanted` distance along an axis a body goes, until it touches something. */
export function freeTravel(stack, body, axis, wanted) {
  if (!wanted) return 0;
  const side = Math.sign(wanted);
  const met = meetings(stack, body, axis, [Math.min(wanted, 0), Math.max(wanted, 0)]);
  const gaps = met.map(({ enters, leaves }) => (side > 0 ? enters : -leaves));
  const wall = side * room(stack, body, axis)[+(side > 0)];
  // What it is already deep in does not hold it, so that an overlap can be mended by hand.
  const sunk = SUNK * Math.min(...body.map((n) => thickness(stack.blocks[n])));
  const ahead = [wall, ...gaps.filter((gap) => gap > -sunk)];
  return side * Math.max(0, Math.min(side * wanted, ...ahead));
}

/** Return by how much a body must rise out of the others, or sink, to lie on what is under it. */
export function riseToRest(stack, body) {
  const met = meetings(stack, body, 2, [-Infinity, Infinity]).sort((a, b) => a.enters - b.enters);
  const [ground] = room(stack, body, 2);
  let rise = Math.max(0, ground);
  for (const { enters, leaves, slack } of met)
    if (enters + slack < rise && rise < leaves) rise = leaves;
  return Math.max(ground, ...met.map(({ leaves }) => leaves).filter((leaves) => leaves <= rise));
}

/** Name each overlap of a body with another block or a wall. */
export function overlapsOf(stack, body) {
  const slack = 1e-6 * thickness(stack.blocks[body[0]]);
  const walls = [0, 1].filter((axis) => {
    const [back, forth] = room(stack, body, axis);
    return back > slack || forth < -slack;
  });
  return meetings(stack, body, 2, [0, 0])
    .filter(({ enters, leaves }) => enters < -slack && leaves > slack)
    .map(({ own, other }) => `${own} in ${other}`)
    .concat(walls);
}

/** Return the least move along an axis that takes `block` past `other`, by the best plane between. */
function clearance(block, other, axis) {
  const [[u, v], middle] = [across(axis), middleOf(block)];
  const turned = (reach) => (a, b, c) =>
    axis === 2 ? reach(a, b, c) : axis === 1 ? reach(a, c, b) : reach(c, a, b);
  const [own, its] = [block, other].map(reachOf).map(turned);
  const move = (a, b) =>
    its(a, b, 1) +
    own(-a * SLIMMED, -b * SLIMMED, -1) -
    (1 - SLIMMED) * (a * middle[u] + b * middle[v]);
  return least((a) => least((b) => move(a, b)));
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
