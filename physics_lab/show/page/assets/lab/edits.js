// Changes to a stack's keys. Each alters the case that it is given.

import { boundsOf, middleOf, positionOf, riseToRest, sizeOf, tidy } from "./blocks.js";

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

/** Move a block, and with it the points at which forces act on it. */
export function shift(stack, index, by) {
  const block = stack.blocks[index];
  const moved = (point) =>
    point.map((at, k) => (by[k] ? tidy(at + by[k], Math.min(...sizeOf(block))) : at));
  block.position = moved(positionOf(block));
  for (const force of stack.forces ?? [])
    if (force.on === index && force.at) force.at = moved(force.at);
}

export function rest(stack, index) {
  const rise = riseToRest(stack.blocks[index], stack.blocks.toSpliced(index, 1));
  shift(stack, index, [0, 0, rise]);
}

/** Turn or resize a block by `change`, and keep its underside and its middle where they are. */
export function reshape(stack, index, change) {
  const block = stack.blocks[index];
  const foot = () => middleOf(block).with(2, boundsOf(block)[0][2]);
  const before = foot();
  change(block);
  block.position = foot().map((at, k) =>
    tidy(positionOf(block)[k] + before[k] - at, Math.min(...sizeOf(block))),
  );
}

/** Lay a block on whatever is at `over`, an x and a y. Returns its index. */
export function add(stack, block, over) {
  const top = stack.blocks.reduce((most, each) => Math.max(most, boundsOf(each)[1][2]), 0);
  const index = stack.blocks.push(block) - 1;
  const [x, y] = middleOf(block);
  shift(stack, index, [over[0] - x, over[1] - y, top - boundsOf(block)[0][2]]);
  rest(stack, index);
  return index;
}

export function copy(stack, index) {
  const twin = structuredClone(stack.blocks[index]);
  const taken = new Set(stack.blocks.map(({ name }) => name));
  const stem = twin.name?.replace(/ \d+$/, "");
  for (let n = 2; stem && taken.has(twin.name); n++) twin.name = `${stem} ${n}`;
  return add(stack, twin, middleOf(twin));
}

/** Take a block out, with the forces on it. */
export function remove(stack, index) {
  stack.blocks.splice(index, 1);
  stack.forces &&= stack.forces
    .filter(({ on }) => on !== index)
    .map((force) => ({ ...force, on: force.on - (force.on > index) }));
}

/** Give a new block the mass that the others' density would, where they have masses. */
export function weighLikeTheRest(stack, block) {
  const bulk = (each) => sizeOf(each).reduce((volume, side) => volume * side);
  const like = stack.blocks.findLast(({ mass, fixed }) => mass && !fixed);
  return like
    ? { ...block, mass: +((like.mass * bulk(block)) / bulk(like)).toPrecision(2) }
    : block;
}
