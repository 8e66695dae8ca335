// The picture in which a stack is built, with what the rules see of it drawn on top.

import { freshPen, themed } from "../canvas.js";
import { button, h } from "../dom.js";
import { firstLens, lensChooser, openCamera } from "../views/boxes-cameras.js";
import * as evidence from "../views/boxes-evidence.js";
import { blockAlong } from "../views/boxes-geometry.js";
import { boundsOf } from "./blocks.js";
import { unitOf } from "./edits.js";
import { roomFor, sketchOf } from "./sketch.js";

const STALE = 0.35; // The opacity of evidence that is about the stack of a moment ago.

/** `state` has the `stack`, the `chosen` block, and the rules' `seen` with whether it is `fresh`. */
export function openBench(screen, state) {
  const over = h("canvas", { class: "over" });
  const sketch = { across: 0, rise: 0.45 };
  let [lens, camera, unit, outline] = [firstLens(), null, 1, ""];
  let due = false;

  const cameras = lensChooser(lens, (choice) => {
    lens = choice;
    fit();
  });
  cameras.append(button("Fit", fit));
  screen.append(over, cameras);

  function fit() {
    camera?.close();
    unit = unitOf(state.stack);
    Object.assign(sketch, sketchOf(state.stack, unit), { bounds: roomFor(state.stack, unit) });
    camera = openCamera(lens, sketch, screen, paint);
    outline = "";
    draw();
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

  function paintNow() {
    due = false;
    if (!screen.clientWidth) return;
    const { stack, chosen, seen, fresh } = state;
    const drawing = seen?.drawings[0].drawing;
    const { moves, balance } = drawing?.seen[state.rule] ?? drawing?.seen[drawing.exact] ?? {};
    const colours = stack.blocks.map(({ fixed, group }) =>
      fixed ? "fixed" : group ? "tied-0" : "block",
    );
    for (const [how, blocks] of Object.entries((fresh && moves?.blocks) || {}))
      for (const block of blocks) colours[block] = how === "settles" ? how : "gives-way";
    for (const block of (fresh && drawing?.overloaded) || []) colours[block] = "overloaded";
    const palette = Object.fromEntries([...new Set(colours)].map((name) => [name, themed(name)]));
    camera.draw(
      sketch.start,
      colours.map((name) => palette[name]),
    );

    const { pen } = freshPen(over);
    if (sketch.start[chosen])
      evidence.paintChosen(pen, camera.project, sketch, chosen, sketch.start[chosen]);
    if (!drawing) return;
    const project = (point) =>
      camera.project([0, 1, 2].map((k) => (point[k] * drawing.width + drawing.origin[k]) / unit));
    pen.globalAlpha = fresh ? 1 : STALE;
    evidence.paintGravity(pen, project, drawing, drawing.gravity);
    evidence.paintPushes(pen, project, drawing, drawing.start);
    if (balance) evidence.paintPolygon(pen, project, balance);
    if (balance) evidence.paintPlumbLine(pen, project, balance);
    if (fresh) evidence.paintLabels(pen, project, moves?.labels ?? [], drawing.start);
  }

  const resizing = new ResizeObserver(paint);
  resizing.observe(screen);
  fit();

  return {
    fit,
    draw,
    paint,
    /** Step back if a block has left the picture. */
    keepInSight(block) {
      const [[low, high], [from, to]] = [sketch.bounds, boundsOf(block)];
      if ([0, 1, 2].some((k) => from[k] / unit < low[k] - 0.01 || to[k] / unit > high[k] + 0.01))
        fit();
    },
    /** The axis that a flat view looks along, or null in 3D. */
    depthAxis: () => (lens === "3D" ? null : 1 - lens),
    blockAt: (at) => blockAlong(sketch, sketch.start, camera.ray(at)),
    /** Return where the line of sight at a pixel meets the plane through `point` across `axis`. */
    pointAt(at, point, axis) {
      const { origin, direction } = camera.ray(at);
      const ahead = (point[axis] / unit - origin.getComponent(axis)) / direction.getComponent(axis);
      const near =
        lens !== "3D" ||
        (ahead > 0 &&
          ahead <
            4 * origin.distanceTo({ x: point[0] / unit, y: point[1] / unit, z: point[2] / unit }));
      return near
        ? [...origin.clone().addScaledVector(direction, ahead).multiplyScalar(unit)]
        : null;
    },
    pixelOf: (point) => camera.project(point.map((at) => at / unit)),
    key: (event) => camera.key?.(event),
    close() {
      resizing.disconnect();
      camera.close();
    },
  };
}
