// Blocks seen straight from one side, on a 2D canvas. It needs no WebGL.

import * as THREE from "../../three/three.min.js";
import { fillWith, freshPen, strokeWith, themed, trace } from "../canvas.js";
import { clamp, h } from "../dom.js";
import { facesOf, vector } from "./boxes-geometry.js";

const EDGE = "#3a2a14";

/** `across` is the axis that runs from left to right: 0 for x, 1 for y. */
export function sideView(drawing, screen, across) {
  const canvas = h("canvas", { class: "side" });
  screen.prepend(canvas);
  let [low, high] = drawing.bounds;
  const middle = vector(low).lerp(vector(high), 0.5);
  const [right, up] = [vector(across ? [0, 1, 0] : [1, 0, 0]), vector([0, 0, 1])];
  const near = right.clone().cross(up);
  const light = near.clone().addScaledVector(up, 0.5).addScaledVector(right, -0.3).normalize();
  const centre = () => [screen.clientWidth / 2, screen.clientHeight / 2 + 10];
  const scale = () =>
    Math.min(
      (0.86 * screen.clientWidth) / (high[across] - low[across]),
      (screen.clientHeight - 100) / (high[2] - low[2]),
    );
  let drawn = [];

  function projection() {
    const [[x, y], pixels] = [centre(), scale()];
    const from = (point, axis) => pixels * (point[axis] - middle.getComponent(axis));
    return (point) => [x + from(point, across), y - from(point, 2)];
  }

  function draw(poses, colours, bounds = drawing.bounds) {
    [low, high] = bounds;
    middle.copy(vector(low).lerp(vector(high), 0.5));
    const { pen, width, height } = freshPen(canvas);
    const project = projection();
    const outline = (box) => {
      const [[x0, y0], [x1, y1]] = box.map(project);
      trace(pen, [
        [x0, y1],
        [x0, y0],
        [x1, y0],
        [x1, y1],
      ]);
    };
    if (drawing.deck) outline(drawing.deck);
    else pen.rect(0, project([0, 0, 0])[1], width, height);
    fillWith(pen, themed(drawing.deck ? "deck" : "ground"));
    if (drawing.container) {
      outline(drawing.container);
      fillWith(pen, themed("fixed"), 0.18);
      strokeWith(pen, themed("quiet"), 5);
    }

    const depth = high[1 - across] - low[1 - across];
    const nearness = poses.map((pose) => vector(pose).sub(middle).dot(near) / depth);
    for (const block of [...poses.keys()].sort((a, b) => nearness[a] - nearness[b])) {
      if (!colours[block]) continue;
      const faces = facesOf(drawing, block, poses[block]).filter((f) => f.normal.dot(near) > 1e-3);
      const traceFace = ({ corners }) =>
        trace(
          pen,
          corners.map((at) => project([...at])),
          true,
        );
      const front = Math.max(
        ...faces.map(({ corners }) => corners[0].clone().sub(middle).dot(near)),
      );
      const faded = 1 - 0.5 * clamp(0.5 - front / depth, 0, 1); // Further is darker.
      const [flat, facets] = [true, false].map((is) => faces.filter((face) => face.flat === is));
      // The facets of a curved surface then cover their own rims, and leave only its outline.
      for (const face of facets) {
        traceFace(face);
        strokeWith(pen, EDGE, 2.5);
      }
      for (const face of [...facets, ...flat]) {
        const shade = faded * (0.45 + 0.62 * Math.max(face.normal.dot(light), 0));
        const colour = new THREE.Color(colours[block]).multiplyScalar(shade).getStyle();
        traceFace(face);
        fillWith(pen, colour);
        strokeWith(pen, face.flat ? EDGE : colour, 1);
      }
    }
    drawn = poses;
  }

  function ray([x, y]) {
    const origin = middle
      .clone()
      .addScaledVector(right, (x - centre()[0]) / scale())
      .addScaledVector(up, (centre()[1] - y) / scale());
    return { origin, direction: near.clone().negate() };
  }

  return {
    draw,
    ray,
    project: (point) => projection()(point),
    drawnPoses: () => drawn,
    close: () => canvas.remove(),
  };
}
