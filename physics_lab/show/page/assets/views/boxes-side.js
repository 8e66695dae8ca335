// Boxes seen straight from one side, on a 2D canvas. It needs no WebGL.

import { fillWith, freshPen, strokeWith, themed, trace } from "../canvas.js";
import { clamp, h } from "../dom.js";
import { BOX_FACES, cornersOf } from "./boxes-geometry.js";

/** `across` is the axis that runs from left to right: 0 for x, 1 for y. */
export function sideView(drawing, screen, across) {
  const canvas = h("canvas", { class: "side" });
  screen.prepend(canvas);
  const [low, high] = drawing.bounds;
  const nearness = (point) => (across ? point[0] : -point[1]);
  let drawn = [];

  function project(point) {
    const [width, height] = [screen.clientWidth, screen.clientHeight];
    const scale = Math.min(
      (0.86 * width) / (high[across] - low[across]),
      (height - 100) / (high[2] - low[2]),
    );
    const from = (axis) => scale * (point[axis] - (low[axis] + high[axis]) / 2);
    return [width / 2 + from(across), height / 2 + 10 - from(2)];
  }

  function draw(poses, colours) {
    const { pen, width, height } = freshPen(canvas);
    pen.rect(0, project([0, 0, 0])[1], width, height);
    fillWith(pen, themed("ground"));
    const faces = poses.flatMap((pose, block) => {
      const corners = cornersOf(drawing.sizes[block], pose);
      return BOX_FACES.map((face) => face.map((corner) => corners[corner]))
        .map((points) => ({ points, block, near: (nearness(points[0]) + nearness(points[2])) / 2 }))
        .filter(({ near }) => near > nearness(pose) + 1e-6);
    });
    const depth = high[1 - across] - low[1 - across];
    const nearest = Math.max(nearness(low), nearness(high));
    for (const { points, block, near } of faces.sort((a, b) => a.near - b.near)) {
      trace(pen, points.map(project), true);
      fillWith(pen, colours[block]);
      fillWith(pen, "#000", 0.3 * clamp((nearest - near) / depth, 0, 1)); // Further is darker.
      strokeWith(pen, "#3a2a14", 1);
    }
    drawn = poses;
  }

  return { draw, project, drawnPoses: () => drawn, close: () => canvas.remove() };
}
