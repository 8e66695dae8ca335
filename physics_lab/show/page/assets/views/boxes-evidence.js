// What a rule saw, painted over either view of the boxes so that no block hides it.

import {
  fillWith,
  strokeClearly,
  strokeWith,
  themed,
  trace,
  traceCircle,
  write,
} from "../canvas.js";
import { clamp, sign, svg } from "../dom.js";
import { BOX_EDGES, cornersOf } from "./boxes-geometry.js";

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

/** An arrow up to each contact. Its area, not its length, goes with the force. */
export function paintForces(pen, project, { forces, sizes }) {
  const heights = sizes.map((size) => size[2]).sort((a, b) => a - b);
  const longest = 0.9 * Math.min(heights[heights.length >> 1], 1);
  const colour = themed("force");
  for (const [x, y, z, share] of forces) {
    const scale = Math.max(Math.sqrt(share), 0.15);
    const [tail, tip] = [project([x, y, z - longest * scale]), project([x, y, z])];
    paintArrow(pen, tail, tip, colour, "#fffc", clamp(Math.abs(tail[1] - tip[1]) / 9, 1.4, 3.5));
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

export function paintPlumbLine(pen, project, { centre, height }, gravity) {
  const drop = (height - centre[2]) / Math.min(gravity[2], -0.05);
  const [top, foot] = [project(centre), project(centre.map((at, k) => at + drop * gravity[k]))];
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

/** Outline the blocks of a build that are yet to be placed. */
export function paintPlanned(pen, project, { sizes, start }, placed) {
  pen.beginPath();
  for (let block = placed; block < sizes.length; block++) {
    const corners = cornersOf(sizes[block], start[block]).map(project);
    for (const [from, to] of BOX_EDGES) {
      pen.moveTo(...corners[from]);
      pen.lineTo(...corners[to]);
    }
  }
  strokeWith(pen, themed("unsure"), 1, [3, 4]);
}

/** Where gravity is not straight down, show its direction in a corner. */
export function paintGravity(pen, project, { gravity, bounds }) {
  if (Math.hypot(gravity[0], gravity[1]) < 1e-6) return;
  const middle = [0, 1, 2].map((k) => (bounds[0][k] + bounds[1][k]) / 2);
  const [from, to] = [project(middle), project(middle.map((at, k) => at + 0.01 * gravity[k]))];
  const scale = 48 / (Math.hypot(to[0] - from[0], to[1] - from[1]) || 1);
  paintArrow(
    pen,
    [56, 40],
    [56 + scale * (to[0] - from[0]), 40 + scale * (to[1] - from[1])],
    themed("ink"),
    themed("card"),
    2.5,
  );
  write(pen, "gravity", [56, 26], 13, themed("ink"));
}

export const EVIDENCE_SIGNS = {
  centre: () =>
    sign(
      svg("circle", { r: 7, fill: "var(--card)", stroke: "var(--ink)", "stroke-width": 1.5 }),
      svg("path", { d: "M0 0h7a7 7 0 0 1-7 7zM0 0h-7a7 7 0 0 1 7-7z", fill: "var(--ink)" }),
    ),
  polygon: () =>
    sign(
      svg("path", {
        d: "M-5-5h14l-4 10h-14z",
        fill: "var(--good-wash)",
        stroke: "var(--good)",
        "stroke-width": 2,
      }),
    ),
  forces: () =>
    sign(
      svg("rect", { x: -9, y: -9, width: 18, height: 18, rx: 2, fill: "var(--block)" }),
      svg("path", {
        d: "M0 7V-6M-4-1L0-6L4-1",
        fill: "none",
        stroke: "var(--force)",
        "stroke-width": 2.5,
      }),
    ),
  block: (colour) =>
    sign(svg("rect", { x: -9, y: -6, width: 18, height: 12, rx: 2, fill: `var(--${colour})` })),
};
