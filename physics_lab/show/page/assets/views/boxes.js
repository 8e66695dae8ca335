// The view of towers and stacks: the recorded run, and on it what a rule saw.

import { freshPen, themed } from "../canvas.js";
import { chooser, fill, h, present } from "../dom.js";
import {
  EVIDENCE_SIGNS,
  paintForces,
  paintGravity,
  paintPlanned,
  paintPlumbLine,
  paintPolygon,
} from "./boxes-evidence.js";
import { posesInTime } from "./boxes-geometry.js";
import { orbitView, webglRenderer } from "./boxes-orbit.js";
import { sideView } from "./boxes-side.js";

const layers = { centre: true, polygon: true, forces: true, gives_way: true }; // Kept between cases.
const MOVED = 0.1; // Block widths, from which the evidence no longer describes what is shown.

export function view({ drawing, rule, engine, screen, redraw }) {
  const posesAt = posesInTime(drawing);
  const duration = drawing.film ? drawing.film.times.at(-1) : 0;
  const over = h("canvas", { class: "over" });
  const legend = h("div", { class: "legend" });
  const seen = () => drawing.seen[rule] ?? {};
  const solid = Boolean(webglRenderer());
  const lens = (choice) =>
    choice === "3D" ? orbitView(drawing, screen, redraw) : sideView(drawing, screen, choice);
  const first = solid ? "3D" : drawing.across;
  let camera = lens(first);

  const cameras = chooser(
    "Camera",
    present([solid && "3D", "Front", "Side"]).map((name) => [
      { Front: 0, Side: 1 }[name] ?? name,
      name,
    ]),
    first,
    (choice) => {
      camera.close();
      camera = lens(choice);
      redraw();
    },
  );
  cameras.classList.add("corner");
  screen.append(over, cameras);

  // For scripts: the poses on the screen, in the case's own lengths.
  screen.poses = () =>
    camera
      .drawnPoses()
      .map((pose) =>
        pose.map((value, k) => (k < 3 ? value * drawing.width + drawing.origin[k] : value)),
      );

  function colours() {
    const painted = new Array(drawing.sizes.length).fill(themed("block"));
    const groups = {
      fixed: drawing.fixed,
      "gives-way": (layers.gives_way && seen().gives_way?.blocks) || [],
      overloaded: drawing.overloaded,
      pulled: drawing.pulled,
    };
    for (const [name, blocks] of Object.entries(groups)) {
      const colour = themed(name);
      for (const block of blocks) painted[block] = colour;
    }
    return painted;
  }

  function fillLegend() {
    const { balance, gives_way: givesWay } = seen();
    const toggle = (layer, picture, text, by) => {
      const change = (event) => {
        layers[layer] = event.target.checked;
        redraw();
      };
      const source = by !== rule && h("span", { class: "quiet" }, ` (from ${by})`);
      return h(
        "label",
        {},
        h("input", { type: "checkbox", checked: layers[layer], change }),
        picture,
        h("span", {}, text, source),
      );
    };
    const key = (name, text) =>
      drawing[name].length && h("span", {}, EVIDENCE_SIGNS.block(name), text);
    fill(
      legend,
      balance &&
        toggle("centre", EVIDENCE_SIGNS.centre(), "centre of mass and plumb line", balance.by),
      balance?.polygon.length &&
        toggle("polygon", EVIDENCE_SIGNS.polygon(), "support polygon", balance.by),
      drawing.forces.length &&
        toggle("forces", EVIDENCE_SIGNS.forces(), "contact forces", drawing.exact),
      givesWay && toggle("gives_way", EVIDENCE_SIGNS.block("gives-way"), "gives way", givesWay.by),
      key("fixed", "fixed"),
      key("pulled", "pulled"),
      key("overloaded", "overloaded"),
    );
  }

  function draw(time) {
    const poses = posesAt(time);
    camera.draw(poses, colours());
    const { pen } = freshPen(over);
    const { balance } = seen();
    const away = (pose, block) =>
      Math.hypot(...[0, 1, 2].map((k) => pose[k] - drawing.start[block][k]));
    const moved = poses.reduce(
      (most, pose, n) => (drawing.pulled.includes(n) ? most : Math.max(most, away(pose, n))),
      0,
    );
    paintPlanned(pen, camera.project, drawing, poses.length);
    paintGravity(pen, camera.project, drawing);
    if (poses.length >= Math.min(drawing.judged, drawing.film?.shown.at(-1) ?? Infinity)) {
      if (moved < MOVED && layers.forces) paintForces(pen, camera.project, drawing);
      pen.globalAlpha = moved < MOVED ? 1 : 0.5;
      if (balance && layers.polygon) paintPolygon(pen, camera.project, balance);
      if (balance && layers.centre) paintPlumbLine(pen, camera.project, balance, drawing.gravity);
    }
    return caption(time, poses.length, moved);
  }

  function caption(time, placed, moved) {
    const step = placed < drawing.sizes.length ? `Step ${placed} of ${drawing.sizes.length}. ` : "";
    if (!drawing.film) return `${step}The stack as the rules see it.`;
    if (time === 0) return `${step}Press play to see what ${engine} does with it.`;
    if (placed < drawing.film.shown.at(-1)) return step;
    const other = drawing.pulled.length ? "other " : "";
    if (moved < 0.005) return `${step}In ${engine}, no ${other}block has moved.`;
    return `${step}In ${engine}, ${other ? "an" : "a "}${other}block has moved ${moved.toFixed(2)} widths.`;
  }

  function extras() {
    const rules = Object.keys(drawing.seen).map((name) => [name, name]);
    const picker = chooser("Rule", rules, rule, (name) => {
      rule = name;
      fillLegend();
      redraw();
    });
    picker.prepend(h("span", { class: "quiet small" }, "What the rule saw"));
    fillLegend();
    const flat = "This browser has no WebGL, so the stack is shown from the side.";
    return [rules.length && picker, legend, !solid && h("p", { class: "quiet small" }, flat)];
  }

  return {
    duration,
    draw,
    extras,
    key: (event) => camera.key?.(event),
    close: () => camera.close(),
  };
}
