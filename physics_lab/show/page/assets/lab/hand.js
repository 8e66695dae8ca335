// Moving, turning and resizing the chosen block, with a pointer or with the keys. It stops at contact.

import { isTap, placeIn } from "../pointer.js";
import { vector } from "../views/boxes-geometry.js";
import { middleOf, setSize, sizeOf, turnOf } from "./blocks.js";
import { bodyOf } from "./contact.js";
import { letFall, push, reshape, turn, untilContact } from "./edits.js";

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
    const index = bench.blockAt(place(event));
    screen.focus({ preventScroll: true }); // A number that is being typed is entered first.
    if (index === null) return; // Then the pointer turns the view.
    event.stopPropagation();
    screen.setPointerCapture(event.pointerId);
    const { stack, chosen } = editor.state;
    const held = { stack: structuredClone(stack), moved: [0, 0, 0] };
    drag = { index, down: event, from: place(event), before: stack, held, firm: index === chosen };
    if (event.pointerType === "mouse") editor.choose(index);
  }

  function move(event) {
    if (drag?.down.pointerId !== event.pointerId || (!drag.begun && isTap(drag.down, event)))
      return;
    const [dx, dy] = place(event).map((at, k) => Math.abs(at - drag.from[k]));
    if (!drag.begun && event.pointerType === "touch" && !drag.firm && dy > dx) return;
    if (!drag.begun) editor.choose(drag.index);
    drag.begun = true;
    const stack = TOOLS[hand.tool](drag, place(event), bench, hand);
    if (stack) editor.preview(stack);
  }

  function release(event) {
    if (drag?.down.pointerId !== event.pointerId) return;
    const [{ begun, before, index }, lifted] = [drag, event.type === "pointerup"];
    drag = null;
    if (begun) editor.commit(lifted ? editor.state.stack : before);
    else if (lifted) editor.choose(index);
  }

  screen.addEventListener("pointerdown", take, { capture: true });
  screen.addEventListener("pointermove", move);
  screen.addEventListener("pointerup", release);
  screen.addEventListener("pointercancel", release);
  // A finger that goes up or down scrolls the page, unless it starts on the chosen block.
  screen.addEventListener("touchstart", (event) => drag?.firm && event.preventDefault(), {
    passive: false,
  });
  return () => Boolean(drag?.begun);
}

const snapped = (length, step) => (step ? Math.round(length / step) * step : length);

/** Take the held body toward a place: up first, so that it can go over its neighbours. */
function carryToward({ held, index }, wanted, { step, drop }) {
  const body = bodyOf(held.stack, index);
  const left = (k) => snapped(wanted[k], step) - held.moved[k];
  for (const k of left(2) > 0 ? [2, 0, 1] : [0, 1, 2])
    held.moved[k] += push(held.stack, body, k, left(k));
  const stack = structuredClone(held.stack);
  if (drop) dropLoose(stack, body);
  return stack;
}

/** A fixed block stays at its height, as a shelf should. */
const dropLoose = (stack, body) => stack.blocks[body[0]].fixed || letFall(stack, body);

// Each returns the stack as it is with the pointer at `to`, if the drag leads anywhere.
export const TOOLS = {
  /** In 3D it goes level, and in a flat view across the line of sight. */
  move(drag, to, bench, hand) {
    const [axis, middle] = [bench.depthAxis() ?? 2, middleOf(drag.before.blocks[drag.index])];
    const [start, end] = [drag.from, to].map((at) => bench.pointAt(at, middle, axis));
    return (
      start &&
      end &&
      carryToward(
        drag,
        end.map((at, k) => (k === axis ? 0 : at - start[k])),
        hand,
      )
    );
  },

  lift(drag, to, bench, { step }) {
    const block = drag.before.blocks[drag.index];
    const [middle, height] = [middleOf(block), sizeOf(block)[2]];
    const pixels = bench.pixelOf(middle)[1] - bench.pixelOf(middle.with(2, middle[2] + height))[1];
    return (
      pixels > 1 && carryToward(drag, [0, 0, (height * (drag.from[1] - to[1])) / pixels], { step })
    );
  },

  /** In 3D about the vertical, and in a flat view about the line of sight. */
  turn({ before, index, from }, to, bench, { step, drop }) {
    const [axis, stack] = [bench.depthAxis() ?? 2, structuredClone(before)];
    const degrees = (axis ? 1 : -1) * DEGREES_A_PIXEL * (to[0] - from[0]);
    turnBody(stack, index, axis, snapped(degrees, step && TURN_STEP), drop);
    return stack;
  },

  /** Right and up make it larger, along whichever of its own axes lie most that way. */
  resize({ before, index, from }, to, bench, { step }) {
    const [block, stack] = [before.blocks[index], structuredClone(before)];
    const [middle, size, turned] = [middleOf(block), sizeOf(block), turnOf(block)];
    const centre = bench.pixelOf(middle);
    const spans = size.map((side, k) => {
      const edge = vector([0, 0, 0].with(k, side)).applyQuaternion(turned).add(vector(middle));
      return bench.pixelOf([...edge]).map((at, n) => Math.abs(at - centre[n]) / side);
    });
    const pixels = [2 * (to[0] - from[0]), from[1] - to[1]];
    const way = Number(Math.abs(pixels[1]) > Math.abs(pixels[0]) / 2);
    const axis = spans.findIndex((span) => spans.every((other) => other[way] <= span[way]));
    const growth = snapped(pixels[way] / spans[axis][way], step);
    if (size[axis] + growth < (step || size[axis] / 20) / 2) return null;
    untilContact(stack, [index], (each, share) => {
      const length = +(size[axis] + share * growth).toPrecision(step ? 12 : 6);
      reshape(each, [index], () => setSize(each.blocks[index], axis, length));
    });
    return stack;
  },
};

function turnBody(stack, index, axis, degrees, drop) {
  const body = bodyOf(stack, index);
  untilContact(stack, body, (each, share) => turn(each, body, axis, share * degrees));
  if (drop) dropLoose(stack, body);
}

/** Return the change that a key makes to the chosen block, if it makes one. */
export function changeByKey({ key, shiftKey }, depthAxis, { step, drop }, unit) {
  const across = depthAxis === 0 ? 1 : 0;
  const nudge = (axis, side) => (stack, index) => {
    const body = bodyOf(stack, index);
    if (!push(stack, body, axis, side * (step || unit / 100))) return "Something is in its way.";
    if (drop && axis < 2) dropLoose(stack, body);
  };
  const away = depthAxis === null ? 1 : 2;
  const turning = (side) => (stack, index) =>
    turnBody(stack, index, depthAxis ?? 2, side * TURN_KEY, drop);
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
