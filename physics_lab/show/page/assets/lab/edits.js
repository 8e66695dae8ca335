// Changes to a stack's keys. Each alters the case that it is given. A `body` is a list of blocks.

import { vector } from "../views/boxes-geometry.js";
import {
  boundsAround,
  degreesOf,
  positionOf,
  rotationOf,
  setRotation,
  shapeOf,
  sizeOf,
  tidy,
  turnOf,
  volumeOf,
} from "./blocks.js";
import { bodyOf, freeTravel, overlapsOf, riseToRest } from "./contact.js";

export const EMPTY = { kind: "stack", name: "my stack", blocks: [] };

// Each new shape, for blocks that are `w` wide.
export const SHAPES = {
  box: (w) => ({ size: [2 * w, w, w / 2] }),
  cylinder: (w) => ({ shape: "cylinder", radius: w / 2, height: w }),
  sphere: (w) => ({ shape: "sphere", radius: w / 2 }),
  hull: (w) => ({
    shape: "hull",
    points: [-w / 2, w / 2].flatMap((y) => [
      [-w, y, 0],
      [w, y, 0],
      [-w, y, w],
    ]),
  }),
};

/** Return a round length near the width of a typical block. */
export function unitOf({ blocks }) {
  const widths = blocks.map((block) => Math.min(...sizeOf(block).slice(0, 2)));
  const typical = widths.sort((a, b) => a - b)[widths.length >> 1] ?? 1;
  const power = 10 ** Math.floor(Math.log10(typical));
  return +(power * ([5, 2].find((step) => step * power <= typical) ?? 1)).toPrecision(1);
}

/** Move some blocks, and with them the points at which forces act on them. */
function carry(stack, body, move) {
  for (const index of body) {
    const block = stack.blocks[index];
    const moved = (point) =>
      move(point).map((at, k) => (at === point[k] ? at : tidy(at, Math.min(...sizeOf(block)))));
    block.position = moved(positionOf(block));
    for (const force of stack.forces ?? [])
      if (force.on === index && force.at) force.at = moved(force.at);
  }
}

export function shift(stack, body, by) {
  carry(stack, body, (point) => point.map((at, k) => at + by[k]));
}

/** Move a body along an axis, and stop at contact. Returns how far it went. */
export function push(stack, body, axis, wanted) {
  const free = freeTravel(stack, body, axis, wanted);
  shift(stack, body, [0, 0, 0].with(axis, free));
  return free;
}

export function letFall(stack, body) {
  push(stack, body, 2, -Number.MAX_VALUE);
}

/** Turn or resize some blocks by `change`, and keep their underside and middle where they are. */
export function reshape(stack, body, change) {
  const foot = () => {
    const [low, high] = boundsAround(body.map((index) => stack.blocks[index]));
    return low.map((at, k) => (k < 2 ? (at + high[k]) / 2 : at));
  };
  const before = foot();
  change();
  shift(
    stack,
    body,
    foot().map((at, k) => before[k] - at),
  );
}

/** Turn a body about one of the world's axes. */
export function turn(stack, body, axis, degrees) {
  const by = turnOf({ rotation: [0, 0, 0].with(axis, degrees) });
  reshape(stack, body, () => {
    if (body.length > 1) carry(stack, body, (point) => [...vector(point).applyQuaternion(by)]);
    for (const block of body.map((index) => stack.blocks[index])) {
      const rotation = rotationOf(block);
      const isLast = !rotation.slice(axis + 1).some(Boolean);
      setRotation(
        block,
        isLast
          ? rotation.with(axis, rotation[axis] + degrees)
          : degreesOf(turnOf(block).premultiply(by)),
      );
    }
  });
}

/** Apply `change(stack, share)` with the greatest share, up to 1, that makes no new overlap. */
export function untilContact(stack, body, change) {
  const known = overlapsOf(stack, body);
  const isFree = (share) => {
    const trial = structuredClone(stack);
    change(trial, share);
    return overlapsOf(trial, body).every((overlap) => known.includes(overlap));
  };
  let [free, blocked] = isFree(1) ? [1, 1] : [0, 1];
  while (blocked - free > 1e-5) {
    const share = (free + blocked) / 2;
    if (isFree(share)) free = share;
    else blocked = share;
  }
  if (free > 1e-3) change(stack, free);
}

