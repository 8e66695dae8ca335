// What a rule saw, painted over either view of the boxes so that no block hides it.

import {
  fillWith,
  strokeClearly,
  strokeWith,
  tag,
  themed,
  trace,
  traceCircle,
  write,
} from "../canvas.js";
import { clamp } from "../dom.js";
import { edgesOf, facesOf, turnOf, vector, verticesOf } from "./boxes-geometry.js";

function paintArrow(pen, from, to, colour, rim, width) {
  const length = Math.hypot(to[0] - from[0], to[1] - from[1]) || 1;
  const [dx, dy] = [0, 1].map(
    (k) => ((to[k] - from[k]) / length) * Math.min(3 * width, 0.6 * length),
  );
  trace(pen, [from, to]);
  pen.moveTo(to[0] - dx - 0.6 * dy, to[1] - dy + 0.6 * dx);
  pen.lineTo(...to);
  pen.lineTo(to[0] - dx + 0.6 * dy, to[1] - dy - 0.6 * dx);
  strokeWith(pen, rim, 1.5 * width + 1);
  strokeWith(pen, colour, width);
}

export function paintForces(pen, project, forces) {
  const colour = themed("force");
  for (const force of forces) {
    const [tail, tip] = [project(force.slice(3)), project(force)];
    const length = Math.hypot(tip[0] - tail[0], tip[1] - tail[1]);
    paintArrow(pen, tail, tip, colour, "#fffc", clamp(length / 9, 1.4, 3.5));
  }
}

/** A steady force keeps its direction, and its point moves with its block. */
export function paintPushes(pen, project, { pushes }, poses) {
  const [ink, paper] = [themed("ink"), themed("card")];
  for (const { on, at, arrow, mass } of pushes.filter(({ on }) => on < poses.length)) {
    const point = vector(at).applyQuaternion(turnOf(poses[on])).add(vector(poses[on]));
    const [tip, tail] = [project([...point]), project([...point.sub(vector(arrow))])];
    paintArrow(pen, tail, tip, ink, paper, 4);
    tag(pen, `${mass}`, [tail[0], tail[1] + (tail[1] > tip[1] + 9 ? 14 : -14)], tail, ink);
  }
}

/** Name blocks at the edge of the screen. `labels` are [block, text]. */
export function paintLabels(pen, project, labels, poses) {
  const width = pen.canvas.clientWidth;
  const rows = new Set();
  for (const [block, text] of labels.filter(([block]) => block < poses.length)) {
    const [x, y] = project(poses[block]);
    let row = Math.max(4, Math.round(y / 30) - 2); // Under the gravity's arrow and the buttons.
    while (rows.has(row)) row++;
    rows.add(row);
    const outward = x < width / 2 ? -0.35 : 0.35;
    const aside = Math.min(x, width - x) < 150 ? -outward : outward; // Pixels that a label needs.
    tag(pen, text, [x + aside * width, 30 * row], [x, y], themed("ink"));
  }
}

export function paintPolygon(pen, project, { polygon, height }) {
  // Left open and overlapped, since from the side it has no area, and closed would not be stroked.
  trace(
    pen,
    [...polygon, ...polygon.slice(0, 2)].map(([x, y]) => project([x, y, height])),
  );
  fillWith(pen, themed("good"), 0.16);
  strokeClearly(pen, themed("good"), 3);
}

export function paintPlumbLine(pen, project, balance) {
  const [top, foot] = [project(balance.centre), project(balance.foot)];
  const [ink, paper] = [themed("ink"), themed("card")];
  trace(pen, [top, foot]);
  strokeClearly(pen, ink, 2, [6, 4]);
  traceCircle(pen, foot, 4);
  strokeWith(pen, paper, 3);
  fillWith(pen, ink);
  traceCircle(pen, top, 10);
  strokeClearly(pen, ink, 3);
  fillWith(pen, paper);
  for (const start of [0, Math.PI]) {
    trace(pen, [top]);
    pen.arc(...top, 10, start, start + Math.PI / 2);
    fillWith(pen, ink);
  }
}

/** Outline blocks where the case has them: those yet to be placed, or those that have moved. */
export function paintPlanned(pen, project, drawing, blocks) {
  pen.beginPath();
  for (const block of blocks) traceBlock(pen, project, drawing, block, drawing.start[block]);
  strokeWith(pen, themed("unsure"), 1, [3, 4]);
}

/** Show a block through any that hide it. */
export function paintThrough(pen, project, drawing, block, pose, colour) {
  for (const { corners } of facesOf(drawing, block, pose)) {
    trace(
      pen,
      corners.map((corner) => project([...corner])),
    );
    fillWith(pen, colour, 0.2);
  }
  pen.beginPath();
  traceBlock(pen, project, drawing, block, pose);
  strokeClearly(pen, colour, 1.5);
}

export function paintChosen(pen, project, drawing, block, pose) {
  pen.beginPath();
  traceBlock(pen, project, drawing, block, pose);
  strokeClearly(pen, themed("ink"), 1.5);
}

/** Add a block's edges to the path or, for a ball, which has none, the circle that it fills. */
function traceBlock(pen, project, drawing, block, pose) {
  const points = verticesOf(drawing, block, pose).map((vertex) => project([...vertex]));
  const edges = edgesOf(drawing.meshes[drawing.shapes[block]]);
  for (const [from, to] of edges) {
    pen.moveTo(...points[from]);
    pen.lineTo(...points[to]);
  }
  if (edges.length) return;
  const [x, y] = project(pose);
  const radius = Math.max(...points.map((point) => Math.hypot(point[0] - x, point[1] - y)));
  pen.moveTo(x + radius, y);
  pen.arc(x, y, radius, 0, 2 * Math.PI);
}

/** Where gravity is not straight down, show its direction in a corner. */
export function paintGravity(pen, project, { bounds }, { way, label }) {
  if (!way[0] && !way[1]) return;
  const middle = [0, 1, 2].map((k) => (bounds[0][k] + bounds[1][k]) / 2);
  const [from, to] = [project(middle), project(middle.map((at, k) => at + 0.01 * way[k]))];
  const scale = 40 / (Math.hypot(to[0] - from[0], to[1] - from[1]) || 1);
  paintArrow(
    pen,
    [58, 64],
    [58 + scale * (to[0] - from[0]), 64 + scale * (to[1] - from[1])],
    themed("ink"),
    themed("card"),
    2.5,
  );
  pen.textAlign = "left";
  write(pen, label, [10, 52], 13, themed("ink"));
  pen.textAlign = "center";
}
