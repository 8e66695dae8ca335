// The stack under the hand, as a drawing that the report's cameras can show at once.

import { vector } from "../views/boxes-geometry.js";
import { boundsAround, boundsOf, positionOf, shapeOf, sizeOf, turnOf } from "./blocks.js";
import { ask, contents } from "./server.js";

const DECK = 0.06; // A deck's thickness, as a share of its width.
const hulls = new Map(); // By their points: {mesh, size, centroid}, which the server works out.

/** Fetch the hulls that are new. Resolves to whether there were any. */
export async function learnHulls({ blocks }) {
  const fresh = blocks.filter(({ points }) => points && !hulls.has(`${points}`));
  if (!fresh.length) return false;
  const found = await ask("hulls", {
    blocks: fresh.map(({ points }) => ({ shape: "hull", points })),
  });
  fresh.forEach(({ points }, n) => hulls.set(`${points}`, found.hulls[n]));
  return true;
}

/** Until a hull is known, the box around it stands in. */
function solidOf(block) {
  if (!block.points)
    return { mesh: contents.meshes[shapeOf(block)], size: sizeOf(block), centroid: [0, 0, 0] };
  const around = () => {
    const [low, high] = boundsOf({ points: block.points });
    return {
      mesh: contents.meshes.box,
      size: sizeOf(block),
      centroid: low.map((at, k) => (at + high[k]) / 2),
    };
  };
  return hulls.get(`${block.points}`) ?? around();
}

/** Return what `boxes/drawing.py` would of the blocks and the scenery, in lengths of `unit`. */
export function sketchOf({ blocks, deck, container }, unit) {
  const scaled = (point) => [...point].map((at) => at / unit);
  const solids = blocks.map(solidOf);
  const meshes = [...new Set(solids.map(({ mesh }) => mesh))];
  return {
    meshes,
    shapes: solids.map(({ mesh }) => meshes.indexOf(mesh)),
    sizes: solids.map(({ size }) => scaled(size)),
    start: blocks.map((block, n) => {
      const turn = turnOf(block);
      const centre = vector(solids[n].centroid)
        .applyQuaternion(turn)
        .add(vector(positionOf(block)));
      return [...scaled(centre), ...turn];
    }),
    deck:
      deck &&
      [
        [0, 0, -DECK * Math.min(...deck)],
        [...deck, 0],
      ].map(scaled),
    container: container && [[0, 0, 0], container].map(scaled),
  };
}

/** Return bounds that hold the stack, with room to build beside it and on it. */
export function roomFor(stack, unit) {
  const { deck, container } = sketchOf({ ...stack, blocks: [] }, 1);
  const corners = [
    ...(stack.blocks.length ? boundsAround(stack.blocks) : []),
    ...(deck ?? []),
    ...(container ?? []),
  ];
  if (!corners.length) corners.push([-unit, -unit, 0], [unit, unit, unit]);
  const along = (k) => corners.map((corner) => corner[k] / unit);
  const low = [0, 1, 2].map((k) => Math.min(...along(k)) - (k < 2 ? 0.4 : 0));
  const high = [0, 1, 2].map((k) => Math.max(...along(k)) + (k < 2 ? 0.4 : 0.5));
  return [low.with(2, Math.min(low[2], 0)), high];
}