/** Lay new blocks, as one, on whatever is at `over`, an x and a y. Returns their indices. */
export function add(stack, blocks, over) {
  const [top, [low, high]] = [boundsAround(stack.blocks)[1][2], boundsAround(blocks)];
  const body = blocks.map((block) => stack.blocks.push(block) - 1);
  shift(
    stack,
    body,
    low.map((at, k) => (k < 2 ? over[k] - (at + high[k]) / 2 : top - at)),
  );
  shift(stack, body, [0, 0, riseToRest(stack, body)]);
  return body;
}

/** Lay a copy of a block, or of its whole group, on top of it. Returns the index of its twin. */
export function copy(stack, index) {
  const body = bodyOf(stack, index);
  const twins = body.map((n) => structuredClone(stack.blocks[n]));
  const taken = new Set(stack.blocks.map(({ group }) => group));
  let { group } = twins[0];
  for (let n = 2; group && taken.has(group); n++) group = `${twins[0].group} ${n}`;
  for (const twin of group ? twins : []) twin.group = group;
  const [low, high] = boundsAround(twins);
  return add(
    stack,
    twins,
    low.map((at, k) => (at + high[k]) / 2),
  )[body.indexOf(index)];
}

/** Keep the blocks of `order`, in that order, each with the forces on it. */
function rearrange(stack, order) {
  stack.blocks = order.map((index) => stack.blocks[index]);
  stack.forces &&= stack.forces
    .map((force) => ({ ...force, on: order.indexOf(force.on) }))
    .filter(({ on }) => on >= 0);
  if (!stack.forces?.length) delete stack.forces;
}

export function remove(stack, index) {
  rearrange(stack, [...stack.blocks.keys()].toSpliced(index, 1));
}

export function reorder(stack, from, to) {
  rearrange(stack, [...stack.blocks.keys()].toSpliced(from, 1).toSpliced(to, 0, from));
  return to;
}

/** Where blocks have masses, return that of a block's twins, or else by the typical density. */
export function massLikeTheRest({ blocks, density }, block) {
  const weighed = blocks.filter((other) => other !== block && other.mass && !other.fixed);
  if (density || !weighed.length) return undefined;
  const median = (numbers) => numbers.sort((a, b) => a - b)[(numbers.length - 1) >> 1];
  const solid = (each) => `${shapeOf(each)} ${sizeOf(each).toSorted()}`;
  const twins = weighed.filter((other) => solid(other) === solid(block));
  if (twins.length) return median(twins.map(({ mass }) => mass));
  const typical = median(weighed.map((other) => other.mass / volumeOf(other)));
  return +(typical * volumeOf(block)).toPrecision(3);
}

/** Return a new block. A box is a twin of the commonest one, if some are alike. */
export function newBlock(stack, shape) {
  const sizes = shape === "box" ? stack.blocks.filter(({ size, fixed }) => size && !fixed) : [];
  const counts = new Map();
  for (const { size } of sizes) counts.set(`${size}`, (counts.get(`${size}`) ?? 0) + 1);
  const [size, twins] = [...counts].sort((a, b) => b[1] - a[1])[0] ?? [];
  const block = twins > 1 ? { size: size.split(",").map(Number) } : SHAPES[shape](unitOf(stack));
  const mass = massLikeTheRest(stack, block);
  return mass ? { ...block, mass } : block;
}

/** Return where a block of the stack `before` an undo is after it, or null if it is gone. */
export function follow(before, index, after) {
  if (index === null) return null;
  const [was, now] = [before, after].map(({ blocks }) => blocks.map((b) => JSON.stringify(b)));
  if (now[index] === was[index]) return index;
  if (now.includes(was[index])) return now.indexOf(was[index]);
  return now.length === was.length ? index : null;
}
