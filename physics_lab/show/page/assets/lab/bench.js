// The picture in which a stack is built, with what the rules see of it, and the engine's replay.

import { freshPen, themed } from "../canvas.js";
import { button, h } from "../dom.js";
import { openTransport } from "../transport.js";
import { lensChooser, openCamera } from "../views/boxes-cameras.js";
import * as evidence from "../views/boxes-evidence.js";
import { blockAlong, holding, posesInTime } from "../views/boxes-geometry.js";
import { boundsOf } from "./blocks.js";
import { bodyOf } from "./contact.js";
import { unitOf } from "./edits.js";
import { roomFor, sketchOf } from "./sketch.js";

const STALE = 0.35; // The opacity of evidence that is about the stack of a moment ago.
const MOST_THROUGH = 100; // Blocks at fault that are shown through the others.

/**
 * `state` has the `stack`, the `chosen` block, the rules' `seen` with whether it is `fresh`, and
 * the blocks that are `overlapping` or `removable`.
 */
export function openBench(screen, state, viewpoint, signal) {
  const over = h("canvas", { class: "over" });
  const caption = h("p", { class: "caption card", hidden: true });
  const sketch = { across: 0, rise: 0.45 };
  let [camera, unit, outline, due] = [null, 1, "", false];
  let film = null; // The `engine`, its `drawing`, and its `poses` at a time.
  const transport = openTransport(paint, () => transport.seek(0));
  transport.load(0);

  /** Hold the whole stack, seen from where the user has put the camera. */
  function frame() {
    camera?.close();
    unit = unitOf(state.stack);
    Object.assign(sketch, sketchOf(state.stack, unit), { bounds: roomFor(state.stack, unit) });
    camera = openCamera(viewpoint, sketch, screen, paint);
    outline = "";
    draw();
  }

  function fit() {
    viewpoint.zoom = 1;
    frame();
  }

  /** Show the stack as it is now. */
  function draw() {
    const { meshes } = sketch;
    Object.assign(sketch, sketchOf(state.stack, unit));
    const now = JSON.stringify([sketch.shapes, sketch.deck, sketch.container]);
    if (now !== outline || sketch.meshes.some((mesh, n) => mesh !== meshes[n])) camera.rebuild?.();
    outline = now;
    paint();
  }

  /** One edit asks for this several times over, and gets it once. */
  function paint() {
    if (!due) queueMicrotask(paintNow);
    due = true;
  }

  /** From the lengths of a drawing of the server's to those of the sketch. */
  const sketched = ({ width, origin }, pose) =>
    pose.map((value, k) => (k < 3 ? (value * width + origin[k]) / unit : value));

  function coloursOf(moves, faulty) {
    const names = state.stack.blocks.map(({ fixed, group }) =>
      fixed ? "fixed" : group ? "tied-0" : "block",
    );
    for (const [how, blocks] of Object.entries(moves?.blocks ?? {}))
      for (const block of blocks) names[block] = how === "settles" ? how : "gives-way";
    for (const block of state.removable ?? []) names[block] = "pulled";
    for (const block of faulty) names[block] = "overloaded";
    const palette = Object.fromEntries([...new Set(names)].map((name) => [name, themed(name)]));
    return names.map((name) => palette[name]);
  }

  function paintNow() {
    due = false;
    if (!screen.clientWidth || signal.aborted) return;
    const { stack, chosen, seen, fresh } = state;
    const drawing = seen?.drawings[0].drawing;
    const { moves, balance } = drawing?.seen[state.rule] ?? drawing?.seen[drawing.exact] ?? {};
    const faulty = state.overlapping ?? ((fresh && drawing?.overloaded) || []);
    const time = transport.time();
    const poses = time
      ? film.poses(time).map((pose) => sketched(film.drawing, pose))
      : sketch.start;
    const moving = time ? film.drawing.film.moves : fresh && moves;
    camera.draw(poses, coloursOf(moving, faulty), time ? holding(sketch, poses) : sketch.bounds);
    caption.hidden = !time;

    const { pen } = freshPen(over);
    const project = (point) => camera.project(sketched(drawing, point));
    if (time) {
      caption.textContent = `${film.engine}'s replay`;
      evidence.paintPlanned(
        pen,
        camera.project,
        sketch,
        Object.values(moving?.blocks ?? {}).flat(),
      );
      return evidence.paintGravity(pen, project, drawing, film.drawing.film.gravity);
    }
    const through = (colour) => (block) =>
      evidence.paintThrough(pen, camera.project, sketch, block, poses[block], themed(colour));
    faulty.slice(0, MOST_THROUGH).forEach(through("overloaded"));
    for (const block of poses[chosen] ? bodyOf(stack, chosen) : [])
      evidence.paintChosen(pen, camera.project, sketch, block, poses[block]);
    if (!drawing) return;
    pen.globalAlpha = fresh ? 1 : STALE;
    evidence.paintGravity(pen, project, drawing, drawing.gravity);
    evidence.paintPushes(pen, project, drawing, drawing.start);
    if (balance) evidence.paintPolygon(pen, project, balance);
    if (balance) evidence.paintPlumbLine(pen, project, balance);
    if (fresh) evidence.paintLabels(pen, project, moves?.labels ?? [], drawing.start);
  }

  frame();
  const cameras = lensChooser(viewpoint, frame);
  cameras.append(button("Fit", fit));
  screen.append(over, cameras, caption);
  const resizing = new ResizeObserver(paint);
  resizing.observe(screen);
  signal.addEventListener("abort", () => {
    transport.pause();
    resizing.disconnect();
    camera.close();
  });

  return {
    transport,
    frame,
    fit,
    draw,
    paint,
    /** Take an engine's drawing, or null. It plays at once, and then the stack is back as built. */
    replay(run) {
      film = run?.drawing.film ? { ...run, poses: posesInTime(run.drawing) } : null;
      transport.load(film?.drawing.film.times.at(-1) ?? 0);
      if (film && !matchMedia("(prefers-reduced-motion: reduce)").matches) transport.start();
    },
    /** Step back if a block or the scenery has left the picture. */
    keepInSight() {
      const { blocks, deck, container } = state.stack;
      const corners = [...blocks.flatMap(boundsOf), deck ?? [], container ?? []];
      const [low, high] = sketch.bounds;
      const isOut = (at, k) => at / unit < low[k] - 0.01 || at / unit > high[k] + 0.01;
      if (corners.some((corner) => corner.some(isOut))) frame();
    },
    /** The axis that a flat view looks along, or null in 3D. */
    depthAxis: () => (viewpoint.lens === "3D" ? null : 1 - viewpoint.lens),
    /** Return the block at a pixel. During a replay, that takes the stack back as it was built. */
    blockAt(at) {
      const block = blockAlong(sketch, sketch.start, camera.ray(at));
      if (block !== null && transport.time()) transport.seek(0);
      return block;
    },
    /** Return where the line of sight at a pixel meets the plane through `point` across `axis`. */
    pointAt(at, point, axis) {
      const { origin, direction } = camera.ray(at);
      const ahead = (point[axis] / unit - origin.getComponent(axis)) / direction.getComponent(axis);
      const near =
        viewpoint.lens !== "3D" ||
        (ahead > 0 &&
          ahead <
            4 * origin.distanceTo({ x: point[0] / unit, y: point[1] / unit, z: point[2] / unit }));
      return near
        ? [...origin.clone().addScaledVector(direction, ahead).multiplyScalar(unit)]
        : null;
    },
    pixelOf: (point) => camera.project(point.map((at) => at / unit)),
    key: (event) => camera.key?.(event),
  };
}
