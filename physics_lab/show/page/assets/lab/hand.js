// Moving, turning and resizing the chosen block, with a pointer or with the keys.

import { placeIn } from "../pointer.js";
import { vector } from "../views/boxes-geometry.js";
import { middleOf, rotationOf, setRotation, setSize, sizeOf, turnOf } from "./blocks.js";
import { reshape, rest, shift } from "./edits.js";

const TAP = 4; // Pixels. A pointer that travels further is dragging.
const DEGREES_A_PIXEL = 0.5;
const TURN_STEP = 5; // Degrees.
const TURN_KEY = 15;

/**
 * `hand` has the `tool`, the `step` to snap to and whether blocks `drop`. `editor` has the `state`,
 * `choose(index)`, `preview(stack)` during a drag, and `commit(stack)`.
 */
export function followDrags(screen, bench, hand, editor) {
  let drag = null;
  const place = (event) => placeIn(screen, event);

  function take(event) {
    if (drag || event.button || !event.target.matches("canvas")) return;
    screen.focus({ preventScroll: true }); // A number that is being typed is entered first.
    const index = bench.blockAt(place(event));
    if (index === null) return; // Then the pointer turns the view.
    event.stopPropagation();
    screen.setPointerCapture(event.pointerId);
    drag = { index, from: place(event), before: editor.state.stack, pointer: event.pointerId };
    editor.choose(index);
  }

  function move(event) {
    if (drag?.pointer !== event.pointerId) return;
    const [{ index, from }, to] = [drag, place(event)];
    drag.begun ||= Math.hypot(to[0] - from[0], to[1] - from[1]) > TAP;
    const stack = drag.begun && structuredClone(drag.before);
    if (stack && TOOLS[hand.tool](stack, index, from, to, bench, hand) !== false)
      editor.preview(stack);
  }

  function release(event) {
    if (drag?.pointer !== event.pointerId) return;
    if (drag.begun) editor.commit(event.type === "pointerup" ? editor.state.stack : drag.before);
    drag = null;
  }

  screen.addEventListener("pointerdown", take, { capture: true });
  screen.addEventListener("pointermove", move);
  screen.addEventListener("pointerup", release);
  screen.addEventListener("pointercancel", release);
  return () => Boolean(drag?.begun);
}

const snapped = (length, step) => (step ? Math.round(length / step) * step : length);

/** Return how far a drag goes in the plane across `axis` through a block's middle. */
function travel(block, from, to, bench, axis) {
  const [start, end] = [from, to].map((at) => bench.pointAt(at, middleOf(block), axis));
  return start && end && end.map((at, k) => (k === axis ? 0 : at - start[k]));
}

const TOOLS = {
  move(stack, index, from, to, bench, { step, drop }) {
    const by = travel(stack.blocks[index], from, to, bench, bench.depthAxis() ?? 2);
    if (!by) return false;
    shift(
      stack,
      index,
      by.map((length) => snapped(length, step)),
    );
    if (drop) rest(stack, index);
  },

  /** In 3D about the vertical, and in a flat view about the line of sight. */
  turn(stack, index, from, to, bench, { step, drop }) {
    const axis = bench.depthAxis() ?? 2;
    const degrees = (axis ? 1 : -1) * DEGREES_A_PIXEL * (to[0] - from[0]);
    turn(stack, index, axis, snapped(degrees, step && TURN_STEP), drop);
  },

  /** Right and up make it larger, along whichever of its own axes lie most that way. */
  resize(stack, index, from, to, bench, { step }) {
    const block = stack.blocks[index];
    const [middle, size, turned] = [middleOf(block), sizeOf(block), turnOf(block)];
    const centre = bench.pixelOf(middle);
    const spans = size.map((side, k) => {
      const edge = vector([0, 0, 0].with(k, side)).applyQuaternion(turned).add(vector(middle));
      return bench.pixelOf([...edge]).map((at, n) => Math.abs(at - centre[n]) / side);
    });
    const pixels = [2 * (to[0] - from[0]), from[1] - to[1]];
    const way = Number(Math.abs(pixels[1]) > Math.abs(pixels[0]) / 2);
    const axis = spans.findIndex((span) => spans.every((other) => other[way] <= span[way]));
    const length = size[axis] + snapped(pixels[way] / spans[axis][way], step);
    if (length < (step || size[axis] / 20) / 2) return false;
    reshape(stack, index, (each) => setSize(each, axis, +length.toPrecision(step ? 12 : 4)));
  },
};

function turn(stack, index, axis, degrees, drop) {
  reshape(stack, index, (block) => {
    const rotation = rotationOf(block);
    setRotation(block, rotation.with(axis, rotation[axis] + degrees));
  });
  if (drop) rest(stack, index);
}

/** Return the change that a key makes to the chosen block, if it makes one. */
export function changeByKey({ key, shiftKey }, depthAxis, { step, drop }, unit) {
  const across = depthAxis === 0 ? 1 : 0;
  const nudge = (axis, side) => (stack, index) => {
    shift(stack, index, [0, 0, 0].with(axis, side * (step || unit / 100)));
    if (drop && axis < 2) rest(stack, index);
  };
  const away = depthAxis === null ? 1 : 2;
  const turning = (side) => (stack, index) =>
    turn(stack, index, depthAxis ?? 2, side * TURN_KEY, drop);
  const arrows = {
    ArrowLeft: nudge(across, -1),
    ArrowRight: nudge(across, 1),
    ArrowUp: nudge(away, 1),
    ArrowDown: nudge(away, -1),
  };
  return {
    ...(!shiftKey && arrows),
    PageUp: nudge(2, 1),
    PageDown: nudge(2, -1),
    r: turning(1),
    R: turning(-1),
  }[key];
}
